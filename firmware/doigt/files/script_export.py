"""Writes a game as a script that replays exactly."""

from collections.abc import Iterable, Mapping

import tomlkit
from msgspec.structs import asdict

from doigt.files.script_steps import VERSION, usual_source
from doigt.referee.pads import SEATS, is_right, other_pad, seat_of
from doigt.referee.reading import Reading
from doigt.referee.timing import TIMINGS, Timing
from doigt.table.match import Call, Departure, Entry, Match, Return, Setup


def script_of(match: Match) -> str:
    entries = ((entry, "") for entry in match.entries)
    return script_text(match.setup, map(str, match.setup.deck), entries)


def script_text(setup: Setup, deck: Iterable[str], entries: Iterable[tuple[Entry, str]]) -> str:
    """Writes a script without playing it, so any card will do. Each entry has its comments."""
    tables = [_head(setup) | {"deck": tomlkit.item(list(deck)).multiline(True)}]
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
        "bots": {str(player.seat): player.bot for player in players if player.bot},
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


def _lines(table: Mapping[str, object]) -> str:
    """Leaves out what is empty, and keeps a call's pads on one line, as people write them."""
    document = tomlkit.document()
    for key, value in table.items():
        if value and isinstance(value, dict):
            document[key] = inline = tomlkit.inline_table()
            inline.update(value)
        elif value not in (None, [], {}):
            document[key] = value
    return document.as_string()
