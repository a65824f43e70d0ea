"""Scales the pad test's levels down to a child's, and checks that play would read them right."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from doigt.board.wiring import ELECTRODES, Electrode
from doigt.checks.probe import BareLevel, load
from doigt.checks.walk import Frame
from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, PadsOut, Signal
from doigt.touch.bank import Bank

_LIGHT_FINGER = 0.6  # of an adult's


class SteadySpan(NamedTuple):
    """A stretch of time in which the builder's fingers kept still."""

    since: float
    until: float
    peaks: dict[Pad, float]  # the highest load of each finger that was down


def misread(
    holds: Sequence[SteadySpan],
    frames: Sequence[Frame],
    electrodes: Mapping[Pad, Electrode],
    rests: Mapping[Electrode, BareLevel],
) -> set[Pad]:
    """The pads that play would get wrong or doubt, with nothing learnt beforehand."""
    tried, pad_on = holds[1].peaks, {electrode: pad for pad, electrode in electrodes.items()}
    signals: list[Signal] = []
    for address in sorted({electrodes[pad].address for pad in tried}):
        inputs, random = [Electrode(address, number) for number in range(ELECTRODES)], Random(0)
        bank = Bank([pad_on.get(electrode) for electrode in inputs])
        bank.seat(list(tried))
        for at, levels in frames:
            signals += bank.feed(at, [_lighter(levels[e], rests[e], random) for e in inputs])
        signals += bank.finish()

    edges = [signal for signal in signals if isinstance(signal, Edge)]
    wrong = {pad for signal in signals if isinstance(signal, PadsOut) for pad in signal.pads}
    for hold in holds:
        wrong |= _down_after(edge for edge in edges if edge.at < hold.since) ^ hold.peaks.keys()
        wrong |= {edge.pad for edge in edges if hold.since <= edge.at <= hold.until}
    moved = {edge.pad for edge in edges if holds[0].since <= edge.at <= holds[-1].until}
    return wrong | (moved & holds[0].peaks.keys()) | _down_after(edges)


def _down_after(edges: Iterable[Edge]) -> set[Pad]:
    return {pad for pad, down in {edge.pad: edge.down for edge in edges}.items() if down}


def _lighter(level: int, rest: BareLevel, random: Random) -> int:
    """The level that a lighter finger would give, with the pad's full noise."""
    eased = rest.level / (1 + _LIGHT_FINGER * load(rest.level, level))
    return round(random.gauss(eased, sqrt(1 - _LIGHT_FINGER**2) * rest.deviation))
