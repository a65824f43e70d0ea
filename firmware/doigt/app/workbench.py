"""The board that `doctor` and `calibrate` look at."""

from contextlib import ExitStack
from typing import NamedTuple

from doigt.app.boards import lock_board
from doigt.app.flags import BoardName
from doigt.board.hardware import Hardware, Pi
from doigt.board.parts.ports import Ports, RealPorts
from doigt.checks.system import Platform, core_mhz, this_platform
from doigt.checks.walk import Guide
from doigt.errors import BadInput
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import _


class Workbench(NamedTuple):
    hardware: Hardware
    ports: Ports
    platform: Platform
    hands: list[Guide]  # on the simulator, what does the touching


def open_workbench(
    board: BoardName, mistakes: list[str], table: str, closing: ExitStack
) -> Workbench:
    # With no calibration, which learns where the wires are and moves none.
    wiring = load_settings(home(), calibrated=False).wiring()
    if board == "pi":
        if mistakes:
            raise BadInput(_("--inject only works on the simulator: add `--board sim`."))
        closing.enter_context(lock_board(wiring))
        return Workbench(Pi(), RealPorts(), this_platform(), [])
    from doigt_sim.builder import Builder
    from doigt_sim.faults import inject
    from doigt_sim.parts import EmulatedParts
    from doigt_sim.rig import Rig

    rig = Rig(wiring, chips=len(wiring.addresses), table=table)
    builder = Builder(rig)
    for mistake in mistakes:
        kind, _colon, place = (part.strip() for part in mistake.lower().partition(":"))
        if place in ("0x5a", "0x5b", "0x5c", "0x5d"):
            inject(rig, kind, address=int(place, 16))
        else:
            inject(rig, kind, pad=place.upper() or None)
    parts = EmulatedParts(rig.clock, wiring)
    platform = Platform(_("The simulator"), core_mhz=core_mhz("Raspberry Pi Zero 2 W"))
    return Workbench(rig, parts, platform, [builder])
