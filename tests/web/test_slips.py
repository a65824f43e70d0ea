"""No slip of a finger costs anything."""

import pytest
from playwright.sync_api import expect

from doigt.referee.timing import DEFAULT_TIMING
from doigt.table import events, inputs, machine
from doigt.table.match import Match, Setup
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import Fingers, double_click, hold, let_go, middle
from tests.web.running import STEADY_BOTS

pytestmark = pytest.mark.slow

_USUAL = {"calls": "key", "start": "beat", "cards": "device", "lang": "en"}
_COUNT_PRESSES = """window.pressed = [];
addEventListener("DOMContentLoaded", () => document.addEventListener("click", ({ target }) => {
  pressed.push(target.closest("[data-id]")?.dataset.id ?? target.tagName);
}, true))"""
_BUTTONS = """(buttons) => buttons
  .filter((button) => button.offsetParent && !button.disabled)
  .map((button) => button.dataset.id)"""


def stay_for_a_call(table, page, keys="j"):
    if table.view.options.calls == "key":
        table.post(inputs.Key(1, 3))
    hold(page, keys)
    table.next(events.Verdict)
    let_go(page, keys)


def pressed_by_a_double_click(table, page, button):
    page.evaluate("pressed.length = 0")
    double_click(table, page, button)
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
    page = visit(table, script=_COUNT_PRESSES)
    part, post = page.locator(_SCENES[scene]), table.post
    players = Player(1), *STEADY_BOTS

    def set_the_scene():
        page.keyboard.press("Escape")
        page.evaluate("sessionStorage.removeItem('panel')")
        post(inputs.Choose(_USUAL, "unchosen"))
        if scene == "lobby":
            post(inputs.Roster(players))
            post(inputs.Do("new_game"))
        elif scene == "stored game":
            post(inputs.Restore(Match.of(Setup(players, cards, 1, DEFAULT_TIMING)), ask=True))
        elif scene == "vote":
            post(inputs.Start((Player(1), Player(2), Player(3))))
        else:
            post(inputs.Start(players))
        table.settle()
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
            table.reach("over")
            expect(page.locator(".winner")).to_be_visible()
        elif scene == "joining":
            page.evaluate("import('/static/js/join.js').then(({ become }) => become('guest'))")
        table.settle()

    set_the_scene()
    names = part.locator("button[data-id]").evaluate_all(_BUTTONS)
    # One of each kind: "bot-8" stands for the same button at the other seats.
    buttons = {name.partition("-")[0]: name for name in names}.values()
    assert buttons
    for i, name in enumerate(buttons):
        if i:
            set_the_scene()
        button = part.locator(f"[data-id={name}]:visible")
        assert pressed_by_a_double_click(table, page, button) == [name]


def test_a_double_tap_on_a_touch_screen_is_one_tap(serve, visit):
    table = serve()
    page = visit(table, "tablet")
    fingers = Fingers(page)
    table.start("Zoé", *STEADY_BOTS)
    sound = page.locator("#tools [data-id=sound]")
    expect(sound).to_have_accessible_name("Turn the sound off")
    for _tap in range(2):
        fingers.tap(sound)
        table.run(0.3)
        expect(sound).to_have_accessible_name("Turn the sound on")


def test_a_ruling_or_a_cross_is_never_replaced_by_its_opposite(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim")
    page = visit(table, script=_COUNT_PRESSES)
    expect(page.locator("[data-id=free-3]")).to_be_visible()

    def pressed_twice(name, then):
        button = page.locator(f"[data-id={name}]")
        spot = middle(button)
        assert pressed_by_a_double_click(table, page, button) == [name]
        expect(page.locator(f"[data-id={then}]")).to_be_visible()
        assert page.evaluate("({x, y}) => !document.elementFromPoint(x, y).closest('button')", spot)

    pressed_twice("free-3", "bot-3")
    table.start("Zoé", *STEADY_BOTS)
    stay_for_a_call(table, page)
    rulings = ["grant", "reject", "void", "validate"]
    for ruling, opposite in zip(rulings, ["reject", "grant", "validate", "void"], strict=True):
        pressed_twice(ruling, opposite)
    assert [verdict.ruling for verdict in table.seen(events.Verdict)] == [None, *rulings]


def drum(table, page):
    for keys, seconds in [*((key, 0.06) for key in "fjfjjjffjj"), ("fj", 0.7)]:
        for move in (hold, let_go):
            move(page, keys)
            table.run(seconds)


def test_the_play_keys_neither_drop_a_stored_game_nor_start_a_new_one(serve, visit):
    table = serve()
    match = Match.of(
        Setup((Player(1), *STEADY_BOTS), deck(*["red 8"] * 5), 1, DEFAULT_TIMING, practice=True)
    )
    table.post(inputs.Restore(match, ask=True))
    page = visit(table)
    expect(page.locator("#panel")).to_contain_text("A game was left unfinished.")
    drum(table, page)
    expect(page.locator("#panel")).to_contain_text("A game was left unfinished.")
    page.keyboard.press("Enter")
    stay_for_a_call(table, page)
    table.reach("over")
    expect(page.locator(".winner")).to_be_visible()
    drum(table, page)
    assert (table.view.phase, len(table.seen(events.Started))) == ("over", 1)


def test_a_name_being_typed_and_the_focus_survive(serve, visit):
    table = serve(lan=True)
    page, other = visit(table), visit(table, "phone", role="scoreboard")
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


def test_the_welcome_screen_does_not_fall_asleep(serve, visit, monkeypatch):
    table = serve()
    page = visit(table)
    page.get_by_label("Name at seat 1").fill("Zoé")
    monkeypatch.setattr(machine, "SLEEP_SECONDS", 1.0)
    table.post(inputs.Choose({}))
    while len(table.seen(events.Asleep)) < 2:
        table.next(events.Asleep)
        assert page.locator("#lobby").is_visible()
    expect(page.get_by_label("Name at seat 1")).to_be_focused()
