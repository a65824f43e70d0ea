"""A seeded few of the kills and power cuts of `python -m tests.bench.durability`."""

import pytest

from tests.store.cuts.kills import run_kills
from tests.store.cuts.recorder import UNAVAILABLE, run_recorded

recorded = pytest.mark.skipif(bool(UNAVAILABLE), reason=str(UNAVAILABLE))
POWER = "tests.store.cuts.power"


def test_no_kill_loses_a_verdict():
    result = run_kills(6, seed=1)
    assert result["failures"] == []
    assert result["counts"]["verdicts"] > 0


@recorded
def test_no_power_cut_loses_a_verdict():
    result = run_recorded(POWER, 60, 1, "FULL")
    assert result["failures"] == []
    assert all(result["counts"][name] for name in ("verdicts", "while saving", "dropped", "torn"))


@recorded
@pytest.mark.parametrize("syncing", ["OFF", pytest.param("NORMAL", marks=pytest.mark.slow)])
def test_with_less_syncing_the_same_cuts_do(syncing):
    assert run_recorded(POWER, 15, 1, syncing)["failures"]
