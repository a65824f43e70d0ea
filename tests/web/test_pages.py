"""Whole games in Chromium. Any error in a page's console fails its test."""

import re
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from doigt.table import events, inputs
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import WEIGHT, Fingers, next_beat, play_call, press, settle
from tests.web.running import PATIENT

BOTS = Player(2, "Bip", "steady"), Player(3, "Bop", "steady")  # they never lift
MARKUP = "<img src=x onerror=a()>"

_STILL = """() => document.getAnimations().every(
  ({ effect, playState }) => playState !== "running" || effect.getTiming().iterations === Infinity
    || effect.target.matches(".fuse, .line"))"""
_NOTE_LIFTS = """window.WebSocket = class extends WebSocket {
  send(text) {
    const message = JSON.parse(text);
    if (message.down === false) window.lift = message;
    super.send(text);
  }
}"""


def assert_accessible(page):
    page.wait_for_function(_STILL)  # contrast is measured once things have stopped moving
    found = Axe().run(page).response["violations"]
    serious = [f for f in found if f["impact"] in ("serious", "critical")]
    assert [(f["id"], [node["html"] for node in f["nodes"]]) for f in serious] == []


def by_keys(table, page, call, keys, lifts):
    """`call` is None when it is a bot's turn."""

    def rest():
        table.until(lambda: table.view.phase == "waiting")
        settle(page)
        if call is not None and not table.view.keyed:
            expect(page.locator(".keypad")).to_be_visible()
            page.keyboard.press(str(call))
        for key in keys:
            page.keyboard.down(key)

    count = play_call(table, rest, lambda: [page.keyboard.up(key) for key in lifts])
    for key in keys:
        page.keyboard.up(key)
    return count


@pytest.mark.slow
def test_a_newcomer_plays_a_whole_game_by_keyboard_with_a_name_full_of_markup(serve, visit):
    table = serve(deck(*["red 8"] * 5))
    page = visit(table.url)
    page.get_by_label("Name at seat 1").fill(MARKUP)
    assert_accessible(page)
    page.get_by_role("button", name="Play!").click()
    expect(page.locator("#seat-1 bdi")).to_have_text(MARKUP)
    assert_accessible(page)
    while table.view.card:
        call = 1 if table.view.announcer == 1 else None
        count = by_keys(table, page, call, "j", lifts="j")
        assert "1R" in count.lifts
    expect(page.locator(".winner h2")).to_contain_text("wins!")
    expect(page.locator(".scores")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    assert_accessible(page)
    page.get_by_role("button", name="Play again").click()
    table.until(lambda: len(table.seen(events.Started)) == 2)


@pytest.mark.slow
def test_a_whole_game_by_multi_touch_with_a_double_of_sixteen_fingers(serve, visit):
    table = serve(deck(*["red 8"] * 8, "double 1", "red 1", "thief 8", "red 2"), timing=PATIENT)
    page = visit(table.url, "tablet")
    fingers = Fingers(page)
    table.start(*"ABCDEFGH")

    def call(number, lifts):
        def rest():
            table.until(lambda: table.view.phase == "waiting")
            if not table.view.keyed:
                fingers.dial(number)
            fingers.put(*(pad for pad in table.view.pads if pad not in fingers.down))

        count = play_call(table, rest, lambda: fingers.lift(*lifts))
        fingers.lift(*fingers.down)
        return count.counts, sorted(count.lifts)

    assert call(7, ["2L", "3L", "8R"]) == ((6, 7), ["2L", "3L", "8R"])
    assert call(8, []) == ((8,), [])
    expect(page.locator(".winner h2")).to_have_text("B wins!")
    assert table.seen(events.GameOver)[0].cards == (3, 8, 0, 0, 0, 0, 0, 0)


@pytest.mark.slow
def test_a_ruling_then_a_reload_and_a_dropped_connection(serve, visit):
    table = serve(deck(*["red 8"] * 9))
    page = visit(table.url)
    page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        "  constructor(url) { super(url); window.live = this; } }"
    )
    table.start("Zoé", *BOTS)
    by_keys(table, page, 2, "j", lifts="j")
    expect(page.locator("#finish")).to_contain_text("Zoé called 2: 2 fingers")
    expect(page.locator("#seat-1 .size")).to_have_text("×2")
    assert_accessible(page)
    page.reload()
    expect(page.locator("#seat-1 .size")).to_have_text("×2")
    page.evaluate("window.dropped = live; live.close()")
    page.wait_for_function("() => live !== dropped")
    expect(page.locator(".offline")).to_be_hidden()
    page.get_by_role("button", name="Void the call").click()
    expect(page.locator("#seat-1 .size")).to_have_text("×1")
    expect(page.locator("#finish .stamp")).to_have_text("Replay it")


