"""A table on its board, which loads its parts. The Pi, the laptop and the tests all use it."""

import logging
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from threading import Event, Thread
from typing import Literal, NamedTuple

from doigt.app.boards import Board
from doigt.app.flags import PlayFlags
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.game import default_deck, shuffled
from doigt.home import home as usual_home
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.runtime.retry import Retry
from doigt.runtime.sensor_gate import SensorGate
from doigt.runtime.threaded import Threaded
from doigt.table.dealing import Decks
from doigt.table.machine import Table
from doigt.table.options import Options

_log = logging.getLogger(__name__)

_LOADING_SECONDS = 5.0  # how long an exit waits for the parts that are still loading

# Set-up was asked for in the page or by touch, was under way at switch-off, or follows a failure.
SetUpCause = Literal["page", "touch", "unfinished"] | DeviceError
StopCause = SetUpCause | Literal["forget"]


class Part(NamedTuple):
    """An output that play can go on without."""

    name: str  # for the players, should it fail; marked with N_()
    open: Callable[["Session"], Output | None]
    blocks: bool = True  # it may wait for a device, so in real time it gets a thread of its own
    key: str | None = None  # under [parts] in the settings, which can turn it off


class Session:
    """One run of play: the table, its loop and its parts. `closing` undoes them in reverse."""

    def __init__(
        self,
        board: Board,
        options: Options,
        flags: PlayFlags,
        *,
        settings: Settings | None = None,
        decks: Decks | None = None,
        home: Path | None = None,
        real_time: bool = True,
    ) -> None:
        """By default each game is dealt from the usual deck, shuffled by the flags' seed."""
        self.board, self.flags = board, flags
        self.settings = settings or Settings()
        self.home = home or usual_home()
        self.url: str | None = None  # of the page
        self.code: str | None = None  # that lets a phone in
        self.stopped_for: StopCause | None = None  # None if the program is to end
        self.loaded: set[str] = set()
        self.has_voice = Event()  # set while a speaker can talk
        self._real_time = real_time
        self._loaders: list[Thread] = []
        random, now = Random(flags.seed), board.hardware.clock.now
        table = Table(options, decks or (lambda n: shuffled(default_deck(n), random)), now())
        self.gate: SensorGate = SensorGate(board.sensor, now, lambda: self.loop.view)
        self.loop = PlayLoop(table, self.gate, now, bots_use_pads=board.rig is not None)
        self.closing = ExitStack()
        self.closing.callback(self.loop.close)

    def load(self, parts: Iterable[Part]) -> None:
        """Opens and attaches each part, from any thread. The players are told if one fails."""
        for part in parts:
            if not self.loop.running or (part.key and not getattr(self.settings.parts, part.key)):
                continue
            try:
                output = Retry(part.name, partial(part.open, self), self.loop.post)
            except Exception as error:  # the game and the other parts go on without it
                self.loop.failed(part.name, error, part.key)
                continue
            if output.exists:
                _log.info("Loaded %s", part.name)
                self.loaded.add(part.name)
                self.loop.attach(Threaded(output) if part.blocks and self._real_time else output)

    def load_later(self, parts: Iterable[Part]) -> None:
        loader = Thread(target=self.load, args=(parts,), name="loader", daemon=True)
        loader.start()
        self._loaders.append(loader)

    def stop_for(self, cause: StopCause) -> None:
        """Ends play, to do this and then play again. May be called from any thread."""
        self.stopped_for = cause
        self.loop.stop()

    def close(self) -> None:
        self.loop.stop()
        for loader in self._loaders:
            loader.join(_LOADING_SECONDS)
        self.closing.close()
