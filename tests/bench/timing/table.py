"""`doigt play --board pi` as a process, with eight players on a deck of doubles."""

import signal
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from doigt.referee.pads import ALL_PADS
from doigt.referee.timing import DEFAULT_TIMING
from doigt_sim.stand_in.control import StandIn
from tests.bench.crowd import crowd
from tests.bench.report import cpu_seconds, megabytes
from tests.bench.timing.lifts import OSCILLATORS, Errors, rest_all, schedule
from tests.cli.playing import double_tap, playing
from tests.voice.fixtures import cached_model
from tests.voice.pulse import null_sink

_PIEZO_ONLY = "[parts]\nleds = false\ndisplay = false\nspeaker = false\n"
_BUTTONS = 'kit = "buttons"\n[wiring]\nseats = 8\n'
_LONGEST_SECONDS = 300
_LIFTS_SECONDS = 2.2
_TAP = ((True, 0.2), (False, 0.5))


@contextmanager
def table(parts=False, voice=False, **build):
    """`parts` adds twenty pages, the LEDs, the display and the speaker. The journal is on.

    `build` takes the keywords of `Rig`.
    """
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        if voice:
            (home / "model").symlink_to(cached_model().parent)
        (home / "deck.toml").write_text(f"deck = {['double 1'] * 500}")
        settings = _BUTTONS if build.get("table") == "buttons" else "" if parts else _PIEZO_ONLY
        (home / "settings.toml").write_text(settings)
        board = stack.enter_context(StandIn(parts=parts, oscillators=OSCILLATORS, **build))
        environment = board.environment | {"DOIGT_HOME": str(home)}
        environment |= stack.enter_context(null_sink()) if parts else {}
        flags = ["--board", "pi", "--players", 8, "--deck", home / "deck.toml"]
        flags += ["--calls", "voice"] * voice
        play = stack.enter_context(playing(*flags, env=environment, seconds=_LONGEST_SECONDS))
        url = play.next("ready")["url"]
        if parts:
            stack.enter_context(crowd(url, 20))
        yield Table(board, play)
        assert not [event for event in play.events if event["event"] == "notice"], (
            "a part is missing"
        )


def _tap_twice(board, pad):
    """Waits for the last lift, which would otherwise undo the next landing."""
    double_tap(board, pad)
    time.sleep(0.7)


class Table:
    def __init__(self, board, play):
        self._board, self._play, self._pid = board, play, play.process.pid
        self._announcer = 1
        self.replayed = 0

    @property
    def megabytes(self):
        return megabytes(self._pid)

    def cpu_per_cent(self, action):
        used, began = cpu_seconds(self._pid), time.monotonic()
        action()
        return 100 * (cpu_seconds(self._pid) - used) / (time.monotonic() - began)

    def play(self, calls, errors: Errors):
        for call in calls:
            beat = self._count_in()
            true = schedule(self._board, call, beat)
            if (lifts := self._finish()) is not None:
                errors.add({pad: beat + ms / 1000 for pad, ms in lifts.items()}, true)

    def tap(self):
        now = time.monotonic()
        self._board.move([(pad, down, now + at) for pad in ("1L", "8R") for down, at in _TAP])

    def lost_when_all_lift_at_once(self):
        beat = self._count_in()
        self._board.move([(pad, False, beat + i / 16_000) for i, pad in enumerate(ALL_PADS)])
        return len(ALL_PADS) - len(self._finish() or ())

    def replays_a_stall(self):
        """Of 25 ms, too short to hide a lift, over one that falls as the window closes."""
        [sensing] = [p for p in psutil.Process(self._pid).children() if "python" in p.name()]
        closes = self._count_in() + DEFAULT_TIMING.closes / 1000
        self._board.move([("1L", False, closes)])
        for action, at in ((signal.SIGSTOP, closes - 0.010), (signal.SIGCONT, closes + 0.015)):
            time.sleep(max(0, at - time.monotonic()))
            sensing.send_signal(action)
        return self._finish() is None

    def _count_in(self):
        rest_all(self._board)
        return self._play.next("count_in")["beat"]

    def _finish(self):
        """Claims the call, and gives its lifts; None if it is replayed."""
        count = self._play.next("count", "stopped")
        if count["event"] == "count":
            _tap_twice(self._board, f"{self._announcer}R")
            self._play.next("verdict")
        else:
            time.sleep(_LIFTS_SECONDS)  # those still to come would stop the next count-in too
        self.replayed += "lifts" not in count
        self._announcer = self._play.next("waiting")["announcer"]
        return count.get("lifts")
