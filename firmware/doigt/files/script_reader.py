"""Scripts: a whole game in TOML, as docs/scripts.md describes."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from doigt.files.deck import cards_from
from doigt.files.script_steps import (
    VERSION,
    NamedSeat,
    Script,
    ScriptedCall,
    SensorFault,
    TimedFault,
    usual_source,
)
from doigt.files.toml_reader import OneOf, Place, read_toml
from doigt.files.wiring_file import PadName
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import _
from doigt.referee.pads import SEATS, Pad
from doigt.referee.timing import (
    COMMITTED_MS,
    COUNT_IN_BEATS,
    DEFAULT_TIMING,
    TIMINGS,
    StartMode,
    Timing,
)
from doigt.table.match import Ruling, Setup
from doigt.table.options import CallMode, CardMode, Player

MOST_CALLS = 10_000
_MOST_MOVES = 200
_NOT_WITH_THE_BOX = ("deck", "first", "measured", "call", "source", "onset", "ruling", "spoilt")
_RULINGS = (Ruling.VALIDATE, Ruling.VOID, Ruling.REJECT, Ruling.GRANT)

_Seat = Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
_NamedSeat = Annotated[NamedSeat, lambda place: NamedSeat(place.convert(_Seat), place)]
_Name = Annotated[str, Meta(max_length=200)]
_Ms = Annotated[int, Meta(ge=COMMITTED_MS, le=60_000)]


class _Window(Struct):
    """What differs from the named timing, or from the one before."""

    name: _Name | None = None
    opens: Annotated[int, Meta(ge=COMMITTED_MS, le=0)] | None = None
    closes: Annotated[int, Meta(ge=0, le=2000)] | None = None
    tempo: Annotated[int, Meta(ge=-COMMITTED_MS // COUNT_IN_BEATS, le=3000)] | None = None
    wide: tuple[_Seat, ...] | None = None


class _CommonKeys(Struct, kw_only=True):
    start: StartMode | None = None
    timing: Annotated[str, OneOf(TIMINGS)] | _Window | None = None
    leave: tuple[_NamedSeat, ...] = ()


class _CallKeys(_CommonKeys, kw_only=True):
    # How high a call may be depends on the round, and is checked when it is played.
    call: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] | None = None
    lift: dict[PadName, _Ms] = {}
    back: dict[PadName, _Ms] = {}
    moves: dict[PadName, tuple[_Ms, ...]] = {}
    left: tuple[_NamedSeat, ...] = ()
    double: bool = False
    ruling: Annotated[Ruling, OneOf(_RULINGS)] | None = None
    source: CallMode | None = None
    onset: Annotated[int, Meta(ge=-60_000, le=60_000)] | None = None
    rejoin: tuple[_NamedSeat, ...] = ()
    sensor: tuple[TimedFault, ...] = ()
    spoilt: bool = False


class _ScriptKeys(_CommonKeys, kw_only=True):
    players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] | tuple[_Name, ...]
    deck: Place | None = None
    cards: CardMode = "device"
    seats: tuple[_Seat, ...] | None = None
    first: _NamedSeat | None = None
    bots: dict[Annotated[str, OneOf([*map(str, SEATS)])], _Name] = {}
    table: Place | None = None  # only the simulator knows the kinds
    sensor: tuple[SensorFault, ...] = ()
    measured: bool = False
    version: Any = VERSION
    calls: tuple[Place, ...] = ()


SCRIPT_KEYS = _ScriptKeys.__struct_fields__


def read_script(path: Path) -> Script:
    return script_from(read_toml(path))


def script_from(root: Place) -> Script:
    root.check_version(VERSION)
    keys: _ScriptKeys = root.convert(_ScriptKeys)
    box = keys.cards == "box"
    _check_keys_agree(root, keys.measured, box)
    if len(keys.calls) > MOST_CALLS:
        cause = _("{count} calls are too many. The limit is {limit}.")
        raise root["calls"].error(cause.format(count=len(keys.calls), limit=MOST_CALLS))
    setup = _setup(keys, root, box)
    calls: list[ScriptedCall] = []
    for place in keys.calls:
        timing = calls[-1].timing if calls else setup.timing
        calls.append(call_from(place, timing, keys.measured, box))
    return Script(setup, tuple(calls), keys.measured, keys.sensor, keys.leave, keys.table, box)


def call_from(
    place: Place, timing: Timing, measured: bool = False, box: bool = False
) -> ScriptedCall:
    """Reads one of the `[[calls]]`. `timing` is that of the call before."""
    keys: _CallKeys = place.convert(_CallKeys)
    _check_keys_agree(place, measured, box)
    source = keys.source or usual_source(keys.call)
    if keys.call is None and source != "claim":
        raise place["source"].error(_("this needs the number called. Add call = …"))
    if keys.onset is not None and source != "voice" and not measured:
        raise place["onset"].error(_('only a spoken call has an onset. Add source = "voice".'))
    if keys.spoilt and not measured:
        cause = _("this needs measured = true. To make the sensor fail, use the key sensor.")
        raise place["spoilt"].error(cause)
    if keys.ruling in (Ruling.REJECT, Ruling.GRANT) and source == "key":
        raise place["ruling"].error(_('this ruling is on a claim. Add source = "claim".'))
    return ScriptedCall(
        number=keys.call,
        source=source,
        timing=_timing(keys, place, timing),
        moves=_moves(keys, place),
        left=keys.left,
        onset_ms=keys.onset,
        spoilt=keys.spoilt,
        ruling=keys.ruling,
        double=keys.double,
        sensor=keys.sensor,
        leave=keys.leave,
        rejoin=keys.rejoin,
        place=place,
    )


def _check_keys_agree(place: Place, measured: bool, box: bool) -> None:
    for key in _NOT_WITH_THE_BOX if box else ():
        if key in place:
            raise place[key].error(_('with cards = "box" the table only counts. Remove this key.'))
    if "double" in place and not box:
        raise place["double"].error(_('this needs cards = "box". Otherwise the deck decides.'))
    for key in ("table", "sensor") if measured else ():
        if key in place and place[key].value != []:
            cause = _("a measured game does not use the sensor. Remove measured = true.")
            raise place[key].error(cause)


def _setup(keys: _ScriptKeys, root: Place, box: bool) -> Setup:
    names = ("",) * keys.players if isinstance(keys.players, int) else keys.players
    fewest = 1 if box else MIN_PLAYERS
    if not fewest <= len(names) <= MAX_PLAYERS:
        cause = _("a game takes {fewest} to {most} players, and this list has {count}.")
        raise root["players"].error(cause.format(fewest=fewest, most=MAX_PLAYERS, count=len(names)))
    seats = list(SEATS[: len(names)] if keys.seats is None else keys.seats)
    if len(seats) != len(names) or seats != sorted(set(seats)):
        cause = _("expected {count} different seats, one for each player, in rising order.")
        raise root["seats"].error(cause.format(count=len(names)))
    for seat in keys.bots:
        NamedSeat(int(seat), replace(root["bots"][seat], value=int(seat))).check_among(seats)
    first = keys.first or NamedSeat(seats[0], root)
    first.check_among(seats)
    if not box and keys.deck is None:
        raise root.error(_("a key is missing. Add {key} = …").format(key="deck"))
    named = zip(seats, names, strict=True)
    players = tuple(Player(seat, name, keys.bots.get(str(seat))) for seat, name in named)
    deck = cards_from(keys.deck, len(players)) if keys.deck else ()
    return Setup(players, deck, first.seat, _timing(keys, root, DEFAULT_TIMING))


def _timing(keys: _CommonKeys, place: Place, before: Timing) -> Timing:
    timing = before.started_by(keys.start or before.start)
    if not isinstance(window := keys.timing, _Window):
        return TIMINGS[window].started_by(timing.start) if window else timing
    changes = {key: value for key, value in asdict(window).items() if value is not None}
    if {"name", "opens", "closes"} <= changes.keys():
        timing = replace(timing, wide=())  # a whole window, which may have any name
    elif changes.pop("name", None) is not None:
        timing = place["timing"]["name"].lookup(TIMINGS).started_by(timing.start)
    timing = replace(timing, **changes)
    return replace(timing, wide=tuple(sorted(set(timing.wide))))


def _moves(keys: _CallKeys, place: Place) -> dict[Pad, tuple[int, ...]]:
    moves: dict[Pad, tuple[int, ...]] = {pad: (ms,) for pad, ms in keys.lift.items()}
    for pad, ms in keys.back.items():
        if pad not in moves:
            raise place["back"][pad].error(
                _("this finger never lifts. Give it a time in lift too.")
            )
        moves[pad] += (ms,)
    for pad, times in keys.moves.items():
        if pad in moves:
            raise place["moves"][pad].error(_("this pad is in lift too. Keep one."))
        if not 1 <= len(times) <= _MOST_MOVES:
            raise place["moves"][pad].unexpected(_("1 to {count} times").format(count=_MOST_MOVES))
        moves[pad] = times
    for pad, times in moves.items():
        for position, (earlier, later) in enumerate(pairwise(times), 1):
            if later <= earlier:
                wrong = place["back" if pad in keys.back else "moves"][pad][position]
                raise wrong.unexpected(_("a time after {ms}").format(ms=earlier))
    return moves
