"""The odds that a fall is a lift rather than an ease, from where it ends.

They weigh the lifts that would end at this floor against the eases that would. Each weight counts
falls that this table has seen, and what is assumed is worth a few of those.
"""

from math import erfc, exp, hypot, inf, log, sqrt

from doigt.touch import quantities as q
from doigt.touch.fall import Fall

_SPREAD_ERROR = 0.4  # of the logarithm of a spread that is measured over a slice
_POSSIBLE, _LIKELY = 0.5, 2.0  # odds that are not sure either way


def lift_odds(fall: Fall, floor: float, flat: float, between_calls: bool = False) -> float:
    """The load has been at this floor for `flat` seconds, or has only touched it."""
    channel, roughness = fall.channel, fall.channel.model.roughness
    error = hypot(channel.leak_error(), channel.model.noise_under(floor) / 2)
    # Under bare by more than a hand that was taken for it, or as suddenly as a lead falls off.
    sudden = fall.flat_since - fall.began < q.HUM + channel.model.smoothing
    if floor < -q.NOISE_SIGMAS * error - min(fall.depth / 2, q.UNHOOKED if sudden else inf):
        return 1.0
    lifts = _lifts(fall, floor, error)
    if (fall.tapping and flat < q.TAP) or (between_calls and not flat):
        lifts += _taps(fall, floor, error)
    # A brief floor may be a trough of the finger's tremor, and a very rough finger dips further.
    rough = roughness > q.ROUGH
    eases = _eases(fall, floor * (1 + roughness * (3 if rough else flat <= q.SLICE)), error)
    least = _POSSIBLE if rough and floor < q.NO_LIFT * fall.before else 0.0
    if flat > q.SLICE:
        spread = channel.latest(min(flat, 2 * q.SLICE)).spread
        lifts *= _stillness(fall, floor, spread)
        least = max(least, _odds_of_an_object(fall, floor, spread, error))
    hand = channel.other_hand()
    under_the_hand = q.HAND_WEIGHT * _up_to(0.75 * hand, floor, hypot(error, 0.15 * hand))
    return max(max(lifts, under_the_hand) / eases, least)


def _lifts(fall: Fall, floor: float, error: float) -> float:
    channel, chip, margin = fall.channel, fall.channel.chip, q.LEFT_ERROR * fall.depth
    # A film, drift or the other hand may still give what they gave before the landing.
    before_landing = min(fall.contact.floor, max(channel.model.left_behind, channel.other_hand()))
    left = max(chip.left * fall.depth, before_landing + margin)
    seen = len(chip.remainders) * _up_to(left, floor, hypot(error, margin))
    seen *= left / (left + 2 * error)  # an error spreads them over a wider range
    assumed = chip.newness * _up_to(q.HOVER * fall.depth, floor, hypot(error, 2 * margin))
    return seen + assumed + q.ODD_LIFT


def _taps(fall: Fall, floor: float, error: float) -> float:
    """Between quick taps a finger stays closer, and nobody eases in the middle of one."""
    brisk = fall.tapping and fall.flat_since - fall.began < q.PEEL
    spread = hypot(error, 2 * q.LEFT_ERROR * fall.before)
    return (q.TAP_WEIGHT if brisk else 1) * _up_to(q.TAP_LEAVES * fall.before, floor, spread)


def _eases(fall: Fall, floor: float, error: float) -> float:
    channel = fall.channel
    # An error lets a likelier ease pass for this one, though less so the further under bare it is.
    floor = hypot(floor, 1.6 * error) + min(floor, 0.0)
    # A touch far deeper than usual may have fallen to an ordinary finger.
    before = min(fall.before, channel.usual_depth / q.WHOLE or fall.before)
    assumed = q.EASE_WEIGHT * min(1.0, floor / before) ** 5
    if fall.tapping:
        return assumed
    sigmas = [log(fall.depth * kept / floor) / q.EASE_ERROR for kept in channel.chip.eases]
    return assumed + sum([erfc(each / sqrt(2)) / 2 for each in sigmas])


def _stillness(fall: Fall, floor: float, spread: float) -> float:
    """How much likelier this spread is if the finger's tremor and hum have gone."""
    noise = _noise(fall, floor)
    trembling = hypot(noise, fall.tremor * floor)
    spread = min(max(spread, noise), trembling)
    if_gone = _up_to(0, log(spread / noise), _SPREAD_ERROR)
    if_there = _up_to(0, log(trembling / spread), _SPREAD_ERROR)
    return max(1 / q.TREMBLING, if_gone / max(if_there, 1 / q.STILL))


def _odds_of_an_object(fall: Fall, floor: float, spread: float, error: float) -> float:
    """That the finger has left something still on the pad, such as a damp film. Never sure."""
    if spread > 2 * _noise(fall, floor):
        return 0.0
    same_again = abs(floor - fall.contact.eased_to) < 2 * error + q.ONE_COUNT
    if same_again and floor < q.NO_LIFT * fall.before:
        return _LIKELY
    usual = fall.channel.usual_depth
    a_finger_less = fall.before > usual / q.WHOLE and fall.before - floor > q.WHOLE * usual > 0
    return _POSSIBLE if a_finger_less else 0.0


def _noise(fall: Fall, floor: float) -> float:
    """With the neighbours' tremor, which comes through leaks that are not yet known."""
    model = fall.channel.model
    leaked = q.LEAK_SIGMAS * fall.channel.leak_error() * model.roughness
    return hypot(model.noise_under(floor), leaked)


def _up_to(limit: float, value: float, spread: float) -> float:
    """1 up to the limit, and a bell curve beyond it."""
    return exp(-((max(0.0, value - limit) / spread) ** 2) / 2)
