"""A table with nothing but a piezo, decoded as the players' page says."""

from itertools import groupby

import pytest

from doigt.game import Kind
from doigt.show import tunes
from doigt.table import events
from doigt.table.inputs import Do
from tests.show.device import Device

LOW = tunes.seat_number(1)[0].hertz
HIGH, HIGHER = (note.hertz for note in tunes.pips((1, 1)))
REDS = ["red 8"] * 10


def heard(device, since):
    """Runs of low notes and of high pips, and the tunes that lead to them."""
    told = []
    for (hertz, length), notes in groupby(device.beeps(since), lambda b: (b[2], round(b[1], 2))):
        count = len(list(notes))
        if (hertz, length) == (LOW, 0.1):
            told.append(f"seat {count}")
        elif hertz in (HIGH, HIGHER) and length in (0.06, 0.4):
            told.append(f"count {count if length == 0.06 else 0}")
        elif (hertz, length) == (tunes.FAULT[0].hertz, 0.07) and told[-1:] != ["buzz"]:
            told.append("buzz")
        elif (hertz, length) == (tunes.AWAITED[-1].hertz, 0.26):
            told.append("ding-dong")
    return told


@pytest.fixture
def device():
    return Device(without=["speaker", "display", "leds"])


def test_whose_call_the_count_and_the_fault_are_counted_out_in_full(device):
    device.start(7, REDS, first=7)
    device.call({"1R": 0, "2R": 0, "3R": -450})
    device.hands_off()
    device.run(7.5)
    assert heard(device, 1)[:5] == ["seat 7", "count 4", "buzz", "seat 3", "seat 7"]


def test_a_double_has_two_counts_and_none_is_a_long_note(device):
    device.start(3, [*REDS[:3], "double 1", *REDS])
    beat = device.call({"1L": 0, "2L": 0, "3L": 0, "3R": 0}).beat
    device.run(1.9)
    assert heard(device, beat) == ["count 0", "count 2"]


def test_the_winner_is_counted_out(device):
    device.start(3, REDS[:5], first=2)
    device.play({"1R": 0})
    device.next(events.GameOver)
    over = device.now
    device.run(4)
    assert heard(device, over)[-1] == "seat 2"


def test_whoever_is_awaited_is_rung_for(device):
    device.start(3, REDS)
    device.put("1R", "2R")
    device.run(10)
    assert heard(device, 1)[-2:] == ["ding-dong", "seat 3"]


def test_beside_a_voice_it_counts_nothing_out():
    device = Device()
    device.start(3, REDS)
    device.play({"2R": 0}, claimed=False)
    assert heard(device, 1) == []


def test_a_finger_that_lands_during_the_fanfare_does_not_hide_the_winner(device):
    device.start(3, REDS[:5], first=2)
    device.play({})
    device.hands_off()
    device.next(events.GameOver)
    ended = device.now
    device.put("3R", at=ended + 0.3)
    device.run(3)
    assert heard(device, ended) == ["seat 2"]


def test_the_card_is_sounded_again_when_a_ruling_brings_it_back(device):
    device.start(3, [*REDS[:3], "double 1", *REDS])
    device.play({})
    device.run(3)
    ruled = device.now
    device.post(Do("void"))
    device.run(2)
    double = [note.hertz for note in tunes.CARDS[Kind.DOUBLE]]
    assert [hertz for _at, _seconds, hertz in device.beeps(ruled)][-5:] == [*double, LOW]
