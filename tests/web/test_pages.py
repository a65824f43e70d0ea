"""Whole games in Chromium. Any error in a page's console fails its test."""

import re

import pytest
from playwright.sync_api import expect

from doigt.table import events, inputs
from doigt.table.options import CHOICES
from tests.table.hands import deck
from tests.web.browser import WEIGHT, Fingers, assert_accessible, hold, let_go, press
from tests.web.running import STEADY_BOTS

MARKUP = "<img src=x onerror=a()>"

_KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.live = this; }
}"""


def by_keys(table, page, call, keys, lifts):
    """`call` is typed if it is this player's turn."""
    if table.view.announcer == 1:
        table.until(page.locator(".keypad").is_visible)
        page.keyboard.press(str(call))
    hold(page, keys)
    count = table.count(lambda: let_go(page, lifts))
    let_go(page, keys)
    return count


def test_a_newcomer_plays_a_whole_game_by_keyboard_with_a_name_full_of_markup(serve, visit):
    table = serve(deck(*["red 8"] * 5))
    page = visit(table, reduced_motion="no-preference")
    page.get_by_label("Name at seat 1").fill(MARKUP)
    assert_accessible(page)
    page.get_by_role("button", name="Play!").click()
    expect(page.locator("#seat-1 bdi")).to_have_text(MARKUP)
    assert_accessible(page)
    while table.view.card:
        assert "1R" in by_keys(table, page, 1, "j", lifts="j").lifts
    table.reach("over")
    expect(page.locator(".winner h2")).to_contain_text("wins!")
    expect(page.locator(".scores")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    assert_accessible(page)
    page.get_by_role("button", name="Play again").click()
    table.until(lambda: len(table.seen(events.Started)) == 2)


@pytest.mark.slow
def test_a_whole_game_by_multi_touch_with_a_double_of_sixteen_fingers(serve, visit):
    table = serve(deck(*["red 8"] * 8, "double 1", "red 1", "thief 8", "red 2"))
    page = visit(table, "tablet")
    fingers = Fingers(page)
    table.start(*"ABCDEFGH")

    def call(number, lifts):
        table.until(page.locator(".dial").is_visible)
        fingers.dial(number)
        fingers.put(*table.view.pads)
        count = table.count(lambda: fingers.lift(*lifts))
        fingers.lift(*fingers.down)
        return count.counts, sorted(count.lifts)

    assert call(7, ["2L", "3L", "8R"]) == ((6, 7), ["2L", "3L", "8R"])
    assert call(8, []) == ((8,), [])
    assert table.next(events.GameOver).cards == (3, 8, 0, 0, 0, 0, 0, 0)
    expect(page.locator(".winner h2")).to_have_text("B wins!")


@pytest.mark.slow
def test_a_ruling_then_a_reload_and_a_dropped_connection(serve, visit):
    table = serve(deck(*["red 8"] * 9))
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table, script=_KEEP_THE_SOCKET)
    by_keys(table, page, 2, "j", lifts="j")
    expect(page.locator("#finish")).to_contain_text("Zoé called 2: 2 fingers")
    table.run(2)
    expect(page.locator("#seat-1 .size")).to_have_text("×2")
    assert_accessible(page)
    page.reload()
    expect(page.locator("#seat-1 .size")).to_have_text("×2")
    page.evaluate("live.close()")
    expect(page.locator(".offline")).to_be_visible()
    table.run(0.3)
    expect(page.locator(".offline")).to_be_hidden()
    page.get_by_role("button", name="Void the call").click()
    expect(page.locator("#seat-1 .size")).to_have_text("×1")
    expect(page.locator("#finish .stamp")).to_have_text("Replay it")


@pytest.mark.slow
def test_the_tutorial_is_won_by_doing_as_it_says(serve, visit):
    table = serve()
    page = visit(table, locale="fr-FR")
    page.get_by_role("button", name="Apprendre en une minute").click()
    table.until(lambda: table.view.card)
    while table.view.card:
        advised, call = page.locator(".keypad .advised"), None
        if table.view.announcer == 1:
            table.until(advised.is_visible)
            call = advised.inner_text()
        keys = "fj" if table.view.second else "j"
        by_keys(table, page, call, keys, lifts="" if call == "3" else keys)
    table.reach("over")
    expect(page.locator(".winner h2")).to_have_text(re.compile("Joueur 1 gagne"))
    cards = [verdict.card for verdict in table.seen(events.Verdict) if verdict.won]
    assert cards == ["red", "thief", "double"]


def test_the_first_load_is_light_and_the_page_tells_its_own_language_from_the_tables(serve, visit):
    table = serve()
    page = visit(table, locale="fr-FR")
    page.evaluate("document.fonts.ready")
    assert 50_000 < page.evaluate(WEIGHT) < 300_000
    spoken = page.get_by_role("group", name="La table parle")
    expect(spoken.locator("[aria-pressed=true]")).to_have_text("English")
    spoken.get_by_role("button", name="Français").click()
    expect(spoken).to_be_hidden()
    assert table.view.options.lang == "fr"


def test_the_menu_sets_every_option_that_has_values(serve, visit):
    table = serve()
    page = visit(table)
    press(page, "menu")
    # The start comes last, since with no count-in there is no tempo to choose.
    for name in sorted(CHOICES, key=lambda name: name == "start"):
        if CHOICES[name].values:
            value = [*CHOICES[name].values][-1]
            press(page, f"{name}-{value}")
            table.settle()
            assert table.view.options.saved[name] == value


@pytest.mark.slow
def test_the_help_and_the_device(serve, visit):
    table = serve()
    page = visit(table)
    page.get_by_role("button", name="Help card").click()
    expect(page.locator("dialog")).to_contain_text("Florian Sirieix and Benoit Turpin")
    assert_accessible(page)
    page.keyboard.press("Escape")
    press(page, "menu")
    page.get_by_role("button", name="The device", exact=True).click()
    lit = "c => c.getContext('2d').getImageData(0, 0, 128, 64).data.includes(225)"
    table.until(lambda: page.locator("#side canvas").evaluate(lit), within=300)
    expect(page.locator("#side .led")).to_have_count(16)
    table.start("Zoé", "Lou")
    table.until(page.locator("#side .led:not([style*='rgb(0 0 0)'])").count)


def test_the_lobby_offers_to_learn_a_voice_and_to_forget_it(serve, visit):
    table = serve()
    page = visit(table)
    page.get_by_label("Name at seat 1").fill(MARKUP)
    expect(page.locator(".voices")).to_be_hidden()
    page.get_by_role("button", name="Microphone").click()
    page.get_by_role("button", name=f"Learn the voice of {MARKUP}").click()
    table.post(inputs.Cue(1, 7, table.now + 5))
    expect(page.locator("#panel h2")).to_contain_text(f"{MARKUP}, count with the beeps")
    table.post(inputs.KnownVoices((1,)), inputs.EndCues())
    page.get_by_role("button", name=f"Forget the voice of {MARKUP}").press("Enter")
    press(page, "confirm")
    assert_accessible(page)
    table.settle()
    asked = [events.VoiceAsked(1, "enrol"), events.VoiceAsked(1, "forget")]
    assert table.seen(events.VoiceAsked) == asked
