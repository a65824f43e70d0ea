"""Each player with a phone."""

import time

import pytest
from playwright.sync_api import expect

from doigt.referee.pads import pads_of
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events
from doigt.table.inputs import Key
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import Fingers, invited, next_beat, play_call, sit_down, sleep_until

pytestmark = pytest.mark.slow

_SLOW_NETWORK = """window.lag = 0;
window.WebSocket = class extends WebSocket {
  send(text) { if (lag) setTimeout(() => super.send(text), lag); else super.send(text); }
}"""
# An iPhone's Safari, over plain HTTP.
_IPHONE = "delete Navigator.prototype.wakeLock; navigator.audioSession = { type: 'auto' }"


def test_a_scan_and_a_name_give_a_seat_with_pads_and_sound(serve, visit):
    table = serve(lan=True)
    zoe, lou = (sit_down(visit(invited(table), "phone"), name) for name in ("Zoé", "Lou"))
    expect(zoe.locator(".seats .own input")).to_have_value("Zoé")
    lou.locator("[data-id=tutorial]").tap()
    expect(lou.locator("#seat-2 button.pad")).to_have_count(2)
    lou.locator("[data-id=quit]").tap()
    lou.locator("[data-id=practice]").press("Enter")
    expect(lou.locator(".seat bdi")).to_have_text(["Lou"])
    lou.locator("[data-id=quit]").press("Enter")
    zoe.locator("[data-id=play]").tap()
    for seat, phone in enumerate((zoe, lou), 1):
        expect(phone.locator(f"#seat-{seat} button.pad")).to_have_count(2)
        expect(phone.get_by_role("button", name="Turn the sound off")).to_be_visible()
    assert [seat.name for seat in table.view.seats] == ["Zoé", "Lou"]


def test_a_taken_seat_is_marked_and_a_lost_one_is_replaced(serve, visit):
    table = serve(lan=True)
    zoe = sit_down(visit(invited(table), "phone"), "Zoé")
    other = visit(invited(table), "phone")
    expect(other.locator("[data-id=sit-1]")).to_contain_text("taken")
    other.locator("[data-id=sit-1]").tap()
    expect(other.locator("dialog")).to_contain_text("Zoé is on another phone")
    other.keyboard.press("Enter")
    expect(other.locator("dialog")).to_be_hidden()
    expect(zoe.locator(".seats .own input")).to_have_value("Zoé")

    other.get_by_role("button", name="Just watch").tap()
    other.locator("[data-id=free-1]").tap()
    other.locator("[data-id=bot-1]").tap()
    expect(zoe.locator("#join")).to_contain_text("Your seat has gone")
    table.until(lambda: table.view.seats and table.view.seats[0].bot)
    zoe.get_by_role("button", name="Sit down").tap()
    expect(zoe.locator(".start")).to_contain_text("Zoé, you have seat 2.")


def test_without_the_code_there_is_only_its_form(serve, visit):
    table = serve(lan=True)
    table.start("Zoé", "Lou")
    phone = visit(f"{table.url}static/history/index.html", "phone", locale="fr")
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
    phone = visit(f"{table.url}#code=WRONG1", "phone")
    expect(phone.get_by_role("alert")).to_have_text("That is not the code.")
    assert "403" in problems.pop()
    phone.goto(invited(table))
    sit_down(phone, "Zoé")


def test_a_seventh_player_joins_a_six_seat_board_and_a_slow_network_replays(serve, visit):
    table = serve(deck(*["red 8"] * 14), lan=True, real_board=True)
    table.loop.post(PadsOut((*pads_of(7), *pads_of(8)), "absent", ""))
    table.until(lambda: table.view.out)
    phone = sit_down(visit(invited(table), "phone", script=_SLOW_NETWORK), "Zoé")
    for seat in range(1, 7):
        table.loop.post(Edge(f"{seat}R", True, time.monotonic()))
    table.until(lambda: table.view.phase == "waiting")
    assert [seat.name for seat in table.view.seats] == [""] * 6 + ["Zoé"]
    fingers = Fingers(phone)

    def rest():
        table.until(lambda: table.view.phase == "waiting")
        table.loop.post(Key(table.view.announcer, 0))
        fingers.put("7R")

    assert play_call(table, rest, lambda: fingers.lift("7R")).counts == (6,)
    table.until(lambda: table.seen(events.Verdict))
    verdicts = len(table.seen(events.Verdict))
    rest()
    beat = next_beat(table)
    phone.evaluate("lag = 1500")
    sleep_until(beat)
    fingers.lift("7R")
    verdict = table.until(lambda: table.seen(events.Verdict)[verdicts:])[0]
    assert (verdict.outcome, verdict.doubtful) == ("replay", True)
    assert not any(count.faults for count in table.seen(events.Count))


def test_a_scoreboard_stays_awake_and_sounds_with_the_silent_switch_on(serve, visit):
    table = serve(lan=True, real_board=True)
    phone = visit(invited(table), "phone", script=_IPHONE)
    phone.get_by_role("button", name="Just watch").tap()
    phone.wait_for_function("() => awake.currentTime > 0 && !awake.paused && !awake.muted")
    assert phone.evaluate("navigator.audioSession.type") == "playback"
    policy = phone.request.get(table.url).headers["content-security-policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{table.port}" in policy


def test_a_ruling_shows_who_made_it_and_the_others_can_overturn_it(serve, visit):
    table = serve(deck(*["red 8"] * 9), lan=True, real_board=True)
    table.start("Zoé", "Lou", Player(3, "Bip", "steady"))
    zoe, lou = (visit(invited(table), "phone", role=seat) for seat in (1, 2))

    def rest():
        table.loop.post(Key(1, 3))
        for pad in ("1R", "2R"):
            table.loop.post(Edge(pad, True, time.monotonic()))

    play_call(table, rest)
    expect(zoe.locator("#seat-1 .size")).to_have_text("×2")
    lou.get_by_role("button", name="Photo finish").tap()
    lou.get_by_role("button", name="Void the call").tap()
    expect(zoe.locator("#seat-1 .says")).to_contain_text("Lou decided: Void the call")
    expect(zoe.locator("#seat-1 .size")).to_have_text("×1")
    zoe.get_by_role("button", name="Object").tap()
    assert table.until(lambda: table.seen(events.VoteOpened))[0].contested
    expect(zoe.locator("#seat-1 .size")).to_have_text("×2")
