"""Set-up with no browser, on a virtual clock."""

import json
import re
from contextlib import nullcontext

import pytest

from doigt.app.boards import board_on
from doigt.app.setup.wizard import Wizard
from doigt.board.kits import KITS
from doigt.board.wiring import default_pads
from doigt.checks.bench import Bench, Interrupted, Interruptible
from doigt.checks.guide import steps_of
from doigt.checks.system import Platform
from doigt.files.calibration import Calibration, load_calibration, save_calibration
from doigt.files.deck import read_deck
from doigt.files.settings_loader import load_settings
from doigt.files.setup_progress import load_progress
from doigt.game import Kind
from doigt.table import events
from doigt.table.inputs import Request
from doigt.table.options import Options
from doigt.web.setup_messages import (
    Box,
    Build,
    Copies,
    Deck,
    Fit,
    Go,
    Off,
    Play,
    Record,
    Report,
    Sound,
    Try,
)
from doigt_sim.builder import Builder
from doigt_sim.faults import inject
from doigt_sim.parts import EmulatedParts
from doigt_sim.replay import replay
from doigt_sim.rig import Rig
from doigt_sim.sound_card import USB_SPEAKER
from tests.show.device import MarkedSpeech
from tests.table.hands import Hands


class Workshop:
    def __init__(self, home, kit="base", seats=2, buses=None):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(f'kit = "{kit}"\n')
        self.home, self.rig = home, Rig(load_settings(home).wiring, chips=1)
        self.parts, self.hands = EmulatedParts(self.rig.clock), [Builder(self.rig)]
        self.between = lambda: None
        self.platform = Platform(buses=buses)
        self.switch_on()
        self.wizard.obey(Build(seats=seats))

    def switch_on(self):
        def bench():
            hardware = Interruptible(self.rig, lambda: self.between())
            return Bench(hardware, self.parts, self.platform, self.hands)

        def live_board(wiring):
            return nullcontext(board_on(self.rig, wiring))

        self.wizard = Wizard(self.home, "sim", bench, live_board, lambda: None)

    def go(self, check):
        step = next(step for step in self.wizard.shown.steps if step.checks == check)
        self.wizard.obey(Go(step.name))

    def codes(self):
        self.wizard.check_step()
        return [finding.code for finding in self.wizard.shown.live if not finding.ok]

    def try_pads(self):
        self.go("pads")
        self.wizard.obey(Try())
        return self.wizard.shown.tried

    def report(self):
        self.wizard.obey(Report())
        return json.loads(self.wizard.report)


@pytest.fixture(autouse=True)
def speech(monkeypatch):
    monkeypatch.setattr("doigt.checks.bench.Speech", lambda home: MarkedSpeech())


def test_a_step_is_not_failed_for_what_a_later_step_builds(home):
    shop = Workshop(home)
    inject(shop.rig, "pad_shorted", pad="2L")
    inject(shop.rig, "no_power", seconds=5)
    shop.go("pi")
    assert shop.codes() == []
    shop.go("chip")
    assert shop.codes() == [21]
    shop.rig.clock.sleep(5)
    shop.go("first_seat")
    assert shop.codes() == []
    shop.go("pads")
    assert shop.codes() == [56]


def test_a_second_chip_is_needed_once_its_seats_are_built(home):
    shop = Workshop(home, "eight", seats=8)
    shop.go("chip")
    assert shop.codes() == []
    shop.go("pads")
    assert shop.codes() == [21] and "0x5B" in shop.wizard.shown.live[-1].detail


def test_it_picks_up_after_a_restart_and_a_ruined_bookmark_is_none(home):
    shop = Workshop(home, seats=3)
    shop.go("chip")
    step = shop.wizard.shown.step
    shop.switch_on()
    assert (shop.wizard.shown.step, shop.wizard.shown.choices.seats) == (step, 3)
    assert load_progress(home).under_way
    for ruined in (b"", bytes(40), b'{"seats": 99}', b"\xff\xfe", b'{"step": "gone"}'):
        (home / "set-up.json").write_bytes(ruined)
        shop.switch_on()
        assert shop.wizard.shown.step == "kit"


