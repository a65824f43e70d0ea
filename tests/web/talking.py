"""Pages with no browser."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

import aiohttp

from tests.web.flooding import upgrade

_TEXT, _CLOSE = 0x81, 0x88


def ask(port, path, method="GET", body=None, source="127.0.0.1", **headers):
    """The response, with its body in `text`."""
    with closing(HTTPConnection("127.0.0.1", port, 60, (source, 0))) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


def cookie(port, code):
    return ask(port, "/code", "POST", code, Host="localhost").headers["Set-Cookie"].split(";")[0]


class BarePage:
    """A WebSocket to a `Running` table, which follows its clock as a browser's page would."""

    def __init__(self, table, *headers):
        self.heard, self.moves, self.awake, self.closed = [], 0, True, False
        self._table, self._socket = table, socket.create_connection(("127.0.0.1", table.port), 60)
        self._socket.setsockopt(socket.SOL_TCP, socket.TCP_NODELAY, 1)
        self._stream = self._socket.makefile("rb")
        self._socket.sendall(upgrade("/live", *headers))
        assert b" 101 " in self._stream.readline()
        while self._stream.readline().strip():
            pass
        table.screens.append(self)
        table.settle()

    @property
    def updates(self):
        return [message for message in self.heard if message["type"] == "table"]

    def send(self, kind, **fields):
        self.send_text(json.dumps({"type": kind, **fields}))
        self._table.settle()

    def send_text(self, text):
        data = text.encode()
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self._socket.sendall(bytes([_TEXT]) + size + bytes(4) + data)  # a mask of zeros

    def touch(self, pad, down):
        self.moves += 1
        self.send("touch", pad=pad, down=down, at=self._table.now)

    def advance(self, ms):
        with suppress(ConnectionError):
            if self.awake:
                self.send_text(json.dumps({"type": "alive", "at": 1e9, "moves": self.moves}))
            self.send_text('{"type": "ping", "sent": 0}')
            while message := self._receive():
                if message["type"] == "pong":
                    return
                self.heard.append(message)
        self.close()

    def close(self):
        self.closed = True
        self._stream.close()
        self._socket.close()
        self._table.screens = [each for each in self._table.screens if each is not self]

    def _receive(self):
        while (head := self._stream.read(2)) and head[0] != _CLOSE:
            size = head[1]
            if size >= 126:
                size = int.from_bytes(self._stream.read(2 if size == 126 else 8))
            data = self._stream.read(size)
            if head[0] == _TEXT:
                return json.loads(data)
        return None


def talk(conversation, seconds=60):
    """With a real table. It runs in a thread, since Playwright may be using this one."""

    async def run():
        jar = aiohttp.CookieJar(unsafe=True)  # which keeps the cookies of an IP address
        async with aiohttp.ClientSession(cookie_jar=jar) as session, asyncio.timeout(seconds):
            return await conversation(session)

    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, run()).result()


class Page:
    """For `talk`."""

    @classmethod
    async def open(cls, session, url):
        page = cls()
        page.socket = await session.ws_connect(url + "live")
        return page

    async def next(self, kind):
        while (message := await self.socket.receive_json())["type"] != kind:
            pass
        return message
