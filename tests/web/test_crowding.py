"""A client without the code cannot keep the others out."""

from contextlib import ExitStack

import pytest

from doigt.web.guard import GUESSES, GUESSES_IN_ALL
from doigt.web.server import MOST_WITHOUT_THE_CODE
from tests.web.flooding import (
    REQUESTS,
    flood,
    needs_other_addresses,
    request,
    statuses,
    still_open,
    wait_until,
)
from tests.web.talking import ask, cookie

pytestmark = needs_other_addresses


@pytest.mark.parametrize("kind", REQUESTS)
def test_a_crowd_of_connections_pushes_out_only_its_own(serve, caplog, kind):
    table = serve(lan=True)
    with_code = request("/", "Cookie: " + cookie(table.port, table.code))
    with ExitStack() as held:
        holder = held.enter_context(flood(table.port, with_code, 20, "127.0.0.1"))
        assert statuses(holder) == [200] * 20
        newcomer = held.enter_context(flood(table.port, b"", 6, "127.0.0.9"))
        crowd = held.enter_context(flood(table.port, REQUESTS[kind], 80))
        for number in range(3, 6):
            crowd += held.enter_context(flood(table.port, REQUESTS[kind], 20, f"127.0.0.{number}"))
        wait_until(lambda: still_open(crowd + newcomer) <= MOST_WITHOUT_THE_CODE)
        assert still_open(holder + newcomer) == 26
    assert not caplog.records


@pytest.mark.parametrize("kind", ["kept alive", "answers unread"])
def test_a_connection_that_is_pushed_out_ends_though_its_answer_is_unread(serve, kind):
    table = serve(lan=True)
    with flood(table.port, REQUESTS[kind], 1) as oldest:
        assert statuses(oldest) == [403]
        with flood(table.port, b"", MOST_WITHOUT_THE_CODE):
            wait_until(lambda: still_open(oldest) == 0)


def test_wrong_guesses_from_many_addresses_keep_nobody_else_out(serve):
    table = serve(lan=True)

    def guess(code, source):
        return ask(table.port, "/code", "POST", code, source).status

    for number in range(GUESSES_IN_ALL):
        assert guess("WRONG1", f"127.0.0.{10 + number // GUESSES}") == 403
    assert [guess("WRONG1", "127.0.0.2") for _guess in range(2)] == [403, 429]
    assert guess(table.code, "127.0.0.3") == 204


@pytest.mark.slow
def test_with_256_files_and_300_idle_connections_of_each_kind_a_game_is_played_and_saved(home):
    from tests.web.besieged import besiege

    siege = besiege(home, 300)  # how soon the page comes is for tests/bench/siege.py
    assert [event for event in siege.events if event["event"] == "notice"] == []
    [game], [end] = siege.saved, [each for each in siege.events if each["event"] == "game_over"]
    assert game["winners"] == end["winners"]
    assert not (home / "doigt.log").exists()
