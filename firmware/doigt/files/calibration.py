"""What `doigt calibrate` measured. Format 1 of calibration.toml has a line for each pad."""

import os
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from doigt.board.system import is_ready_card
from doigt.board.wiring import Electrode, Wiring, default_button_pins, hexadecimal
from doigt.errors import BadInput
from doigt.files.atomic import set_aside, write_atomically
from doigt.files.refusals import writing
from doigt.files.settings import Settings, calibration_path
from doigt.files.toml_reader import Place, parse_toml, read_toml
from doigt.files.wiring_file import (
    ChipAddress,
    ElectrodeNumber,
    PadName,
    Pin,
    check_each_electrode_once,
)
from doigt.language import _
from doigt.referee.pads import seat_of

VERSION = 1


class _Pad(Struct, frozen=True):
    chip: ChipAddress
    electrode: ElectrodeNumber
    touch: Any = None  # thresholds, which format 1 allows and play ignores
    release: Any = None


class _File(Struct, frozen=True):
    pads: dict[PadName, _Pad]
    buttons: dict[PadName, Pin] = {}
    version: Any = VERSION


class Calibration(Struct, frozen=True):
    pads: dict[str, Electrode]
    buttons: dict[str, int] = field(default_factory=dict)  # each one's GPIO pin

    def applied_to(self, settings: Settings) -> Wiring:
        """The wiring with the learnt order, unless the settings give their own."""
        wiring = settings.wiring
        pads = wiring.pads
        if not settings.maps_pads:
            chips = {electrode.address for electrode in self.pads.values()}
            # A chip that was added since keeps its usual pads; one that was removed has none.
            pads = {pad: e for pad, e in pads.items() if e.address not in chips} | {
                pad: electrode
                for pad, electrode in self.pads.items()
                if electrode.address in wiring.addresses and seat_of(pad) <= settings.seats
            }
        buttons = wiring.button_pins
        are_usual = buttons.items() <= default_button_pins().items()
        if self.buttons and are_usual and set(self.buttons.values()) <= set(buttons.values()):
            buttons = _rearranged(buttons, self.buttons)
        return replace(wiring, pads=dict(sorted(pads.items())), button_pins=buttons)


def _rearranged(usual: dict[str, int], learnt: dict[str, int]) -> dict[str, int]:
    """The same pins in the learnt order. A button not learnt keeps its pin, or takes a free one."""
    pins = {pad: pin for pad, pin in learnt.items() if pad in usual}
    pins = {pad: pin for pad, pin in usual.items() if pin not in pins.values()} | pins
    free = (pin for pin in usual.values() if pin not in pins.values())
    return {pad: pins[pad] if pad in pins else next(free) for pad in usual}


def load_calibration(home: Path) -> Calibration | None:
    """The stored calibration, or None if there is none. Raises BadInput."""
    if not os.path.lexists(calibration_path(home)):
        return None
    try:
        return _calibration_in(read_toml(calibration_path(home)))
    except BadInput as error:
        remedy = (
            _("The pad test makes a new calibration.")
            if is_ready_card()
            else _("`doigt calibrate` makes a new calibration.")
        )
        raise BadInput(f"{error} {remedy}") from None


def save_calibration(home: Path, calibration: Calibration) -> Path:
    """An old file that cannot be read is renamed, not replaced. Raises DoigtError."""
    path = calibration_path(home)
    lines = [_line(pad, electrode) for pad, electrode in sorted(calibration.pads.items())]
    if calibration.buttons:
        lines += ["", "[buttons]", *(f"{pad} = {pin}" for pad, pin in calibration.buttons.items())]
    text = "\n".join(["# doigt calibrate", f"version = {VERSION}", "", "[pads]", *lines, ""])
    _calibration_in(parse_toml(text, str(path)))  # never write what would stop the next start
    with writing(path):
        try:
            load_calibration(home)
        except BadInput:
            set_aside(path)
        write_atomically(path, text.encode())
    return path


def _line(pad: str, electrode: Electrode) -> str:
    return f"{pad} = {{ chip = {hexadecimal(electrode.address)}, electrode = {electrode.number} }}"


def _calibration_in(root: Place) -> Calibration:
    root.check_version(VERSION)
    file: _File = root.convert(_File)
    pads = {pad: Electrode(entry.chip, entry.electrode) for pad, entry in file.pads.items()}
    check_each_electrode_once(pads, root["pads"])
    users: dict[int, str] = {}
    for pad, pin in file.buttons.items():
        if users.setdefault(pin, pad) != pad:
            raise root["buttons"][pad].error(
                _("this pin is there twice. Give each button its own.")
            )
    return Calibration(pads, file.buttons)
