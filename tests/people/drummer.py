"""A child who drums on a seat, and pays no heed to anything that the table says."""

from collections.abc import Callable
from math import log
from random import Random

from doigt.referee.pads import Pad, other_pad
from tests.people.hands import Hands, Script

Style = Callable[[Hands, Random], Script]

_BETWEEN_BOUTS_SECONDS = 3.0  # on average


def _about(seconds: float, random: Random, spread: float = 0.3) -> float:
    return max(0.04, random.lognormvariate(log(seconds), spread))


def _beats(hands: Hands, random: Random, pads: Callable[[int], list[Pad]], on: float) -> Script:
    on = _about(on, random)
    for beat in range(random.randint(2, 16)):
        yield from hands.only(*pads(beat))
        yield _about(on, random)
        yield from hands.only()
        yield _about(on, random)


def one_pad(hands: Hands, random: Random) -> Script:
    pad = random.choice(hands.pads)
    return _beats(hands, random, lambda beat: [pad], 0.13)


def hand_over_hand(hands: Hands, random: Random) -> Script:
    return _beats(hands, random, lambda beat: [hands.pads[beat % 2]], 0.1)


def both_at_once(hands: Hands, random: Random) -> Script:
    return _beats(hands, random, lambda beat: [*hands.pads], 0.2)


def holding_one(hands: Hands, random: Random) -> Script:
    held = random.choice(hands.pads)
    yield from hands.only(held)
    yield _about(0.4, random)
    yield from hands.tap(other_pad(held), random.randint(2, 12))
    yield _about(0.4, random)
    yield from hands.only()


def slowly(hands: Hands, random: Random) -> Script:
    return _beats(hands, random, lambda beat: [random.choice(hands.pads)], 0.5)


def long_presses(hands: Hands, random: Random) -> Script:
    for _press in range(random.randint(1, 6)):
        yield from hands.only(*random.sample(hands.pads, random.choice([1, 1, 2])), apart=0.2)
        yield _about(1.8, random, 0.6)
        yield from hands.only()
        yield _about(0.7, random, 0.6)


def anyhow(hands: Hands, random: Random) -> Script:
    """Another style at each bout: the likeliest to open the menu, choose, then hold."""
    return random.choice(STYLES[:-1])(hands, random)


STYLES: tuple[Style, ...] = (
    one_pad,
    hand_over_hand,
    both_at_once,
    holding_one,
    slowly,
    long_presses,
    anyhow,
)


def drumming(hands: Hands, style: Style, random: Random) -> Script:
    """For ever, in bouts."""
    while True:
        yield from style(hands, random)
        yield random.expovariate(1 / _BETWEEN_BOUTS_SECONDS)
