"""Scripts: a whole game in TOML, as docs/scripts.md describes."""

from itertools import pairwise
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from doigt.files.deck import cards_from
from doigt.files.script_export import VERSION, usual_source
from doigt.files.script_steps import Leaving, Script, ScriptedCall, SensorFault
from doigt.files.toml_reader import Node, parse_toml, read_toml
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import _
from doigt.referee.pads import ALL_PADS, SEATS, Pad
from doigt.referee.timing import (
    COMMITTED_MS,
    COUNT_IN_BEATS,
    DEFAULT_TIMING,
    TIMINGS,
    Start,
    Timing,
)
from doigt.table.match import Ruling, Setup
from doigt.table.options import CallMode, CardMode, Player

MOST_CALLS = 10_000
_LATEST_MS = 60_000
_MOST_MOVES = 200
_LONGEST_NAME = 200

_KEYS = (
    *("version", "measured", "players", "seats", "bots", "deck", "first", "timing"),
    *("cards", "table", "sensor", "leave", "calls", "start"),
)
_CALL_KEYS = (
    *("call", "lift", "back", "ruling", "moves", "left", "source", "onset", "timing"),
    *("sensor", "spoilt", "leave", "double", "start", "rejoin"),
)
_NOT_WITH_THE_BOX = ("deck", "first", "measured", "call", "source", "onset", "ruling", "spoilt")
_RULINGS = (Ruling.VALIDATE, Ruling.VOID, Ruling.REJECT, Ruling.GRANT)

Fields = dict[str, Node]


def read_script(path: Path) -> Script:
    return script_from(read_toml(path))


def parse_script(text: str, name: str = "script") -> Script:
    return script_from(parse_toml(text, name))


def script_from(root: Node) -> Script:
    root.check_version(VERSION)
    fields = root.fields(*_KEYS, required=["players"])
    box = "cards" in fields and fields["cards"].choice(get_args(CardMode)) == "box"
    _check_cards(fields, box)
    root.fields(*_KEYS, required=[] if box else ["deck"])
    nodes = fields["calls"].one_or_more() if "calls" in fields else []
    if len(nodes) > MOST_CALLS:
        cause = _("{count} calls are too many. The limit is {limit}.")
        raise fields["calls"].error(cause.format(count=len(nodes), limit=MOST_CALLS))
    setup = _setup(fields, box)
    measured = "measured" in fields and fields["measured"].flag()
    calls: list[ScriptedCall] = []
    for node in nodes:
        calls.append(call_from(node, calls[-1].timing if calls else setup.timing, measured, box))
    if (table := fields.get("table")) and measured:
        raise table.error(_("a measured game does not use the sensor. Remove measured = true."))
    sensor = _sensor(fields, measured)
    return Script(setup, tuple(calls), measured, sensor, _leave(fields), table, box)


def _check_cards(fields: Fields, box: bool) -> None:
    for key, node in fields.items():
        if box and key in _NOT_WITH_THE_BOX:
            raise node.error(_('with cards = "box" the table only counts. Remove this key.'))
        if key == "double" and not box:
            raise node.error(_('this needs cards = "box". Otherwise the deck decides.'))


def _setup(fields: Fields, box: bool) -> Setup:
    players = _players(fields, fewest=1 if box else MIN_PLAYERS)
    seats = [player.seat for player in players]
    first = _seat_among(fields["first"], seats) if "first" in fields else seats[0]
    timing = _timing(fields, DEFAULT_TIMING)
    return Setup(players, () if box else cards_from(fields["deck"], len(players)), first, timing)


def _players(fields: Fields, fewest: int) -> tuple[Player, ...]:
    node = fields["players"]
    if isinstance(node.value, int):
        names = [""] * node.integer(fewest, MAX_PLAYERS)
    else:
        names = [item.text(_LONGEST_NAME) for item in node.items()]
    if not fewest <= len(names) <= MAX_PLAYERS:
        cause = _("a game takes {fewest} to {most} players, and this list has {count}.")
        raise node.error(cause.format(fewest=fewest, most=MAX_PLAYERS, count=len(names)))
    seats = list(SEATS[: len(names)])
    if "seats" in fields:
        seats = [_seat(item) for item in fields["seats"].items()]
        if len(seats) != len(names) or seats != sorted(set(seats)):
            cause = _("expected {count} different seats, one for each player, in rising order.")
            raise fields["seats"].error(cause.format(count=len(names)))
    bots = fields["bots"].fields(*map(str, seats)) if "bots" in fields else {}
    levels = {int(seat): level.text(_LONGEST_NAME) for seat, level in bots.items()}
    return tuple(Player(s, name, levels.get(s)) for s, name in zip(seats, names, strict=True))


def _seat(node: Node) -> int:
    return node.integer(SEATS[0], SEATS[-1])


def _seat_among(node: Node, seats: list[int]) -> int:
    if (seat := _seat(node)) not in seats:
        raise node.not_among(seats)
    return seat


def _timing(fields: Fields, before: Timing) -> Timing:
    if "start" in fields:
        before = before.started_by(fields["start"].choice(get_args(Start)))
    return _window(fields["timing"], before) if "timing" in fields else before


