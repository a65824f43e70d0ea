"""The page says only what is true, and what players chose outlives a restart."""

import time

import pytest
from playwright.sync_api import expect

from doigt.referee.signals import Edge
from doigt.store.history import read_history
from doigt.store.location import journal_path
from doigt.table import events, inputs
from doigt.table.options import Player
from tests.cli.playing import playing
from tests.table.hands import deck
from tests.web.browser import next_beat, play_call, sleep_until
from tests.web.running import PATIENT

pytestmark = pytest.mark.slow

BOTS = Player(2, "Bip", "steady"), Player(3, "Bop", "steady")


def test_a_claimed_double_names_no_number_and_a_leaver_keeps_their_name(serve, visit):
    table = serve(deck(*["red 8"] * 3, "double 1", *["red 8"] * 5), calls="claim")
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    expect(page.locator("#seat-1 button.pad")).to_have_count(2)
    play_call(
        table, lambda: [page.keyboard.down(key) for key in "fj"], lambda: page.keyboard.up("f")
    )
    table.loop.post(inputs.Do("claim"))
    page.keyboard.up("j")
    expect(page.locator("#finish .stamp")).to_have_text("Hit!")
    expect(page.locator("#finish .summary")).to_have_text("2 on the left, 3 on the right")
    table.loop.post(inputs.Leave(1))
    expect(page.locator("#narrator")).to_contain_text("Zoé leaves the game.")


def test_with_the_box_and_two_players_the_large_figure_is_the_count(serve, visit):
    table = serve(real_board=True)
    page = visit(table.url)
    table.start("Zoé", "Lou", cards="box")

    def move(down, *pads):
        for pad in pads:
            table.loop.post(Edge(pad, down, time.monotonic()))

    play_call(table, lambda: move(True, "1L", "1R", "2L", "2R"), lambda: move(False, "1L"))
    expect(page.locator("#cards .count")).to_have_text(["3"])


def test_a_busy_computer_is_not_blamed_on_the_pads(serve, visit):
    table = serve()
    page = visit(table.url)
    table.start("Zoé", *BOTS)
    page.locator("[data-id=key-3]").click()
    page.keyboard.down("j")
    next_beat(table)
    page.evaluate("() => { for (const end = Date.now() + 2500; Date.now() < end; ); }")
    assert table.until(lambda: table.seen(events.Verdict))[0].doubt == "stall"
    expect(page.locator("#finish .summary")).to_contain_text("This computer fell behind")


def test_the_page_tells_its_own_language_from_the_tables(serve, visit):
    table = serve()
    page = visit(table.url, locale="fr-FR")
    spoken = page.get_by_role("group", name="La table parle")
    expect(spoken.locator("[aria-pressed=true]")).to_have_text("English")
    spoken.get_by_role("button", name="Français").click()
    expect(spoken).to_be_hidden()
    assert table.view.options.lang == "fr"


def test_choices_and_names_survive_a_restart_and_any_unfinished_game_resumes(visit, home):
    def games():
        return read_history(journal_path(home)).games

    with playing("--board", "sim", seconds=200) as play:
        page = visit(play.next("ready")["url"])
        page.get_by_label("Name at seat 1").fill("Lou")
        for button in ("person-4", "calls-claim", "play"):
            page.locator(f"[data-id={button}]").click()
        page.locator("#tools [data-id=menu]").click()
        page.get_by_role("button", name="Names").press("Enter")
        page.locator("dialog [data-id=name-4]").fill("Lou")
        expect(page.locator("#seat-4 bdi")).to_have_text("Lou")
        page.keyboard.press("Escape")
        for button in ("menu", "language-fr", "new_game", "confirm"):
            page.locator(f"[data-id={button}]:visible").last.press("Enter")
        page.locator("[data-id=free-4]").click()
        page.locator("[data-id=play]").click()
        expect(page.locator(".seat")).to_have_count(3)
        page.close()

    with playing("--board", "sim", seconds=200) as play:
        page = visit(play.next("ready")["url"])
        page.locator("#panel [data-id=new_game]").press("Enter")
        page.locator("[data-id=confirm]").press("Enter")
        expect(page.locator("[data-id=name-1]")).to_have_value("Lou")
        expect(page.locator("#lobby [data-id=calls-claim]")).to_have_attribute(
            "aria-pressed", "true"
        )
        page.locator("#lobby [data-id=menu]").click()
        page.get_by_role("link", name="Historique").press("Enter")
        careers = page.locator("section").first.locator("tbody tr")
        expect(careers).to_have_count(3)
        rows = {tuple(row.locator("td").all_inner_texts()[:2]) for row in careers.all()}
        assert rows == {("Lou", "2"), ("Lou (place 4)", "1"), ("Robots (Solide)", "2")}
        page.get_by_label("Reprendre la partie 1").click()
        expect(page.locator(".seat bdi")).to_have_text(["Lou", "Bip", "Bop", "Lou"])
        page.close()
    assert [(game.id, game.state) for game in games()] == [(1, "unfinished"), (2, "abandoned")]


def test_a_miss_and_who_was_at_fault_stay_in_sight_through_the_next_count_in(serve, visit):
    table = serve(deck(*["red 8"] * 9), real_board=True, timing=PATIENT)
    table.start("Zoé", "Lou", "Max")
    page = visit(table.url, "phone", role=3)

    def rest():
        table.loop.post(inputs.Key(table.view.announcer, 0))
        for pad in table.view.pads:
            table.loop.post(Edge(pad, True, time.monotonic()))

    rest()
    beat = next_beat(table)
    sleep_until(beat - 0.45)
    table.loop.post(Edge("1R", False, beat - 0.45))
    table.until(lambda: table.seen(events.Verdict))
    rest()
    during_the_count_in = page.locator("#stage[data-phase=count_in] #effect .last")
    expect(during_the_count_in).to_contain_text(["Missed"])
    expect(page.locator("#effect .blame")).to_have_text("Zoé: too early.")
