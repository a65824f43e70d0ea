"""The process in which a user's bot runs. It is sent only what a player sees, a line of JSON for
each call, and answers each line with one. It is run as a script, and imports nothing of doigt.
"""

import json
import os
import runpy
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from random import Random
from types import FrameType, SimpleNamespace
from typing import Any

_WATCH_SECONDS = 0.1


class _WrongAnswer(Exception):
    def __init__(self, function: Callable[..., object], answer: object, choices: object) -> None:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
        self.reply = {"failure": "wrong", "line": line, "error": repr(answer)[:60]}
        self.reply["choices"] = str(choices)


class _Host:
    def __init__(self, path: str) -> None:
        self._path = path
        self._deadline: float | None = None
        self._history: list[SimpleNamespace] = []
        self._random = Random()
        self._functions: dict[str, Any] = {}
        # The bot may print, and even read: neither may touch the exchange.
        self._questions, self._replies = os.fdopen(os.dup(0)), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def serve(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()
        for line in self._questions:
            question = json.loads(line)
            self._deadline = time.monotonic() + question.pop("seconds")
            try:
                reply = self._play(question) if question else self._load()
            except _WrongAnswer as wrong:
                reply = wrong.reply
            except BaseException as error:
                reply = self._crash(error)
            self._deadline = None
            self._reply(reply)
        os._exit(0)  # even if the bot has started threads

    def _load(self) -> dict[str, object]:
        sys.path.insert(0, os.path.dirname(self._path))
        self._functions = runpy.run_path(self._path, run_name="bot")
        if not all(callable(self._functions.get(name)) for name in ("move", "call")):
            return {"failure": "incomplete"}
        return {}

    def _play(self, question: dict[str, Any]) -> dict[str, object]:
        if (seed := question["seed"]) is not None:  # a new game
            self._history, self._random = [], Random(seed)
        for announcer, call, moves in question["watched"]:
            played = {int(seat): tuple(move) for seat, move in moves.items()}
            self._history.append(SimpleNamespace(announcer=announcer, call=call, moves=played))
        turn = SimpleNamespace(**question["turn"], history=self._history[:], random=self._random)
        turn.moves = [tuple(move) for move in turn.moves]
        turn.piles = {int(seat): size for seat, size in turn.piles.items()}
        turn.tops = {int(seat): top for seat, top in turn.tops.items()}
        calls = list(range(turn.highest_call + 1)) if turn.announcer == turn.seat else []
        move = self._ask("move", turn.moves[:], turn)
        return {"move": move, "call": self._ask("call", calls, turn, move) if calls else None}

    def _ask(self, name: str, choices: list[Any], *arguments: object) -> object:
        answer = self._functions[name](*arguments)
        meant = tuple(answer) if isinstance(answer, list) else answer
        if meant not in choices:
            raise _WrongAnswer(self._functions[name], answer, ", ".join(map(str, choices)))
        return choices[choices.index(meant)]

    def _crash(self, error: BaseException) -> dict[str, object]:
        line = self._line(traceback.walk_tb(error.__traceback__))
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == self._path:
            line, text = error.lineno or line, error.msg
        elif line is None and self._functions:  # the call itself failed: the arguments are wrong
            names = [name for name in ("move", "call") if text.startswith(name)]
            line = self._functions[names[0]].__code__.co_firstlineno if names else None
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
        return {"failure": "crash", "line": line or 1, "error": text[:200]}

    def _line(self, frames: Iterable[tuple[FrameType, int]]) -> int | None:
        """The number of the innermost line in the bot's own file."""
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._path]
        return lines[-1] if lines else None

    def _watch(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            if time.monotonic() > (self._deadline or float("inf")):
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                line = self._line(reversed(list(traceback.walk_stack(frame))))
                self._reply({"failure": "slow", "line": line or 1})
                os._exit(1)

    def _reply(self, reply: dict[str, object]) -> None:
        os.write(self._replies, json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    _Host(sys.argv[1]).serve()
