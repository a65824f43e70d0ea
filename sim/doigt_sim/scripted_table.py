"""A script written call by call, in Python. Its keywords are the keys of docs/scripts.md."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from random import Random
from typing import cast

import tomlkit

from doigt.files.script_export import script_of
from doigt.files.script_reader import call_from, read_script, script_from
from doigt.files.toml_reader import Document, Node
from doigt.game import MAX_PLAYERS, MIN_PLAYERS, default_deck, shuffled
from doigt.runtime.ports import Output
from doigt.table.events import Event
from doigt.table.match import Match
from doigt_sim.result import CallResult, Result, call_result, result_of
from doigt_sim.script_player import ScriptPlayer, play_script


class ScriptedTable:
    """Its fingers go through the emulated chips and the real driver, on a virtual clock."""

    def __init__(
        self,
        players: int | list[str] = 3,
        *,
        seed: int = 0,
        outputs: Iterable[Output] = (),
        **keys: object,
    ) -> None:
        """With no `deck`, the default one is shuffled by `seed`."""
        count = players if isinstance(players, int) else len(players)
        deck = default_deck(min(max(count, MIN_PLAYERS), MAX_PLAYERS))
        self._box = str(keys.get("cards")).strip().lower() == "box"
        usual = None if self._box else [str(card) for card in shuffled(deck, Random(seed))]
        self._keys = {"players": players, "deck": usual, **keys}
        script = script_from(_node(self._keys, "doigt_table()"))
        self._calls: list[object] = []
        self._player = ScriptPlayer(script, seed, outputs)
        self._timing = (script.calls[-1] if script.calls else script.setup).timing
        self._player.play()

    @staticmethod
    def run(script: str | PathLike[str], seed: int = 0) -> Result:
        """Plays a script's file, as `doigt sim run` does."""
        return result_of(play_script(read_script(Path(script)), seed))

    def call(self, call: int | None = None, **keys: object) -> CallResult:
        scripted = call_from(_node({"call": call, **keys}, "call()"), self._timing, box=self._box)
        played = self._player.play_call(scripted)
        self._timing = scripted.timing
        self._calls.append(keys)
        return call_result(played)

    @property
    def result(self) -> Result:
        return result_of(self._player.match)

    @property
    def events(self) -> list[Event]:
        return list(self._player.simulation.events)

    def export(self) -> str:
        """The game so far, as a script that replays exactly; with the box, given the same seed."""
        if isinstance(match := self._player.match, Match):
            return script_of(match)
        earlier = cast(list[object], self._keys.get("calls") or [])
        script = _as_toml_would({**self._keys, "calls": [*earlier, *self._calls]})
        return tomlkit.dumps(cast(dict[str, object], script))


def _node(keys: dict[str, object], name: str) -> Node:
    return Node(_as_toml_would(keys), Document(name, ""))


def _as_toml_would(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _as_toml_would(item) for key, item in value.items() if item is not None}
    return [_as_toml_would(item) for item in value] if isinstance(value, list | tuple) else value
