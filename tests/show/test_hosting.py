"""What the table says, as heard on a table with speech and plain seat lights."""

from itertools import pairwise

import pytest

from doigt.game import Outcome
from doigt.referee.signals import Gap
from doigt.show import sentences
from doigt.show.sound import tones
from doigt.show.tunes import OUTCOMES
from doigt.table import events, inputs
from doigt.table.match import Ruling
from doigt.table.options import Options, Player
from tests.show.listeners import BaseKit
from tests.table.hands import deck

REDS = ["red 8"] * 12
NAMES = ("Léa", "Tom", "Zoé", "Max")
ALL_UP = dict.fromkeys(("1R", "2R", "3R"), 0)


def named(cards, names=NAMES[:3], has_display=True, lit=True, **options):
    table = BaseKit(Options(**options), has_display, lit=lit)
    players = tuple(Player(seat, name) for seat, name in enumerate(names, 1))
    table.post(inputs.Start(players, deck=deck(*cards)))
    return table


def after_playing(table, lifts, claimed=True, seconds=4.5):
    table.play(lifts, claimed)
    since = table.now - 0.1
    table.hands_off()
    table.run(seconds)
    return table.heard(since)


@pytest.mark.parametrize(
    ("tops", "card", "remark"),
    [
        ("4411", "thief 1", ["Stolen from Tom."]),
        ("1441", "thief 1", ["Stolen from Tom.", "And Zoé."]),
        ("1444", "thief 1", ["Stolen from Tom.", "And Zoé.", "And Max."]),
        ("1111", "red 1", ["Bonus card for Léa!"]),
        ("1111", "double 1", ["Both cards for Léa!"]),
        ("1111", "thief 1", ["Well called, Léa!"]),
    ],
)
def test_a_hit_is_told_by_what_it_took(tops, card, remark):
    table = named([*(f"red {top}" for top in tops), card, "red 4", *REDS], NAMES)
    assert after_playing(table, {})[: len(remark) + 1] == [*remark, "Red card"]


@pytest.mark.parametrize(
    ("tops", "told"),
    [
        ("2188", ["1 robs Tom."]),  # not the caller's own 2, nor a number that cannot be called
        ("88+4", ["4 robs Zoé.", "And Max."]),
        ("81+4", ["1 robs Tom."]),  # 4 needs everyone to stay
        ("1888", []),
    ],
)
def test_with_no_display_the_thiefs_best_number_is_told_with_its_victims(tops, told):
    table = named([*(f"red {top}" for top in tops), "thief 1", *REDS], NAMES, has_display=False)
    table.put("1R", "2R", "3R", "4R")
    table.next(events.Count)
    heard = table.heard()
    assert heard[heard.index("Thief") + 1 : heard.index("One finger each.")] == told


def test_a_whole_game_has_its_score_near_the_end_and_at_the_end():
    table = named(REDS)
    while table.view.phase == "waiting":
        lifts = {"1R": 90, "2R": -20, "3R": 120}
        table.play(lifts, claimed=table.view.announcer != 1)
    table.run(25)
    heard = table.heard()
    near_the_end = heard[heard.index("Only a few cards left.") + 1 :]
    assert near_the_end[:3] == ["3 for Tom.", "2 for Zoé.", "1 for Léa."]
    assert "Last round!" in near_the_end
    end = ["Tom wins!", "Zoé wins!", "5 for Tom.", "5 for Zoé.", "1 for Léa."]
    assert heard[heard.index("A tie!") + 1 :][:5] == end
    remarks = [line for line in heard if not line.isdigit() and line != "Red card"]
    assert [a for a, b in pairwise(remarks) if a == b] == []
    assert set(heard) <= table.voice.prepared


@pytest.mark.parametrize(("wide", "told"), [((), "Too late, Tom!"), ((2,), "Not together!")])
def test_a_fault_says_who_made_it_unless_they_were_given_more_time(wide, told):
    table = named(REDS)
    table.post(inputs.Choose({"wide": wide}))
    heard = after_playing(table, {"2R": 480 if wide else 330}, claimed=False)
    assert heard[:2] == [told, "Once more!"]


def test_a_hit_is_not_marred_by_the_fault_of_a_player_who_was_given_more_time():
    table = named(REDS)
    table.post(inputs.Choose({"wide": (2,)}))
    assert after_playing(table, {"2R": 480})[0] == "Well called, Léa!"


