"""A pad whose bare level may have been taken under a finger, as it is after a power cut.

That finger adds no load, so only its tremor and wander give it away.
"""

from operator import mul
from statistics import median

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import slice_of

WATCH = 0.8  # seconds: a wandering pressure keeps still as it turns, but not for so long
CALM = 0.25  # seconds that it takes to see that such a finger has lifted


def has_a_finger(channel: Channel, now: float, since: float) -> bool | None:
    """By what the load has done since then. None until that is clear."""
    before = channel.loads(max(since, now - WATCH), now - 2 * q.SLICE)
    low, high = min(before), max(before)
    if channel.latest(q.SLICE).mean > high + 2 * (high - low) + q.LIGHTEST:
        return False  # a finger has landed, so none was there
    if now - since < WATCH:
        return None
    if not is_restless(channel, now - WATCH, now):
        return False
    # One step is no wander.
    middle = now - WATCH / 2
    halves = is_restless(channel, now - WATCH, middle), is_restless(channel, middle, now)
    return all(halves) or None


def has_lifted(channel: Channel, now: float, since: float) -> bool:
    """Whether the load has fallen under all that it gave `since`, or has long been calm."""
    before = channel.loads(max(since, now - 2 * WATCH), now - CALM - q.SLICE)
    if channel.mean(now - CALM + q.SLICE / 2) < min(before) - channel.model.faintest:
        return True
    return now - since > 2 * WATCH and not is_restless(channel, now - 2 * WATCH, now)


def is_restless(channel: Channel, since: float, until: float) -> bool:
    """Whether the load swung by more than noise, apart from what followed its neighbours'."""
    columns = [*zip(*channel.history.between(since, until), strict=True)]
    own = _less_their_mean(columns[channel.column])
    whole = slice_of(own).spread
    for source, leak in channel.sources:
        other = _less_their_mean(columns[source])
        share = sum(map(mul, own, other)) / (sum(map(mul, other, other)) or 1)
        share = min(max(share, -leak.share), q.LEAK_SIGMAS * leak.error)
        own = [load - share * leaked for load, leaked in zip(own, other, strict=True)]
    # The pad's own noise cannot be learnt meanwhile.
    noise = max(channel.model.noise, median(pad.noise for pad in channel.chip.pads.values()))
    return slice_of(own).spread > max(1.3 * noise + q.FAINTEST / 6, whole / 4)


def _less_their_mean(loads: tuple[float, ...]) -> list[float]:
    mean = sum(loads) / len(loads)
    return [load - mean for load in loads]
