"""A game of bots in a process that is short of files, under idle connections of every kind."""

import json
import resource
import time
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.cli.playing import doigt, playing
from tests.web.flooding import REQUESTS, WEBSOCKETS, flood, statuses, upgrade
from tests.web.talking import ask, cookie

OPEN_FILES = 256

_CODE = "K7M2PQ"


class Siege(NamedTuple):
    waits: list[float]  # of a holder of the code for the page, after each kind has come
    events: list[dict]
    saved: list[dict]


def besiege(home, of_each_kind):
    home.mkdir(exist_ok=True)
    (home / "table-code").write_text(_CODE)
    (home / "deck.toml").write_text(f"deck = {['red 8'] * 5}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # for this end of the connections
    flags = ("--board", "sim", "--table", "ideal", "--lan")
    flags += ("--players", 3, "--bots", 3, "--seed", 1)
    with playing(*flags, "--deck", home / "deck.toml", seconds=400) as play, ExitStack() as held:
        resource.prlimit(play.process.pid, resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        port = urlsplit(play.next("ready")["url"]).port
        _visit(port)
        waits = []
        for opening in (*WEBSOCKETS.values(), *REQUESTS.values()):
            held.enter_context(flood(port, opening, of_each_kind))
            waits.append(_visit(port))
        play.next("game_over")
        waits.append(_visit(port))
        return Siege(waits, play.events, json.loads(doigt("history", "--json").stdout)["games"])


def _visit(port):
    """The seconds that it takes to give the code, load the page and go live."""
    began = time.monotonic()
    given = cookie(port, _CODE)
    assert 'id="stage"' in ask(port, "/", Host="localhost", Cookie=given).text
    with flood(port, upgrade("/live", f"Cookie: {given}"), 1, "127.0.0.1") as live:
        assert statuses(live) == [101]
    return time.monotonic() - began
