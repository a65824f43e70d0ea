"""The table that stands alone, as decoded from the bytes sent to its parts."""

from itertools import pairwise

import numpy as np
import pytest

from doigt.board.parts.leds import DARK, MAX_MILLIAMPS, Leds
from doigt.game import Outcome
from doigt.referee.pads import ALL_PADS
from doigt.show import looks, sentences, tunes
from doigt.table import events, inputs
from doigt.table.options import Options
from doigt_sim.clock import VirtualClock
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from tests.show.device import Device

REDS = ["red 8"] * 9


def beeped(device, tune, since):
    pitches = " ".join(f"{hertz:.0f}" for _at, _seconds, hertz in device.beeps(since))
    return " ".join(f"{note.hertz:.0f}" for note in tune) in pitches


def test_from_power_on_through_a_game_a_vote_and_a_rematch_to_shutdown():
    device = Device(Options(length="short"), rig=Rig())
    device.run(1.5)
    assert beeped(device, tunes.READY, 0) and device.shows("LE JEU DU DOIGT")
    assert "Rest a finger on a pad to join." in device.said()
    for pad in ("2R", "6L", "5R"):
        device.put(pad)
        device.run(0.2)
    assert device.led("2R") == looks.GREEN != device.led("3R")
    assert device.next(events.Started).seats == (2, 5, 6)
    device.hands_off()
    device.run(2.5)
    assert "Player 5 calls." in device.said()
    seen = device.watch_leds(1)
    assert set(seen["2R"]) == {looks.AMBER, DARK} and looks.BLUE in seen["5R"]

    beat = device.call({"5R": -450}).beat
    assert device.shows("Player 5 lifted early.")
    assert device.onsets(beat - 1.9, beat + 0.1) == pytest.approx(
        [beat - 1.8, beat - 1.2, beat - 0.6, beat], abs=0.001
    )
    assert set(device.watch_leds(0.5)["5R"]) == {looks.RED, DARK}
    device.tap("5R", 2)
    assert device.next(events.Verdict).outcome == "miss"
    device.hands_off()
    device.run(1)
    assert beeped(device, tunes.OUTCOMES[Outcome.MISS], beat)
    device.tap("5R", 3)
    device.next(events.VoteOpened)
    device.run(0.6)
    device.tap("6L")
    assert device.shows("✓", 2) and device.led("5R") == looks.GREEN
    device.tap("2R")
    assert device.next(events.Verdict).outcome == "hit"

    while device.view.phase == "waiting":
        device.play({})
    winners = device.next(events.GameOver).winners
    ended, seen = device.now, device.watch_leds(7)
    assert {int(pad[0]) for pad, colours in seen.items() if looks.GOLD in colours} == {*winners}
    assert beeped(device, tunes.WINNER, ended) and sentences.REMATCH[0] in device.said(ended)

    device.rest_for_a_rematch("2R", "5R", "6R")
    assert device.next(events.Waiting).announcer == 6
    device.open_menu(6)
    device.choose(6, "shut_down")
    asked = device.now
    device.confirm()
    assert not device.loop.running
    device.loop.close()
    assert beeped(device, tunes.GOODBYE, asked) and "Goodbye!" in device.said(asked)
    assert set(device.parts.strip.colours) == {DARK} and "#" not in "".join(device.parts.oled.rows)


@pytest.mark.parametrize("calls", ["claim", "key"])
def test_nothing_gives_a_finger_away_before_the_count(calls):
    def shown(lifts):
        device = Device(Options(calls=calls))
        device.start(3, REDS)
        device.post(inputs.Key(1, 2) if calls == "key" else inputs.Choose({}))
        counting = device.call(lifts)
        until = counting.count_at
        told = device.events[: [type(event) for event in device.events].index(events.Count)]
        logs = [[(round(at, 2), what) for at, what in log if at < until] for log in device.logs]
        sound = device.audio(counting.beat - 1.8, until)[0].tobytes()
        return (told, logs, sound), device.parts.strip.colours

    still, after_still = shown({})
    moved, after_moved = shown({"1R": -500, "2R": 0, "3R": 350})
    assert still == moved and after_still != after_moved


def test_with_no_count_in_nothing_shows_that_a_finger_has_lifted():
    def shown(lifts):
        device = Device(Options(start="caller"))
        device.start(3, REDS)
        device.run(4)
        at = device.strike(lifts)
        device.run(at + 0.55 - device.now)
        assert device.view.phase == ("hold" if lifts else "armed")
        logs = [[(round(t, 2), what) for t, what in log] for log in device.logs]
        return logs, device.audio(at, at + 0.5)[0].tobytes(), device.led("1R")

    still = shown({})
    assert still == shown({"2R": 0, "3R": 200}) and still[-1] == looks.BLUE


