"""The server's safety, through plain HTTP and WebSocket clients."""

import gc
import json
import re
import socket
import weakref
from contextlib import closing
from unittest.mock import Mock, patch

import pytest

from doigt.errors import DeviceError
from doigt.referee.signals import PadsBack, PadsOut
from doigt.table import events
from doigt.table.inputs import Roster, Tell
from doigt.table.options import Player
from doigt.web import address, setup_page
from doigt.web.guard import GUESS_SECONDS, GUESSES
from doigt.web.server import Server
from doigt.web.site import STATIC, Site
from tests.table.hands import deck
from tests.web.flooding import flood, statuses, upgrade
from tests.web.running import STEADY_BOTS
from tests.web.talking import BarePage, ask, cookie


@pytest.mark.parametrize("lan", [False, True])
def test_host_and_origin_are_checked(serve, lan):
    port = serve(lan=lan).port
    assert ask(port, "/").status == ask(port, "/", Host=f"localhost:{port}").status == 200
    for host in ("elsewhere.example", "localhost:x", "me@localhost", "localhost/x"):
        assert ask(port, "/", Host=host).status == 403
    assert ask(port, "/live", Origin="http://elsewhere.example").status == 403


def assert_only_the_form(port, site):
    """Goes through the site's own list of routes, so that a new one is checked too."""
    files = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.html")]
    asked = [("GET", "/nowhere"), ("GET", "/code"), ("DELETE", "/"), ("GET", "/static/js/main.js")]
    asked += [("GET", f"/static/{name}") for name in files]
    for route in site.router.routes():
        path = re.sub(r"\{.*?\}", "1", route.resource.canonical)
        if route.method != "HEAD" and path != "/code":
            asked.append((route.method, path))
    bodies = set()
    for method, path in asked:
        response = ask(port, path, method, Cookie=f"doigt-{port}=guess")
        is_a_page = method == "GET" and path.endswith(("/", ".html"))
        assert (path, response.status) == (path, 200 if is_a_page else 403)
        bodies.add(re.sub('nonce=".*?"', "", response.text))
        with flood(port, upgrade(path), 1, "127.0.0.1") as websocket:
            assert statuses(websocket) != [101]
    [form] = bodies
    assert "The table&#x27;s code" in form and "Zoé" not in form and site.guard.code not in form
    return [path for _method, path in asked]


def test_without_the_code_every_route_of_a_table_gives_only_the_form(serve):
    with patch("doigt.web.server.Server", wraps=Server) as server:
        table = serve(lan=True)
    table.start("Zoé", "Lou")
    paths = assert_only_the_form(table.port, server.call_args.args[0])
    assert {"/live", "/history.json", "/device/picture", "/qr.svg", "/setup"} <= set(paths)
    player = BarePage(table, "Cookie: " + cookie(table.port, f" {table.code.lower()} "))
    assert player.updates[0]["view"]["seats"][0]["name"] == "Zoé"


def test_without_the_code_every_route_of_set_up_gives_only_the_form():
    site, set_up, listener = Site("K7M2PQ"), Mock(), address.listen(0, lan=False)
    setup_page.install(site, set_up, set_up.note_visit, set_up.post)
    port = listener.getsockname()[1]
    with closing(Server(site, listener)):
        assert "/setup/report.json" in assert_only_the_form(port, site)
    assert not set_up.mock_calls


def test_a_file_that_is_not_ours_is_not_found(serve, caplog):
    port = serve().port
    for name in ("x" * 300, "x/" * 3000, "%00", "js", "%ff", "..%2fhub.py", "%2e%2e/hub.py"):
        assert ask(port, f"/static/{name}").status == 404
    assert not caplog.records


def test_wrong_guesses_hold_an_address_up_for_a_minute(serve):
    table = serve(lan=True)
    guesses = [ask(table.port, "/code", "POST", "WRONG1").status for _ in range(GUESSES + 1)]
    assert guesses == [403] * GUESSES + [429]
    assert ask(table.port, "/code", "POST", table.code).status == 429
    table.run(GUESS_SECONDS + 1)
    assert ask(table.port, "/code", "POST", table.code).status == 204


