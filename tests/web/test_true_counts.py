"""However late or stray a touch is, a count is right or the call is played again."""

import pytest
from playwright.sync_api import expect

from doigt.table import events, inputs
from tests.table.hands import deck
from tests.web.browser import Fingers, double_click, hold, let_go, press
from tests.web.running import STEADY_BOTS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("calls", ["key", "claim"])
def test_a_lift_that_the_browser_hands_over_after_the_count_takes_it_back(serve, visit, calls):
    table = serve(deck(*["red 8"] * 12), calls=calls)
    table.start(*"ABCD")
    page = visit(table, "tablet")
    fingers = Fingers(page)
    if calls == "key":
        table.post(inputs.Key(1, 4))
    fingers.put(*table.view.pads)
    count = table.count()
    assert count.counts == (4,)
    table.run_to(count.beat + 0.6)
    fingers.lift("2R", ago=0.64)
    table.until(lambda: table.view.outcome == "replay")
    assert [seat.cards for seat in table.view.seats] == [1, 1, 1, 1]
    assert table.view.announcer == 1
    expect(page.locator("#finish .summary")).to_contain_text("This computer fell behind")


def test_a_lift_is_dated_by_its_event_and_a_lost_touch_blames_nobody(serve, visit):
    table = serve(deck(*["red 8"] * 9), calls="claim")
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table, "tablet")
    fingers = Fingers(page)
    for lose in (fingers.cancel, lambda: page.evaluate("dispatchEvent(new Event('blur'))")):
        fingers.put("1R")
        table.reach("count_in")
        lose()
        table.reach("waiting")
    fingers.cancel()
    assert len(table.seen(events.Stopped)) == 2 and not table.seen(events.Verdict)
    fingers.put("1R")
    count = table.count(lambda: fingers.lift("1R", ago=0.08), ms=100)
    assert count.lifts["1R"] == pytest.approx(20, abs=3)  # the emulated bus takes time too


def test_a_page_that_freezes_in_a_call_is_not_blamed_on_the_pads(serve, visit):
    table = serve()
    table.start("Zoé", *STEADY_BOTS)
    page = visit(table)
    hold(page, "3j")
    table.reach("count_in")
    frozen = table.screens.pop()
    assert table.next(events.Verdict).doubt == "stall"
    table.screens.append(frozen)
    expect(page.locator("#finish .summary")).to_contain_text("This computer fell behind")


def test_neither_a_double_click_on_undo_nor_a_click_and_a_key_leaves_a_pad_down(serve, visit):
    table = serve(deck(*["red 8"] * 12))
    table.start("Zoé", "Lou")
    page = visit(table, viewport={"width": 1366, "height": 768})
    page.locator("[data-pads='1R']").click()
    table.until(lambda: table.view.down == ("1L", "1R"))  # two players need two fingers each
    for key, left in (("s", ("1L",)), ("a", ())):
        page.keyboard.press(key)
        table.until(lambda left=left: table.view.down == left)

    hold(page, "0askl")
    table.count(lambda: let_go(page, "a"))
    let_go(page, "skl")
    press(page, "menu")
    undo = page.locator("dialog [data-id=undo]")
    # Wherever the menu has it, the button is put over a pad.
    undo.evaluate(
        "(button, { x, y }) => Object.assign(button.style,"
        " { position: 'fixed', left: `${x}px`, top: `${y}px`, width: '60px' })",
        page.locator("[data-pads='2L']").bounding_box(),
    )
    double_click(table, page, undo)
    assert table.seen(events.Undone) and table.view.down == ()
