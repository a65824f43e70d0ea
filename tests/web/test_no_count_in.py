"""The rulebook's own way, in the page: the caller picks the instant."""

import pytest
from playwright.sync_api import expect

from doigt.table import events
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import Fingers, press
from tests.web.running import PATIENT

pytestmark = pytest.mark.slow

_PHASES = """window.phases = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => phases.push(JSON.parse(data).view?.phase));
  }
}"""


def test_a_first_lift_makes_a_spoken_call_and_nothing_shows_it_before_the_count(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim", timing=PATIENT)
    page = visit(table.url, "tablet", script=_PHASES)
    press(page, "start-caller")
    table.until(lambda: table.view.options.start == "caller")
    table.start("Zoé", "Lou", "Max")
    fingers = Fingers(page)
    for _attempt in range(10):  # a busy machine has the call played again
        table.until(lambda: table.view.phase == "waiting")
        fingers.put(*(pad for pad in table.view.pads if pad not in fingers.down))
        expect(page.locator("#seat-1 .says")).to_contain_text("Call when you like!")
        fingers.lift("1R", "2R")
        table.until(lambda: table.view.phase == "hold")
        table.until(lambda: table.view.phase != "hold")
        if table.seen(events.Count):
            break
    assert table.seen(events.Count)[0].counts == (1,)
    expect(page.locator("#finish .stamp")).to_have_text("Missed")
    expect(page.locator("#finish .tick").first).to_have_text("+0")
    assert "hold" not in page.evaluate("phases")


def test_a_keyed_number_is_called_out_when_its_caller_says(serve, visit):
    table = serve(deck(*["red 8"] * 9), start="caller", timing=PATIENT)
    table.start("Zoé", Player(2, "Bip", "steady"), Player(3, "Bop", "steady"))
    page = visit(table.url)
    page.keyboard.press("3")
    page.keyboard.down("j")
    expect(page.get_by_role("button", name="Call it out")).to_be_visible()
    assert not table.seen(events.Beat)
    page.keyboard.press("Enter")
    expect(page.locator("#seat-1 .says .headline")).to_have_text("3")
    assert table.until(lambda: table.seen(events.Beat))[0].call == 3
