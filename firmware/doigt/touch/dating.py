"""When a finger moved: where its load passed half of its own fall or rise."""

from typing import NamedTuple

from doigt.referee.timing import BOUNCE_MS
from doigt.touch.channel import Channel
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS

_LOOK_BACK = 0.15
_FORETOLD = 0.6
SLOWEST_PEEL = 0.16


class Dated(NamedTuple):
    at: float
    slack: float = 0.0
    took: float = 0.0  # from start to end of the move


def date_lift(
    channel: Channel,
    near: float,
    landed: float,
    loads: tuple[float, float],
    smoothing: float,
) -> Dated:
    """`loads` are roughly those before and after. A slow peel is measured from its own start."""
    before, floor = loads
    curve = channel.curve(max(landed, near - _LOOK_BACK), smoothing)
    # Its first sign may have been no more than tremor, so work back from the foot of the fall.
    fall = before - floor
    foot = curve.first_under(floor + fall / 5, near - HUM_SECONDS)
    at = curve.crossing(floor + fall / 2, False, foot)
    tail = curve.crossing(floor + fall / 5, False, foot) - at
    took = min(SLOWEST_PEEL, max(0.0, tail / 0.3 - smoothing / 2))
    if smoothing:
        before = _had_it_stayed(channel, at, took, landed) or before
    elif (began := at - took / 2 - HUM_SECONDS / 4) > landed + HUM_SECONDS:
        before = channel.between(began - HUM_SECONDS / 2, began)
    before = max(before, floor + fall / 2)
    at = curve.crossing((before + floor) / 2, False, at)
    if not smoothing:
        at = curve.first_of_run(before - fall / 4, at, BOUNCE_MS / 1000) or at
    return Dated(at, curve.slack(at, took / 2 + smoothing / 2), took)


def _had_it_stayed(channel: Channel, at: float, took: float, landed: float) -> float | None:
    """The load at this time, foretold from before the peel: its mean, its trend and its tremor."""
    began = at - took / 2 - HUM_SECONDS / 2
    since = began - TREMOR_SECONDS
    if since - TREMOR_SECONDS < landed + HUM_SECONDS:
        return None
    mean = channel.between(since, began)
    trend = (mean - channel.between(since - TREMOR_SECONDS, since)) / TREMOR_SECONDS
    middle, echo = began - TREMOR_SECONDS / 2, at - TREMOR_SECONDS
    tremor = channel.between(echo - HUM_SECONDS / 2, echo + HUM_SECONDS / 2)
    tremor = tremor - mean - trend * (echo - middle) if echo + HUM_SECONDS / 2 < began else 0.0
    # Neither goes on for certain, so each counts in part.
    return mean + _FORETOLD * (trend * (at - middle) + tremor)


def date_landing(
    channel: Channel,
    near: float,
    lifted: float,
    loads: tuple[float, float],
    smoothing: float,
) -> Dated:
    curve = channel.curve(max(lifted, near - _LOOK_BACK), smoothing)
    at = curve.crossing(sum(loads) / 2, True, near)
    return Dated(at, curve.slack(at, smoothing / 2))
