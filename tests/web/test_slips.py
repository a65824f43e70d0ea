"""No slip of a finger costs anything."""

import time

import pytest
from playwright.sync_api import expect

from doigt.table import events, inputs, machine
from doigt.table.match import Match, Setup
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import Fingers, double_click, invited, play_call, settle
from tests.web.running import LENIENT

pytestmark = pytest.mark.slow

BOTS = Player(2, "Bip", "steady"), Player(3, "Bop", "steady")

_USUAL = {"calls": "key", "start": "beat", "cards": "device", "lang": "en", "timing": LENIENT}
_COUNT_PRESSES = """window.pressed = [];
addEventListener("DOMContentLoaded", () => document.addEventListener("click", ({ target }) => {
  pressed.push(target.closest("[data-id]")?.dataset.id ?? target.tagName);
}, true))"""
_BUTTONS = """(buttons) => buttons
  .filter((button) => button.offsetParent && !button.disabled)
  .map((button) => button.dataset.id)"""


def stay_for_a_call(table, page, keys="j"):
    def rest():
        table.until(lambda: table.view.phase == "waiting")
        settle(page)
        if table.view.options.calls == "key":
            table.loop.post(inputs.Key(1, 3))
        for key in keys:
            page.keyboard.down(key)

    play_call(table, rest)
    for key in keys:
        page.keyboard.up(key)
    table.until(lambda: table.view.outcome and table.view.phase != "claim")


def pressed_by_a_double_click(page, button):
    page.evaluate("pressed.length = 0")
    double_click(page, button)
    return page.evaluate("pressed")


# Where each scene's buttons are.
_SCENES = {
    "lobby": "#lobby",
    "game": "#stage",
    "menu": "dialog",
    "confirmation": "dialog",
    "paused": "#panel",
    "stored game": "#panel",
    "vote": "#ring",
    "over": "#panel",
    "joining": "#join",
}


@pytest.mark.parametrize("scene", _SCENES)
def test_a_double_click_on_any_button_is_one_click(serve, visit, scene):
    cards = deck(*["red 8"] * (5 if scene == "over" else 9))
    table = serve(cards, lan=scene == "joining")
    url = invited(table) if table.code else table.url
    page = visit(url, script=_COUNT_PRESSES, reduced_motion="reduce")
    part, post = page.locator(_SCENES[scene]), table.loop.post
    players = Player(1), *BOTS

    def set_the_scene():
        page.keyboard.press("Escape")
        page.evaluate("sessionStorage.removeItem('panel')")
        post(inputs.Choose(_USUAL, "unchosen"))
        if scene == "lobby":
            post(inputs.Roster(players))
            post(inputs.Do("new_game"))
        elif scene == "stored game":
            post(inputs.Restore(Match.of(Setup(players, cards, 1, LENIENT)), ask=True))
        elif scene == "vote":
            post(inputs.Start((Player(1), Player(2), Player(3))))
        else:
            post(inputs.Start(players))
        settle(page)
        if scene in ("menu", "confirmation"):
            page.locator("#tools [data-id=menu]").press("Enter")
        if scene == "confirmation":
            part.locator("[data-id=new_game]").press("Enter")
        elif scene == "paused":
            post(inputs.Do("pause"))
        elif scene == "vote":
            stay_for_a_call(table, page, "slv")
            post(inputs.Do("object", 2))
        elif scene == "over":
            stay_for_a_call(table, page)
            expect(page.locator(".winner")).to_be_visible()
        elif scene == "joining":
            page.evaluate("sessionStorage.role = JSON.stringify('guest')")
        settle(page)

    set_the_scene()
    buttons = part.locator("button[data-id]").evaluate_all(_BUTTONS)
    assert buttons
    for i, name in enumerate(buttons):
        if i:
            set_the_scene()
        assert pressed_by_a_double_click(page, part.locator(f"[data-id={name}]:visible")) == [name]


def test_a_double_tap_on_a_touch_screen_is_one_tap(serve, visit):
    table = serve()
    page = visit(table.url, "tablet", reduced_motion="reduce")
    fingers = Fingers(page)
    table.start("Zoé", *BOTS)
    sound = page.locator("#tools [data-id=sound]")
    expect(sound).to_have_accessible_name("Turn the sound off")
    now = time.monotonic()
    for at in (now, now + 0.3):
        fingers.tap(sound, at)
        settle(page)
        expect(sound).to_have_accessible_name("Turn the sound on")