def test_nobody_laughs_at_a_player_who_was_given_more_time():
    table = named(REDS, calls="key")
    table.post(inputs.Choose({"wide": (1,)}), inputs.Key(1, 0))
    assert after_playing(table, {"2R": 0}, claimed=False) == ["2"]


def test_a_call_that_could_not_hit_is_laughed_at_and_counted():
    table = named(REDS[:5], calls="key")
    table.post(inputs.Key(1, 0))
    assert sentences.IMPOSSIBLE[0] in after_playing(table, {"2R": 0}, claimed=False)
    table.post(inputs.Key(2, 2))
    table.play({"1R": 0}, claimed=False)
    table.run(25)
    assert "50% of your calls could not hit." in table.heard()


@pytest.mark.parametrize(("level", "told"), [("full", 2), ("brief", 1), ("off", 0)])
def test_the_commentary_can_be_turned_down(level, told):
    table = named(["red 1", "red 2", "red 1", "thief 1", *REDS], commentary=level)
    heard = after_playing(table, {"3R": 0}) + after_playing(table, {"3R": 0})
    assert len({"Stolen from Tom.", "Well called, Tom!"}.intersection(heard)) == told


@pytest.mark.parametrize("name", ["!!!", "李雷", "[[h@l'oU]]\n"])
def test_a_name_that_cannot_be_said_is_made_plain(name):
    table = named(REDS, (name, "Tom", "Zoé"))
    table.run(5)
    assert table.heard()[-1] == ("h l'oU calls." if "h" in name else "Player 1 calls.")


@pytest.mark.parametrize("lit", [True, False])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_speech_does_not_slow_an_unclaimed_call_nor_cover_its_last_tick(language, lit):
    """The next caller is named only where no light shows whose call it is."""
    table = named(REDS, ("", "", ""), has_display=False, lit=lit, lang=language)
    beats = []
    for _call in range(6):
        beats.append(table.call(ALL_UP).beat)
        table.put(*ALL_UP, at=table.now + 0.5)
        table.next(events.Verdict)
    for beat, following in pairwise(beats[2:]):  # the first two teach the claim
        assert following - beat <= 3.6
        count, *turn = [said for said in table.voice.said if beat < said.at < following]
        assert count.text == "0" and len(turn) == (0 if lit else 1)
        assert all(t.whole and t.text[-2].isdigit() and t.end < following - 0.6 for t in turn)
    for beat in beats:
        assert not [said for said in table.voice.said if said.end > beat - 0.6 > said.at - 1.05]


def test_the_claim_stays_open_after_the_sentence_that_explains_it():
    table = named(REDS)
    table.call({"2R": 0})
    table.run(0.2)
    lesson = table.voice.said[-1]
    table.run(lesson.end + 1.5 - table.now)
    table.tap("1R", 2)
    assert lesson.text == sentences.CLAIM[0] and table.next(events.Verdict).outcome == "hit"


@pytest.mark.parametrize("number", [2, 1, None])
def test_in_voice_mode_it_is_plain_whether_to_tap(number):
    table = named(REDS, calls="voice")
    beat = table.call({"2R": 0}).beat
    table.hands_off()
    table.run(beat + 1.6 - table.now)  # the listener's latest answer
    table.post(inputs.Heard(beat, number, 0))
    table.run(5)
    heard = table.heard(beat)
    assert any("ap twice" in line for line in heard) == (number is None)
    assert (f"I heard {number}." in heard) == (number is not None)


def test_a_claimed_double_is_never_said_to_be_one_of_its_counts():
    table = named([*REDS[:3], "double 1", *REDS])
    beat = table.call({"2R": 0}).beat
    table.run(1)
    table.tap("1R", 2)
    table.run(3)
    assert [line for line in table.heard(beat) if any(map(str.isdigit, line))] == ["3 or 2."]


def test_the_card_is_told_again_when_a_ruling_brings_it_back():
    table = named([*REDS[:4], "double 1", *REDS])
    assert "Double" in after_playing(table, {"2R": 0}, seconds=8)
    table.post(inputs.Do(Ruling.REJECT))
    since = table.now
    table.run(6)
    assert table.heard(since)[-3:] == ["No card for Léa.", "Red card", "Tom calls."]


def test_the_opening_is_one_sentence_and_joining_does_not_cut_it():
    table = BaseKit()
    table.put("1R")
    table.run(0.5)
    table.put("2R")
    table.run(2.5)
    assert [(said.text, said.whole) for said in table.voice.said] == [
        ("Rest a finger on a pad to join.", True)
    ]


