"""Several people at one flat screen."""

import pytest
from playwright.sync_api import expect

from doigt.table import events
from doigt.table.inputs import Leave, Roster
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import DOUBLE_SECONDS, Fingers, invited, play_call
from tests.web.running import PATIENT

pytestmark = pytest.mark.slow

NAMES = "Marie-Emmanuelle", "Marie-Bernadette", "Papi", "Lou"

_FACING = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { a, b } = new DOMMatrix(getComputedStyle(element.closest(".place")).transform);
  return -b * (x + width / 2 - innerWidth / 2) + a * (y + height / 2 - innerHeight / 2) > 100;
}"""


def resting(table, fingers):
    def rest():
        table.until(lambda: table.view.phase == "waiting")
        fingers.put(*(pad for pad in table.view.pads if pad not in fingers.down))

    return rest


def test_each_seat_shows_the_game_the_right_way_up(serve, visit):
    table = serve(deck(*["red 8"] * 4, "red 1", "red 2"))
    page = visit(table.url, "tablet")
    table.start(*NAMES)
    fingers, says = Fingers(page), page.locator(".says")
    expect(page.locator(".primer")).to_contain_text("Everyone rests a finger")
    expect(page.locator(".seat bdi")).to_have_text(NAMES)
    expect(page.locator(".glance .stock")).to_have_text(["2×1"] * 4)
    expect(says).to_contain_text(["Pick your call!", *["Hold your pad"] * 3])
    assert all(each.evaluate(_FACING) for each in says.all())
    fingers.dial(3)
    page.evaluate("""() => new MutationObserver(() => {
      const said = [...document.querySelectorAll(".says .headline[data-outcome]")];
      if (said.length === 4) window.verdicts = said.map((each) => each.textContent);
    }).observe(stage, { subtree: true, childList: true })""")
    play_call(table, resting(table, fingers), lambda: fingers.lift("2R"))
    expect(says).to_contain_text([f"{NAMES[0]} wins!"] * 4)
    assert page.evaluate("verdicts") == ["Hit! 3 fingers"] * 4


def test_a_shared_screen_calls_aloud_and_tells_the_caller_to_speak(serve, visit):
    table = serve()
    page = visit(table.url, "tablet")
    page.locator("[data-id=person-4]").tap()
    table.until(lambda: table.view.options.calls == "claim")
    page.locator("[data-id=play]").tap()
    expect(page.locator("#seat-4 .says")).to_contain_text("Say your call aloud")
    expect(page.locator("#seat-1 .says")).not_to_contain_text("aloud")


def test_a_keyed_call_is_secret_can_be_changed_and_survives_a_reload(serve, visit):
    table = serve(deck(*["red 8"] * 12))
    page = visit(table.url, "tablet")
    table.start(*NAMES)
    fingers, first_figures = Fingers(page), set()
    for _attempt in range(12):  # one tap, and so one sight for the others, is any number
        fingers.tap(page.locator("[data-id=dial-next]"))
        first_figures.add(page.locator(".peep").inner_text())
        if len(first_figures) > 1:
            break
        page.reload()
    assert len(first_figures) > 1
    fingers.dial(1)
    expect(page.locator(".peep")).to_have_count(0)
    page.wait_for_timeout(DOUBLE_SECONDS * 1000)  # it comes where the tick was, and back
    fingers.tap(page.get_by_role("button", name="Change"))
    page.wait_for_timeout(DOUBLE_SECONDS * 1000)
    fingers.dial(4)
    table.until(lambda: table.view.keyed)
    page.reload()
    expect(page.get_by_role("button", name="Change")).to_be_visible()
    play_call(table, resting(table, fingers))
    assert table.seen(events.Beat)[0].call == 4


def test_a_player_alone_sees_the_keyed_call_after_a_reload_and_changes_it(serve, visit):
    table = serve()
    page = visit(table.url)
    table.start("Zoé", Player(2, "Bip", "steady"))
    page.locator("[data-id=key-1]").click()
    page.reload()
    expect(page.locator(".keypad [aria-pressed=true]")).to_have_text("1")
    page.locator("[data-id=key-3]").click()
    play_call(table, lambda: [page.keyboard.down(key) for key in "fj"])
    assert table.seen(events.Beat)[0].call == 3


def test_seats_stay_put_as_phones_and_players_come_and_go(serve, visit):
    table = serve(lan=True)
    page = visit(invited(table), "tablet")
    table.start(*NAMES)
    pads = page.locator("#seat-1 button.pad")
    expect(pads).to_have_count(2)

    def places():
        return [page.locator(f"#seat-{seat}").bounding_box() for seat in (1, 2, 3, 4)]

    before = places()
    phone = visit(invited(table), "phone", role=1)
    expect(pads).to_have_count(0)
    assert places() == before
    phone.close()
    expect(pads).to_have_count(2)
    assert places() == before
    table.loop.post(Leave(2))
    expect(page.locator("#seat-2.gone")).to_contain_text(NAMES[1])
    assert places() == before
    page.reload()
    expect(page.locator("#seat-2.gone")).to_be_visible()
    assert places() == before


def test_six_play_a_double_on_a_screen_that_feels_ten_fingers(serve, visit):
    table = serve(deck(*["red 8"] * 6, "double 1", *["red 1"] * 3), calls="claim", timing=PATIENT)
    table.loop.post(Roster(tuple(Player(seat) for seat in range(1, 7))))
    table.until(lambda: table.view.seats)
    page = visit(table.url, "tablet")
    fingers = Fingers(page, most=10)
    expect(page.locator(".warning")).to_contain_text("only 10 fingers")
    fingers.tap(page.locator("[data-id=play]"))
    table.until(lambda: len(table.view.pads) == 6)
    expect(page.locator("#seat-6 .pad.spare")).to_have_count(1)
    expect(page.locator("#seat-1 .says")).to_contain_text("Your finger counts on both cards.")
    assert play_call(table, resting(table, fingers), lambda: fingers.lift("2R")).counts == (5, 5)


def test_six_play_by_tapping_on_a_screen_that_cancels_the_sixth_touch(serve, visit):
    table = serve(deck(*["red 8"] * 12), calls="claim", timing=PATIENT)
    page = visit(table.url, "tablet")
    table.start(*"ABCDEF")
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

    def rest():
        tap(*(pad for pad in table.view.pads if pad not in table.view.down))

    assert play_call(table, rest, lambda: tap("3R")).counts == (5,)


def test_a_dialog_answers_while_other_fingers_rest(serve, visit):
    table = serve()
    page = visit(table.url, "tablet")
    table.start(*NAMES)
    fingers = Fingers(page)
    fingers.put("2R", "4R")
    for button in ("menu", "new_game", "confirm"):
        fingers.tap(page.locator(f":is(#stage, dialog) [data-id={button}]"))
    table.until(lambda: table.view.phase == "lobby")
