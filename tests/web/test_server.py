"""The server's safety, through plain HTTP and WebSocket clients."""

import gc
import json
import socket
import time
import weakref
from contextlib import closing
from types import SimpleNamespace

import pytest
from aiohttp import WSServerHandshakeError

from doigt.referee.signals import PadsBack, PadsOut
from doigt.table import events
from doigt.table.inputs import Tell
from doigt.web.client import BURST
from doigt.web.guard import GUESSES
from doigt.web.server import Server
from doigt.web.site import Site
from tests.cli.playing import doigt
from tests.table.hands import deck
from tests.web.talking import Page, talk

PLAYERS = [{"seat": 1, "name": "Zoé"}, {"seat": 2, "bot": "mix"}, {"seat": 3, "bot": "mix"}]


def status(table, path="", method="GET", **request):
    async def ask(session):
        async with session.request(method, table.url + path, **request) as response:
            return response.status

    return talk(ask)


@pytest.mark.parametrize("lan", [False, True])
def test_host_and_origin_are_checked(serve, lan):
    table = serve(lan=lan)
    assert status(table) == status(table, headers={"Host": f"localhost:{table.port}"}) == 200
    assert status(table, headers={"Host": "elsewhere.example"}) == 403
    assert status(table, "live", headers={"Origin": "http://elsewhere.example"}) == 403
    assert status(table, "static/%2e%2e/hub.py") in (403, 404)


def test_without_the_code_every_address_gives_the_form_or_nothing(serve):
    table = serve(lan=True)
    table.start("Zoé", "Lou")
    pages = ["", "static/history/index.html", "static/setup/index.html"]
    others = ["history.json", "history/1.toml", "setup.json", "service.json", "qr.svg", "code"]
    others += ["catalogue/en.json", "static/js/main.js", "nowhere"]

    async def visit(session):
        forms = {await (await session.get(table.url + path)).text() for path in pages}
        assert len(forms) == 1 and "The table&#x27;s code" in (form := forms.pop())
        assert "Zoé" not in form and table.code not in form
        assert {(await session.get(table.url + path)).status for path in others} == {403}
        for path in ("live", "device/picture", "device/sound"):
            with pytest.raises(WSServerHandshakeError, match="403"):
                await session.ws_connect(table.url + path)
        await session.post(table.url + "code", data=f" {table.code.lower()} ")
        player = await Page.open(session, table.url)
        assert (await player.next("table"))["view"]["seats"][0]["name"] == "Zoé"

    talk(visit)


@pytest.mark.parametrize(
    "name", ["x" * 300, "x/" * 3000, "%00", "js", "%ff", "..%2fhub.py"], ids=len
)
def test_a_file_that_is_not_ours_is_not_found(serve, name, caplog):
    assert status(serve(), f"static/{name}") == 404
    assert not caplog.records


def test_guesses_are_limited(serve):
    table = serve(lan=True)
    guesses = [status(table, "code", "POST", data="WRONG1") for _ in range(GUESSES + 1)]
    assert guesses == [403] * GUESSES + [429]
    assert status(table, "code", "POST", data=table.code) == 429


def test_no_client_learns_the_deck_a_secret_call_or_a_finger_before_the_count(serve):
    def overheard(buried, number, lifts):
        table = serve(deck("red 0", "red 0", "red 0", "red 1", "red 2", *buried))

        async def play(session):
            player, spy = await Page.open(session, table.url), await Page.open(session, table.url)
            await player.send("start", players=PLAYERS)
            table.until(lambda: len(table.view.down) == 2)
            await player.send("key", seat=1, number=number)
            await player.touch("1R", True)
            beat = (await spy.event("count_in"))["beat"]
            await player.stay_until(beat - 0.1)
            if lifts:
                await player.touch("1R", False)
            await player.stay_until(beat + 1)
            await spy.event("count")
            return [message for message in spy.heard if "view" in message]

        heard = talk(play)
        counting = [message for message in heard if message["view"]["phase"] == "count_in"]
        holding = [message["view"] for message in heard if message["view"]["phase"] == "hold"]
        secret = [message["view"] | {"beat": None, "ticks": None} for message in counting]
        return secret, [view["down"] for view in holding], "thief" in json.dumps(heard[:-1])

    assert overheard(["red 3", "red 4"], 0, lifts=False) == overheard(
        ["thief 7"] * 2, 1, lifts=True
    )


