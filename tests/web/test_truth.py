"""The page says only what is true."""

import pytest
from playwright.sync_api import expect

from doigt.table import events, inputs
from tests.table.hands import deck
from tests.web.browser import hold, let_go
from tests.web.running import STEADY_BOTS

pytestmark = pytest.mark.slow


def test_a_claimed_double_names_no_number_and_a_leaver_keeps_their_name(serve, visit):
    table = serve(deck(*["red 8"] * 3, "double 1", *["red 8"] * 5), calls="claim")
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)
    hold(page, "fj")
    table.count(lambda: let_go(page, "f"))
    page.keyboard.press("Enter")
    expect(page.locator("#finish .stamp")).to_have_text("Hit!")
    expect(page.locator("#finish .summary")).to_have_text("2 on the left, 3 on the right")
    table.post(inputs.Do("leave", 2))
    expect(page.locator("#narrator")).to_contain_text("Bip leaves the game.")


def test_with_the_box_and_two_players_the_large_figure_is_the_count(serve, visit):
    table = serve(real_board=True)
    table.start("Zoé", "Lou", cards="box")
    page = visit(table)
    table.move(True, "1L", "1R", "2L", "2R")
    table.count(lambda: table.move(False, "1L"))
    expect(page.locator("#cards .count")).to_have_text(["3"])


def test_a_miss_and_who_was_at_fault_stay_in_sight_until_the_next_beat(serve, visit):
    table = serve(deck(*["red 8"] * 9), real_board=True)
    table.start("Zoé", "Lou", "Max")
    page = visit(table, "phone", role=3)
    table.post(inputs.Key(1, 0))
    table.move(True, *table.view.pads)
    table.count(lambda: table.move(False, "1R"), ms=-450)
    assert table.seen(events.Verdict)
    table.post(inputs.Key(2, 0))
    table.move(True, "1R")
    table.run_to_the_beat(-10)
    expect(page.locator("#stage[data-phase=count_in] #effect .last")).to_contain_text("Missed")
    expect(page.locator("#effect .blame")).to_have_text("Zoé: too early.")


def test_a_caller_can_still_claim_for_a_moment_after_the_next_call_has_begun(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim")
    table.start("Zoé", "Lou", "Max")
    page = visit(table)
    hold(page, "slv")
    table.count()
    assert table.next(events.Verdict).outcome == "miss"
    page.locator("#seat-1 [data-id=claim]").click()
    expect(page.locator("#finish .stamp")).to_have_text("Hit!")
    assert [seat.cards for seat in table.view.seats] == [2, 1, 1]
