"""Set-up with no browser, on a virtual clock."""

import pytest

from doigt.app.setup.wizard import Wizard
from doigt.checks.bench import Bench, Interrupted, Interruptible
from doigt.checks.system import Platform
from doigt.files.calibration import load_calibration, save_calibration
from doigt.files.deck import read_deck
from doigt.files.settings_loader import load_settings
from doigt.files.setup_progress import load_progress
from doigt.game import Kind
from doigt.web.setup_messages import Box, Build, Copies, Deck, Enter, Go, Play, Sound, Try
from doigt_sim.builder import Builder
from doigt_sim.faults import inject
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from doigt_sim.sound_card import USB_SPEAKER
from tests.show.device import MarkedSpeech


class Workshop:
    def __init__(self, home, kit="base", seats=2):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(f'kit = "{kit}"\n')
        self.home, self.rig = home, Rig(load_settings(home).wiring(), chips=1)
        self.parts, self.hands = EmulatedParts(self.rig.clock), [Builder(self.rig)]
        self.between = lambda: None
        self.switch_on()
        self.wizard.obey(Build(seats=seats))

    def switch_on(self):
        def bench():
            hardware = Interruptible(self.rig, lambda: self.between())
            return Bench(hardware, self.parts, Platform(), self.hands)

        self.wizard = Wizard(self.home, "sim", bench, self._store, None)

    def go(self, check):
        step = next(step for step in self.wizard.shown.steps if step.checks == check)
        self.wizard.obey(Go(step.name))

    def codes(self):
        self.wizard.look()
        return [finding.code for finding in self.wizard.shown.live if not finding.ok]

    def _store(self, calibration):
        save_calibration(self.home, calibration)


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
    shop.wizard.obey(Enter("fr"))
    shop.wizard.look()
    assert "broche 1" in shop.wizard.shown.live[-1].remedy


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
    shop.wizard.look()
    before = shop.wizard.shown.outputs
    shop.parts.sound_card.plug(USB_SPEAKER)
    shop.wizard.look()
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


@pytest.mark.slow
@pytest.mark.parametrize("kit", ["base", "buttons"])
def test_the_pad_test_learns_the_map_with_either_sensor(home, kit):
    shop = Workshop(home, kit)
    usual = load_settings(home).wiring()
    inject(shop.rig, "pads_swapped", pad="1L")
    shop.go("pads")
    assert shop.codes() == []
    shop.wizard.obey(Try())
    learnt, key = load_settings(home).wiring(), "pads" if kit == "base" else "button_pins"
    assert getattr(learnt, key)["1L"] == getattr(usual, key)["1R"]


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
    shop.wizard.try_by_touch()
    numbers = [electrode.number for electrode in load_settings(home).wiring().pads.values()]
    assert numbers == [0, 1, 3, 2, *range(4, 12)]
    assert "Rest a finger on 2R, the right pad of seat 2." in said and said[-1] == "Nothing failed."
