"""Runs a trace through the code that judges fingers, with no calibration."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path

from msgspec import Struct

from doigt.files.trace import Heading
from doigt.files.trace_reader import Row, TraceReader
from doigt.referee.pads import Pad, pads_of
from doigt.referee.signals import Edge, Gap, PadsBack, PadsOut, Signal
from doigt.referee.timing import BOUNCE_MS
from doigt.touch.bank import Bank
from doigt.touch.model import ChipModel

_LATEST_EDGE_MS = 1000.0
_GAP_STEPS = 5  # times the step before it


class Move(Struct, frozen=True):
    """An edge, on the trace's clock."""

    pad: Pad
    down: bool
    ms: float
    doubtful: bool


class Mishap(Struct, frozen=True):
    pads: tuple[Pad, ...]
    ms: float
    cause: str  # "gap", "burst", "back", or that of a PadsOut
    lasts_ms: float = 0.0


def replay(path: str | Path) -> list[Move]:
    """Every landing and lift of a trace, in order. Raises BadInput."""
    trace = TraceReader(Path(path))
    return [each for each in happenings(trace.heading, trace) if isinstance(each, Move)]


def happenings(heading: Heading, rows: Iterable[Row]) -> Iterator[Move | Mishap]:
    """Each is held back for a moment, so that they come in order of time."""
    held: list[Move | Mishap] = []
    for now, found in _found(heading, rows):
        if found:
            held = sorted([*held, *found], key=lambda each: each.ms)
        while held and held[0].ms < now - _LATEST_EDGE_MS:
            yield held.pop(0)


def _found(heading: Heading, rows: Iterable[Row]) -> Iterator[tuple[float, list[Move | Mishap]]]:
    banks = _banks(heading)
    for bank, _columns in banks:
        bank.seat([pad for seat in heading.seats for pad in pads_of(seat) if pad in heading.pads])
    zero, before, step = None, -inf, inf
    for ms, levels in rows:
        zero = ms if zero is None else zero
        signals: list[Signal] = []
        for bank, columns in banks:
            signals += bank.feed((ms - zero) / 1000, [levels[column] for column in columns])
        found = _dated(signals, zero, ms) if signals else []
        if ms - before > max(BOUNCE_MS, _GAP_STEPS * step):
            found.append(Mishap(heading.pads, before, "gap", ms - before))
        before, step = ms, ms - before
        yield ms, found
    yield inf, _dated([each for bank, _ in banks for each in bank.finish()], zero or 0.0, before)


def _banks(heading: Heading) -> list[tuple[Bank, list[int]]]:
    """One for each chip whose model the trace holds, and one for any other columns."""
    banks, rest = [], dict(enumerate(heading.pads))
    for packed in heading.learnt:
        with suppress(ValueError):  # from a version that learns other things
            model = ChipModel.unpacked(packed)
            columns = [n for pad in model.pads for n, name in rest.items() if name == pad]
            if columns:
                banks.append((Bank([rest.pop(n) for n in columns], model=model), columns))
    if rest:
        bare = [heading.bare[n] for n in rest] if heading.bare else None
        banks.append((Bank([*rest.values()], bare), [*rest]))
    return banks


def _dated(signals: Sequence[Signal], zero: float, now: float) -> list[Move | Mishap]:
    moves: list[Move | Mishap] = []
    struck: dict[str, list[Pad]] = {}
    for signal in signals:
        match signal:
            case Edge(pad, down, at):
                doubtful = signal.doubtful or (not down and signal.slack * 1000 > BOUNCE_MS)
                moves.append(Move(pad, down, round(zero + at * 1000, 2), doubtful))
            case Gap(pads, since, until):
                moves.append(Mishap(pads, zero + since * 1000, "burst", (until - since) * 1000))
            case PadsOut(pads, cause):
                struck.setdefault(cause, []).extend(pads)
            case PadsBack(pads):
                struck.setdefault("back", []).extend(pads)
    return moves + [Mishap(tuple(pads), now, cause) for cause, pads in struck.items()]
