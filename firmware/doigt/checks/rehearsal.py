"""Gives the builder's fingers, made as light as a child's, to the code that judges them in play."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from doigt.board.wiring import ELECTRODES, Electrode
from doigt.checks.probe import Rest, load
from doigt.checks.together import Frame, Recording
from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, PadsOut, Signal
from doigt.touch.bank import Bank

LIGHT_FINGER = 0.6  # of an adult's


def misread(
    recording: Recording, pads: Mapping[Electrode, Pad], rests: Mapping[Electrode, Rest]
) -> set[Pad]:
    """The pads that play would get wrong or doubt, with nothing learnt beforehand."""
    signals: list[Signal] = []
    for address, frames in recording.frames.items():
        electrodes = [Electrode(address, number) for number in range(ELECTRODES)]
        bank = Bank([pads.get(electrode) for electrode in electrodes])
        bank.seat(recording.pads)
        for at, levels in _lighter(frames, [rests[electrode] for electrode in electrodes]):
            signals += bank.feed(at, levels)
        signals += bank.finish()
    edges = [signal for signal in signals if isinstance(signal, Edge)]
    wrong = {pad for signal in signals if isinstance(signal, PadsOut) for pad in signal.pads}
    for hold in recording.holds:
        wrong |= _down([edge for edge in edges if edge.at < hold.since]) ^ hold.peaks.keys()
        wrong |= {edge.pad for edge in edges if hold.since <= edge.at <= hold.until}
    first, since, until = recording.pads[0], recording.holds[0].since, recording.holds[-1].until
    wrong |= {edge.pad for edge in edges if edge.pad == first and since <= edge.at <= until}
    return wrong | _down(edges)


def _down(edges: Sequence[Edge]) -> set[Pad]:
    return {pad for pad, down in {edge.pad: edge.down for edge in edges}.items() if down}


def _lighter(frames: Sequence[Frame], rests: Sequence[Rest]) -> list[Frame]:
    """The noise shrinks with the finger, so what it loses is put back."""
    random, lost = Random(0), sqrt(1 - LIGHT_FINGER**2)

    def lighter(level: int, rest: Rest) -> int:
        eased = rest.level / (1 + LIGHT_FINGER * load(rest.level, level))
        return round(random.gauss(eased, lost * rest.deviation))

    return [(at, tuple(map(lighter, levels, rests))) for at, levels in frames]
