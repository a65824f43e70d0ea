"""The fixture with the box's cards, and with each ruling."""

import pytest

from doigt.errors import BadInput
from tests.cli.playing import doigt

DECK = ["red 8"] * 8


@pytest.mark.parametrize(
    ("ruling", "keys", "before", "after"),
    [
        ("void", {"call": 3}, "hit", "replay"),
        ("validate", {"call": 2, "lift": {"1R": -400}}, "miss", "hit"),
        ("reject", {"call": 3, "source": "claim"}, "hit", "miss"),
        ("grant", {"call": 1, "source": "claim"}, "miss", "hit"),
    ],
)
def test_each_ruling_turns_a_verdict(doigt_table, tmp_path, ruling, keys, before, after):
    assert doigt_table(3, deck=DECK).call(**keys).outcome == before
    table = doigt_table(3, deck=DECK)
    assert table.call(**keys, ruling=ruling).outcome == after
    assert len(table.result.piles[0]) == 1 + (after == "hit")
    (tmp_path / "game.toml").write_text(table.export())
    assert doigt_table.run(tmp_path / "game.toml").piles == table.result.piles


def test_with_the_box_the_table_counts_and_judges_only_the_timing(doigt_table, tmp_path):
    table = doigt_table(4, cards="box")
    call = table.call(lift={"1R": 0, "2R": -400})
    assert (call.announcer, call.counts, call.outcome) == (None, [2], None)
    assert [(fault.pad, fault.kind) for fault in call.faults] == [("2R", "early")]
    assert table.call(double=True, lift={"3L": 10}).counts == [3, 4]
    assert table.call(sensor={"fault": "reset"}).outcome == "replay"
    assert table.call(leave=[2]).counts == [4]
    assert table.call().counts == [3]
    assert (table.result.seats, len(table.result.calls)) == ([1, 3, 4], 5)
    (tmp_path / "game.toml").write_text(table.export())
    assert doigt_table.run(tmp_path / "game.toml") == table.result


def test_the_box_takes_no_number(doigt_table):
    with pytest.raises(BadInput, match="only counts"):
        doigt_table(2, cards="box").call(1)


def test_the_command_reports_a_script_with_the_box(tmp_path):
    (tmp_path / "box.toml").write_text('players = 2\ncards = "box"\n[[calls]]\nlift = {1L = 0}')
    assert doigt("sim", "run", tmp_path / "box.toml").stdout.startswith("  1. Count: 1 | 2\n")


@pytest.mark.parametrize(
    "fingers", ["ideal", pytest.param("tape", marks=pytest.mark.slow), "buttons"]
)
@pytest.mark.parametrize(
    ("keys", "outcome", "counts", "lifts"),
    [
        ({"call": 1, "lift": {"1R": 20, "2R": 300}}, "hit", [1], {"1R": 20, "2R": 300}),
        ({"call": 2, "lift": {"2R": -40, "3R": 100}}, "miss", [1], {"2R": 0, "3R": 140}),
        ({"call": 3}, "hit", [3], {}),
        ({"call": 2, "source": "claim", "lift": {"3R": 190}}, "hit", [2], {"3R": 0}),
        ({"call": 3, "source": "claim"}, "hit", [3], {}),
        ({}, "miss", [3], {}),
        ({"lift": {"1R": 0, "2R": 500}}, "replay", [2], {"1R": 0, "2R": 500}),
        ({"lift": {"1L": 0}, "left": [1, 2]}, "miss", [2], {"1L": 0}),
        ({"call": 2, "source": "voice", "onset": 0, "lift": {"2R": 190}}, "hit", [2], {"2R": 190}),
    ],
)
def test_a_call_with_no_count_in(doigt_table, fingers, keys, outcome, counts, lifts):
    table = doigt_table(3, deck=DECK, start="caller", table=fingers, first=3)
    assert table.call().outcome == "miss"
    call = table.call(**keys)
    assert (call.announcer, call.outcome, call.counts) == (1, outcome, counts)
    assert call.lifts == pytest.approx(lifts, abs=20)


def test_a_game_played_both_ways_is_exported(doigt_table, tmp_path):
    table = doigt_table(3, deck=DECK)
    outcomes = [
        table.call(1, lift={"1R": 0, "2R": 350}, **keys).outcome
        for keys in ({}, {"start": "caller"}, {}, {"start": "beat"})
    ]
    assert outcomes == ["replay", "hit", "hit", "replay"]
    (tmp_path / "game.toml").write_text(table.export())
    assert doigt_table.run(tmp_path / "game.toml") == table.result


def test_the_box_is_counted_with_no_count_in(doigt_table):
    table = doigt_table(3, cards="box", start="caller")
    assert table.call(lift={"2R": 0, "3R": 250}).counts == [1]
    assert table.call(double=True, lift={"3L": 0}).counts == [2, 3]


@pytest.mark.parametrize("keys", [{}, {"lift": {"2R": 0}, "back": {"2R": 200}}])
def test_moves_that_make_no_call_are_refused(doigt_table, keys):
    with pytest.raises(BadInput, match="sees no call"):
        doigt_table(3, cards="box", start="caller").call(**keys)


def test_a_player_who_left_rejoins_with_their_cards(doigt_table):
    table = doigt_table(4, deck=DECK)
    assert table.call(4, leave=[1]).outcome == "hit"
    assert table.call(0, rejoin=[1]).counts == [3]
    assert table.call(0).counts == [4]
    assert [len(pile) for pile in table.result.piles] == [2, 1, 1, 1]
    with pytest.raises(BadInput, match="has not left"):
        table.call(0, rejoin=[2])
