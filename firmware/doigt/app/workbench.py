"""The board that `doctor` and `calibrate` look at."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from doigt.app.boards import lock_board
from doigt.app.flags import BoardName
from doigt.board.hardware import Hardware, Pi
from doigt.board.parts.ports import Ports, RealPorts
from doigt.board.parts.speech import Speech
from doigt.checks.announce import Announcer
from doigt.checks.buttons import examination_of
from doigt.checks.examination import Examination
from doigt.checks.system import Platform, core_mhz, this_platform
from doigt.checks.walk import Guide
from doigt.errors import BadInput
from doigt.files.settings import Settings
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import _


@contextmanager
def open_workbench(
    board: BoardName, table: str, mistakes: list[str], settings: Settings
) -> Iterator[tuple[Examination, Announcer, list[Guide]]]:
    """The guides are the announcer and, on the simulator, the hands that do the touching."""
    real = board == "pi"
    if real and mistakes:
        raise BadInput(_("--inject only works on the simulator: add `--board sim`."))
    with lock_board(settings.wiring()) if real else nullcontext():
        bench = (Pi(), RealPorts(), this_platform(), []) if real else _emulated(table, mistakes)
        hardware, ports, platform, hands = bench
        with Announcer(hardware, ports, settings, Speech(home())) as announcer:
            yield (
                examination_of(hardware, settings.wiring(), platform),
                announcer,
                [announcer, *hands],
            )


def _emulated(table: str, mistakes: list[str]) -> tuple[Hardware, Ports, Platform, list[Guide]]:
    from doigt_sim.builder import Builder
    from doigt_sim.faults import inject
    from doigt_sim.parts import EmulatedParts
    from doigt_sim.rig import Rig

    # With no calibration, which learns where the wires are and moves none.
    wiring = load_settings(home(), calibrated=False).wiring()
    rig = Rig(wiring, chips=len(wiring.addresses), table=table)
    builder = Builder(rig)
    for mistake in mistakes:
        kind, _colon, place = (part.strip() for part in mistake.lower().partition(":"))
        if place in ("0x5a", "0x5b", "0x5c", "0x5d"):
            inject(rig, kind, address=int(place, 16))
        else:
            inject(rig, kind, pad=place.upper() or None)
    platform = Platform(_("The simulator"), core_mhz=core_mhz("Raspberry Pi Zero 2 W"))
    return rig, EmulatedParts(rig.clock, wiring), platform, [builder]
