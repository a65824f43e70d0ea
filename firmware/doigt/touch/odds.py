"""The odds that a fall is a lift rather than an ease, from where it ends.

Each thing that could end a fall there has a weight, and the odds are those of the lifts over
those of the eases. A weight counts falls that this table has seen, and what is assumed is worth a
few of those.
"""

from math import erfc, exp, hypot, inf, log, sqrt
from statistics import median

from doigt.touch import quantities as q
from doigt.touch.fall import Fall

_SPREAD_ERROR = 0.4  # of the logarithm of a spread that is measured over a slice


def lift_odds(fall: Fall, floor: float, flat: float, between_calls: bool = False) -> float:
    """The load has been at this floor for `flat` seconds, or has only touched it."""
    channel, model = fall.channel, fall.channel.model
    error = hypot(channel.leak_error(), model.bare_error, model.noise_under(floor) / 2)
    if _is_a_fault(fall, floor, error):
        return 1.0  # neither ends there
    lifts = _lifts(fall, floor, error)
    if (fall.tapping and flat < q.TAP) or (between_calls and not flat):
        lifts += _taps(fall, floor, error)
    still, tremor_has_gone = _stillness(fall, floor, flat) if flat > q.SLICE else (0.0, 1.0)
    lifts = lifts * tremor_has_gone + _other_hands(fall, floor, error)
    return lifts / _eases(fall, floor, error) + still * _odds_of_an_object(fall, floor)


def _lifts(fall: Fall, floor: float, error: float) -> float:
    channel, chip, margin = fall.channel, fall.channel.chip, q.LEFT_ERROR * fall.depth
    # A film, drift or the other hand may still give what they gave before the landing.
    stays = min(fall.contact.floor, max(channel.model.left_behind, channel.other_hand()))
    left = max(chip.left * fall.depth, stays + margin)
    blur = q.DEPTH_ERROR * channel.model.roughness * fall.depth
    seen = len(chip.remainders) * _up_to(left, floor, hypot(error, margin, blur))
    seen *= left / (left + 2 * error)  # an error spreads them over a wider range
    assumed = chip.newness * _up_to(q.HOVER * fall.depth, floor, hypot(error, 2 * margin, blur))
    return seen + assumed + q.ODD_LIFT


def _taps(fall: Fall, floor: float, error: float) -> float:
    """Between quick taps a finger stays closer, and nobody eases in the middle of one."""
    brisk = fall.tapping and fall.flat_since - fall.began < q.PEEL
    spread = hypot(error, 2 * q.LEFT_ERROR * fall.before)
    return (q.TAP_WEIGHT if brisk else 1) * _up_to(q.TAP_LEAVES * fall.before, floor, spread)


def _odds_of_an_object(fall: Fall, floor: float) -> float:
    """Something stays, such as a damp film: it ends just where the last did, or a finger lower."""
    contact, before = fall.contact, fall.before
    finger = max(fall.channel.usual_depth, contact.first_depth)
    a_finger_less = q.WHOLE * before > finger and before - floor > q.WHOLE * finger
    return q.OBJECT_ODDS * (fall.ends_as_the_last(floor) + a_finger_less / 4)


def _other_hands(fall: Fall, floor: float, error: float) -> float:
    """The hand on the seat's other pad stays, and goes on trembling."""
    channel, own = fall.channel, fall.channel.chip.left * fall.depth
    hand = min(channel.other_hand(), channel.other_hand(fall.others_before))
    return q.HAND_WEIGHT * _up_to(0.75 * hand + own / 3, floor, hypot(error, 0.15 * hand))


def _eases(fall: Fall, floor: float, error: float) -> float:
    channel = fall.channel
    # An error lets a likelier ease pass for this one, and a rough finger eases further.
    further = (channel.model.roughness / q.ROUGH) ** 2 * floor
    floor = hypot(floor, 1.6 * error, further) + min(floor, 0.0)
    # A touch far deeper than usual may have fallen to an ordinary finger.
    kept = floor / min(fall.before, channel.usual_depth / q.WHOLE or fall.before)
    assumed = q.EASE_WEIGHT * min(1.0, kept) ** 5
    if fall.tapping:
        return assumed
    sigmas = [log(each / kept) / q.EASE_ERROR for each in channel.chip.eases]
    return assumed + sum([erfc(each / sqrt(2)) / 2 for each in sigmas])


def _is_a_fault(fall: Fall, floor: float, error: float) -> bool:
    """Under bare by more than a hand that was taken for it, or as suddenly as a lead falls off."""
    sudden = fall.flat_since - fall.began < q.HUM + fall.channel.model.smoothing
    return floor < -q.NOISE_SIGMAS * error - min(fall.depth / 2, q.UNHOOKED if sudden else inf)


def _stillness(fall: Fall, floor: float, flat: float) -> tuple[float, float]:
    """How like noise its spread is, and how much likelier that is if its tremor has gone."""
    channel, model = fall.channel, fall.channel.model
    # The neighbours' tremor comes through leaks that are not yet known.
    noise = hypot(model.noise_under(floor), q.LEAK_SIGMAS * channel.leak_error() * model.roughness)
    # Slice by slice, as tremor is measured, so that a neighbour's slow wander is left out.
    spreads = channel.spreads(int(min(flat, q.FLINCH) / q.SLICE))
    spread = log(max(median(spreads) / noise, 1))
    trembling = log(hypot(1, fall.tremor * floor / noise))
    error = _SPREAD_ERROR / sqrt(len(spreads))
    if_gone, if_there = _up_to(0, min(spread, trembling), error), _up_to(spread, trembling, error)
    odds = max(1 / q.TREMBLING, if_gone / max(if_there, 1 / q.STILL))
    return _up_to(0, spread, error), odds


def _up_to(limit: float, value: float, spread: float) -> float:
    """1 up to the limit, and a bell curve beyond it."""
    return exp(-((max(0.0, value - limit) / spread) ** 2) / 2)