@pytest.mark.slow
def test_a_lift_is_dated_by_its_event_and_a_lost_touch_blames_nobody(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim", timing=PATIENT)
    page = visit(table.url, "tablet", script=_NOTE_LIFTS)
    table.start("Zoé", *BOTS)
    fingers = Fingers(page)
    for lose in (fingers.cancel, lambda: page.evaluate("dispatchEvent(new Event('blur'))")):
        stops = len(table.seen(events.Stopped))
        fingers.put("1R")
        next_beat(table)
        lose()
        table.until(lambda before=stops: len(table.seen(events.Stopped)) > before)
    fingers.cancel()
    assert not table.seen(events.Verdict)

    fingers.put("1R")
    long_ago = time.monotonic() - 1
    fingers.lift("1R", at=long_ago)
    lift = page.wait_for_function("() => window.lift").json_value()
    assert lift["at"] == pytest.approx(long_ago, abs=lift["error"] + 0.02)


@pytest.mark.slow
def test_the_tutorial_is_won_by_doing_as_it_says(serve, visit):
    table = serve()
    page = visit(table.url, locale="fr-FR")
    page.get_by_role("button", name="Apprendre en une minute").click()
    table.until(lambda: table.view.card)
    while table.view.card:
        mine = table.view.announcer == 1
        call = page.locator(".keypad .advised").inner_text() if mine else None
        keys = "fj" if table.view.second else "j"
        by_keys(table, page, call, keys, lifts="" if call == "3" else keys)
    expect(page.locator(".winner h2")).to_have_text(re.compile("Joueur 1 gagne"))
    cards = [verdict.card for verdict in table.seen(events.Verdict) if verdict.won]
    assert cards == ["red", "thief", "double"]


def test_the_first_load_is_light(serve, visit):
    table = serve()
    page = visit(table.url, locale="fr-FR")
    page.wait_for_load_state("networkidle")
    assert 50_000 < page.evaluate(WEIGHT) < 300_000


def test_practice_shows_the_timing(serve, visit):
    table = serve()
    page = visit(table.url)
    page.get_by_role("button", name="Practice").click()
    expect(page.locator(".practice")).to_be_visible()
    count = by_keys(table, page, None, "j", lifts="j")
    expect(page.locator(".practice b")).to_contain_text(str(abs(count.lifts["1R"])))


def test_a_phone_takes_a_seat_at_the_real_board_and_keys_its_call(serve, visit):
    table = serve(lan=True, real_board=True, calls="claim")
    table.start("Zoé", "Lou", Player(3, "Bip", "mix"))
    phone = visit(f"{table.url}#code={table.code}", "phone")
    assert_accessible(phone)
    press(phone, "sit-1", "confirm")
    phone.get_by_role("button", name="Phones").tap()
    expect(phone.get_by_alt_text("QR code of the table")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("button", name="Close").tap()
    phone.locator("[data-id=key-2]").tap()
    table.until(lambda: table.view.keyed)
    assert phone.locator("button.pad").count() == phone.locator("#seat-1 button.pad").count() == 2


@pytest.mark.slow
def test_the_help_the_device_and_the_pad_signals(serve, visit, tmp_path):
    table = serve()
    page = visit(table.url)
    page.get_by_role("button", name="Help card").click()
    expect(page.locator("dialog")).to_contain_text("Florian Sirieix and Benoit Turpin")
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="The device", exact=True).click()
    expect(page.locator("#side .led")).to_have_count(16)
    lit = "c => c.getContext('2d').getImageData(0, 0, 128, 64).data.includes(225)"
    table.until(lambda: page.locator("#side canvas").evaluate(lit))
    page.screenshot(path=tmp_path / "device.png")

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Pad signals").click()
    expect(page.locator("[data-pad]")).to_have_count(16)
    page.wait_for_timeout(1000)
    table.touch_copper("2L")
    expect(page.locator(".touched")).to_have_attribute("data-pad", "2L")
    assert_accessible(page)
    page.screenshot(path=tmp_path / "signals.png")


def test_the_lobby_offers_to_learn_a_voice_and_to_forget_it(serve, visit):
    table = serve()
    page = visit(table.url)
    page.get_by_label("Name at seat 1").fill(MARKUP)
    expect(page.locator(".voices")).to_be_hidden()
    page.get_by_role("button", name="Microphone").click()
    page.get_by_role("button", name=f"Learn the voice of {MARKUP}").click()
    table.until(lambda: table.seen(events.VoiceAsked))
    table.loop.post(inputs.Cue(1, 7, time.monotonic() + 5))
    expect(page.locator("#panel h2")).to_contain_text(f"{MARKUP}, count with the beeps")
    table.loop.post(inputs.KnownVoices((1,)))
    table.loop.post(inputs.EndCues())
    page.get_by_role("button", name=f"Forget the voice of {MARKUP}").press("Enter")
    page.get_by_role("button", name="Yes, do it").press("Enter")
    assert_accessible(page)
    asked = table.until(lambda: table.seen(events.VoiceAsked)[1:] and table.seen(events.VoiceAsked))
    assert asked == [events.VoiceAsked(1, "enrol"), events.VoiceAsked(1, "forget")]
