"""No single mishap leaves a lasting mark."""

from random import Random

import pytest

from tests.bench.touch.games import MISHAPS, PLAYABLE, after_a_mishap

ON_THE_PADS = ["deep_touch", "levels_jump", "phone_put_down", "finger_at_start"]


@pytest.mark.parametrize(
    "kind",
    [
        kind if kind in ON_THE_PADS else pytest.param(kind, marks=pytest.mark.slow)
        for kind in MISHAPS
    ],
)
def test_every_pad_works_three_calls_after_any_one_mishap(kind):
    random = Random(kind)
    problems, _wrong = after_a_mishap(kind, random.choice(PLAYABLE), random.randrange(1000))
    assert problems == []
