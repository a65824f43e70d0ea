"""The board that `doctor` and `calibrate` look at."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from doigt.app.boards import lock_board
from doigt.app.flags import BoardName
from doigt.board.hardware import Pi, is_pi
from doigt.board.parts.ports import RealPorts
from doigt.checks.announce import Announcer
from doigt.checks.bench import Bench
from doigt.checks.examination import Examination
from doigt.checks.prompts import Ask, ask_all
from doigt.checks.system import Platform, core_mhz, this_platform
from doigt.errors import BadInput
from doigt.files.calibration import Calibration, save_calibration
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.home import home
from doigt.language import _


@contextmanager
def open_workbench(
    board: BoardName, table: str, mistakes: list[str], settings: Settings, say: Ask
) -> Iterator[tuple[Examination, Announcer, Ask]]:
    """The pad test's prompts go to `say`, to the table's parts and to any simulated hands."""
    if board == "pi" and mistakes:
        raise BadInput(_("--inject only works on the simulator: add `--board sim`."))
    with lock_board(settings.wiring) if board == "pi" else nullcontext():
        bench = bench_for(board, table, mistakes)
        with bench.announcer(settings) as announcer:
            yield (
                bench.examination(settings),
                announcer,
                ask_all(say, announcer.signal, *bench.hands),
            )


def bench_for(board: BoardName, table: str, mistakes: Sequence[str] = ()) -> Bench:
    """For the real board, the caller must hold `lock_board`."""
    if board == "pi":
        return Bench(Pi(), RealPorts(), this_platform())
    return _emulated(table, mistakes)


def store_calibration(board: BoardName, calibration: Calibration) -> Path | None:
    """Stores nothing, and gives None, for the simulator on a Pi. Raises DoigtError."""
    return None if board == "sim" and is_pi() else save_calibration(home(), calibration)


def _emulated(table: str, mistakes: Sequence[str]) -> Bench:
    from doigt_sim.builder import Builder
    from doigt_sim.faults import inject
    from doigt_sim.parts import EmulatedParts
    from doigt_sim.rig import Rig

    # The simulated wires are in their usual places, whatever a calibration has learnt.
    wiring = safe_settings(home(), calibrated=False).wiring
    rig = Rig(wiring, chips=len(wiring.addresses), table=table)
    builder = Builder(rig)
    for mistake in mistakes:
        kind, _colon, place = (part.strip() for part in mistake.lower().partition(":"))
        if place in ("0x5a", "0x5b", "0x5c", "0x5d"):
            inject(rig, kind, address=int(place, 16))
        else:
            inject(rig, kind, pad=place.upper() or None)
    platform = Platform(_("The simulator"), core_mhz=core_mhz("Raspberry Pi Zero 2 W"))
    return Bench(rig, EmulatedParts(rig.clock, wiring), platform, [builder])