@pytest.mark.parametrize("start", ["beat", "caller"])
def test_the_last_verdict_stays_on_the_display_into_the_next_call(start):
    device = Device(Options(start=start), without=["speaker"])
    device.start(3, REDS)
    (device.call if start == "beat" else device.strike)({"1R": 0, "2R": 0})
    device.run(0.3 if start == "beat" else 1.2)
    device.put("1R", "2R")
    assert device.next(events.Verdict).outcome == "miss"
    device.next(events.CountIn if start == "beat" else events.Armed)
    device.run(1.7)
    assert device.shows("Player 1 misses.")


def test_the_beat_is_heard_on_time_whatever_the_output_delay():
    device = Device(audio_delay=0.25)
    device.start(3, REDS)
    device.run(3)  # until whose call it is has been said
    beat = device.call({}).beat
    onsets = device.onsets(beat - 1.85, beat + 0.1)
    assert onsets[-1] == pytest.approx(beat, abs=0.001)
    assert [b - a for a, b in pairwise(onsets)] == pytest.approx([0.6] * 3, abs=0.001)
    assert device.pitch(beat + 0.3)[0] == pytest.approx(tunes.TICK_HERTZ, rel=0.01)


@pytest.mark.parametrize("midway", [False, True])
@pytest.mark.parametrize(
    ("part", "name"),
    [("leds", "the lights"), ("display", "the display"), ("speaker", "the speaker")],
)
def test_play_goes_on_without_a_part_and_says_so_once(part, name, midway):
    device = Device(without=[] if midway else [part])
    device.start(3, REDS)
    device.play({})
    device.parts.unplug(part)
    assert [device.play({}).cards for _call in range(2)] == [(2, 2, 1), (2, 2, 2)]
    assert [e.values["part"] for e in device.events if isinstance(e, events.Notice)] == [name]
    if midway and part != "speaker":
        assert device.said().count(f"Play goes on without {name}.") == 1


def test_with_no_display_what_a_caller_needs_is_spoken():
    device = Device(without=["display"])
    device.start(3, ["red 2", "red +", "red 0", "thief 1", "red 1", "red 2", "red 3"])
    device.run(8)
    assert "3 robs Player 2." in device.said()
    device.play({"2R": 0, "3R": 0})
    device.hands_off()
    device.run(8)
    assert "Bonus on 2." in device.said()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_all_that_a_game_says_is_made_ahead(language):
    device = Device(Options(lang=language))
    device.start(3, ["red 1", "red 1", "red 1", "thief 1", "double 0", "red 1", "red 1"])
    device.play({"2R": 0, "3R": -400})
    device.play({})
    device.next(events.GameOver)
    device.open_menu(1)
    device.choose(1, "rules")
    device.run(5)
    assert len(device.said()) > 15 and set(device.speech.sentences) <= device.speech.prepared


def test_a_table_left_alone_goes_quiet_and_wakes_at_a_touch():
    device = Device(without=["speaker"])
    device.start(3, REDS)
    device.next(events.Asleep, within=310)
    asleep = device.now
    assert set(map(tuple, device.watch_leds(5).values())) == {(DARK,)}
    assert "#" not in "".join(device.parts.oled.rows) and not device.beeps(asleep)
    device.put("2R")
    assert device.next(events.Waiting, within=0.2).announcer == 1


def test_each_meaning_has_a_rhythm_and_a_tune_of_its_own():
    signs = [looks.CALLER, looks.AWAITED, looks.BROKEN, *looks.FAULTS.values()]
    assert len({tuple((c == DARK, s) for c, s in sign.coloured) for sign in signs}) == len(signs)
    sounds = [tunes.READY, tunes.COUNT, *tunes.OUTCOMES.values(), *tunes.CARDS.values()]
    assert len(set(sounds)) == len(sounds)


def test_the_current_is_capped():
    parts = EmulatedParts(VirtualClock())
    Leds(parts, 2).show(dict.fromkeys(ALL_PADS, (255, 255, 255)))
    assert 0.9 * MAX_MILLIAMPS < parts.strip.milliamps <= MAX_MILLIAMPS


def test_the_volume_is_obeyed():
    def loudest(volume):
        device = Device(Options(volume=volume))
        device.run(1)
        return np.abs(device.audio(0.3, 1)[0]).max()

    assert 0 == loudest(0) < loudest(1) < loudest(4)
