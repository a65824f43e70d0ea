"""Several people at one flat screen."""

import pytest
from playwright.sync_api import expect

from doigt.table import events
from doigt.table.inputs import Do, Roster
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import DOUBLE_SECONDS, Fingers, hold
from tests.web.running import STEADY_BOTS

pytestmark = pytest.mark.slow

NAMES = "Marie-Emmanuelle", "Marie-Bernadette", "Papi", "Lou"

_FACING = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { a, b } = new DOMMatrix(getComputedStyle(element.closest(".place")).transform);
  return -b * (x + width / 2 - innerWidth / 2) + a * (y + height / 2 - innerHeight / 2) > 100;
}"""


def test_each_seat_shows_the_game_the_right_way_up(serve, visit):
    table = serve(deck(*["red 8"] * 4, "red 1", "red 2"))
    table.start(*NAMES)
    page = visit(table, "tablet")
    fingers, says = Fingers(page), page.locator(".says")
    expect(page.locator(".primer")).to_contain_text("Everyone rests a finger")
    expect(page.locator(".seat bdi")).to_have_text(NAMES)
    expect(page.locator(".glance .stock")).to_have_text(["2×1"] * 4)
    expect(says).to_contain_text(["Pick your call!", *["Hold your pad"] * 3])
    assert all(each.evaluate(_FACING) for each in says.all())
    fingers.dial(3)
    fingers.put(*table.view.pads)
    table.count(lambda: fingers.lift("2R"))
    expect(says.locator(".headline")).to_have_text(["Hit! 3 fingers"] * 4)
    table.reach("over")
    expect(says).to_contain_text([f"{NAMES[0]} wins!"] * 4)


def test_a_shared_screen_calls_aloud_and_its_dialogs_answer_while_fingers_rest(serve, visit):
    table = serve()
    page = visit(table, "tablet")
    page.locator("[data-id=person-4]").tap()
    table.until(lambda: table.view.options.calls == "claim")
    page.locator("[data-id=play]").tap()
    expect(page.locator("#seat-4 .says")).to_contain_text("Say your call aloud")
    expect(page.locator("#seat-1 .says")).not_to_contain_text("aloud")
    fingers = Fingers(page)
    fingers.put("4R")
    for button in ("menu", "new_game", "confirm"):
        table.run(DOUBLE_SECONDS)
        fingers.tap(page.locator(f":is(#stage, dialog) [data-id={button}]"))
    table.reach("lobby")


def test_a_keyed_call_is_secret_can_be_changed_and_survives_a_reload(serve, visit):
    table = serve(deck(*["red 8"] * 12))
    table.start(*NAMES)
    page = visit(table, "tablet")
    fingers, change = Fingers(page), page.get_by_role("button", name="Change")
    for chance, figure in ((0.1, "0"), (0.9, "4")):  # one tap, as the others see, is any number
        page.evaluate(f"Math.random = () => {chance}")
        fingers.tap(page.locator("[data-id=dial-next]"))
        expect(page.locator(".peep")).to_have_text(figure)
        fingers.dial(1)
        expect(page.locator(".peep")).to_have_count(0)
        table.run(DOUBLE_SECONDS)  # Change comes where the tick was
        fingers.tap(change)
        table.run(DOUBLE_SECONDS)
    fingers.dial(4)
    table.until(lambda: table.view.keyed)
    page.reload()
    expect(change).to_be_visible()
    fingers.put(*table.view.pads)
    assert table.next(events.Beat).call == 4


def test_a_player_alone_sees_the_keyed_call_after_a_reload_and_changes_it(serve, visit):
    table = serve()
    table.start("Zoé", STEADY_BOTS[0])
    page = visit(table)
    page.locator("[data-id=key-1]").click()
    table.settle()
    page.reload()
    expect(page.locator(".keypad [aria-pressed=true]")).to_have_text("1")
    page.locator("[data-id=key-3]").click()
    hold(page, "fj")
    assert table.next(events.Beat).call == 3


def test_seats_stay_put_as_phones_and_players_come_and_go(serve, visit):
    table = serve(lan=True)
    table.start(*NAMES)
    page = visit(table, "tablet")
    pads = page.locator("#seat-1 button.pad")
    expect(pads).to_have_count(2)

    def places():
        return [page.locator(f"#seat-{seat}").bounding_box() for seat in (1, 2, 3, 4)]

    before = places()
    phone = visit(table, "phone", role=1)
    expect(pads).to_have_count(0)
    assert places() == before
    phone.close()
    table.until(lambda: pads.count() == 2)
    assert places() == before
    table.post(Do("leave", 2))
    expect(page.locator("#seat-2.gone")).to_contain_text(NAMES[1])
    assert places() == before
    page.reload()
    expect(page.locator("#seat-2.gone")).to_be_visible()
    assert places() == before


def test_six_play_a_double_on_a_screen_that_feels_ten_fingers(serve, visit):
    table = serve(deck(*["red 8"] * 6, "double 1", *["red 1"] * 3), calls="claim")
    table.post(Roster(tuple(Player(seat) for seat in range(1, 7))))
    page = visit(table, "tablet")
    fingers = Fingers(page, most=10)
    expect(page.locator(".warning")).to_contain_text("only 10 fingers")
    page.locator("[data-id=play]").tap()
    table.until(lambda: len(table.view.pads) == 6)
    expect(page.locator("#seat-6 .pad.spare")).to_have_count(1)
    expect(page.locator("#seat-1 .says")).to_contain_text("Your finger counts on both cards.")
    table.run(DOUBLE_SECONDS)
    fingers.put(*table.view.pads)
    assert table.count(lambda: fingers.lift("2R")).counts == (5, 5)


def test_six_play_by_tapping_on_a_screen_that_cancels_the_sixth_touch(serve, visit):
    table = serve(deck(*["red 8"] * 12), calls="claim")
    table.start(*"ABCDEF")
    page = visit(table, "tablet")
    fingers = Fingers(page, most=5)
    fingers.put("1R", "2R", "3R", "4R", "5R")
    table.until(lambda: len(table.view.down) == 5)
    fingers.cancel()
    table.until(lambda: not table.view.down)
    expect(page.locator("#seat-6 .says")).to_contain_text("Tap your pad")

    def tap(*pads):
        for pad in pads:
            fingers.put(pad)
            fingers.lift(pad)

    table.run(1)
    tap(*table.view.pads)
    assert table.count(lambda: tap("3R")).counts == (5,)
