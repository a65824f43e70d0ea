"""How long the chip's status takes to follow a finger, on average, in seconds.

The figures are fitted to the emulated chip, whose finger takes 6 ms to leave. A slower real
finger would be corrected too little, but the right way.
"""

USUAL_SHARE = 0.345

_SHARES = (0.1, 0.6)  # beyond these, the reading is not to be believed
_FINGER_SECONDS = 0.002


def landing_delay(period: float) -> float:
    """An update is the mean of four samples, of which two make a touch."""
    return 0.75 * period


def lift_delay(period: float, share: float = USUAL_SHARE) -> float:
    """`share` is the release threshold over the finger's depth: a deep finger has further to go."""
    share = min(max(share, _SHARES[0]), _SHARES[1])
    return 1.125 * period + (USUAL_SHARE - share) * (_FINGER_SECONDS + 1.5 * period)
