"""A pad whose bare level may have been taken under a finger, as it is after a power cut.

That finger adds no load, so only its tremor and wander give it away.
"""

from statistics import median

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import Loads
from doigt.touch.noise import jitter

_TO_TELL = 8  # slices: a wandering pressure keeps still as it turns, but not for so long
LIFT_SLICES = 3  # it takes so many to see that such a finger has lifted


def has_a_finger(channel: Channel, now: float, slices: int) -> bool | None:
    """By the latest slices, of which there are so many. None until that is clear."""
    if slices < _TO_TELL:
        return None
    history, column = channel.history, channel.column
    spreads = [median(each) for each in zip(*history.spreads[-_TO_TELL:], strict=True)]
    # Tremor spreads the frames of a slice. Noise does too, but also makes them jump about.
    noise = max(1.2 * jitter(channel, now - 5 * q.SLICE), 2 * channel.model.noise)
    if spreads[column] > noise + q.LEAK_SIGMAS * channel.leak_error(spreads) + q.FAINTEST / 4:
        return True
    rows = history.means[-_TO_TELL:]
    means, still = [row[column] for row in rows], _still_within(channel, now, rows)
    if _range(means) < still:
        return False
    # One step is no wander.
    return min(_range(means[-3:]), _range(means[-6:-3]), _range(means) / 2.5) > still / 2 or None


def has_lifted(channel: Channel, now: float, slices: int) -> bool:
    """Whether the tremor has gone, and the load has either fallen or long been still."""
    if slices < LIFT_SLICES + 2:
        return False
    history, model = channel.history, channel.model
    rows = history.means[-slices:]
    means = [row[channel.column] for row in rows]
    spreads = [row[channel.column] for row in history.spreads[-_TO_TELL:]]
    calm = spreads[-1] < max(median(spreads) / 3, 2 * model.noise)
    before = means[:-LIFT_SLICES]
    fell = means[-1] < min(before) - max(model.faintest, 4 * _range(before) / len(means))
    still = slices > len(rows) and _range(means) < _still_within(channel, now, rows)
    return calm and (fell or still)


def _still_within(channel: Channel, now: float, rows: list[Loads]) -> float:
    """How far the slices of a bare pad may differ, while its neighbours' differ as in these."""
    leaks = q.LEAK_SIGMAS * channel.leak_error([*map(_range, zip(*rows, strict=True))])
    return channel.model.faintest / 2 + jitter(channel, now - 5 * q.SLICE) + leaks


def _range(values: Loads) -> float:
    return max(values) - min(values)
