import asyncio
import json
import shutil

import pytest
from aiohttp.test_utils import TestClient, TestServer

from doigt.files.script_export import script_of
from doigt.store.location import journal_path
from doigt.web import address, history_page
from doigt.web.server import Server
from doigt.web.site import Site


def site_of(home):
    site = Site()
    history_page.install(site, home)
    return site


def get(home, path):
    async def fetch():
        async with TestClient(TestServer(site_of(home).app)) as client:
            response = await client.get(path)
            return response.status, await response.text()

    return asyncio.run(fetch())


@pytest.fixture
def finished(power_on):
    """Game 1, with game 2 under way."""
    party = power_on()
    party.start(8, cards=12)
    party.finish()
    match = party.match
    party.start(2)
    return match


def test_only_a_finished_game_gives_its_deck_away(finished, home):
    assert json.loads(get(home, "/history.json")[1])["scripts"] == [None, 1]
    assert get(home, "/history/1.toml") == (200, script_of(finished))
    assert [get(home, f"/history/{game}.toml")[0] for game in (2, 3, "9" * 40)] == [403, 404, 404]


def test_a_damaged_journal_is_explained_in_the_language_of_the_page(home):
    home.mkdir()
    journal_path(home).write_text("rubbish")
    status, text = get(home, "/history.json?language=fr")
    assert (status, "est endommagé" in text) == (503, True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_phone_shows_names_as_text_and_downloads_a_game(finished, home):
    from playwright.sync_api import expect, sync_playwright

    listener = address.listen(0, lan=False)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/static/history/index.html"
    server = Server(site_of(home), listener)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 360, "height": 640}, locale="en")
            page.goto(url)
            expect(page.get_by_text("<b>Blue</b>", exact=True).first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            with page.expect_download() as download:
                page.get_by_label("Download game 1").click()
            assert download.value.path().read_text() == script_of(finished)
    finally:
        server.close()
