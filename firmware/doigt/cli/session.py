"""What `doigt play` hands to each part that it wires in (the `with_*` modules)."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from doigt.board.hardware import Hardware
from doigt.board.sensors.levels import Levels
from doigt.files.settings import Settings
from doigt.language import Language
from doigt.runtime.loop import PlayLoop
from doigt.table.options import CallMode, CardMode

if TYPE_CHECKING:
    from doigt_sim.rig import Rig


class PlayFlags(Struct, frozen=True, kw_only=True):
    """None is a flag that was not given."""

    board: Literal["pi", "sim"]
    table: str = "ideal"  # of the simulator
    players: int | None = None
    bots: int = 0
    bot_level: str = "mix"
    deck: Path | None = None
    seed: int | None = None
    timing: str | None = None
    calls: CallMode | None = None
    cards: CardMode | None = None
    lang: Language | None = None
    resume: bool = False
    once: bool = False
    port: int | None = None
    browser: bool = True
    lan: bool = False
    json: bool = False


class Session(Struct, kw_only=True):
    flags: PlayFlags
    settings: Settings
    home: Path
    hardware: Hardware
    rig: "Rig | None"  # on the simulator; only the play loop's thread may touch it
    loop: PlayLoop
    levels: Callable[[], Levels]
    closing: ExitStack
    url: str | None = None
