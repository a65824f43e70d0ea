"""People come and go, and nobody is stranded, unseated or overruled unseen."""

import pytest
from playwright.sync_api import expect

from doigt.referee.pads import pads_of
from doigt.referee.signals import PadsOut
from doigt.referee.timing import DEFAULT_TIMING
from doigt.table import events, inputs
from doigt.table.match import Match, Setup
from doigt.table.options import Player
from doigt.table.waiting import ABSENT_SECONDS
from doigt.web.phones import GONE_SECONDS
from tests.table.hands import deck
from tests.web.browser import Fingers, press, sit_down

pytestmark = pytest.mark.slow

BOT = Player(3, "Bip", "steady")


@pytest.fixture
def scan(visit):
    """Scans the table's code with a new phone, and gives this name."""
    return lambda table, name: sit_down(visit(table, "phone"), name)


def win_a_card(table):
    """Everyone stays, and the caller has called it."""
    pads = [pad for pad in table.view.pads if pad not in pads_of(BOT.seat)]
    table.post(inputs.Key(table.view.announcer, len(table.view.pads)))
    table.move(True, *pads)
    table.next(events.Verdict)
    table.move(False, *pads)


@pytest.mark.parametrize("real_board", [False, True])
def test_a_latecomer_is_announced_and_plays_the_rematch(serve, visit, scan, real_board):
    table = serve(deck(*["red 8"] * 6), lan=True, real_board=real_board)
    table.start("Zoé", "Lou", BOT, deck=deck(*["red 8"] * 5))
    screen, late = visit(table), scan(table, "Max")
    expect(late.locator("#stage")).to_contain_text("You will have a seat at the next one.")
    expect(screen.locator("#stage")).to_contain_text("Waiting for the next game: Max")
    win_a_card(table)
    table.reach("over")
    expect(screen.locator(".winner")).to_contain_text("Waiting for the next game: Max")
    press(screen, "rematch")
    expect(late.locator("#seat-4 button.pad")).to_have_count(2)
    assert table.names() == ["Zoé", "Lou", "Bip", "Max"]


def test_when_a_seventh_phone_drops_the_others_are_told_whose_and_can_go_on(serve, visit, scan):
    table = serve(deck(*["red 8"] * 14), lan=True, real_board=True)
    table.post(PadsOut((*pads_of(7), *pads_of(8)), "absent", ""))
    phone = scan(table, "Zoé")
    table.start(*"ABCDEF", "Zoé")
    screen = visit(table, role=1)
    phone.close()
    table.until(lambda: table.view.stage.gone)
    expect(screen.locator("#stage")).to_contain_text("Zoé's phone has gone")
    assert not table.seen(events.Paused)
    press(screen, "go_on-1", "confirm")
    table.until(lambda: table.names() == [*"ABCDEF"])


def test_friends_who_scan_get_no_bots_and_no_absent_player(serve, visit, scan):
    table = serve(lan=True, names=("Mamie",))
    laptop = visit(table)
    table.until(lambda: table.names() == ["Mamie", "Bip", "Bop"])
    phones = [scan(table, name) for name in ("Zoé", "Lou", "Max")]
    laptop.reload()
    table.run(3)
    press(phones[0], "play")
    table.until(lambda: table.view.begun)
    assert table.names() == ["Zoé", "Lou", "Max"]


def test_a_reload_changes_neither_the_seat_nor_the_way_of_calling(serve, visit, scan):
    table = serve(lan=True)
    laptop = visit(table)
    laptop.get_by_label("Name at seat 1").fill("Papi")
    phone = scan(table, "Zoé")
    phone.goto("about:blank")
    table.until(laptop.get_by_role("img", name="phone gone").is_visible)
    table.run(GONE_SECONDS)
    assert table.view.options.calls == "key"
    phone.goto(table.url)
    expect(phone.locator(".start")).to_contain_text("Zoé, you have seat 2.")
    assert table.names() == ["Papi", "Zoé"]


def test_after_a_restart_phones_keep_their_seats_through_carry_on_and_new_game(serve, visit):
    table, players = serve(lan=True), (Player(1, "Zoé"), Player(2, "Lou"))
    stored = Match.of(Setup(players, deck(*["red 8"] * 9), 1, DEFAULT_TIMING))
    table.post(inputs.Restore(stored, ask=True))
    zoe, lou = (visit(table, "phone", role=seat) for seat in (1, 2))
    press(zoe, "resume")
    table.reach("waiting")
    press(lou, "menu", "new_game", "confirm")
    expect(zoe.locator(".start")).to_contain_text("Zoé, you have seat 1.")
    expect(lou.locator(".start")).to_contain_text("Lou, you have seat 2.")


