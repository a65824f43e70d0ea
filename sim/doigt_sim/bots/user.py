"""A user's own bot. It runs in a process of its own, so that nothing it does can stop a game."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import Any

from msgspec import Struct, json

from doigt.game import Cards, Game
from doigt.language import N_
from doigt.table.inputs import Tell
from doigt.table.view import View
from doigt_sim.bots.simple import Bot
from doigt_sim.bots.situation import Fingers, Plan, Situation, Stakes

LOAD_SECONDS = 30.0  # a Pi Zero is slow to import a large library
ANSWER_SECONDS = 2.0
_GRACE_SECONDS = 3.0  # for the process to start, and to say by itself where it is stuck

_FAILURES = {
    "crash": N_("{bot} failed at line {line}: {error}. A random bot stands in."),
    "wrong": N_(
        "{bot} failed at line {line}: this function gave {error}, not one of {choices}. "
        "A random bot stands in."
    ),
    "slow": N_("{bot} failed at line {line}: no answer in {seconds} s. A random bot stands in."),
    "incomplete": N_(
        "{bot} needs two functions, move(turn) and call(turn, move). A random bot stands in."
    ),
    "gone": N_("{bot} has stopped without a word. A random bot stands in."),
}


class Failures:
    """Reports each failure once, however often it recurs and at however many seats."""

    def __init__(self, tell: Callable[[Tell], None]) -> None:
        self._tell = tell
        self._told: set[tuple[str, str, str | None]] = set()

    def report(self, values: Mapping[str, object]) -> None:
        texts = {key: str(value) for key, value in values.items()}
        if (which := (texts["bot"], texts["failure"], texts.get("line"))) not in self._told:
            self._told.add(which)
            self._tell(Tell(_FAILURES[texts["failure"]], texts))


class Turn(Struct, frozen=True):
    """What a player sees before a call. A user's bot gets these fields in its `turn`."""

    seat: int
    announcer: int | None
    card: str | None
    second: str | None
    highest_call: int
    moves: tuple[Fingers, ...]
    draw_size: int
    draw_top: str | None
    piles: dict[int, int]
    tops: dict[int, str | None]


def turn_in_game(game: Game, seat: int, stakes: Stakes) -> Turn:
    def top(cards: Cards) -> str | None:
        return cards[0].label if cards else None

    return Turn(
        seat=seat,
        announcer=game.announcer,
        card=game.in_play[0].kind,
        second=top(game.in_play[1:]),
        highest_call=stakes.highest_call,
        moves=stakes.moves,
        draw_size=len(game.draw_pile),
        draw_top=top(game.draw_pile),
        piles=dict(zip(game.seats, game.sizes, strict=True)),
        tops=dict(zip(game.seats, map(top, game.piles), strict=True)),
    )


def turn_in_view(view: View, seat: int, stakes: Stakes) -> Turn:
    return Turn(
        seat=seat,
        announcer=view.announcer,
        card=view.card,
        second=view.second,
        highest_call=stakes.highest_call,
        moves=stakes.moves,
        draw_size=view.draw_size,
        draw_top=view.draw_top,
        piles={other.seat: other.cards for other in view.seats},
        tops={other.seat: other.top for other in view.seats},
    )


class UserBot(Bot):
    """Call `think` before each call. When the user's code gives no answer, it plays at random."""

    learns = True

    def __init__(
        self, seat: int, random: Random, name: str, path: Path, failures: Failures
    ) -> None:
        super().__init__(seat, random)
        self._name, self._failures = name, failures
        self._loaded = self._dropped = False
        self._deadline: float | None = None  # for the answer that is awaited
        self._seconds = 0.0
        self._asked: Turn | None = None
        self._reply: dict[str, Any] = {}
        self.new_game()
        host = Path(__file__).with_name("user_process.py")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-B", host, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the table
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, name="bot", daemon=True).start()
        self._send({}, LOAD_SECONDS)

    def new_game(self) -> None:
        self._seed: float | None = self.random.random()
        self._watched: list[tuple[int | None, int | None, Mapping[int, Fingers]]] = []

    def new_call(self) -> None:
        self._asked = None

    def think(self, turn: Turn, wait: float) -> bool:
        """Asks the bot, waits up to `wait` seconds, and says whether it has answered."""
        until = time.monotonic() + wait
        while not self._dropped and (self._deadline or turn != self._asked):
            if self._deadline is None:
                question = {"turn": turn, "seed": self._seed, "watched": self._watched}
                self._asked, self._seed, self._watched = turn, None, []
                self._send(question, ANSWER_SECONDS)
            elif not self._receive(self._deadline, until):
                return False
        return True

    def announce(self, situation: Situation) -> Plan:
        if self._reply.get("call") is None:
            return super().announce(situation)
        return self._reply["call"], self.respond(situation)

    def respond(self, situation: Situation) -> Fingers:
        move = tuple(self._reply.get("move", ()))
        return move if move in situation.stakes.moves else super().respond(situation)

    def observe(self, situation: Situation, call: int | None, moves: Mapping[int, Fingers]) -> None:
        if not self._dropped:
            self._watched.append((situation.announcer, call, moves))

    def close(self) -> None:
        self._dropped = True
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _send(self, question: Mapping[str, object], seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds + _GRACE_SECONDS
        assert self._process.stdin
        with suppress(OSError):  # a dead process is noticed when it does not answer
            self._process.stdin.write(json.encode({**question, "seconds": seconds}) + b"\n")
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                self._replies.put(line)
        self._replies.put(b"")

    def _receive(self, deadline: float, until: float) -> bool:
        try:
            line = self._replies.get(timeout=max(0, min(deadline, until) - time.monotonic()))
        except Empty:
            if time.monotonic() < deadline:
                return False
            line = b""
        self._reply = reply = json.decode(line) if line else {"failure": "gone"}
        if failure := reply.get("failure"):
            if not self._loaded or failure in ("slow", "gone"):
                self.close()
            self._failures.report({**reply, "bot": self._name, "seconds": f"{self._seconds:g}"})
        self._deadline, self._loaded = None, True
        return True
