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


def test_a_finger_too_many_after_a_double_leaves_without_a_pause(doigt_table):
    table = doigt_table(3, deck=[*DECK[:3], "double 0", *DECK], start="caller")
    assert [table.call(3).counts, table.call(3).counts] == [[3, 3], [3]]
    assert "paused" not in [event["event"] for event in table.events]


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


def test_each_option_of_the_settings_acts(doigt_table):
    def after_a_hit(**options):
        table = doigt_table(3, **options)
        assert table.call(3).outcome == "hit"
        return table

    def sent(table, name):
        return [event for event in table.events if event["event"] == name]

    usual = after_a_hit()
    assert "Player 1 calls." in usual.said and not sent(usual, "claimed")
    assert "C’est à Joueur 1." in after_a_hit(language="fr").said
    assert after_a_hit(volume=0).said == []
    terse, chatty = (after_a_hit(deck=DECK[:5], commentary=level) for level in ("off", "full"))
    for table in (terse, chatty):
        table.wait(5)
    assert len(terse.said) < len(chatty.said)
    assert sent(after_a_hit(calls="claim"), "claimed")
    assert 'source = "voice"' in after_a_hit(calls="voice").export()
    assert sent(after_a_hit(tempo=500, timing="strict"), "count_in")[0]["tempo_ms"] == 500
    assert len(after_a_hit(length="short").result.draw_pile) < 10 < len(usual.result.draw_pile)
    faster = after_a_hit(pace="faster")
    faster.call()
    assert sent(faster, "count_in")[1]["tempo_ms"] < sent(faster, "count_in")[0]["tempo_ms"]
    assert doigt_table(3, more_time=[2]).call(lift={"2R": 350}).faults == []


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"volume": 9}, "0 to 4"),
        ({"lang": "fr"}, r"unknown key.*deck.*tempo.*Did you mean .language"),
        ({"language": "xx"}, "fr"),
        ({"tempo": 5}, "tempo"),
        ({"bots": {2: "clever"}}, "is not a bot"),
        ({"bots": {5: "mix"}}, "5"),
        ({"bots": 2}, "bots.*expected a table"),
        ({"players": 9}, "players"),
    ],
)
def test_a_wrong_keyword_is_refused(doigt_table, keys, said):
    with pytest.raises(BadInput, match=said):
        doigt_table(**keys)


@pytest.mark.parametrize("start", ["beat", "caller"])
@pytest.mark.parametrize(
    ("votes", "result", "outcome"),
    [
        ({"yes": [3, 4]}, "yes", "miss"),
        ({"no": [1, 3, 4]}, "no", "hit"),
        ({"yes": [3], "no": [1, 4]}, "tie", "replay"),
        ({}, "no", "hit"),
    ],
)
def test_knocks_open_a_vote_and_play_goes_on(doigt_table, start, votes, result, outcome):
    table = doigt_table(4, deck=DECK, start=start, calls="claim")
    assert table.call(3, lift={"1R": 0}).outcome == "hit"
    assert table.lit[1] == "won"
    table.knock(2)
    assert table.lit == dict.fromkeys([1, 3, 4], "awaited")
    assert table.vote(**votes) == result
    assert table.result.calls[0].outcome == outcome
    assert table.call(2, lift={"3R": 0, "4R": 0}).outcome == "hit"


def test_only_people_knock_and_only_in_a_vote_do_they_vote(doigt_table):
    table = doigt_table(3, bots={3: "mix"})
    with pytest.raises(BadInput, match="No vote is open"):
        table.vote(yes=[1])
    with pytest.raises(BadInput, match=r"seat 3\. Expected one of: 1, 2"):
        table.knock(3)


@pytest.fixture
def lifter(tmp_path):
    """It lifts every finger, and calls 1."""
    (tmp_path / "lifter.py").write_text("def move(t): return t.moves[0]\ndef call(t, m): return 1")
    return tmp_path / "lifter.py"


@pytest.mark.parametrize("start", ["beat", "caller"])
@pytest.mark.parametrize("calls", ["key", "claim"])
def test_a_users_bot_plays_its_seat(doigt_table, tmp_path, lifter, start, calls):
    table = doigt_table(3, deck=DECK, start=start, calls=calls, bots={2: lifter, 3: "steady"})
    played = [
        table.call(2),
        table.call(lift={"1R": 150}),
        table.call(),
        table.call(0, lift={"1R": 0}),
    ]
    assert [(call.announcer, call.call, call.counts, call.outcome) for call in played] == [
        (1, 2, [2], "hit"),
        (2, 1, [1], "hit"),
        (3, 3, [2], "miss"),
        (1, 0 if calls == "key" else None, [1], "miss"),
    ]
    (tmp_path / "game.toml").write_text(table.export())
    assert doigt_table.run(tmp_path / "game.toml") == table.result


def test_bots_play_with_the_box_and_their_moves_are_exported(doigt_table, tmp_path, lifter):
    table = doigt_table(3, cards="box", bots={3: lifter})
    assert [table.call().counts, table.call(double=True).counts] == [[2], [2, 2]]
    (tmp_path / "game.toml").write_text(table.export())
    assert [call.counts for call in doigt_table.run(tmp_path / "game.toml").calls] == [[2], [2, 2]]


@pytest.mark.parametrize("keys", [{"call": 1}, {"lift": {"1R": 0}}])
def test_a_test_cannot_play_for_a_bot(doigt_table, keys):
    with pytest.raises(BadInput, match="a bot plays seat 1"):
        doigt_table(3, deck=DECK, bots={1: "mix"}).call(**keys)


def test_a_bot_that_fails_fails_the_test(doigt_table, lifter):
    lifter.write_text("def move(turn): 1 / 0\ndef call(turn, move): pass")
    with pytest.raises(BadInput, match="line 1: ZeroDivisionError"):
        doigt_table(3, bots={2: lifter}).call()


def test_a_fault_is_checked_against_the_tables_own_sensor(doigt_table):
    table = doigt_table(3, deck=DECK, table="buttons")
    with pytest.raises(BadInput, match="buttons cannot have the fault bus_lost"):
        table.call(1, sensor={"fault": "bus_lost"})
    assert table.result.calls == [] and "count_in" not in [each["event"] for each in table.events]
    chatter = {"fault": "button_chatters", "seconds": 1}
    assert table.call(2, lift={"2R": 0}, sensor=chatter).counts == [2]
