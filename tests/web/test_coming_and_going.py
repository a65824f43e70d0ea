"""People come and go, and nobody is stranded, unseated or overruled unseen."""

import time

import pytest
from playwright.sync_api import expect

from doigt.referee.pads import pads_of
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events, inputs
from doigt.table.match import Match, Setup
from doigt.table.options import Player
from doigt.table.waiting import ABSENT_SECONDS
from tests.table.hands import deck
from tests.web.browser import Fingers, invited, play_call, press, settle, sit_down
from tests.web.running import LENIENT

pytestmark = pytest.mark.slow

BOT = Player(3, "Bip", "steady")


@pytest.fixture
def scan(visit):
    """Scans the table's code with a new phone, and gives this name."""
    return lambda table, name: sit_down(visit(invited(table), "phone"), name)


def names(table):
    return [seat.name for seat in table.view.seats]


def rest_on_the_board(table):
    table.until(lambda: table.view.phase == "waiting")
    table.loop.post(inputs.Key(table.view.announcer, len(table.view.pads)))
    for pad in table.view.pads:
        table.loop.post(Edge(pad, True, time.monotonic()))


def win_a_card(table):
    """Everyone stays, and the caller has called it."""
    verdicts = len(table.seen(events.Verdict))
    play_call(table, lambda: rest_on_the_board(table))
    table.until(lambda: len(table.seen(events.Verdict)) > verdicts)
    for pad in table.view.down:
        if pad[0] != str(BOT.seat):
            table.loop.post(Edge(pad, False, time.monotonic()))


def six_seat_board(serve, cards):
    table = serve(cards, lan=True, real_board=True)
    table.loop.post(PadsOut((*pads_of(7), *pads_of(8)), "absent", ""))
    table.until(lambda: table.view.out)
    return table


@pytest.mark.parametrize("real_board", [False, True])
def test_a_latecomer_is_announced_and_plays_the_rematch(serve, visit, scan, real_board):
    table = serve(deck(*["red 8"] * 6), lan=True, real_board=real_board)
    table.start("Zoé", "Lou", BOT, deck=deck(*["red 8"] * 5))
    screen = visit(invited(table))
    late = scan(table, "Max")
    expect(late.locator("#stage")).to_contain_text("You will have a seat at the next one.")
    expect(screen.locator("#stage")).to_contain_text("Waiting for the next game: Max")
    win_a_card(table)
    expect(screen.locator(".winner")).to_contain_text("Waiting for the next game: Max")
    press(screen, "rematch")
    expect(late.locator("#seat-4 button.pad")).to_have_count(2)
    assert names(table) == ["Zoé", "Lou", "Bip", "Max"]


def test_when_a_seventh_phone_drops_the_others_are_told_whose_and_can_go_on(serve, visit, scan):
    table = six_seat_board(serve, deck(*["red 8"] * 14))
    phone = scan(table, "Zoé")
    table.start(*"ABCDEF", "Zoé")
    screen = visit(invited(table), role=1)
    phone.context.close()
    expect(screen.locator("#stage")).to_contain_text("Zoé's phone has gone")
    assert not table.seen(events.Paused)
    press(screen, "go_on-1", "confirm")
    table.until(lambda: names(table) == [*"ABCDEF"])


def test_friends_who_scan_get_no_bots_and_no_absent_player(serve, visit, scan):
    table = serve(lan=True, names=("Mamie",))
    laptop = visit(invited(table))
    table.until(lambda: names(table) == ["Mamie", "Bip", "Bop"])
    phones = [scan(table, name) for name in ("Zoé", "Lou", "Max")]
    laptop.reload()
    settle(laptop)
    press(phones[0], "play")
    table.until(lambda: table.view.begun)
    assert names(table) == ["Zoé", "Lou", "Max"]


def test_a_reload_changes_neither_the_seat_nor_the_way_of_calling(serve, visit, scan):
    table = serve(lan=True)
    laptop = visit(invited(table))
    laptop.get_by_label("Name at seat 1").fill("Papi")
    phone = scan(table, "Zoé")
    phone.goto("about:blank")
    expect(laptop.get_by_role("img", name="phone gone")).to_be_visible()
    settle(laptop)
    assert table.view.options.calls == "key"
    phone.goto(table.url)
    expect(phone.locator(".start")).to_contain_text("Zoé, you have seat 2.")
    assert names(table) == ["Papi", "Zoé"]


def test_after_a_restart_phones_keep_their_seats_through_carry_on_and_new_game(serve, visit):
    table, players = serve(lan=True), (Player(1, "Zoé"), Player(2, "Lou"))
    stored = Match.of(Setup(players, deck(*["red 8"] * 9), 1, LENIENT))
    table.loop.post(inputs.Restore(stored, ask=True))
    table.until(lambda: table.view.begun)
    zoe, lou = (visit(invited(table), "phone", role=seat) for seat in (1, 2))
    press(zoe, "resume")
    press(lou, "menu", "new_game", "confirm")
    expect(zoe.locator(".start")).to_contain_text("Zoé, you have seat 1.")
    expect(lou.locator(".start")).to_contain_text("Lou, you have seat 2.")


