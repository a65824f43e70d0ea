"""Speech that takes as long as real speech, and a game that must go on."""

from array import array

import pytest

from doigt.board.parts.speaker import Clip
from doigt.show import tunes
from doigt.table import events, inputs
from doigt.table.inputs import Request
from doigt_sim.rig import Rig
from tests.show.device import Device, MarkedSpeech

REDS = ["red 8"] * 9
FINGERS = ("1R", "2R", "3R")
SECONDS_A_LETTER = 0.1  # espeak-ng's pace, in a warning


class RealPace(MarkedSpeech):
    def __init__(self):
        super().__init__()
        self.asked = []

    def clip(self, language, sentence):
        self.asked.append(sentence)
        level = super().clip(language, sentence).samples[0]
        length = round(self.RATE * SECONDS_A_LETTER * len(sentence))
        return Clip(array("h", [level]) * length, self.RATE)


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr("tests.show.device.MarkedSpeech", RealPace)
    device = Device(rig=Rig())
    device.start(3, REDS)
    return device


def count_ins(device, seconds, every_five_seconds):
    """Everyone lifts on each beat, and nobody claims."""
    count, end, next_time = 0, device.now + seconds, device.now
    device.put(*FINGERS)
    beat = None
    while device.now < end:
        if device.now >= next_time:
            every_five_seconds()
            next_time += 5
        device.run(0.25)
        if device.view.phase == "count_in" and device.view.stage.beat != beat:
            count, beat = count + 1, device.view.stage.beat
            device.lift(*FINGERS, at=beat)
            device.put(*FINGERS, at=beat + 1)
    return count


@pytest.mark.slow
def test_a_chip_that_keeps_resetting_under_empty_seats_is_told_of_once(device):
    began = device.now
    count = count_ins(device, 60, device.rig.chips[0x5B].reset)
    assert count >= 12  # a sound table has 16, and the two warnings take 12 s to say
    assert sum("has restarted" in sentence for sentence in device.speech.asked) == 1
    pitches = " ".join(f"{hertz:.0f}" for _at, _seconds, hertz in device.beeps(began))
    # Once for the restart, and once when the chip is found to keep failing.
    assert pitches.count(" ".join(f"{note.hertz:.0f}" for note in tunes.TROUBLE)) == 2
    while device.view.phase != "waiting":
        device.run(0.1)
    device.hands_off()
    device.run(2)  # until the count has been shown
    assert not device.shows("touch chip") and device.shows("Red card")


@pytest.mark.parametrize("after_the_beat", [-0.6, -0.3, 0, 0.3])
def test_a_chip_that_resets_under_empty_seats_spoils_no_call(device, after_the_beat):
    device.put(*FINGERS)
    beat = device.next(events.CountIn, within=60).beat
    device.lift(*FINGERS, at=beat)
    device.run(beat + after_the_beat - device.now)
    device.rig.chips[0x5B].reset()
    verdict = device.next(events.Verdict)
    assert verdict.outcome == "miss" and not verdict.doubtful
    device.run(1.5)
    assert not device.view.out


def test_endless_news_holds_a_call_for_twenty_seconds_at_most(device):
    news = (f"Something has gone wrong, number {n}, and it is long to tell." for n in range(99))
    assert count_ins(device, 21, lambda: device.post(*map(inputs.Tell, [next(news), next(news)])))


def test_the_rules_are_heard_to_the_end_when_asked_for(device):
    device.post(inputs.Do(Request.RULES))
    device.put(*FINGERS)
    device.next(events.CountIn, within=60)
    assert device.said()[-1] == "When the draw pile runs out, most cards wins."
