"""A burst of noise on one lead. The middle of three frames smooths it into what look like taps."""

from collections.abc import Sequence
from operator import sub

from doigt.touch.contact import is_clean
from doigt.touch.input import Input

_JUMPS = 3  # each way, in a slice: a finger goes one way, and a stray reading comes alone
_OF_THE_FAINTEST = 1.5
_OF_THE_NOISE = 7  # which is measured on smoothed frames: steps as read are over twice as large
_OF_THE_DEPTH = 1 / 8  # smaller jumps cannot pass for this finger
_HUM_STEP = 3  # times a finger's roughness: from a crest of hum to its trough
_LEAST_ROUGHNESS = 0.1


def had_a_burst(each: Input, levels: Sequence[float]) -> bool:
    """`levels` are a slice's, as read. A clean finger is too deep to be mimicked, and chatters."""
    background, roughness = each.background, each.channel.roughness
    if roughness is None or is_clean(roughness):
        return False
    drop = max(0.0, background.level - sum(levels) / len(levels))
    hum = _HUM_STEP * max(roughness, _LEAST_ROUGHNESS) * drop
    least = max(
        _OF_THE_FAINTEST * background.faintest,
        _OF_THE_NOISE * background.noise,
        _OF_THE_DEPTH * each.finger.depth,
    )
    jump = max(least * background.level, hum)
    if max(levels) - min(levels) <= jump:
        return False
    steps = sorted(map(sub, levels[1:], levels))
    return len(steps) >= 2 * _JUMPS and min(-steps[_JUMPS - 1], steps[-_JUMPS]) > jump
