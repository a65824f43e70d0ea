"""Phones come and go in any order, and each still has a seat of its own or is told why not."""

from random import Random

import pytest

from doigt.table.inputs import Do
from doigt.web.phones import GONE_SECONDS
from tests.web.talking import BarePage


def believed_seat(page):
    told = [message for message in page.heard if message["type"] in ("seated", "unseated")]
    return told[-1].get("seat") if told else None


@pytest.mark.parametrize("real_board", [False, True])
def test_no_seat_is_shared_and_no_phone_is_left_out_of_a_new_game(serve, caplog, real_board):
    table, random, pages, games = serve(real_board=real_board), Random(24), {}, 0
    screen = BarePage(table)
    for _step in range(250):
        key, seat = random.choice("abcde"), random.randint(1, 4)
        page = pages[key] = pages.get(key) or BarePage(table)
        begun = table.view.begun
        match random.choice(["join", "join", "join", "sit", "drop", "free", "play", "new", "wait"]):
            case "join":
                page.send("join", phone=key, name=random.choice(["Zoé", "Lou", "Max", ""]))
            case "sit":
                page.send("sit", phone=key, seat=seat)
            case "drop":
                pages.pop(key).close()
            case "free":
                screen.send("place", seat=seat, player=None)
            case "play":
                screen.send("play")
            case "new":
                table.post(Do("new_game"))
            case "wait":
                table.run(GONE_SECONDS + 0.1)
        table.settle()
        seats = [seat for page in pages.values() if (seat := believed_seat(page))]
        assert len(set(seats)) == len(seats)
        assert set(seats) <= {phone["seat"] for phone in screen.updates[-1]["phones"]}
        if not (begun and table.view.begun):
            assert set(seats) <= {each.seat for each in table.view.seats if not each.bot}
        games += table.view.begun and not begun
    assert games >= 5 and not caplog.records