def _window(node: Node, before: Timing) -> Timing:
    """A name, or a table of what differs from the named timing or from the one before."""
    if not isinstance(node.value, dict):
        return node.lookup(TIMINGS).started_by(before.start)
    fields = node.fields("name", "opens", "closes", "tempo", "wide")
    timing = before
    if "name" in fields and {"opens", "closes"} <= fields.keys():
        timing = replace(before, name=fields["name"].text(_LONGEST_NAME), wide=())
    elif "name" in fields:
        timing = fields["name"].lookup(TIMINGS).started_by(before.start)
    if "wide" in fields:
        timing = replace(timing, wide=tuple(sorted(set(map(_seat, _listed(fields, "wide"))))))
    limits = {
        "opens": (COMMITTED_MS, 0),
        "closes": (0, 2000),
        "tempo": (-COMMITTED_MS // COUNT_IN_BEATS, 3000),
    }
    return replace(timing, **{k: fields[k].integer(*limits[k]) for k in limits if k in fields})


def call_from(
    node: Node, timing: Timing, measured: bool = False, box: bool = False
) -> ScriptedCall:
    """`timing` is that of the call before."""
    fields = node.fields(*_CALL_KEYS)
    _check_cards(fields, box)
    # How high a call may be depends on the round, and is checked when it is played.
    number = fields["call"].integer(0, MAX_PLAYERS) if "call" in fields else None
    source = (
        fields["source"].choice(get_args(CallMode)) if "source" in fields else usual_source(number)
    )
    if number is None and source != "claim":
        raise fields["source"].error(_("this needs the number called. Add call = …"))
    if "onset" in fields and source != "voice" and not measured:
        raise fields["onset"].error(_('only a spoken call has an onset. Add source = "voice".'))
    spoilt = "spoilt" in fields and fields["spoilt"].flag()
    if spoilt and not measured:
        cause = _("this needs measured = true. To make the sensor fail, use the key sensor.")
        raise fields["spoilt"].error(cause)
    moves, places = _moves(fields)
    ruling = fields["ruling"].choice(_RULINGS) if "ruling" in fields else None
    if ruling in (Ruling.REJECT, Ruling.GRANT) and source == "key":
        raise fields["ruling"].error(_('this ruling is on a claim. Add source = "claim".'))
    return ScriptedCall(
        number=number,
        source=source,
        timing=_timing(fields, timing),
        moves=moves,
        left={_seat(item): item for item in _listed(fields, "left")},
        onset_ms=fields["onset"].integer(-_LATEST_MS, _LATEST_MS) if "onset" in fields else None,
        spoilt=spoilt,
        ruling=ruling,
        double="double" in fields and fields["double"].flag(),
        sensor=_sensor(fields, measured, "at"),
        leave=_leave(fields),
        rejoin=_leave(fields, "rejoin"),
        node=node,
        places=places | {"call": fields.get("call", node)},
    )


def _moves(fields: Fields) -> tuple[dict[Pad, tuple[int, ...]], dict[str, Node]]:
    nodes = {pad: [node] for pad, node in _by_pad(fields, "lift").items()}
    for pad, node in _by_pad(fields, "back").items():
        if pad not in nodes:
            raise node.error(_("this finger never lifts. Give it a time in lift too."))
        nodes[pad].append(node)
    for pad, node in _by_pad(fields, "moves").items():
        if pad in nodes:
            raise node.error(_("this pad is in lift too. Keep one."))
        nodes[pad] = node.one_or_more()
        if not 1 <= len(nodes[pad]) <= _MOST_MOVES:
            raise node.unexpected(_("1 to {count} times").format(count=_MOST_MOVES))
    moves = {}
    for pad, times in nodes.items():
        moves[pad] = tuple(time.integer(COMMITTED_MS, _LATEST_MS) for time in times)
        for (earlier, later), node in zip(pairwise(moves[pad]), times[1:], strict=True):
            if later <= earlier:
                raise node.unexpected(_("a time after {ms}").format(ms=earlier))
    return moves, {pad: times[0] for pad, times in nodes.items()}


def _by_pad(fields: Fields, key: str) -> dict[Pad, Node]:
    if key not in fields:
        return {}
    if not isinstance(fields[key].value, dict):
        raise fields[key].unexpected(_("a table, such as {example}").format(example="{ 1R = -35 }"))
    pads: dict[Pad, Node] = {}
    for name, node in fields[key].entries().items():
        if (pad := name.upper().replace(" ", "")) not in ALL_PADS:
            raise node.error(_("there is no such pad. Expected a seat and a hand, from 1L to 8R."))
        if pads.setdefault(pad, node) is not node:
            raise node.error(_("this key is there twice. Keep one."))
    return pads


def _sensor(fields: Fields, measured: bool, *more_keys: str) -> tuple[SensorFault, ...]:
    faults = []
    for node in _listed(fields, "sensor"):
        if measured:
            raise node.error(_("a measured game does not use the sensor. Remove measured = true."))
        given = node.fields("fault", "pad", "address", "seconds", *more_keys, required=["fault"])
        faults.append(
            SensorFault(
                kind=given["fault"],
                pad=given["pad"].choice(ALL_PADS) if "pad" in given else None,
                address=given["address"].integer(0x5A, 0x5D) if "address" in given else None,
                seconds=given["seconds"].number(0.001, 60) if "seconds" in given else None,
                at_ms=given["at"].integer(-10_000, 2000) if "at" in given else 0,
            )
        )
    return tuple(faults)


def _leave(fields: Fields, key: str = "leave") -> tuple[Leaving, ...]:
    return tuple(Leaving(_seat(node), node) for node in _listed(fields, key))


def _listed(fields: Fields, key: str) -> list[Node]:
    return fields[key].one_or_more() if key in fields else []