def test_no_client_learns_the_deck_a_secret_call_or_a_finger_before_the_count(serve):
    def overheard(buried, number, lifts):
        table = serve(deck("red 0", "red 0", "red 0", "red 1", "red 2", *buried))
        player, spy = BarePage(table), BarePage(table)
        table.start("Zoé", *STEADY_BOTS)
        table.until(lambda: len(table.view.down) == 2)
        player.send("key", seat=1, number=number)
        player.touch("1R", True)
        table.count(lambda: lifts and player.touch("1R", False), ms=-100)
        views = [update["view"] for update in spy.updates]
        untimed = dict.fromkeys(["beat", "ticks"])
        counting = [view | untimed for view in views if view["phase"] == "count_in"]
        holding = [view["down"] for view in views if view["phase"] == "hold"]
        assert counting and holding
        return counting, holding, "thief" in json.dumps(spy.updates)

    assert overheard(["red 3", "red 4"], 0, False) == overheard(["thief 7"] * 2, 1, True)


def test_a_bad_message_closes_that_client_alone(serve, caplog):
    table = serve()
    good = BarePage(table)
    for text in (
        "{",
        '{"type": "key", "seat": 9, "number": 1}',
        '{"type": "touch", "pad": "1R", "down": true, "at": 1e999}',
        "[" * 4000,
        " " * 5000 + '{"type": "cancel"}',
    ):
        bad = BarePage(table)
        bad.send_text(text)
        table.settle()
        assert bad.closed
    good.send("place", seat=1, player={"seat": 1, "name": "Zoé"})
    assert good.updates[-1]["view"]["seats"][0]["name"] == "Zoé"
    assert not caplog.records


def test_a_client_that_reads_nothing_holds_nobody_up(serve):
    table = serve()
    with flood(table.port, upgrade("/live"), 1, "127.0.0.1") as stalled:
        assert statuses(stalled) == [101]
        page = BarePage(table)
        for _warning in range(100):  # 20 MB, far more than the system would buffer
            table.post(Tell("x" * 100_000))
    told = [event["event"] for update in page.updates for event in update["events"]]
    assert told.count("notice") == 100


def test_a_page_keeps_a_users_bot_but_can_name_no_other_file(serve):
    table = serve()
    page = BarePage(table)
    table.post(Roster((Player(1, bot="mine.py"),)))
    page.send("place", seat=1, player={"seat": 1, "name": "Bip", "bot": "mine.py"})
    page.send("place", seat=2, player={"seat": 2, "bot": "other.py"})
    assert [seat.bot for seat in table.view.seats] == ["mine.py", "mix"]


def test_a_seat_that_a_phone_has_taken_is_keyed_by_it_alone(serve):
    table = serve()
    phone, other = BarePage(table), BarePage(table)
    phone.send("join", phone="a", name="Zoé")
    phone.send("play")
    other.send("key", seat=1, number=0)
    assert (table.view.phase, table.view.keyed) == ("waiting", False)
    phone.send("key", seat=1, number=0)
    assert table.view.keyed


def test_a_page_that_goes_silent_in_a_call_makes_a_replay(serve):
    table = serve()
    page = BarePage(table)
    table.start("Zoé", *STEADY_BOTS)
    page.send("key", seat=1, number=3)
    page.touch("1R", True)
    page.awake = False
    assert table.next(events.Verdict).outcome == "replay"


def test_a_page_that_held_a_pad_as_a_bot_took_the_seat_does_not_stall_it(serve):
    table = serve()
    page = BarePage(table)
    page.touch("2R", True)
    table.start("Zoé", *STEADY_BOTS)
    table.until(lambda: table.view.down == ("2R", "3R"))
    page.touch("2R", False)
    page.send("key", seat=1, number=0)
    page.touch("1R", True)
    assert table.count().counts == (3,)


def test_a_page_that_arrives_is_shown_the_warnings_that_still_hold(serve):
    table = serve()

    def warnings():
        return [event["event"] for event in BarePage(table).updates[0]["events"]]

    table.post(Tell("The journal is damaged."), PadsOut(("1L",), "dead", "0x5A"))
    table.until(lambda: table.seen(events.PadTrouble))
    assert warnings() == ["notice", "pad_trouble"]
    table.post(PadsBack(("1L",)))
    assert warnings() == ["notice"]


def test_a_closed_server_lets_go_of_its_site():
    site, listener = Site(), address.listen(0, lan=False)
    port, gone = listener.getsockname()[1], weakref.ref(site)
    with closing(Server(site, listener)):
        assert ask(port, "/").status == 200
    del site
    gc.collect()
    assert gone() is None


def test_a_port_in_use_gives_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(DeviceError, match=f"^Port {port} is in use."):
            address.listen(port, lan=False)
