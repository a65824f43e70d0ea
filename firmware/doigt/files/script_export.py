"""Writes a game as a script that replays exactly."""

import json
from collections.abc import Iterable, Mapping
from textwrap import fill

from msgspec.structs import asdict

from doigt.referee.pads import SEATS, is_right, other_pad, seat_of
from doigt.referee.reading import Reading
from doigt.referee.timing import TIMINGS, Timing
from doigt.table.match import Call, Departure, Entry, Match, Return, Setup
from doigt.table.options import CallMode

VERSION = 1


def usual_source(number: int | None) -> CallMode:
    return "claim" if number is None else "key"


def script_of(match: Match) -> str:
    entries = ((entry, "") for entry in match.entries)
    return script_text(match.setup, map(str, match.setup.deck), entries)


def script_text(setup: Setup, deck: Iterable[str], entries: Iterable[tuple[Entry, str]]) -> str:
    """No rule is applied, so the deck may hold any card. Each entry comes with its comments."""
    tables = [_head(setup) | {"deck": list(deck)}]
    moved: list[list[Departure | Return]] = [[]]  # after each call
    comments = [""]
    timing = setup.timing
    for entry, comment in entries:
        if not isinstance(entry, Call):
            moved[-1].append(entry)
            comments[-1] += comment
        else:
            tables.append(_call(entry, timing))
            moved.append([])
            comments.append(comment)
            timing = entry.timing
    return "\n[[calls]]\n".join(
        _lines(table | _comings_and_goings(after)) + comment
        for table, after, comment in zip(tables, moved, comments, strict=True)
    )


def _comings_and_goings(entries: list[Departure | Return]) -> dict[str, object]:
    return {
        "rejoin": [entry.seat for entry in entries if isinstance(entry, Return)],
        "leave": [entry.seat for entry in entries if isinstance(entry, Departure)],
    }


def _head(setup: Setup) -> dict[str, object]:
    players = sorted(setup.players, key=lambda player: player.seat)
    seats = [player.seat for player in players]
    return {
        "version": VERSION,
        "measured": True,
        "players": [player.name for player in players],
        "seats": None if seats == list(SEATS[: len(seats)]) else seats,
        "bots": {player.seat: player.bot for player in players if player.bot},
        "first": setup.first,
        "start": None if setup.timing.start == "beat" else setup.timing.start,
        "timing": _timing(setup.timing),
    }


def _call(call: Call, timing_before: Timing) -> dict[str, object]:
    return {
        "start": None if call.timing.start == timing_before.start else call.timing.start,
        "timing": None if call.timing == timing_before else _timing(call.timing),
        "call": call.number,
        "source": None if call.source == usual_source(call.number) else call.source,
        "onset": call.onset_ms,
        **(_fingers(call.reading) if call.reading else {"spoilt": True}),
        "ruling": call.ruling,
    }


def _fingers(reading: Reading) -> dict[str, object]:
    pads = [pad for card in reading.layout for pad in card]
    moves = reading.moves.items()
    return {
        "left": [seat_of(pad) for pad in pads if not is_right(pad) and other_pad(pad) not in pads],
        "lift": {pad: times[0] for pad, times in moves if len(times) <= 2},
        "back": {pad: times[1] for pad, times in moves if len(times) == 2},
        "moves": {pad: list(times) for pad, times in moves if len(times) > 2},
    }


def _timing(timing: Timing) -> object:
    if timing.name in TIMINGS and TIMINGS[timing.name].started_by(timing.start) == timing:
        return timing.name
    fields = asdict(timing) | {"wide": list(timing.wide)}
    return {key: value for key, value in fields.items() if value != [] and key != "start"}


# Written here since no TOML library keeps a call's pads on one line, as people write them.
def _lines(table: Mapping[str, object]) -> str:
    return "".join(
        f"{key} = {_wrapped(value) if key == 'deck' else _value(value)}\n"
        for key, value in table.items()
        if value not in (None, [], {})
    )


def _wrapped(cards: object) -> str:
    unbreakable = _value(cards)[1:-1].replace(" ", "_").replace(",_", ", ")
    lines = fill(unbreakable, 96, initial_indent="  ", subsequent_indent="  ")
    return f"[\n{lines.replace('_', ' ')},\n]"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, str):
        return '"' + "".join(map(_escaped, value)) + '"'
    return json.dumps(value)


def _escaped(character: str) -> str:
    if character.isprintable():
        return "\\" + character if character in '"\\' else character
    lone_surrogate = "\ud800" <= character <= "\udfff"
    return "\ufffd" if lone_surrogate else f"\\U{ord(character):08X}"