def test_play_waits_for_a_chip_and_says_why(home):
    shop = Workshop(home)
    inject(shop.rig, "no_power", seconds=5)
    shop.wizard.obey(Play())
    assert not shop.wizard.finished and shop.wizard.shown.live[-1].code == 21
    shop.rig.clock.sleep(5)
    shop.wizard.obey(Play())
    assert shop.wizard.finished and not load_progress(home).under_way


def test_findings_follow_the_pages_language(home):
    shop = Workshop(home)
    inject(shop.rig, "no_power")
    shop.go("chip")
    shop.wizard.speak("fr")
    shop.wizard.check_step()
    assert "broche 1" in shop.wizard.shown.live[-1].remedy
    assert load_settings(home).language is None  # a page that only looks chooses nothing


def test_a_table_plays_in_the_language_that_it_was_set_up_in(home):
    shop = Workshop(home)
    shop.wizard.obey(Go("pi", language="en"))
    assert load_settings(home).language is None
    shop.wizard.obey(Go("speaker", language="fr"))
    assert load_settings(home).language == "fr"
    shop.wizard.obey(Play(language="en"))
    assert load_settings(home).language == "en"


def test_switching_off_comes_back_to_every_step(home):
    shop = Workshop(home, "minimal")
    for step in shop.wizard.shown.steps:
        if step.name != "kit":
            shop.wizard.obey(Go(step.name))
        shop.wizard.postpone()
        shop.wizard.obey(Off())
        shop.switch_on()
        assert (load_progress(home).under_way, shop.wizard.shown.step) == (True, step.name)


def test_steps_keep_the_papers_numbers_when_a_part_is_left_out(home):
    shop = Workshop(home)
    shop.wizard.obey(Fit("seat_leds", False))
    shown = shop.wizard.shown
    assert shown.choices.parts == {"speaker": True, "seat_leds": False}
    assert "seat-leds" not in [step.name for step in shown.steps]
    assert shown.numbered == [step.name for step in steps_of("base")]
    shop.wizard.obey(Fit("seat_leds", True))
    assert load_settings(home).parts.seat_leds
    shop.wizard.obey(Build("buttons"))
    assert (shop.wizard.shown.refusal, load_settings(home).parts.seat_leds) == ("", False)


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize("buses", [(), ("screen", "amplifier")])
def test_a_kit_works_on_the_card_or_the_page_says_what_to_change(home, monkeypatch, kit, buses):
    monkeypatch.setenv("DOIGT_READY_CARD", "1")
    shop = Workshop(home, buses=frozenset(buses))
    shop.wizard.obey(Build(kit))
    warnings = shop.wizard.shown.warnings
    codes = {"buttons": [81]} if buses else {"full": [82, 83], "board": [82, 83]}
    assert [warning.code for warning in warnings] == codes.get(kit, [])
    assert all(f"In doigt.txt, write kit = {kit}." in warning.remedy for warning in warnings)


def test_seats_added_since_the_pad_test_are_named_until_it_is_run_again(home):
    shop = Workshop(home, seats=None)
    save_calibration(home, Calibration(dict(list(default_pads().items())[:4])))
    shop.switch_on()
    assert shop.wizard.shown.warnings == []
    shop.wizard.obey(Build(seats=3))
    assert [(each.code, each.pads) for each in shop.wizard.shown.warnings] == [(67, ("3L", "3R"))]
    assert shop.try_pads() == [] == shop.wizard.shown.warnings


def test_a_failed_pad_test_stays_in_the_report_until_one_passes(home):
    shop = Workshop(home)
    inject(shop.rig, "pad_unplugged", pad="2R", seconds=60)
    assert [finding.code for finding in shop.try_pads()] == [51]
    shop.switch_on()
    for check in ("speaker", "first_seat"):
        shop.go(check)
        shop.wizard.obey(Try())
    report = shop.report()
    assert not report["ok"] and [c["pads"] for c in report["checks"] if not c["ok"]] == [["2R"]]
    assert report["presses"]["2R"] == {} and list(report["presses"]["2L"]) == ["0x5A/2"]
    shop.rig.clock.sleep(60)
    assert shop.try_pads() == [] and shop.report()["ok"]