def test_a_ruling_or_a_cross_is_never_replaced_by_its_opposite(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim")
    page = visit(table.url, script=_COUNT_PRESSES, reduced_motion="reduce")
    expect(page.locator("[data-id=free-3]")).to_be_visible()

    def pressed_twice(name, then):
        button = page.locator(f"[data-id={name}]")
        box = button.bounding_box()
        assert pressed_by_a_double_click(page, button) == [name]
        expect(page.locator(f"[data-id={then}]")).to_be_visible()
        spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert page.evaluate("([x, y]) => !document.elementFromPoint(x, y).closest('button')", spot)

    pressed_twice("free-3", "bot-3")
    table.start("Zoé", *BOTS)
    stay_for_a_call(table, page)
    rulings = ["grant", "reject", "void", "validate"]
    for ruling, opposite in zip(rulings, ["reject", "grant", "validate", "void"], strict=True):
        pressed_twice(ruling, opposite)
    assert [verdict.ruling for verdict in table.seen(events.Verdict)] == [None, *rulings]


def drum(page):
    for key in "fjfjjjffjj":
        page.keyboard.press(key, delay=60)
        page.wait_for_timeout(60)
    page.keyboard.down("f")
    page.keyboard.down("j")
    page.wait_for_timeout(700)
    page.keyboard.up("f")
    page.keyboard.up("j")
    page.wait_for_timeout(700)
    settle(page)


def test_the_play_keys_neither_drop_a_stored_game_nor_start_a_new_one(serve, visit):
    table = serve()
    match = Match.of(Setup((Player(1), *BOTS), deck(*["red 8"] * 5), 1, LENIENT, practice=True))
    table.loop.post(inputs.Restore(match, ask=True))
    page = visit(table.url)
    expect(page.locator("#panel")).to_contain_text("A game was left unfinished.")
    drum(page)
    expect(page.locator("#panel")).to_contain_text("A game was left unfinished.")
    page.keyboard.press("Enter")
    stay_for_a_call(table, page)
    expect(page.locator(".winner")).to_be_visible()
    drum(page)
    assert (table.view.phase, len(table.seen(events.Started))) == ("over", 1)


def test_a_name_being_typed_and_the_focus_survive(serve, visit):
    table = serve(lan=True)
    page, other = visit(invited(table)), visit(invited(table), "phone", role="scoreboard")
    page.get_by_label("Name at seat 1").click()
    page.keyboard.type("Marie")
    other.locator("[data-id=person-5]").tap()
    expect(page.get_by_label("Name at seat 5")).to_be_visible()
    page.keyboard.type("-Lou")
    expect(other.get_by_label("Name at seat 1")).to_have_value("Marie-Lou")

    menu = page.locator("#lobby [data-id=menu]")
    menu.press("Enter")
    page.locator("dialog [data-id=volume-1]").press("Enter")
    expect(page.locator("dialog [data-id=volume-1][aria-pressed=true]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    page.get_by_label("Name at seat 1").press("Enter")
    expect(page.locator("[data-id=play]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#seat-1")).to_contain_text("Marie-Lou")


def test_a_mouse_that_was_already_down_rests_both_fingers_of_a_double(serve, visit):
    table = serve(deck(*["red 8"] * 4, "double 1", *["red 8"] * 4))
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    page.locator("[data-pads='1R']").hover(force=True)
    page.mouse.down()
    play_call(table, lambda: table.loop.post(inputs.Key(1, 3)))
    table.until(lambda: table.view.second and {"1L", "1R"} <= set(table.view.down))


def test_the_welcome_screen_does_not_fall_asleep(serve, visit, monkeypatch):
    table = serve()
    page = visit(table.url)
    page.get_by_label("Name at seat 1").fill("Zoé")
    monkeypatch.setattr(machine, "SLEEP_SECONDS", 1.0)
    table.loop.post(inputs.Choose({}))
    began = time.monotonic()
    while len(table.seen(events.Asleep)) < 2:
        assert page.locator("#lobby").is_visible() and time.monotonic() < began + 30
    expect(page.get_by_label("Name at seat 1")).to_be_focused()
