"""The keyboard, the mouse, practice, and what a laptop remembers."""

import pytest
from playwright.sync_api import expect

from doigt.store.history import read_history
from doigt.store.location import journal_path
from doigt.table import inputs
from tests.cli.playing import playing
from tests.table.hands import deck
from tests.web.browser import hold, middle, press
from tests.web.running import STEADY_BOTS

pytestmark = pytest.mark.slow


def test_the_game_keys_work_wherever_the_focus_was_left(serve, visit):
    table = serve()
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)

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


def test_a_held_mouse_or_space_bar_follows_the_card_between_one_finger_and_two(serve, visit):
    table = serve(deck(*["red 8"] * 4, "double 1", *["red 8"] * 6))
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)
    page.mouse.move(**middle(page.locator("[data-pads='1R']")))
    page.mouse.down()
    table.post(inputs.Key(1, 3))
    table.count()
    table.until(lambda: table.view.second and {"1L", "1R"} <= set(table.view.down))
    page.mouse.up()

    table.start("Zoé", *STEADY_BOTS, deck=deck(*["red 8"] * 3, "double 1", *["red 8"] * 6))
    page.evaluate("dispatchEvent(new Event('blur'))")  # which lets go of the mouse's other pad
    page.keyboard.down("Space")
    table.post(inputs.Key(1, 3))
    assert table.count().counts == (3, 3)
    table.until(lambda: table.view.second is None and "1L" not in table.view.down)
    assert "1R" in table.view.down


def test_practice_gives_each_lift_its_own_time_and_keeps_its_instruction(serve, visit):
    table = serve()
    page = visit(table)
    press(page, "practice")
    table.reach("waiting")
    hold(page, "j")
    table.count(lambda: page.keyboard.up("j"), ms=-100)
    expect(page.locator(".practice p").first).to_have_text("−100\u00a0ms on time")

    def lift_one_late():
        page.keyboard.up("f")
        table.run(0.485)
        page.keyboard.up("j")

    hold(page, "fj")
    [fault] = table.count(lift_one_late, ms=-135).faults
    expect(page.locator(".practice p").first).to_have_text(f"+{fault.ms}\u00a0ms too late")
    expect(page.locator("#seat-1 .says")).to_contain_text("Lift right on the fourth beat.")


def test_sound_and_facing_hold_in_a_new_tab(serve, visit):
    table = serve()
    table.start("Zoé", "Lou")
    page = visit(table)
    press(page, "sound", "menu", "facing-true")
    tab = page.context.new_page()
    tab.goto(table.url)
    expect(tab.get_by_role("button", name="Turn the sound on")).to_be_visible()
    press(tab, "menu")
    expect(tab.locator("[data-id=facing-true]")).to_have_attribute("aria-pressed", "true")


def test_when_the_only_person_leaves_the_bots_stop_too(serve, visit):
    table = serve()
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)
    press(page, "menu", "leave", "leave-1", "confirm")
    expect(page.locator("#lobby")).to_be_visible()


def test_choices_names_and_games_survive_a_restart_until_everyone_is_forgotten(visit, home):
    with playing("--board", "sim", seconds=400) as play:
        page = visit(play.next("ready")["url"])
        page.get_by_label("Name at seat 1").fill("Philomène")
        press(page, "person-4", "calls-claim", "play", "pause", "menu", "names")
        page.locator("dialog [data-id=name-4]").fill("Philomène")
        expect(page.locator("#seat-4 bdi")).to_have_text("Philomène")
        page.keyboard.press("Escape")
        press(page, "menu", "language-fr", "new_game", "confirm", "free-4", "play")
        expect(page.locator(".seat")).to_have_count(3)
        press(page, "menu")
        page.get_by_role("link", name="Historique").press("Enter")
        page.get_by_label("Reprendre la partie 2").click()  # the game in play
        expect(page.locator(".seat")).to_have_count(3)
        page.close()

    with playing("--board", "sim", seconds=400) as play:
        page = visit(play.next("ready")["url"])
        press(page, "new_game", "confirm")
        expect(page.locator("[data-id=name-1]")).to_have_value("Philomène")
        expect(page.locator("#lobby [data-id=calls-claim][aria-pressed=true]")).to_be_visible()
        press(page, "menu")
        page.get_by_role("link", name="Historique").press("Enter")
        careers = page.locator("section").first.locator("tbody tr")
        expect(careers).to_have_count(3)
        rows = {tuple(row.locator("td").all_inner_texts()[:2]) for row in careers.all()}
        assert rows == {("Philomène", "2"), ("Philomène (place 4)", "1"), ("Robots (Solide)", "2")}
        page.get_by_label("Reprendre la partie 1").click()
        expect(page.locator(".seat bdi")).to_have_text(["Philomène", "Bip", "Bop", "Philomène"])
        games = read_history(journal_path(home)).games
        assert [(game.id, game.state) for game in games] == [(1, "unfinished"), (2, "abandoned")]

        press(page, "pause", "menu", "language-en")
        page.get_by_role("link", name="History").press("Enter")
        page.get_by_role("button", name="Forget everyone").press("Enter")
        page.get_by_role("button", name="Yes, do it").press("Enter")
        expect(page.locator("#notices")).to_contain_text("Everyone has been forgotten.")
        expect(page.get_by_label("Name at seat 1")).to_have_value("")
        assert "Philom" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        page.close()
    assert not [f for f in home.rglob("*") if f.is_file() and b"Philom" in f.read_bytes()]