@pytest.mark.parametrize(("seconds", "whole"), [(0.5, False), (3, True)])
def test_a_reminder_stops_once_it_is_acted_on(seconds, whole):
    table = named(REDS)
    table.put("1R", "2R")
    table.next(events.Awaited)
    since = table.now
    table.run(seconds)
    table.put("3R")
    table.run(1.5)
    assert [said.whole for said in table.voice.said if said.at > since] == [whole]


def test_a_reminder_that_is_acted_on_before_its_turn_is_never_said():
    table = named(REDS)
    table.put("1R", "2R")
    table.run(2)
    table.post(inputs.Tell("This is a long piece of news, which a reminder has to wait for."))
    table.loop.announce(events.Awaited("finger", (3,)))
    table.put("3R")
    table.next(events.CountIn)
    assert not [line for line in table.heard() if "Zoé" in line]


@pytest.mark.parametrize(
    ("players", "lifts", "told"),
    [
        (4, {"2R": 0}, []),
        (5, {"2R": 0}, ["4"]),
        (4, {"2R": 0, "3R": 480}, ["3"]),  # late, so counted as down
    ],
)
def test_with_no_count_in_a_count_that_all_can_see_is_not_said(players, lifts, told):
    table = named(REDS, [*NAMES, "Ana"][:players], start="caller")
    table.run(5)
    since = table.strike(lifts)
    table.next(events.Count)
    table.run(1)
    assert [line for line in table.heard(since) if line.isdigit()] == told


@pytest.mark.parametrize(("lifts", "told"), [({"2R": 0}, []), ({}, ["Stolen from Tom."])])
def test_a_theft_is_told_unless_it_was_foretold(lifts, told):
    tops = ["red 8", "red 4", "red 3", "red 8"]
    table = named([*tops, "thief 1", *REDS], NAMES, has_display=False)
    heard = after_playing(table, lifts)
    assert "3 robs Zoé." in table.heard()
    assert [line for line in heard if "Stolen" in line] == told


def test_once_somebody_has_claimed_it_is_not_explained_again():
    table = named(REDS)
    table.play({"2R": 0})
    since = table.now
    table.play({"2R": 0}, claimed=False)
    assert not [line for line in table.heard(since) if "twice" in line]


def test_only_the_name_that_was_typed_in_the_end_is_made_ahead():
    table = named(REDS)
    for letters in range(1, 11):
        table.post(inputs.Rename(1, "Maximilian"[:letters]))
        table.run(0.5)
    table.run(3)
    winners = {line for line in table.voice.prepared if line.startswith("M") and "wins!" in line}
    assert winners == {"Maximilian wins!"}


def test_whoever_is_awaited_is_named_again_in_other_words():
    table = named(REDS)
    table.play({"2R": 0, "3R": 0}, claimed=False)
    since = table.now + 1
    table.put("2R")
    table.run(30)
    assert table.heard(since) == [
        "Waiting for Zoé.",
        "Zoé, put your finger down.",
        "To go on without Zoé, tap twice.",
        "Has Zoé gone? If so, tap twice.",
    ]


def test_a_table_that_waits_for_a_move_says_so_now_and_then_and_never_twice_alike():
    table = named(REDS)
    table.put("1R", "2R", "3R")
    table.next(events.Paused)
    since = table.now
    table.run(40)
    said = [each for each in table.voice.said if each.at > since]
    assert len(said) > 3 and all(a.text != b.text for a, b in pairwise(said))


def test_one_plain_light_a_seat_tells_by_rhythm():
    table = named(REDS)
    table.put("1R", "3R")
    table.run(0.2)
    assert table.lightings(1, 1) == (0, True) and table.lightings(3, 1) == (0, False)
    assert table.lightings(2, 2)[0] == 2
    table.call({"3R": -450})
    assert table.lightings(1, 1)[0] == 2 and table.lightings(3, 0.6)[0] == 5


def test_with_no_count_in_the_callers_light_comes_on_once_the_table_is_armed():
    table = named(REDS, start="caller")
    table.put("1R", "2R")
    assert table.lightings(1, 4.5) == (0, False)
    table.put("3R")
    assert table.lightings(1, 1) == (1, True) and table.view.phase == "armed"


