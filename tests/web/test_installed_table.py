"""An installed table goes between play and set-up without exiting."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import aiohttp
import pytest

from doigt.files.calibration import load_calibration
from doigt.files.setup_progress import Progress, save_progress
from tests.cli.playing import playing, rest_fingers
from tests.web.flooding import wait_until
from tests.web.installed import CODE, Installed

pytestmark = pytest.mark.slow


@pytest.fixture
def table(home, free_port):
    with closing(Installed(home, free_port)) as table:
        yield table


def test_with_no_chip_it_beeps_its_code_and_plays_once_the_chip_is_back(table):
    table.plug_in("bus_lost")
    wait_until(lambda: table.mode() == "set_up")
    wait_until(lambda: any(hertz for _at, hertz in table.board.tones()))
    table.board.inject("bus_lost", seconds=0.001)  # the end of this one ends both
    assert table.play.next("ready")["url"].endswith(table.url.rpartition(":")[2])
    wait_until(lambda: table.mode() == "play")


def test_an_unfinished_set_up_comes_back_and_obeys_only_the_code(table, home):
    save_progress(home, Progress("pi", under_way=True))
    table.plug_in()
    wait_until(lambda: table.mode() == "set_up")
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def status(path, body=None):
        try:
            return phone.open(table.url + path, body).status
        except HTTPError as error:
            return error.code

    assert status("setup", b'{"command": "off"}') == status("setup/report.json") == 403
    assert status("code", CODE.encode()) == 204
    for nonsense in (b"", b"\xff", b'{"command": "dance"}', b'{"command": "build", "seats": 1}'):
        assert status("setup", nonsense) == 400
    assert status("setup", b'{"command": "play"}') == 204
    table.play.next("ready")
    assert not table.switched_off


async def ask_for_the_pad_test(table):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as phone:
        await phone.post(table.url + "code", data=CODE)
        async with phone.ws_connect(table.url + "live") as page:
            await page.send_json({"type": "do", "action": "test_pads"})
            await asyncio.to_thread(table.play.next, "requested")


def test_the_menus_pad_test_runs_and_goes_back_to_play(table, home):
    """tests/app/test_set_up.py has the taps that choose it."""
    home.joinpath("settings.toml").write_text("[wiring]\nseats = 2")
    table.plug_in("pads_swapped:2L")
    table.play.next("ready")
    wait_until(lambda: table.mode() == "play")
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        thread.submit(asyncio.run, ask_for_the_pad_test(table)).result()

    # The page stands in for the builder's ears.
    wait_until(lambda: table.mode() == "set_up")
    phone, resting = build_opener(ProxyHandler({}), HTTPCookieProcessor()), []
    phone.open(table.url + "code", CODE.encode())
    while not load_calibration(home):
        marks = json.load(phone.open(table.url + "setup.json"))["pads"]
        if (wanted := [pad for pad in marks if marks[pad] == "wanted"]) != resting:
            rest_fingers(table.board, resting := wanted)
        time.sleep(0.1)
    assert [e.number for e in load_calibration(home).pads.values()] == [0, 1, 3, 2]
    table.play.next("ready")


def test_a_stop_in_set_up_is_a_clean_exit(table):
    table.plug_in(chips=0)
    wait_until(lambda: table.mode() == "set_up")
    table.play.process.terminate()
    assert table.play.process.wait(15) == 0


def test_the_deck_of_the_settings_is_dealt(home):
    home.mkdir()
    (home / "mine.toml").write_text(f"deck = {['thief 1'] * 6}")
    (home / "settings.toml").write_text('deck = "mine.toml"')
    with playing("--players", 2) as play:
        assert "thief" in str(play.next("round"))
