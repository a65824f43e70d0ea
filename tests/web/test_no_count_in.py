"""The rulebook's own way, in the page: the caller picks the instant."""

import pytest
from playwright.sync_api import expect

from doigt.table import events
from tests.table.hands import deck
from tests.web.browser import Fingers, hold, press
from tests.web.running import STEADY_BOTS
from tests.web.talking import BarePage

pytestmark = pytest.mark.slow


def test_a_first_lift_makes_a_spoken_call_and_nothing_shows_it_before_the_count(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim")
    page, other = visit(table, "tablet"), BarePage(table)
    press(page, "start-caller")
    table.until(lambda: table.view.options.start == "caller")
    table.start("Zoé", "Lou", "Max")
    fingers = Fingers(page)
    fingers.put(*table.view.pads)
    table.reach("armed")
    expect(page.locator("#seat-1 .says")).to_contain_text("Call when you like!")
    table.run(1)
    fingers.lift("1R")
    table.run(0.2)
    fingers.lift("2R")
    assert table.next(events.Count).counts == (1,)
    table.next(events.Verdict)
    expect(page.locator("#finish .stamp")).to_have_text("Missed")
    expect(page.locator("#finish .tick").first).to_have_text("+0")
    expect(page.locator("#finish .result")).to_have_text(["+0\u00a0ms", "+200\u00a0ms", "stayed"])
    assert "hold" not in [update["view"]["phase"] for update in other.updates]


def test_a_keyed_number_is_called_out_when_its_caller_says(serve, visit):
    table = serve(deck(*["red 8"] * 9), start="caller")
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)
    hold(page, "3j")
    table.reach("armed")
    table.run(2)
    expect(page.get_by_role("button", name="Call it out")).to_be_visible()
    assert not table.seen(events.Beat)
    page.keyboard.press("Enter")
    assert table.until(lambda: table.seen(events.Beat))[0].call == 3
    expect(page.locator("#seat-1 .says .headline")).to_have_text("3")