def test_the_score_is_said_when_asked_for_even_after_it_was_cleared():
    table = named(REDS[:6], ("Léa", "🙂", "Zoé"))
    table.play({"2R": 0})
    table.open_menu(3)
    since = table.now
    table.choose(3, "score")
    table.run(5)
    assert table.heard(since)[:3] == ["2 for Léa.", "1 for Player 2.", "1 for Zoé."]
    table.play({"2R": 0})
    table.next(events.GameOver)
    table.post(inputs.Do("new_game"), inputs.Do("last_scores"))
    since = table.now
    table.run(5)
    assert table.heard(since)[:3] == ["2 for Léa.", "2 for Player 2.", "1 for Zoé."]


def test_a_parent_hears_whom_they_are_giving_more_time():
    table = named(REDS)
    table.open_menu(1)
    table.choose(1, "wide")
    table.run(3)
    since = table.now - 3.2
    table.tap("1R")
    table.run(3)
    assert table.heard(since)[-2:] == ["More time for Tom: no", "More time for Tom: yes"]
    assert set(table.heard()) <= table.voice.prepared
    assert "More time for a player" in table.voice.prepared


@pytest.mark.parametrize("start", ["beat", "caller"])
def test_a_new_deal_drops_what_was_left_to_say_of_the_old_one(start):
    table = BaseKit(Options(start=start))
    table.put("1R", "2R")
    table.next(events.Started)
    for pad in ("3R", "4R"):
        table.put(pad)
        assert table.next(events.Started).again
    table.hands_off()
    table.run(4.5)
    assert [said.text for said in table.voice.said if "calls" in said.text] == ["Player 4 calls."]


def test_a_latecomer_does_not_cost_the_first_lesson():
    table = BaseKit(Options(teach=True))
    table.put("1R", "2R")
    table.next(events.Started)
    table.put("3R")
    table.next(events.Started)
    table.run(15)
    whole = {said.text for said in table.voice.said if said.whole}
    assert whole >= set(sentences.FIRST_LESSONS["beat"])


def test_every_beat_of_practice_is_told_in_words_and_no_milliseconds():
    table = BaseKit()
    table.post(inputs.Do("practice", 1))
    beats = table.view.drill
    for ms in [-200, *[80] * (beats - 1)]:
        table.call({table.view.pads[0]: ms})
    table.run(6)
    told = table.heard()[table.heard().index(sentences.PRACTICE) + 1 :]
    assert told[: beats + 1] == [
        "Too early.",
        *["A little late."] * (beats - 1),
        sentences.PRACTISED,
    ]


def test_a_caller_who_takes_their_time_is_reminded_but_not_nagged():
    table = named(REDS, start="caller")
    table.arm()
    since = table.now + 1
    table.run(30)
    assert table.heard(since) == ["Léa calls.", sentences.STAYED_LESSON]


def test_two_doubted_calls_running_are_told_in_different_words():
    table, told = named(REDS), []
    for _call in range(2):
        beat = table.count_in().beat
        table.run(beat - table.now)
        table.post(Gap(("1R",), beat - 0.2, beat, "stall"))
        assert table.next(events.Verdict).doubtful
        since = table.now - 0.1
        table.hands_off()
        table.run(4.5)
        told.append(table.heard(since)[0])
    assert "fell behind" in told[0] and told[1] == sentences.UNSURE[0]


def test_a_slow_claim_that_cuts_a_reminder_short_keeps_its_tune():
    table = named(REDS)
    table.put("2L", "2R", at=table.call({"2R": 0}).beat + 1)
    table.next(events.Awaited)
    table.run(0.2)
    table.tap("1R", 2)
    won = tones(OUTCOMES[Outcome.HIT], table.voice.rate, 1)
    assert all(clip in table.voice.tones for _at, clip, _gain in won)


def test_a_ruled_hit_names_no_number_of_cards_and_a_tied_vote_is_told_once():
    table = named(["red 1"] * 12, NAMES)
    table.play({"1R": 0, "2R": 0, "3R": 0}, claimed=False)
    table.post(inputs.Do(Ruling.GRANT))
    table.run(2)
    assert table.table.match.game.sizes[0] == 3 and "Well called, Léa!" in table.heard()
    table.play({"1R": 0})
    table.post(inputs.Do("object", 1), inputs.Do("yes", 3), inputs.Do("no", 2), inputs.Do("no", 4))
    since = table.now
    table.run(6)
    assert table.heard(since)[0] == "A tie: the call is played again."
    assert not set(table.heard(since)) & set(sentences.REPLAYED)
