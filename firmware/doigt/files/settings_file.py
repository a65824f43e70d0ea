"""Format 1 of settings.toml. Its keys and their meanings never change; more may be added."""

import os
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict, replace

from doigt.board.kits import KITS, Kit
from doigt.files.settings import Parts, Settings, Voice
from doigt.files.toml_reader import OneOf, Place
from doigt.files.wiring_file import WiringTable, WiringTables, wiring_in
from doigt.language import _, languages
from doigt.referee.pads import ALL_PADS
from doigt.referee.timing import DEFAULT_TIMING, TIMINGS, Timing
from doigt.table.options import CHOICES

VERSION = 1
CHOICE_KEYS = tuple(choice.key for choice in CHOICES.values())

_CUSTOM = "custom"


def _one_line(place: Place) -> str:
    text: str = place.convert(Annotated[str, Meta(max_length=1000)])
    if any(character < " " for character in text):  # "C:\new" holds a line break
        raise place.error(_("a backslash is read as a code here. Use / or 'single quotes'."))
    return text


_Line = Annotated[str, _one_line]


class _Window(Struct, frozen=True):
    """In ms. It must open after the players are committed, and be wide enough to hit."""

    opens: Annotated[int, Meta(ge=-550, le=-20)] = DEFAULT_TIMING.opens
    closes: Annotated[int, Meta(ge=20, le=600)] = DEFAULT_TIMING.closes


class _Voice(Struct, frozen=True):
    model_folder: _Line = ""
    microphone: _Line = ""


class _FixedKeys(WiringTables, frozen=True, kw_only=True):
    version: Any = VERSION
    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    kit: Annotated[str, OneOf(KITS)] | None = None
    sound_output: _Line = ""
    deck: _Line = ""
    custom_window: _Window | None = None
    parts: dict[Annotated[str, OneOf(Parts.__struct_fields__)], bool] | None = None
    voice: _Voice = _Voice()


# The file can say more than these options' own types: an added language, and its own window.
_WIDER_TYPES = {
    "lang": Annotated[str, lambda place: place.choice(languages())],
    "timing": Annotated[str, OneOf([*TIMINGS, _CUSTOM])],
}
_AllKeys = defstruct(
    "_AllKeys",
    [(each.key, _WIDER_TYPES.get(name, each.type), None) for name, each in CHOICES.items()],
    bases=(_FixedKeys,),
)
_KEYS_OF_TABLE = {
    "custom_window": _Window.__struct_fields__,
    "parts": Parts.__struct_fields__,
    "voice": _Voice.__struct_fields__,
    "wiring": WiringTable.__struct_fields__,
    "pads": ALL_PADS,
    "buttons": ALL_PADS,
}


def settings_in(root: Place, folder: Path) -> Settings:
    root.check_version(VERSION)
    _check_no_key_strays(root)
    file: _FixedKeys = root.convert(_AllKeys)
    kit = KITS[file.kit] if file.kit else Kit()
    kit = kit._replace(sensor=file.wiring.sensor or kit.sensor)
    kit = kit._replace(seats=file.wiring.seats or kit.seats)
    parts = replace(_parts_of(kit), **(file.parts or {}))
    choices = {name: getattr(file, each.key) for name, each in CHOICES.items() if each.key in root}
    if "timing" in choices or file.custom_window:
        choices["timing"] = _timing(choices.get("timing", _CUSTOM), file.custom_window, root)
    voice = Voice(
        model_folder=_path(file.voice.model_folder, folder),
        microphone=file.voice.microphone or None,
    )
    return Settings(
        choices=choices,
        port=file.port,
        kit=file.kit,
        sound_output=file.sound_output or None,
        deck=_path(file.deck, folder),
        parts=parts,
        voice=voice,
        wiring=wiring_in(file, root, kit, parts),
        seats=kit.seats,
        maps_pads=bool(file.pads),
    )


def _check_no_key_strays(root: Place) -> None:
    """Refuses a known key in the wrong table, such as one added at the end of the file."""
    top_keys = [key for key in _AllKeys.__struct_fields__ if key not in _KEYS_OF_TABLE]
    for table, keys in _KEYS_OF_TABLE.items():
        if stray := next((key for key in keys if key in root), None):
            raise root[stray].error(_("this key belongs under [{table}].").format(table=table))
        if table in root and (stray := next((key for key in top_keys if key in root[table]), None)):
            cause = _("this key does not belong under [{table}]. Move it to the top.")
            raise root[table][stray].error(cause.format(table=table))


def _timing(name: str, window: _Window | None, root: Place) -> Timing:
    if name != _CUSTOM:
        return TIMINGS[name]
    if window is None:
        cause = _("this needs a window. Add [custom_window], with opens and closes.")
        raise root["timing"].error(cause)
    return replace(DEFAULT_TIMING, name=_CUSTOM, **asdict(window))


def _parts_of(kit: Kit) -> Parts:
    pins_are_free = kit.sensor != "buttons"
    return Parts(
        piezo=kit.piezo,
        leds=kit.leds,
        display=kit.display and pins_are_free,
        seat_leds=kit.seat_leds and pins_are_free,
    )


def _path(text: str, folder: Path) -> Path | None:
    return folder / os.path.expanduser(text) if text else None
