import json
from contextlib import closing
from unittest.mock import Mock

import pytest

from doigt.files.script_export import script_of
from doigt.store.location import journal_path
from doigt.web import address, history_page
from doigt.web.server import Server
from doigt.web.site import Site
from tests.web.talking import ask


@pytest.fixture
def port(home):
    site, listener = Site(), address.listen(0, lan=False)
    history_page.install(site, home, loop=Mock(), forget=Mock())
    port = listener.getsockname()[1]
    with closing(Server(site, listener)):
        yield port


@pytest.fixture
def finished(power_on):
    """Game 1, with game 2 under way."""
    party = power_on()
    party.start(8, cards=12)
    party.finish()
    match = party.match
    party.start(2)
    return match


def test_only_a_finished_game_gives_its_deck_away(finished, port):
    assert json.loads(ask(port, "/history.json").text)["scripts"] == [None, 1]
    assert ask(port, "/history/1.toml").text == script_of(finished)
    others = [ask(port, f"/history/{game}.toml").status for game in (2, 3, "9" * 40)]
    assert others == [403, 404, 404]


def test_a_damaged_journal_is_explained_in_the_language_of_the_page(home, port):
    home.mkdir()
    journal_path(home).write_text("rubbish")
    response = ask(port, "/history.json?language=fr")
    assert (response.status, "est endommagé" in response.text) == (503, True)


@pytest.mark.slow
def test_a_phone_shows_names_as_text_and_downloads_a_game(finished, port):
    from playwright.sync_api import expect

    from tests.web.browser import chromium, find_chromium

    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640}, locale="en")
        page.goto(f"http://127.0.0.1:{port}/static/history/index.html")
        expect(page.get_by_text("<b>Blue</b>", exact=True).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        with page.expect_download() as download:
            page.get_by_label("Download game 1").click()
        assert download.value.path().read_text() == script_of(finished)