def test_namesakes_keep_their_own_seats_and_a_corrected_name_replaces_the_old(serve, visit, scan):
    table = serve(lan=True)
    first, second = scan(table, "Léa"), visit(table, "phone")
    first.goto("about:blank")
    second.get_by_label("Your name").fill("Léa")
    press(second, "join", "another")
    expect(second.locator(".start")).to_contain_text("Léa, you have seat 2.")
    first.goto(table.url)
    expect(first.locator(".start")).to_contain_text("Léa, you have seat 1.")
    new_tab = second.context.new_page()
    new_tab.goto(table.invitation)
    sit_down(new_tab, "Léa B")
    table.until(lambda: table.names() == ["Léa", "Léa B"])


def test_a_late_phone_is_asked_before_it_takes_a_board_players_seat(serve, visit):
    table = serve(lan=True, real_board=True, calls="claim")
    table.start("Zoé", "Lou")
    phone = visit(table, "phone")
    press(phone, "sit-2")
    expect(phone.locator("dialog")).to_contain_text("Lou is playing here. Take this seat?")
    press(phone, "cancel")
    phone.get_by_label("Your name").fill("zoé")
    press(phone, "join")
    expect(phone.locator("dialog")).to_contain_text("Zoé already has seat 1. Is that you?")
    press(phone, "same")
    expect(phone.locator("#seat-1 button.pad")).to_have_count(2)
    expect(phone.locator("button.pad")).to_have_count(2)
    phone.locator("[data-id=key-2]").tap()  # a phone can key its call, however the others call
    table.until(lambda: table.view.keyed)


def test_what_a_phone_decides_is_signed_and_can_be_voted_down(serve, visit):
    table = serve(deck(*["red 8"] * 12), lan=True, real_board=True)
    table.start("Zoé", "Lou", BOT)
    zoe, lou = (visit(table, "phone", role=seat) for seat in (1, 2))
    for buttons, signature in [
        (["menu", "undo", "confirm"], "Lou decided: Undo"),
        (["menu", "leave", "leave-3", "confirm"], "Lou decided: Bip is out of the game"),
        (["finish", "void"], "Lou decided: Void the call"),
    ]:
        table.start("Zoé", "Lou", BOT)
        win_a_card(table)
        before = table.view.seats
        press(lou, *buttons[:-1])
        table.settle()
        assert table.view.seats == before
        press(lou, buttons[-1])
        table.run(5)
        expect(zoe.locator("#seat-1 .says")).to_contain_text(signature)
        assert table.view.seats != before
        press(zoe, "object-1")
        table.until(lambda before=before: table.view.seats == before)
        assert table.seen(events.VoteOpened)[-1].contested
    expect(zoe.locator("#seat-1 .size")).to_have_text("×2")
    # The ruling that was voted down is not offered again.
    expect(lou.locator("dialog .stamp")).to_have_text("Hit!")
    expect(lou.locator("dialog [data-id=void]")).to_have_count(0)


def test_a_phone_that_only_watches_changes_no_game(serve, visit):
    table = serve(deck(*["red 8"] * 12), lan=True, real_board=True)
    table.start("Zoé", "Lou", BOT)
    win_a_card(table)
    watcher, before = visit(table, "phone", role="scoreboard"), table.view.seats
    press(watcher, "menu")
    expect(watcher.locator("dialog [data-id=names]")).to_be_visible()
    for action in ("undo", "leave", "new_game", "void"):
        expect(watcher.locator(f"[data-id={action}]")).to_have_count(0)
        forced = "async (name) => (await import('/static/js/link.js')).act(name, { seat: 2 })"
        watcher.evaluate(forced, action)
    table.settle()
    assert table.view.seats == before


def test_whoever_was_put_out_comes_back_by_resting_a_finger_on_their_phone(serve, visit):
    table = serve(lan=True, real_board=True)
    table.start("Zoé", "Lou", "Max")
    phone = visit(table, "phone", role=2)
    table.post(inputs.Do("leave", 2))
    expect(phone.locator("#seat-2 .says")).to_contain_text("Rest a finger to come back.")
    Fingers(phone).put("2R")
    table.until(lambda: table.names() == ["Zoé", "Lou", "Max"])


def test_keys_stay_with_their_seats_when_someone_leaves_or_takes_a_phone(serve, visit):
    table = serve(lan=True)
    table.start(*"ABCD")
    page = visit(table)
    expect(page.locator("#seat-4 kbd")).to_have_text(["T", "Y"])
    table.post(inputs.Do("leave", 1))
    visit(table, "phone", role=2)
    expect(page.locator("#seat-2 button.pad")).to_have_count(0)
    page.reload()
    expect(page.locator("#seat-3 kbd")).to_have_text(["C", "V"])
    page.keyboard.down("y")
    table.until(lambda: table.view.down == ("4R",))


def test_a_caller_at_the_dial_is_not_taken_for_absent(serve, visit):
    table = serve()
    table.start("Zoé", "Lou", "Max")
    page = visit(table, "tablet")
    Fingers(page).put("2R", "3R")
    press(page, "dial-next")
    table.run(2 * ABSENT_SECONDS)
    assert table.seen(events.Awaited) and not table.view.stage.absent
    assert "absent" not in [event.why for event in table.seen(events.Awaited)]
    expect(page.locator(".dial")).to_be_visible()
