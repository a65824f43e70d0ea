"""How each player did."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from doigt.game import Outcome
from doigt.referee.pads import seat_of
from doigt.table.match import Call, Entry, Match


class Figures(Struct, frozen=True):
    seat: int
    calls: int  # replays aside
    hits: int
    known_calls: int  # those whose number the device learnt, hit or miss
    impossible_calls: int
    lifts: int
    mean_lift_ms: int | None
    faults: int


Tally = Counter[tuple[int | None, str]]  # by seat and figure; tallies add up


def figures(match: Match) -> tuple[Figures, ...]:
    counts = tally(match.entries)
    return tuple(figures_of(player.seat, counts) for player in match.setup.players)


def tally(entries: Iterable[Entry]) -> Tally:
    counts = Tally()
    for call in (entry for entry in entries if isinstance(entry, Call)):
        counts[None, "calls"] += 1  # the table's, replays included
        if call.outcome is not Outcome.REPLAY:
            known = call.source != "claim"
            counts[call.announcer, "calls"] += 1
            counts[call.announcer, "hits"] += call.outcome is Outcome.HIT
            counts[call.announcer, "known_calls"] += known
            counts[call.announcer, "impossible_calls"] += known and not could_hit(call)
        if call.reading:
            counts.update((seat_of(fault.pad), "faults") for fault in call.reading.faults)
            for pad, ms in call.reading.lifts.items():
                counts.update({(seat_of(pad), "lifts"): 1, (seat_of(pad), "lift_ms"): ms})
    return counts


def figures_of(seat: int, counts: Tally) -> Figures:
    lifts = counts[seat, "lifts"]
    mean = round(counts[seat, "lift_ms"] / lifts) if lifts else None
    names = "calls", "hits", "known_calls", "impossible_calls", "lifts", "faults"
    return Figures(seat=seat, mean_lift_ms=mean, **{name: counts[seat, name] for name in names})


def could_hit(call: Call) -> bool:
    """Given what the announcer did with their own fingers."""
    if call.reading is None or call.number is None:
        return False
    for card in call.reading.layout:
        own = [pad for pad in card if seat_of(pad) == call.announcer]
        own_down = sum(pad in call.reading.down for pad in own)
        if 0 <= call.number - own_down <= len(card) - len(own):
            return True
    return False
