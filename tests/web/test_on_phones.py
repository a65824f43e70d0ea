"""Each player with a phone."""

import pytest
from playwright.sync_api import expect

from doigt.referee.pads import pads_of
from doigt.referee.signals import PadsOut
from doigt.table import events
from doigt.table.inputs import Key
from tests.table.hands import deck
from tests.web.browser import Fingers, assert_accessible, press, sit_down

pytestmark = pytest.mark.slow

_SLOW_NETWORK = """window.lag = 0;
window.WebSocket = class extends WebSocket {
  send(text) { if (lag) setTimeout(() => super.send(text), lag); else super.send(text); }
}"""
# An iPhone's Safari, over plain HTTP.
_IPHONE = "delete Navigator.prototype.wakeLock; navigator.audioSession = { type: 'auto' }"


def test_a_scan_and_a_name_give_a_seat_with_pads_and_sound(serve, visit):
    table = serve(lan=True)
    zoe, lou = sit_down(visit(table, "phone"), "Zoé"), visit(table, "phone")
    assert_accessible(lou)
    sit_down(lou, "Lou")
    expect(zoe.locator(".seats .own input")).to_have_value("Zoé")
    lou.locator("[data-id=tutorial]").tap()
    expect(lou.locator("#seat-2 button.pad")).to_have_count(2)
    press(lou, "quit", "practice")
    expect(lou.locator(".seat bdi")).to_have_text(["Lou"])
    press(lou, "quit")
    zoe.locator("[data-id=play]").tap()
    for seat, phone in enumerate((zoe, lou), 1):
        expect(phone.locator(f"#seat-{seat} button.pad")).to_have_count(2)
        expect(phone.get_by_role("button", name="Turn the sound off")).to_be_visible()
    assert table.names() == ["Zoé", "Lou"]
    press(lou, "phones")
    expect(lou.get_by_alt_text("QR code of the table")).to_be_visible()
    assert_accessible(lou)


def test_a_taken_seat_is_marked_and_a_lost_one_is_replaced(serve, visit):
    table = serve(lan=True)
    zoe, other = sit_down(visit(table, "phone"), "Zoé"), visit(table, "phone")
    expect(other.locator("[data-id=sit-1]")).to_contain_text("taken")
    other.locator("[data-id=sit-1]").tap()
    expect(other.locator("dialog")).to_contain_text("Zoé is on another phone")
    other.keyboard.press("Enter")
    expect(other.locator("dialog")).to_be_hidden()
    expect(zoe.locator(".seats .own input")).to_have_value("Zoé")

    press(other, "watch", "free-1", "bot-1")
    expect(zoe.locator("#join")).to_contain_text("Your seat has gone")
    table.until(lambda: table.view.seats and table.view.seats[0].bot)
    zoe.get_by_role("button", name="Sit down").tap()
    expect(zoe.locator(".start")).to_contain_text("Zoé, you have seat 2.")


def test_without_the_code_there_is_only_its_form(serve, visit):
    table = serve(lan=True)
    table.start("Zoé", "Lou")
    phone = visit(table, "phone", url=f"{table.url}static/history/index.html", locale="fr")
    expect(phone.get_by_label("Code de la table")).to_be_visible()
    assert "Zoé" not in phone.content()
    phone.get_by_label("Code de la table").fill(table.code.lower())
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name="Historique")).to_be_visible()
    phone.context.clear_cookies()  # as when the table restarts
    phone.goto(table.url)
    expect(phone.locator("#join")).to_contain_text("Zoé")


def test_a_wrong_code_says_so_and_the_right_link_works_in_the_same_tab(serve, visit, problems):
    table = serve(lan=True)
    phone = visit(table, "phone", url=f"{table.url}#code=WRONG1")
    expect(phone.get_by_role("alert")).to_have_text("That is not the code.")
    assert "403" in problems.pop()
    phone.goto(table.invitation)
    sit_down(phone, "Zoé")


def test_a_seventh_player_joins_a_six_seat_board_and_a_slow_network_replays(serve, visit):
    table = serve(deck(*["red 8"] * 14), lan=True, real_board=True)
    table.post(PadsOut((*pads_of(7), *pads_of(8)), "absent", ""))
    phone = sit_down(visit(table, "phone", script=_SLOW_NETWORK), "Zoé")
    table.move(True, *(f"{seat}R" for seat in range(1, 7)))
    table.reach("waiting")
    assert table.names() == [""] * 6 + ["Zoé"]
    fingers = Fingers(phone)

    def call(lag):
        table.post(Key(table.view.announcer, 0))
        fingers.put("7R")
        table.run_to_the_beat(-200)
        phone.evaluate(f"lag = {lag}")
        table.run(0.2)
        fingers.lift("7R")
        return table.next(events.Verdict)

    assert call(lag=0).outcome == "miss" and table.seen(events.Count)[0].counts == (6,)
    verdict = call(lag=1500)
    assert (verdict.outcome, verdict.doubtful) == ("replay", True)
    assert not any(count.faults for count in table.seen(events.Count))


def test_a_scoreboard_stays_awake_and_sounds_with_the_silent_switch_on(serve, visit):
    table = serve(lan=True, real_board=True)
    phone = visit(table, "phone", script=_IPHONE)
    phone.get_by_role("button", name="Just watch").tap()
    phone.wait_for_function("() => awake.currentTime > 0 && !awake.paused && !awake.muted")
    assert phone.evaluate("navigator.audioSession.type") == "playback"
    policy = phone.request.get(table.url).headers["content-security-policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{table.port}" in policy
