"""One client affects only itself."""

import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest

from doigt.app.watchers import MOST_WATCHERS, Watchers, follow
from doigt.web.guard import GUESSES, GUESSES_IN_ALL
from doigt.web.server import CONNECTIONS, REQUEST_SECONDS, WEBSOCKETS, Server
from doigt.web.site import Site
from doigt_sim.clock import VirtualClock
from doigt_sim.simulation import Simulation
from tests.web.flooding import (
    REQUESTS,
    flood,
    needs_other_addresses,
    request,
    statuses,
    still_open,
    upgrade,
    wait_until,
)

pytestmark = needs_other_addresses


def cookie_of(table):
    with closing(HTTPConnection("127.0.0.1", table.port, timeout=20)) as browser:
        browser.request("POST", "/code", table.code, {"Host": "localhost"})
        return "Cookie: " + browser.getresponse().getheader("Set-Cookie").partition(";")[0]


def let_in(held, table, opening, address, count=30):
    return statuses(held.enter_context(flood(table.port, opening, count, address))).count(101)


@pytest.mark.parametrize("path", ["/live", "/device/picture"])
def test_only_those_with_the_code_get_a_websocket_and_each_address_a_share(serve, path):
    table = serve(lan=True)
    with ExitStack() as held:
        assert let_in(held, table, upgrade(path), "127.0.0.2", 10) == 0
        with_code = upgrade(path, cookie_of(table))
        holders = [let_in(held, table, with_code, f"127.0.0.{n}") for n in (6, 7, 8)]
        assert (max(holders), sum(holders)) == WEBSOCKETS


def test_a_crowd_of_connections_pushes_out_only_its_own(serve, caplog):
    table = serve(lan=True)
    with ExitStack() as held:
        holder = held.enter_context(
            flood(table.port, request("/", cookie_of(table)), 20, "127.0.0.1")
        )
        assert statuses(holder) == [200] * 20
        newcomer = held.enter_context(flood(table.port, b"", 6, "127.0.0.9"))
        crowd = held.enter_context(flood(table.port, b"", 100))
        wait_until(lambda: still_open(crowd) == CONNECTIONS.each)
        for number in range(3, 9):
            crowd += held.enter_context(flood(table.port, b"", 30, f"127.0.0.{number}"))
        wait_until(lambda: still_open(crowd) <= CONNECTIONS.in_all - 26)
        assert still_open(holder + newcomer) == 26
    assert not caplog.records


def test_every_kind_of_silence_is_timed_out():
    clock, listener = VirtualClock(), socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]

    def held_by_the_server():
        process = psutil.Process()
        links = [each for each in process.net_connections() if each.laddr.port == port]
        files = [each for each in process.open_files() if each.path.endswith(".svg")]
        return sum(bool(link.raddr) for link in links) + len(files)

    with closing(Server(Site(), listener, clock.now)), ExitStack() as held:
        links = [held.enter_context(flood(port, each, 1))[0] for each in REQUESTS.values()]
        assert statuses(held.enter_context(flood(port, request("/"), 1))) == [200]
        assert still_open(links) == len(REQUESTS) <= held_by_the_server()

        def all_gone():
            clock.sleep(REQUEST_SECONDS)
            return held_by_the_server() == 0

        wait_until(all_gone)


def test_wrong_guesses_from_many_addresses_keep_nobody_else_out(serve):
    table = serve(lan=True)

    def guess(code, address):
        with closing(HTTPConnection("127.0.0.1", table.port, 20, (address, 0))) as browser:
            browser.request("POST", "/code", code)
            return browser.getresponse().status

    for number in range(GUESSES_IN_ALL):
        assert guess("WRONG1", f"127.0.0.{10 + number // GUESSES}") == 403
    assert [guess("WRONG1", "127.0.0.2") for _guess in range(2)] == [403, 429]
    assert guess(table.code, "127.0.0.3") == 204


def test_another_address_takes_no_watchers_place(home):
    with closing(Watchers(home, None, Simulation().view)):
        port = int((home / "watch-address").read_text().split()[0])
        with flood(port, b"", MOST_WATCHERS), closing(follow(home)) as lines:
            assert b"ready" in bytes(next(lines).event)


@pytest.mark.slow
def test_with_256_files_and_1000_idle_connections_of_each_kind_a_game_is_played_and_saved(home):
    from tests.web.besieged import besiege

    siege = besiege(home)  # how soon the page comes is for tests/bench/siege.py
    assert [event for event in siege.events if event["event"] == "notice"] == []
    [game], [end] = siege.saved, [each for each in siege.events if each["event"] == "game_over"]
    assert game["winners"] == end["winners"]
    assert not (home / "doigt.log").exists()
