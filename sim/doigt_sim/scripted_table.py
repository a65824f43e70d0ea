"""The `doigt_table` fixture: a script written call by call, in Python. See docs/testing.md."""

import weakref
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
import tomlkit

from doigt.errors import BadInput
from doigt.files.script_export import script_of
from doigt.files.script_reader import SCRIPT_KEYS, call_from, read_script, script_from
from doigt.files.settings_file import settings_in
from doigt.files.toml_reader import Document, OneOf, Place
from doigt.game import default_deck, shuffled
from doigt.language import _
from doigt.referee.pads import pads_of, seat_of
from doigt.table import events
from doigt.table.dealing import SHORT_GAME_CARDS
from doigt.table.match import Match
from doigt.table.options import CHOICES, Options
from doigt.table.view import Phase
from doigt_sim.bots import load
from doigt_sim.result import CallResult, Result, call_result, result_of
from doigt_sim.script_player import ScriptPlayer, play_script
from doigt_sim.witness import Witness

_IN_A_SCRIPT = {"timing", "start", "cards", "names"}  # in a script, `players` gives the names
_IN_ITS_TIMING = {"tempo": "tempo", "more_time": "wide"}
_OPTIONS = {choice.key for choice in CHOICES.values()} - _IN_A_SCRIPT - _IN_ITS_TIMING.keys()
_Keyword = Annotated[str, OneOf(sorted({*SCRIPT_KEYS, *_OPTIONS, *_IN_ITS_TIMING}))]
_PAUSE_SECONDS = 1.0  # before and after knocks, to part them from other taps

Keys = dict[str, Any]


class ScriptedTable:
    """Its fingers go through the emulated chips and the real driver, on a virtual clock."""

    def __init__(
        self,
        players: int | list[str] = 3,
        *,
        seed: int = 0,
        bots: Mapping[int, str | PathLike[str]] | None = None,
        **keys: Any,
    ) -> None:
        """The keywords are the keys of a script, and the options of the settings."""
        _place(keys, "doigt_table()").convert(dict[_Keyword, Any])  # refuses an unknown one
        options = _take_options(keys)
        self._source = options.calls
        if options.calls == "key":  # keys work in any mode, but this one would wait for them
            options = options.changed({"calls": "claim"})
        self._box = str(keys.get("cards")).strip().lower() == "box"
        deck = None if self._box else _usual_deck(players, seed, options)
        if isinstance(bots, Mapping):  # anything else is refused as in a script
            bots = {seat: load(str(bot)) for seat, bot in bots.items()}
        self._keys = {"players": players, "deck": deck, "bots": bots, **keys}
        script = script_from(_place(self._keys, "doigt_table()"))
        self._calls: list[Keys] = list(keys.get("calls") or ())
        self._timing = (script.calls[-1] if script.calls else script.setup).timing
        self._witness = Witness()
        self._player = ScriptPlayer(script, seed, [self._witness], options, seat_bots=True)
        self._simulation = self._player.simulation
        weakref.finalize(self, self._simulation.loop.close)  # ends the processes of users' bots
        self._player.play()

    @staticmethod
    def run(script: str | PathLike[str], seed: int = 0) -> Result:
        """Plays a script's file, as `doigt sim run` does."""
        return result_of(play_script(read_script(Path(script)), seed))

    def call(self, call: int | None = None, **keys: Any) -> CallResult:
        """Plays one call, up to its verdict."""
        source = None if call is None else self._source
        place = _place({"call": call, "source": source, **keys}, "call()")
        scripted = call_from(place, self._timing, box=self._box)
        played = self._player.play_call(scripted)
        self._timing = scripted.timing
        moves = played.reading.moves if played.reading else {}
        by_bots = {pad: ms for pad, ms in moves.items() if seat_of(pad) in self._player.bots}
        self._calls.append(keys | {"moves": {**(keys.get("moves") or {}), **by_bots} or None})
        return call_result(played)

    def knock(self, seat: int, times: int = 3) -> None:
        """Three knocks object to the last verdict, and open a vote."""
        self._check_person(seat)
        self.wait(_PAUSE_SECONDS)
        self._simulation.tap(pads_of(seat)[1], times)
        self._simulation.run(_PAUSE_SECONDS)

    def vote(self, yes: Iterable[int] = (), no: Iterable[int] = ()) -> str:
        """These seats vote, and the others abstain. Gives "yes", "no" or "tie"."""
        simulation = self._simulation
        if simulation.view.phase is not Phase.VOTE:
            raise BadInput(_("No vote is open. Knock after a verdict first."))
        simulation.skip_events()
        for seat, hand in [*((seat, 1) for seat in yes), *((seat, 0) for seat in no)]:
            self._check_person(seat)
            if simulation.view.phase is Phase.VOTE:  # a majority ends it early
                simulation.tap(pads_of(seat)[hand])
        return simulation.next(events.VoteClosed).result

    def wait(self, seconds: float) -> None:
        """The people take their fingers off, and time passes."""
        self._simulation.lift(*self._player.peoples_pads)
        self._simulation.run(seconds)

    @property
    def result(self) -> Result:
        return result_of(self._player.match)

    @property
    def said(self) -> list[str]:
        return list(self._witness.said)

    @property
    def lit(self) -> dict[int, str]:
        return self._witness.lit

    @property
    def events(self) -> list[Keys]:
        """As `doigt play --json` prints them."""
        sent = [each for each in self._simulation.events if not isinstance(each, events.Changed)]
        return msgspec.json.decode(msgspec.json.encode(sent), type=list[Keys])

    def export(self) -> str:
        """The game so far, as a script that replays exactly; with the box, given the same seed."""
        if isinstance(match := self._player.match, Match):
            return script_of(match)
        return tomlkit.dumps(_as_toml_would({**self._keys, "calls": self._calls}))

    def _check_person(self, seat: int) -> None:
        people = [other for other in self._simulation.table.seats if other not in self._player.bots]
        if seat not in people:
            message = _("No person plays at seat {seat}. Expected one of: {seats}.")
            raise BadInput(message.format(seat=repr(seat), seats=", ".join(map(str, people))))


def _take_options(keys: Keys) -> Options:
    """Leaves only the keys of a script."""
    if parts := {part: keys.pop(key) for key, part in _IN_ITS_TIMING.items() if key in keys}:
        timing = keys.get("timing") or {}
        keys["timing"] = (timing if isinstance(timing, dict) else {"name": timing}) | parts
    # `calls` is an option if it is a word, and a script's calls if it is a list.
    names = [key for key in keys if key in _OPTIONS and not isinstance(keys[key], list | tuple)]
    chosen = _place({key: keys.pop(key) for key in names}, "doigt_table()")
    return Options(calls="key").changed(settings_in(chosen, Path()).choices)


def _usual_deck(players: int | list[str], seed: int, options: Options) -> list[str]:
    seated = script_from(_place({"players": players, "cards": "box"}, "doigt_table()")).setup
    count = len(seated.players)
    deck = [str(card) for card in shuffled(default_deck(count), Random(seed))]
    return deck[: count + SHORT_GAME_CARDS] if options.length == "short" else deck


def _place(keys: Keys, name: str) -> Place:
    return Place(_as_toml_would(keys), Document(name))


def _as_toml_would(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _as_toml_would(item) for key, item in value.items() if item is not None}
    return [_as_toml_would(item) for item in value] if isinstance(value, list | tuple) else value
