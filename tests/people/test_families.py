"""Modelled families and drummers at the table. The benchmark `families` plays many more."""

import pytest

from doigt.language.template import all_messages
from doigt.referee import claim
from doigt.table import confirming, starts
from doigt.table.actions import ACTIONS
from tests.bench.families.drumming import HARMS, drum
from tests.bench.families.menu import seconds_to_a_short_game
from tests.bench.families.transcript import Transcript
from tests.bench.families.umpire import Umpire
from tests.people.drummer import anyhow, holding_one, long_presses
from tests.people.evening import Evening, Plan
from tests.people.meaning import SENSES, Sense, Understood, understand
from tests.people.person import Person, Thinking

SERIOUS = (
    "a game that did not end",
    "a lost fair claim",
    "a long wait",
    "a slow dispute",
    "the wrong player called",
)


def lived(plan):
    evening = Evening(plan)
    transcript, umpire = Transcript(evening), Umpire(evening)
    evening.run()
    return umpire.finish(), transcript.text()


def test_the_people_know_only_sentences_that_the_table_has():
    messages = {key if isinstance(key, str) else key[0] for key in all_messages()}
    assert set(SENSES) - messages == set()


@pytest.mark.parametrize(
    ("language", "sentence", "understood"),
    [
        ("en", "Player 3 calls.", Understood(Sense.TURN, (3,))),
        ("fr", "Joueur 3.", Understood(Sense.TURN, (3,))),
        ("fr", "Hugo.", Understood(Sense.TURN, (2,))),
        ("fr", "0 doigt.", Understood(Sense.COUNT, numbers=(0,))),
        ("en", "Waiting for Hugo and Player 5.", Understood(Sense.AWAITED, (2, 5))),
        ("fr", "Player 3 calls.", Understood(Sense.OTHER)),
    ],
)
def test_a_sentence_is_understood_in_the_tables_language(language, sentence, understood):
    assert understand(language, sentence, {2: "Hugo"}) == understood


@pytest.mark.parametrize(
    "plan",
    [
        Plan(0, "en", "full", cards=5),
        Plan(3, "fr", "base", cards=5),
        Plan(1, "fr", "base", "caller", cards=5),
        pytest.param(Plan(1, table="cardboard", cards=3), marks=pytest.mark.slow),
    ],
)
def test_a_family_gets_through_three_games_and_a_power_cut(plan):
    tally, transcript = lived(plan)
    assert "the power is back" in transcript
    assert tally.counts["games ended"] == 3
    assert tally.counts["fair claims"] >= 3
    assert {kind: tally.faults[kind] for kind in SERIOUS if tally.faults[kind]} == {}


@pytest.mark.slow
def test_play_goes_on_when_a_bare_level_was_taken_under_a_resting_finger():
    evening = Evening(Plan(14, "fr", "full", calm=True, table="cardboard", games=1, cards=3))
    umpire = Umpire(evening)
    child = min(evening.family.people.values(), key=lambda person: person.habits.age)
    for pad in child.hands.pads:
        child.hands.set(pad, True)
    evening.table.run(1)  # the palm lies there before the power comes on
    evening.run()
    assert umpire.finish().counts["games ended"] == 1


@pytest.mark.parametrize("start", ["beat", "caller"])
def test_a_family_plays_a_game_by_a_lone_piezo(start):
    tally, _transcript = lived(Plan(2, kit="piezo", start=start, calm=True, games=1, cards=8))
    assert tally.counts["games ended"] == 1 and tally.counts["fair claims"] >= 3


def test_a_table_that_misses_a_call_or_makes_one_up_is_found_out(monkeypatch):
    def faults():
        evening = Evening(Plan(0, start="caller", calm=True, size=4))
        umpire = Umpire(evening)
        evening.run(seconds=90)
        return umpire.finish().faults

    with monkeypatch.context() as deaf:
        deaf.setattr(starts.ByTheCaller, "finger", lambda caller, edge: None)
        assert len(faults()["an unnoticed call"]) > 5
    monkeypatch.setattr(Person, "thinking", lambda person: Thinking(60, looks=True))
    monkeypatch.setattr(Person, "_fidgeting", lambda person: person.holding())
    assert faults()["a stray call"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_short_game_is_chosen_by_touch_within_15_seconds(language):
    assert seconds_to_a_short_game(language, seed=0) < 15


def test_a_table_that_feels_no_claim_is_found_out(monkeypatch):
    monkeypatch.setattr(claim.ClaimWatch, "felt", False)
    monkeypatch.setattr(claim.ClaimWatch, "claimed", False)
    evening = Evening(Plan(0))
    umpire = Umpire(evening)
    evening.run(seconds=200)
    tally = umpire.finish()
    assert len(tally.faults["a lost fair claim"]) == tally.counts["fair claims"] > 0


@pytest.mark.parametrize("moment", ["a game", "a saved game", "the scores"])
@pytest.mark.parametrize("style", [holding_one, anyhow])
def test_drumming_does_no_harm(style, moment):
    seen = drum(style, moment, seats=(1, 6), seed=0, seconds=90)
    assert seen["Started"]
    assert [harm for harm in HARMS if seen[harm]] == []


@pytest.mark.parametrize("way_back", [True, False])
def test_a_game_that_is_dropped_by_chance_is_lost_only_with_no_way_back(monkeypatch, way_back):
    if not way_back:
        monkeypatch.delitem(ACTIONS, "go_back")
    seen = drum(long_presses, "a saved game", seats=(6,), seed=572, seconds=30)
    assert (seen["games dropped"], seen["games lost"]) == (1, 0 if way_back else 1)


def test_a_table_that_asks_for_no_confirmation_is_found_out(monkeypatch):
    monkeypatch.setattr(
        confirming.ConfirmingStep, "finger", lambda step, edge: step._end(passed=True)
    )
    seen = drum(holding_one, "a game", seats=(1,), seed=0)
    assert any(seen[harm] for harm in HARMS)
