"""Tells noise from fingers: noise jumps about from frame to frame, and a finger moves smoothly."""

from operator import sub

from doigt.touch import quantities as q
from doigt.touch.channel import Channel

_FEWEST_FRAMES = 12  # in a slice: slower frames cannot tell a burst from quick taps
_RANK, _BEND_AT_RANK = 0.4, 1.28  # of Gaussian noise, in standard deviations
_BURST = 5  # times the usual noise, which is learnt after the median has taken a third off it
_HARMLESS = 0.1  # of a finger's depth


def jitter(channel: Channel, since: float) -> float:
    """The standard deviation of the noise in the levels as read, as a load.

    It goes by the second differences, and by a low rank of them, which a few edges do not change.
    """
    levels = channel.levels(since)
    steps = list(map(sub, levels[1:], levels))
    bends = sorted(map(abs, map(sub, steps[1:], steps)))
    return bends[int(_RANK * len(bends))] / _BEND_AT_RANK / channel.model.bare if bends else 0.0


def in_a_burst(channel: Channel, now: float, depth: float) -> bool:
    """Whether the last slice has far more noise than usual, and enough to pass for a finger."""
    model, since = channel.model, now - q.SLICE
    if len(channel.times(since)) < _FEWEST_FRAMES:
        return False
    found = jitter(channel, since)
    if found < max(_BURST * model.noise, _HARMLESS * depth / (1 + depth), q.FAINTEST):
        return False
    # Mains hum comes with a finger, in proportion to the drop in level that it makes.
    levels = channel.levels(since)
    drop = 1 - sum(levels) / len(levels) / model.bare
    hum = q.ROUGH if model.tremor is None else model.tremor
    return found > _BURST * model.noise + 4 * hum * max(0.0, drop)