def electrodes(finding):
    return [int(number) for number in re.findall(r"electrode (\d+)", finding.remedy)]


@pytest.mark.parametrize(("mistake", "code"), [("pad_unplugged", 51), ("pad_shorted", 56)])
def test_remedies_use_the_map_that_the_test_learnt(home, mistake, code):
    shop = Workshop(home, seats=6)
    inject(shop.rig, "pads_reversed")
    inject(shop.rig, mistake, pad="2R")  # on electrode 3, which now leads to 5L
    [fault] = shop.try_pads()
    assert (fault.code, fault.pads, electrodes(fault)) == (code, ("5L",), [3])
    shop.wizard.check_step()
    assert [f.pads for f in shop.wizard.shown.live if f.pads] == [("5L",)] * (code == 56)


def test_no_electrode_is_named_where_the_test_cannot_tell(home):
    shop = Workshop(home)
    inject(shop.rig, "pads_reversed")
    inject(shop.rig, "pad_unplugged", pad="6R")
    [fault] = shop.try_pads()
    assert fault.pads == ("1L",) and "a free electrode" in fault.remedy


def test_a_button_that_is_not_felt_is_not_sent_to_another_buttons_pin(home):
    shop = Workshop(home, "buttons")
    inject(shop.rig, "pads_swapped", pad="1L")
    inject(shop.rig, "pad_unplugged", pad="1L")
    [fault] = shop.try_pads()
    assert fault.pads == ("1L",) and "goes to pin 11," in fault.remedy


def test_a_trace_is_recorded_until_the_next_command_and_summed_up(home):
    shop = Workshop(home)
    clock, began = shop.rig.clock, []

    def touch_twice_then_stop():
        if shop.wizard.shown.pads and not began:
            began.append(clock.now())
            for step in range(4):
                shop.rig.move("2L", step % 2 == 0, clock.now() + 1 + step / 2)
        if began and clock.now() > began[0] + 3:
            raise Interrupted

    shop.between = touch_twice_then_stop
    shop.wizard.obey(Record())
    length, touches, _doubts = shop.wizard.shown.trace
    assert "3 s, with a reading every 4 ms" in length and touches == "Touches: 2L × 2."
    assert [(e.pad, e.down) for e in replay(shop.wizard.trace)] == [("2L", True), ("2L", False)] * 2


def test_with_no_chip_nothing_is_recorded_and_the_last_trace_stays(home):
    shop = Workshop(home)
    shop.wizard.trace.write_text("an earlier one")
    inject(shop.rig, "no_power")
    shop.wizard.obey(Record())
    assert "nothing to record" in shop.wizard.shown.refusal
    assert shop.wizard.trace.read_text() == "an earlier one"


def test_a_stopped_test_stores_nothing_and_lets_go_of_the_leds(home):
    shop = Workshop(home)
    shop.go("pads")

    def stop_at_the_second_pad():
        if shop.wizard.shown.pads.get("1R") == "wanted" and shop.rig.gpio.high:
            raise Interrupted

    shop.between = stop_at_the_second_pad
    with pytest.raises(Interrupted):
        shop.wizard.obey(Try())
    assert (shop.wizard.shown.busy, load_calibration(home)) == (None, None)
    assert not shop.rig.gpio.high


def test_a_step_tries_only_the_part_that_it_builds(home):
    shop = Workshop(home, "full")
    for step, part in (("display", "display"), ("strip", "leds")):
        shop.wizard.obey(Go(step))
        shop.wizard.obey(Try())
        assert [finding.name for finding in shop.wizard.shown.tried] == [part]


