"""A page with no browser."""

import asyncio
import time
from contextlib import suppress

import aiohttp


def talk(conversation, seconds=60):
    async def run():
        jar = aiohttp.CookieJar(unsafe=True)  # which keeps the cookies of an IP address
        async with aiohttp.ClientSession(cookie_jar=jar) as session, asyncio.timeout(seconds):
            return await conversation(session)

    return asyncio.run(run())


class Page:
    @classmethod
    async def open(cls, session, url):
        page = cls()
        page.socket, page.heard = await session.ws_connect(url + "live"), []
        page.moves = 0
        page.hello = await page.next("hello")
        return page

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def send_until_closed(self, texts):
        with suppress(ConnectionError):
            for text in texts:
                await self.socket.send_str(text)
        async for _message in self.socket:
            pass

    async def touch(self, pad, down):
        self.moves += 1
        await self.send("touch", pad=pad, down=down, at=time.monotonic())

    async def stay_until(self, moment):
        while time.monotonic() < moment:
            await self.send("alive", at=time.monotonic(), moves=self.moves)
            await asyncio.sleep(0.03)

    async def next(self, kind):
        while True:
            self.heard.append(message := await self.socket.receive_json())
            if message["type"] == kind:
                return message

    async def event(self, name):
        while True:
            for event in (await self.next("table"))["events"]:
                if event["event"] == name:
                    return event
