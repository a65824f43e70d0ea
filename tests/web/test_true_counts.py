"""However late or stray a touch is, a count is right or the call is played again."""

import pytest
from playwright.sync_api import expect

from doigt.table import events, inputs
from tests.table.hands import deck
from tests.web.browser import Fingers, double_click, play_call, press, settle

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("calls", ["key", "claim"])
def test_a_lift_that_the_browser_hands_over_after_the_count_takes_it_back(serve, visit, calls):
    table = serve(deck(*["red 8"] * 12), calls=calls)
    table.start(*"ABCD")
    page = visit(table.url, "tablet")
    fingers = Fingers(page)

    def rest():
        table.until(lambda: table.view.phase == "waiting")
        if calls == "key":
            table.loop.post(inputs.Key(1, 4))
        fingers.put(*(pad for pad in table.view.pads if pad not in fingers.down))

    assert play_call(table, rest).counts == (4,)
    fingers.lift("2R", at=table.seen(events.CountIn)[-1].beat - 0.04)
    table.until(lambda: table.view.outcome == "replay")
    assert [seat.cards for seat in table.view.seats] == [1, 1, 1, 1]
    assert table.view.announcer == 1
    expect(page.locator("#finish .summary")).to_contain_text("This computer fell behind")


def test_a_double_click_on_undo_rests_no_finger_on_the_pad_beneath(serve, visit):
    table = serve(deck(*["red 8"] * 12))
    table.start("Zoé", "Lou")
    page = visit(table.url, viewport={"width": 1366, "height": 768}, reduced_motion="reduce")

    def rest():
        table.loop.post(inputs.Key(1, 0))
        for key in "askl":
            page.keyboard.down(key)

    play_call(table, rest, lambda: page.keyboard.up("a"))
    for key in "skl":
        page.keyboard.up(key)
    press(page, "menu")
    undo = page.locator("dialog [data-id=undo]")
    # Wherever the menu has it, the button is put over a pad.
    undo.evaluate(
        "(button, { x, y }) => Object.assign(button.style,"
        " { position: 'fixed', left: `${x}px`, top: `${y}px`, width: '60px' })",
        page.locator("[data-pads='2L']").bounding_box(),
    )
    double_click(page, undo)
    assert table.seen(events.Undone) and table.view.down == ()


def test_a_pad_that_was_clicked_goes_up_with_its_key(serve, visit):
    table = serve()
    table.start("Zoé", "Lou")
    page = visit(table.url, reduced_motion="reduce")
    page.locator("[data-pads='1R']").click()
    settle(page)
    assert "1R" in table.view.down
    page.keyboard.press("s")
    table.until(lambda: "1R" not in table.view.down)
