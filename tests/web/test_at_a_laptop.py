"""The keyboard, practice, and what a laptop remembers."""

import time

import pytest
from playwright.sync_api import expect

from doigt.table import inputs
from doigt.table.options import Player
from tests.cli.playing import playing
from tests.table.hands import deck
from tests.web.browser import play_call, press, sleep_until
from tests.web.running import PATIENT

pytestmark = pytest.mark.slow

BOTS = Player(2, "Bip", "steady"), Player(3, "Bop", "steady")


def test_the_game_keys_work_wherever_the_focus_was_left(serve, visit):
    table = serve()
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    expect(page.locator("#seat-1")).to_be_visible()

    def rests(key):
        page.keyboard.down(key)
        table.until(lambda: "1R" in table.view.down)
        page.keyboard.up(key)
        table.until(lambda: "1R" not in table.view.down)

    press(page, "menu")
    page.keyboard.press("Escape")
    expect(page.locator("#tools [data-id=menu]")).to_be_focused()
    rests("Space")
    expect(page.locator("dialog")).to_be_hidden()
    press(page, "menu", "panel-0")
    hear = page.get_by_role("button", name="Hear its speaker")
    hear.click()
    expect(hear).to_be_focused()
    rests("j")
    rests("Space")


def test_a_held_space_bar_follows_the_card_from_a_double_to_a_single(serve, visit):
    table = serve(deck(*["red 8"] * 3, "double 1", *["red 8"] * 6))
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    expect(page.locator("[data-source=second]")).to_be_visible()
    page.keyboard.down("Space")
    assert play_call(table, lambda: table.loop.post(inputs.Key(1, 3))).counts == (3, 3)
    table.until(lambda: table.view.second is None and "1L" not in table.view.down)
    assert "1R" in table.view.down


def test_practice_with_two_fingers_gives_a_fault_its_own_time_and_keeps_its_instruction(
    serve, visit
):
    table = serve(timing=PATIENT)
    page = visit(table.url)
    press(page, "practice")
    expect(page.locator(".practice")).to_be_visible()
    keyboard = page.context.new_cdp_session(page)

    def lift_both():
        beat = table.view.stage.beat
        page.keyboard.up("f")
        sleep_until(beat + 2.06)  # in the middle of the time for late lifts
        at = beat + 2.06 - time.monotonic() + time.time()
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": "KeyJ", "timestamp": at})

    count = play_call(table, lambda: [page.keyboard.down(key) for key in "fj"], lift_both)
    [fault] = count.faults
    expect(page.locator(".practice p").first).to_have_text(f"+{fault.ms}\u00a0ms too late")
    expect(page.locator("#seat-1 .says")).to_contain_text("Lift right on the fourth beat.")


def test_the_game_in_play_can_be_carried_on_from_the_history(visit):
    with playing("--board", "sim", seconds=200) as play:
        page = visit(play.next("ready")["url"])
        expect(page.locator("[data-id=free-3]")).to_be_visible()
        press(page, "play")
        expect(page.locator("#stage")).to_be_visible()
        press(page, "menu")
        page.get_by_role("link", name="History").press("Enter")
        page.get_by_label("Resume game 1").click()
        expect(page.locator(".seat")).to_have_count(3)
        page.close()


def test_sound_and_facing_hold_in_a_new_tab(serve, visit):
    table = serve()
    table.start("Zoé", "Lou")
    page = visit(table.url)
    press(page, "sound", "menu", "facing-true")
    tab = page.context.new_page()
    tab.goto(table.url)
    expect(tab.get_by_role("button", name="Turn the sound on")).to_be_visible()
    press(tab, "menu")
    expect(tab.locator("[data-id=facing-true]")).to_have_attribute("aria-pressed", "true")


def test_when_the_only_person_leaves_the_bots_stop_too(serve, visit):
    table = serve()
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    expect(page.locator("#stage")).to_be_visible()
    press(page, "menu", "leave", "leave-1", "confirm")
    expect(page.locator("#lobby")).to_be_visible()


def test_forgetting_everyone_leaves_no_name_in_the_table_or_the_browser(visit, home):
    with playing("--board", "sim", seconds=200) as play:
        page = visit(play.next("ready")["url"])
        page.get_by_label("Name at seat 1").fill("Philomène")
        press(page, "play", "pause", "menu")
        page.get_by_role("link", name="History").press("Enter")
        expect(page.locator("main")).to_contain_text("Philomène")
        page.get_by_role("button", name="Forget everyone").press("Enter")
        page.get_by_role("button", name="Yes, do it").press("Enter")
        expect(page.locator("#notices")).to_contain_text("Everyone has been forgotten.")
        expect(page.get_by_label("Name at seat 1")).to_have_value("")
        assert "Philom" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        page.close()
    assert not [f for f in home.rglob("*") if f.is_file() and b"Philom" in f.read_bytes()]
