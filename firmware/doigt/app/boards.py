"""Where the fingers come from: the real board, or the emulated one."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from doigt.board.hardware import Hardware, Pi
from doigt.board.sensors.launch import Launched
from doigt.board.sensors.link import SensorLink
from doigt.board.wiring import Wiring
from doigt.files.lock import FileLock
from doigt.home import home
from doigt.language import _

if TYPE_CHECKING:
    from doigt.board.sensors.sensing import Sensing
    from doigt_sim.rig import Rig


class Board(NamedTuple):
    hardware: Hardware
    sensor: "SensorLink | Sensing"
    rig: "Rig | None" = None  # on the simulator; only the play loop's thread may touch it


def real_board(wiring: Wiring, closing: ExitStack, launched: Launched | None = None) -> Board:
    """Locks and starts the real board. It returns while the chips are still starting."""
    closing.enter_context(lock_board(wiring))
    return Board(Pi(), SensorLink(wiring, launched))


def simulated_board(wiring: Wiring, table: str, seed: int = 0) -> Board:
    """Runs in real time, and is wired as the settings say."""
    from doigt_sim.clock import PacedClock
    from doigt_sim.rig import Rig

    chips = len(wiring.addresses)
    return board_on(Rig(wiring, clock=PacedClock(), seed=seed, chips=chips, table=table), wiring)


def board_on(rig: "Rig", wiring: Wiring) -> Board:
    from doigt.board.sensors.sensing import Sensing

    return Board(rig, Sensing(rig, wiring), rig)


def lock_board(wiring: Wiring) -> ExitStack:
    """Locks the real board until the result is closed. Raises DeviceError if it is in use."""
    # Locking the bus keeps out a doigt with another folder. A stand-in bus has no file to lock.
    bus = Path(f"/dev/i2c-{wiring.touch_bus}")
    with ExitStack() as locks:
        for path in (home() / "board.lock", *([bus] if bus.exists() else [])):
            with suppress(OSError):  # a read-only disk or a forbidden bus is reported later
                locks.enter_context(FileLock(path, _board_in_use))
        return locks.pop_all()


def _board_in_use() -> str:
    return _(
        "Another doigt is using this board. Stop it first; "
        "if it is the service: `sudo systemctl stop doigt`."
    )
