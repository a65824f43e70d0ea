"""A game of bots in a process that is short of files, under idle connections of every kind."""

import json
import resource
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.cli.playing import doigt, playing
from tests.web.flooding import REQUESTS, WEBSOCKETS, flood, statuses, upgrade

OPEN_FILES, OF_EACH_KIND = 256, 1000

_CODE = "K7M2PQ"


class Siege(NamedTuple):
    waits: list[float]  # of a holder of the code for the page, after each kind has come
    events: list[dict]
    saved: list[dict]


def besiege(home):
    home.mkdir(exist_ok=True)
    (home / "table-code").write_text(_CODE)
    (home / "deck.toml").write_text(f"deck = {['red 8'] * 6}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # for this end of the connections
    flags = (
        "--board",
        "sim",
        "--lan",
        "--players",
        3,
        "--bots",
        3,
        "--seed",
        1,
        "--table",
        "ideal",
    )
    with playing(*flags, "--deck", home / "deck.toml", seconds=400) as play, ExitStack() as held:
        resource.prlimit(play.process.pid, resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        port = urlsplit(play.next("ready")["url"]).port
        _visit(port)
        watchers = int((home / "watch-address").read_text().split()[0])
        held.enter_context(flood(watchers, b"", OF_EACH_KIND))
        waits = []
        for opening in (*WEBSOCKETS.values(), *REQUESTS.values()):
            held.enter_context(flood(port, opening, OF_EACH_KIND))
            waits.append(_visit(port))
        play.next("game_over")
        waits.append(_visit(port))
        return Siege(waits, play.events, json.loads(doigt("history", "--json").stdout)["games"])


def _visit(port):
    """The seconds that it takes to give the code, load the page and go live."""
    began = time.monotonic()
    browser = HTTPConnection("127.0.0.1", port, timeout=30)
    browser.request("POST", "/code", _CODE, {"Host": "localhost"})
    with browser.getresponse() as answer:
        cookie = answer.getheader("Set-Cookie").partition(";")[0]
    browser.request("GET", "/", headers={"Host": "localhost", "Cookie": cookie})
    assert b"<html" in browser.getresponse().read()
    browser.close()
    with flood(port, upgrade("/live", f"Cookie: {cookie}"), 1, "127.0.0.1") as live:
        assert statuses(live) == [101]
    return time.monotonic() - began
