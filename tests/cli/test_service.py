"""An installed table always comes up. Started in any other way, a mistake stops it."""

import io
import json
import re
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from doigt.web.address import table_code
from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import doigt, playing, rest_fingers
from tests.web.flooding import wait_until
from tests.web.talking import Page, talk

INSTALLED = {"DOIGT_MAY_POWER_OFF": "1"}
QUIET = b"\n[parts]\nleds = false\ndisplay = false\nspeaker = false\n"
ZEROS = bytes(512)


def write(home, files):
    home.mkdir()
    for name, content in files.items():
        (home / name).write_bytes(content)


def local(url):
    return "http://127.0.0.1:" + url.rpartition(":")[2]


def wait_for_code(capfd):
    """With no usable file, the table makes a code up, and logs it after its address."""
    logged = io.StringIO()

    def found():
        logged.write(capfd.readouterr().err)
        return re.search(r"http://.* ([A-Z0-9]{6})\.", logged.getvalue())

    wait_until(found)
    return found()[1]


async def mistakes_on_the_page(session, url, code):
    await session.post(url + "code", data=code)
    page = await Page.open(session, url)
    happened = (await page.next("table"))["events"]
    return json.dumps([event for event in happened if event["event"] == "notice"])


@pytest.mark.parametrize(
    "files",
    [
        {
            "settings.toml": b"language = fr\ndeck = 'deck.toml'" + QUIET,
            "calibration.toml": b"",
            "table-code": b"1234",
            "deck.toml": ZEROS,
        },
        pytest.param(
            dict.fromkeys(["settings.toml", "calibration.toml", "table-code"], ZEROS),
            marks=pytest.mark.slow,
        ),
    ],
    ids=["miswritten", "zero-filled"],
)
def test_the_service_keeps_bad_files_names_them_and_plays(home, files, capfd):
    write(home, files)
    flags = ("--board", "pi", "--lan", "--players", 2)
    with StandIn(chips=1) as board, playing(*flags, env=board.environment | INSTALLED) as play:
        url = local(play.next("ready")["url"])
        rest_fingers(board, play.next("waiting")["pads"])
        play.next("count_in")
        code = wait_for_code(capfd)
        shown = talk(lambda session: mistakes_on_the_page(session, url, code))
    assert [name for name in files if name not in shown] == []
    assert {name: (home / name).read_bytes() for name in files} == files


@pytest.mark.slow
def test_the_service_takes_another_port_if_it_must(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = ("--board", "sim", "--lan", "--port", taken.getsockname()[1])
        with StandIn() as board, playing(*flags, env=board.environment | INSTALLED) as play:
            play.next("ready")
            assert "is in use" in play.next("notice")["values"]["mistake"]


@pytest.mark.slow
def test_with_no_chip_either_the_set_up_page_names_the_mistake(home, free_port):
    write(home, {"settings.toml": b"volume = 9" + QUIET, "table-code": b"K7M2PQ"})
    url = f"http://127.0.0.1:{free_port}/"

    async def refusal(session):
        await session.post(url + "code", data="K7M2PQ")
        async with session.get(url + "setup.json") as answer:
            return (await answer.json())["refusal"]

    def answers():
        try:
            return build_opener(ProxyHandler({})).open(url).read()
        except OSError:
            return False

    flags = ("--board", "pi", "--lan", "--port", free_port)
    with StandIn(chips=0) as board, playing(*flags, env=board.environment | INSTALLED):
        wait_until(answers, within=60)
        assert "line 1, volume" in talk(refusal)


@pytest.mark.slow
def test_by_hand_a_mistake_exits_2_and_with_no_terminal_it_is_beeped(home):
    write(home, {"settings.toml": b"volume = 9" + QUIET})
    with StandIn(chips=1) as board:
        result = doigt("play", "--board", "pi", "--port", 0, env=board.environment | INSTALLED)
        notes = [hertz for _at, hertz in board.tones() if hertz]
    assert result.returncode == 2 and "settings.toml, line 1, volume" in result.stderr
    assert (notes.count(notes[0]), len(notes)) == (1, 9)  # code 18: one long, eight short


def test_a_new_code_is_kept_and_is_its_owners_alone(home):
    assert table_code(home) == table_code(home)
    assert [(each.name, each.stat().st_mode & 0o777) for each in home.iterdir()] == [
        ("table-code", 0o600)
    ]
