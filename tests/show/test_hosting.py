"""What the table says, as heard on a table with speech and plain seat lights."""

from itertools import pairwise

import pytest

from doigt.referee.signals import Gap
from doigt.show import sentences
from doigt.table import events, inputs
from doigt.table.match import Ruling
from doigt.table.options import Options, Player
from tests.show.listeners import BaseKit
from tests.table.hands import deck

REDS = ["red 8"] * 12
NAMES = ("Léa", "Tom", "Zoé", "Max")
ALL_UP = dict.fromkeys(("1R", "2R", "3R"), 0)


def named(cards, names=NAMES[:3], has_display=True, **options):
    table = BaseKit(Options(**options), has_display)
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
        ("4411", "thief 1", "Léa steals from Tom!"),
        ("1441", "thief 1", "Double theft by Léa!"),
        ("1444", "thief 1", "Triple theft by Léa!"),
        ("1111", "red 1", "Bonus card for Léa!"),
        ("1111", "double 1", "Both cards for Léa!"),
        ("1111", "thief 1", "Well called, Léa!"),
    ],
)
def test_a_hit_is_told_by_what_it_took(tops, card, remark):
    table = named([*(f"red {top}" for top in tops), card, "red 4", *REDS], NAMES)
    assert after_playing(table, {})[0] == remark


@pytest.mark.slow
def test_a_whole_game_has_its_story_and_no_remark_twice_running():
    table = named(REDS)
    while table.view.phase == "waiting":
        lifts = {"1R": 90, "2R": -20, "3R": 120}
        table.play(lifts, claimed=table.view.announcer != 1)
    table.run(25)
    heard = table.heard()
    story = ["Tom takes the lead.", "Only a few cards left.", "Last round!"]
    assert [line for line in heard if line in story] == story
    scores = heard[heard.index("Tom and Zoé share the win!") + 1 :]
    assert scores[:6] == ["Tom.", "5 cards.", "Zoé.", "5 cards.", "Léa.", "One card."]
    assert scores[6:8] == ["Best timing: Tom.", "About 20 milliseconds from the beat."]
    turns = [f"{name}{ending}" for name in NAMES for ending in (".", " calls.")]
    remarks = [line for line in heard if not line[0].isdigit() and line not in turns]
    assert [a for a, b in pairwise(remarks) if a == b] == []
    assert set(heard) - table.voice.prepared == {"Tom and Zoé share the win!"}


@pytest.mark.parametrize(("ms", "near"), [(275, True), (-320, True), (400, False)])
def test_a_near_miss_is_told_in_milliseconds(ms, near):
    table = named(REDS)
    fault = table.call({"2R": ms}) and table.view.last.reading.faults[0]
    table.run(4)
    beyond = max(fault.ms - 250, -300 - fault.ms)
    assert (f"By just {beyond} milliseconds!" in table.heard()) == near


def test_a_call_that_could_not_hit_is_laughed_at_and_counted():
    table = named(REDS[:5], calls="key")
    table.post(inputs.Key(1, 0))
    assert sentences.IMPOSSIBLE[0] in after_playing(table, {"2R": 0}, claimed=False)
    table.post(inputs.Key(2, 2))
    table.play({"1R": 0}, claimed=False)
    table.run(25)
    assert "50% of your calls could not hit." in table.heard()


@pytest.mark.parametrize(("level", "told"), [("full", 3), ("brief", 1), ("off", 0)])
def test_the_commentary_can_be_turned_down(level, told):
    table = named(["red 1", "red 2", "red 1", "thief 1", *REDS], commentary=level)
    heard = after_playing(table, {"3R": 0}) + after_playing(table, {"3R": 0})
    remarks = {"Léa steals from Tom!", "Léa takes the lead.", "Well called, Tom!"}
    assert len(remarks.intersection(heard)) == told


@pytest.mark.parametrize("name", ["!!!", "李雷", "[[h@l'oU]]\n"])
def test_a_name_that_cannot_be_said_is_made_plain(name):
    table = named(REDS, (name, "Tom", "Zoé"))
    table.run(4)
    assert table.heard()[-1] == ("h l'oU calls." if "h" in name else "Player 1 calls.")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_speech_does_not_slow_an_unclaimed_call_nor_cover_its_last_tick(language):
    table = named(REDS, ("", "", ""), has_display=False, lang=language)
    beats = []
    for _call in range(6):
        beats.append(table.call(ALL_UP).beat)
        table.put(*ALL_UP, at=table.now + 0.5)
        table.next(events.Verdict)
    for beat, following in pairwise(beats[2:]):  # the first two teach the claim
        assert following - beat <= 4.6
        turn = [said for said in table.voice.said if beat < said.at < following][-1]
        assert turn.whole and turn.text[-2].isdigit() and turn.end < following - 1.0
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
    table.post(inputs.Rule(Ruling.REJECT))
    since = table.now
    table.run(6)
    assert table.heard(since)[-3:] == ["Red card", "One finger each.", "Tom calls."]


def test_joining_does_not_cut_the_welcome():
    table = BaseKit()
    table.put("1R")
    table.run(8)
    assert [said.whole for said in table.voice.said[:2]] == [True, True]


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


def test_one_plain_light_a_seat_tells_by_rhythm():
    table = named(REDS)
    table.put("1R", "3R")
    table.run(0.2)
    assert table.lightings(1, 1) == (0, True) and table.lightings(3, 1) == (0, False)
    assert table.lightings(2, 2)[0] == 2
    table.call({"3R": -450})
    assert table.lightings(1, 1)[0] == 2 and table.lightings(3, 0.6)[0] == 5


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
    assert "fell behind" in told[0] and told[1] == sentences.STILL_UNSURE
