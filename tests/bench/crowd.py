"""Many pages open on one table."""

import asyncio
import time
from contextlib import contextmanager
from threading import Event, Thread
from urllib.request import ProxyHandler, build_opener

from tests.web.talking import Page, talk


def wait_for_page(url):
    """The port is open from `ready` on, so this waits until the server answers."""
    build_opener(ProxyHandler({})).open(url, timeout=60).close()


@contextmanager
def crowd(url, pages):
    """Gives a list that fills with each event's delay on its way to each page, in milliseconds."""
    delays, enough = [], Event()

    async def watch(session):
        page = await Page.open(session, url)
        while True:
            message = await page.next("table")
            delays.extend([(time.monotonic() - message["at"]) * 1000] * len(message["events"]))

    async def watch_all(session):
        watchers = [asyncio.create_task(watch(session)) for _page in range(pages)]
        await asyncio.to_thread(enough.wait)
        assert all(watcher.cancel() for watcher in watchers), "a page was cut off"

    wait_for_page(url)
    thread = Thread(target=talk, args=(watch_all, None))
    thread.start()
    try:
        yield delays
    finally:
        enough.set()
        thread.join()
