"""Pad signals names what is wrong, and starts no game."""

import json
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from doigt.runtime.ports import Output
from doigt.table import events
from doigt_sim.faults import inject


def ask(table, language="en"):
    request = Request(f"{table.url}service/test?language={language}", method="POST")
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def strike(table, kind, **where):
    """In the play loop's thread, to which the rig belongs."""
    once = Output()
    once.handle = lambda event, view: (vars(once).pop("handle"), inject(table.rig, kind, **where))
    table.loop.attach(once)


def fault(table, language="en"):
    def named():
        time.sleep(0.05)
        return ask(table, language)["faults"]

    return table.until(named)[0]


@pytest.mark.parametrize(
    ("kind", "where", "cause", "pads", "words"),
    [
        ("no_chip", {"address": 0x5B}, "lost", ["7L", "7R", "8L", "8R"], "0x5B has stopped"),
        ("pad_shorted", {"pad": "2L"}, "shorted", ["2L"], "touches ground"),
        pytest.param("noise", {"pad": "2L"}, "noisy", ["2L"], "2L", marks=pytest.mark.slow),
    ],
)
def test_a_fault_is_named_with_its_remedy(serve, kind, where, cause, pads, words):
    table = serve()
    table.until(lambda: ask(table)["readings"])
    strike(table, kind, **where)
    table.until(lambda: fault(table)["cause"] == cause)
    found = fault(table)
    assert found["pads"] == pads and words in found["detail"] and found["remedy"]
    assert fault(table, "fr")["remedy"] != found["remedy"]


@pytest.mark.slow
def test_fingers_start_no_game_until_the_page_has_gone(serve):
    table = serve()
    ask(table)
    time.sleep(0.5)
    table.touch_copper("1R")
    table.touch_copper("2R")
    until = time.monotonic() + 8
    while time.monotonic() < until:
        answer = ask(table)
        time.sleep(0.1)
    assert [each["pad"] for each in answer["readings"] if each["touched"]] == ["1R", "2R"]
    assert (table.view.phase, table.view.down, table.seen(events.Started)) == ("lobby", (), [])
    table.until(lambda: table.seen(events.Started))


def test_a_game_that_is_going_on_keeps_its_pads(serve):
    table = serve()
    table.start("Ana", "Bob")
    assert ask(table)["in_game"]
    table.touch_copper("1R")
    table.until(lambda: ask(table) and "1R" in table.view.down)


def test_on_a_laptop_a_click_or_a_key_makes_a_pad_answer(serve, visit):
    table = serve()
    page = visit(table.url)
    page.goto(f"{table.url}static/service/index.html")
    expect(page.locator('[data-pad="2L"] kbd')).to_have_text("K")
    page.keyboard.down("k")
    expect(page.locator('[data-pad="2L"]')).to_contain_text("finger down")
    page.keyboard.up("k")
    expect(page.locator('[data-pad="2L"]')).to_contain_text("works")
    where = """() => document.querySelector('[data-pad="1R"]').getBoundingClientRect().toJSON()"""
    box = page.evaluate(where)
    page.mouse.move(box["x"] + 30, box["y"] + 60)
    page.mouse.down()
    expect(page.locator('[data-pad="1R"]')).to_contain_text("finger down")
    page.mouse.up()
    expect(page.locator('[data-pad="1R"]')).to_contain_text("works")
    assert table.view.phase == "lobby"