def test_the_seat_leds_light_in_turn_and_the_remedy_has_their_pins(home):
    shop, lit = Workshop(home), []
    shop.between = lambda: lit.extend(shop.rig.gpio.high)
    shop.go("lights")
    shop.wizard.obey(Try())
    assert list(dict.fromkeys(lit)) == [22, 25, 5, 6, 13, 26]
    [finding] = shop.wizard.shown.tried
    assert "seat 1: 15, seat 2: 22" in finding.remedy


def test_a_speaker_that_is_plugged_in_can_be_chosen(home):
    shop = Workshop(home)
    shop.go("speaker")
    shop.wizard.check_step()
    before = shop.wizard.shown.outputs
    shop.parts.sound_card.plug(USB_SPEAKER)
    shop.wizard.check_step()
    [name] = set(shop.wizard.shown.outputs) - set(before)
    shop.wizard.obey(Sound(name))
    shop.wizard.obey(Try())
    assert load_settings(home).sound_output == name and name in shop.wizard.shown.tried[0].detail


def test_the_box_is_the_tables_deck_and_a_bad_one_changes_nothing(home):
    shop = Workshop(home)
    shop.wizard.obey(Box([Copies(Kind.RED, 2, 3), Copies(Kind.THIEF, None, 4)]))
    (home / "decks/broken.toml").write_text("deck = [")
    for refused in (
        Box([Copies(Kind.RED, 2, 10**9)]),
        Box([]),
        Deck("decks/broken.toml"),
        Deck("x"),
    ):
        shop.wizard.obey(refused)
        assert shop.wizard.shown.refusal
        assert list(map(str, read_deck(load_settings(home).deck))) == 3 * ["red 2"] + 4 * [
            "thief +"
        ]
    shop.wizard.obey(Deck(""))
    assert (load_settings(home).deck, shop.wizard.shown.refusal) == (None, "")


@pytest.mark.parametrize("kit", ["base", "buttons"])
def test_the_pad_test_learns_the_map_with_either_sensor(home, kit):
    shop = Workshop(home, kit)
    usual = load_settings(home).wiring
    inject(shop.rig, "pads_swapped", pad="1L")
    shop.go("pads")
    assert shop.codes() == []
    shop.wizard.obey(Try())
    learnt, key = load_settings(home).wiring, "pads" if kit == "base" else "button_pins"
    assert getattr(learnt, key)["1L"] == getattr(usual, key)["1R"]

    table = Hands(rig=shop.rig, wiring=learnt)
    table.run(1)
    table.start(2, ["red 1"] * 5)
    assert table.play({"1L": 0}).outcome == "hit"
    [count] = [event for event in table.events if isinstance(event, events.Count)]
    assert list(count.lifts) == ["1L"]


def test_an_untested_table_offers_the_pad_test_in_its_touch_menu():
    table = Hands(Options(untested=True), rig=Rig(chips=1))
    table.run(1)
    table.open_menu(1)
    table.choose(1, "test_pads")
    table.confirm()
    assert events.Requested(Request.TEST_PADS) in table.events


@pytest.mark.slow
def test_the_test_by_touch_speaks_and_leaves_untouched_seats_their_place(home, monkeypatch):
    speech = MarkedSpeech()
    said, speak = [], speech.clip_now
    speech.clip_now = lambda language, text: said.append(text) or speak(language, text)
    monkeypatch.setattr("doigt.checks.bench.Speech", lambda home: speech)
    shop = Workshop(home)
    for pad in ("3L", "3R", "4L", "4R", "5L", "5R", "6L", "6R"):
        inject(shop.rig, "pad_unplugged", pad=pad)
    inject(shop.rig, "pads_swapped", pad="2L")
    shop.wizard.test_pads_without_phone()
    numbers = [electrode.number for electrode in load_settings(home).wiring.pads.values()]
    assert numbers == [0, 1, 3, 2, *range(4, 12)]
    assert "Rest a finger on 2R, the right pad of seat 2." in said and said[-1] == "Nothing failed."
    assert "--seats" not in json.dumps(shop.report())