@pytest.mark.parametrize(
    "texts",
    [
        ["{"],
        ['{"type": "key", "seat": 9, "number": 1}'],
        ['{"type": "touch", "pad": "1R", "down": true, "at": 1e999}'],
        ["[" * 4000],
        [" " * 5000 + '{"type": "cancel"}'],
        ['{"type": "cancel"}'] * 3 * BURST,
    ],
    ids=["malformed", "out of range", "infinite", "nested", "oversized", "too frequent"],
)
def test_a_bad_message_closes_that_client_alone(serve, texts, caplog):
    table = serve()

    async def visit(session):
        good, bad = await Page.open(session, table.url), await Page.open(session, table.url)
        await bad.send_until_closed(texts)
        await good.send("start", players=PLAYERS)
        await good.event("started")

    talk(visit)
    assert not caplog.records


def test_a_client_that_reads_nothing_holds_nobody_up(serve):
    table = serve()
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", table.port))
        stalled.sendall(
            b"GET /live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n"
        )
        assert b"101" in stalled.recv(12)

        async def visit(session):
            page = await Page.open(session, table.url)
            for _warning in range(1000):  # 10 MB, far more than the system would buffer
                table.loop.post(Tell("x" * 5000))
                await page.event("notice")

        talk(visit)
    assert len(table.seen(events.Notice)) == 1000


def test_a_seat_that_a_phone_has_taken_is_keyed_by_it_alone(serve):
    table = serve()

    async def visit(session):
        phone, other = await Page.open(session, table.url), await Page.open(session, table.url)
        await phone.send("join", phone="a", name="Zoé")
        await phone.send("start", players=PLAYERS)
        await other.event("waiting")
        await other.send("key", seat=1, number=0)
        await other.send("do", action="pause")
        await phone.event("paused")
        assert not table.view.keyed
        await phone.send("do", action="resume")
        await phone.send("key", seat=1, number=0)
        table.until(lambda: table.view.keyed)

    talk(visit)


def test_a_page_that_goes_silent_in_a_call_makes_a_replay(serve):
    table = serve()

    async def visit(session):
        page = await Page.open(session, table.url)
        await page.send("start", players=PLAYERS)
        await page.send("key", seat=1, number=3)
        await page.touch("1R", True)
        return await page.event("verdict")

    assert talk(visit)["outcome"] == "replay"


def test_a_page_that_held_a_pad_as_a_bot_took_the_seat_does_not_stall_it(serve):
    table = serve()

    async def visit(session):
        page = await Page.open(session, table.url)
        await page.touch("2R", True)
        await page.send("start", players=PLAYERS)
        await page.event("waiting")
        await page.stay_until(time.monotonic() + 0.7)  # the bots settle
        await page.touch("2R", False)
        await page.send("key", seat=1, number=0)
        await page.touch("1R", True)
        return await page.event("count_in")

    assert talk(visit, seconds=5)


def test_a_page_that_arrives_is_shown_the_warnings_that_still_hold(serve):
    table = serve()

    async def warned(session):
        page = await Page.open(session, table.url)
        return [event["event"] for event in (await page.next("table"))["events"]]

    table.loop.post(Tell("The journal is damaged."))
    table.loop.post(PadsOut(("1L",), "dead", "0x5A"))
    table.until(lambda: table.seen(events.PadTrouble))
    assert talk(warned) == ["notice", "pad_trouble"]
    table.loop.post(PadsBack(("1L",)))
    table.until(lambda: not table.view.out)
    assert talk(warned) == ["notice"]


def test_a_closed_server_lets_go_of_its_site():
    site, listener = Site(), socket.create_server(("127.0.0.1", 0))
    url, gone = f"http://127.0.0.1:{listener.getsockname()[1]}/", weakref.ref(site)
    with closing(Server(site, listener)):
        assert status(SimpleNamespace(url=url)) == 200
    del site
    gc.collect()
    assert gone() is None


def test_a_port_in_use_gives_a_clear_message(serve, monkeypatch, tmp_path):
    port = serve().port
    monkeypatch.setenv("DOIGT_HOME", str(tmp_path / "other"))
    result = doigt("play", "--board", "sim", "--no-browser", "--port", port)
    assert result.returncode == 1 and result.stderr.startswith(f"Port {port} is in use.")