def test_namesakes_keep_their_own_seats_and_a_corrected_name_replaces_the_old(serve, visit, scan):
    table = serve(lan=True)
    first, second = scan(table, "Léa"), visit(invited(table), "phone")
    first.goto("about:blank")
    second.get_by_label("Your name").fill("Léa")
    press(second, "join", "another")
    expect(second.locator(".start")).to_contain_text("Léa, you have seat 2.")
    first.goto(table.url)
    expect(first.locator(".start")).to_contain_text("Léa, you have seat 1.")
    new_tab = second.context.new_page()
    new_tab.goto(invited(table))
    sit_down(new_tab, "Léa B")
    table.until(lambda: names(table) == ["Léa", "Léa B"])


def test_a_late_phone_is_asked_before_it_takes_a_board_players_seat(serve, visit):
    table = serve(lan=True, real_board=True)
    table.start("Zoé", "Lou")
    phone = visit(invited(table), "phone")
    press(phone, "sit-2")
    expect(phone.locator("dialog")).to_contain_text("Lou is playing here. Take this seat?")
    press(phone, "cancel")
    phone.get_by_label("Your name").fill("zoé")
    press(phone, "join")
    expect(phone.locator("dialog")).to_contain_text("Zoé already has seat 1. Is that you?")
    press(phone, "same")
    expect(phone.locator("#seat-1 button.pad")).to_have_count(2)


@pytest.mark.parametrize(
    ("buttons", "signature"),
    [
        (["undo"], "Lou decided: Undo"),
        (["leave", "leave-3"], "Lou decided: Bip is out of the game"),
    ],
)
def test_an_undo_or_a_removal_is_asked_signed_and_can_be_voted_down(
    serve, visit, buttons, signature
):
    table = serve(deck(*["red 8"] * 12), lan=True, real_board=True)
    table.start("Zoé", "Lou", BOT)
    zoe, lou = (visit(invited(table), "phone", role=seat) for seat in (1, 2))
    win_a_card(table)
    before = table.view.seats
    press(lou, "menu", *buttons)
    expect(lou.locator("[data-id=confirm]")).to_be_visible()
    assert table.view.seats == before
    press(lou, "confirm")
    expect(zoe.locator("#seat-1 .says")).to_contain_text(signature)
    assert table.view.seats != before
    press(zoe, "object-1")
    table.until(lambda: table.view.seats == before)


def test_a_ruling_that_was_voted_down_is_not_offered_again(serve, visit):
    table = serve(deck(*["red 8"] * 12), lan=True, real_board=True)
    table.start("Zoé", "Lou", BOT)
    zoe, lou = (visit(invited(table), "phone", role=seat) for seat in (1, 2))
    win_a_card(table)
    press(lou, "finish", "void")
    press(zoe, "object-1")
    table.until(lambda: table.seen(events.VoteClosed))
    expect(lou.locator("dialog .stamp")).to_have_text("Hit!")
    expect(lou.locator("dialog [data-id=void]")).to_have_count(0)


def test_whoever_was_put_out_comes_back_by_resting_a_finger_on_their_phone(serve, visit):
    table = serve(lan=True, real_board=True)
    table.start("Zoé", "Lou", "Max")
    phone = visit(invited(table), "phone", role=2)
    table.loop.post(inputs.Leave(2))
    expect(phone.locator("#seat-2 .says")).to_contain_text("Rest a finger to come back.")
    Fingers(phone).put("2R")
    table.until(lambda: names(table) == ["Zoé", "Lou", "Max"])


def test_a_phone_that_only_watches_changes_no_game(serve, visit):
    table = serve(deck(*["red 8"] * 12), lan=True, real_board=True)
    table.start("Zoé", "Lou", BOT)
    watcher = visit(invited(table), "phone", role="scoreboard")
    win_a_card(table)
    before = table.view.seats
    press(watcher, "menu")
    expect(watcher.locator("dialog [data-id=names]")).to_be_visible()
    for action in ("undo", "leave", "new_game", "void"):
        expect(watcher.locator(f"[data-id={action}]")).to_have_count(0)
        forced = "async (name) => (await import('/static/js/link.js')).act(name, { seat: 2 })"
        watcher.evaluate(forced, action)
    settle(watcher)
    assert table.view.seats == before


def test_keys_stay_with_their_seats_when_someone_leaves_or_takes_a_phone(serve, visit):
    table = serve(lan=True)
    page = visit(invited(table))
    table.start(*"ABCD")
    expect(page.locator("#seat-4 kbd")).to_have_text(["T", "Y"])
    table.loop.post(inputs.Leave(1))
    visit(invited(table), "phone", role=2)
    expect(page.locator("#seat-2 button.pad")).to_have_count(0)
    page.reload()
    expect(page.locator("#seat-3 kbd")).to_have_text(["C", "V"])
    page.keyboard.down("y")
    table.until(lambda: table.view.down == ("4R",))


def test_a_caller_at_the_dial_is_not_taken_for_absent(serve, visit):
    table = serve()
    table.start("Zoé", "Lou", "Max")
    page = visit(table.url, "tablet")
    Fingers(page).put("2R", "3R")
    press(page, "dial-next")
    # The table looks for the absent each time that it reminds people.
    since = time.monotonic()
    while time.monotonic() < since + ABSENT_SECONDS + 1:
        reminders = len(table.seen(events.Awaited))
        table.until(lambda seen=reminders: len(table.seen(events.Awaited)) > seen, within=60)
    assert "absent" not in [event.why for event in table.seen(events.Awaited)]
    expect(page.locator(".dial")).to_be_visible()
