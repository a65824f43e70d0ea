"""Frames made by hand, with none of the simulator's code: in counts, where it uses picofarads."""

from math import sin, tau
from random import Random

from doigt.referee.signals import Edge
from doigt.touch.bank import Bank

BARE = 724


def path(*points):
    """A drop in counts over time: straight lines between (seconds, counts)."""

    def drop(at):
        before = (-1.0, points[0][1])
        for point in points:
            if at < point[0]:
                return before[1] + (point[1] - before[1]) * (at - before[0]) / (
                    point[0] - before[0]
                )
            before = point
        return before[1]

    return drop


def finger(depth, *times, peel=0.006, hover=0.0):
    """Lands and lifts in turn, halfway there at each of these times."""
    points, level = [(0.0, 0.0)], 0.0
    for number, at in enumerate(times):
        after = depth * (hover if number % 2 else 1)
        points += [(at - peel / 2, level), (at + peel / 2, after)]
        level = after
    return path(*points)


def wavering(drop, share, hertz):
    return lambda at: drop(at) * (1 + share * sin(tau * hertz * at))


def signals(drops, seconds, *, noise=1.0, step=0.004, jitter=0.0, seed=0, seated=(), bare=None):
    """`drops` gives each pad's, in the order of the leads."""
    random, bank = Random(seed), Bank(list(drops), bare)
    bank.seat(seated)
    told, at = [], 0.0
    while at < seconds:
        told += bank.feed(
            at, [round(BARE - f(at) + random.gauss(0, noise)) for f in drops.values()]
        )
        at += step * (1 + random.uniform(-jitter, jitter))
    return told + bank.finish()


def moves(told, pad):
    """As (down, ms)."""
    return [(e.down, e.at * 1000) for e in told if isinstance(e, Edge) and e.pad == pad]


def nothing(at):
    return 0.0
