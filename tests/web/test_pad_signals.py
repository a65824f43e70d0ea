"""Pad signals names what is wrong, and starts no game."""

import json

import pytest
from playwright.sync_api import expect

from doigt.table import events
from doigt_sim.faults import inject
from tests.web.browser import assert_accessible, press
from tests.web.talking import ask


def signals(table, language="en"):
    return json.loads(ask(table.port, f"/service/test?language={language}", "POST").text)


def touch_the_copper(table, *pads):
    with table.lock:
        for pad in pads:
            table.rig.move(pad, True)


@pytest.mark.parametrize(
    ("kind", "where", "cause", "pads", "words"),
    [
        ("no_chip", {"address": 0x5B}, "lost", ["7L", "7R", "8L", "8R"], "0x5B has stopped"),
        ("pad_shorted", {"pad": "2L"}, "shorted", ["2L"], "touches ground"),
        ("noise", {"pad": "2L"}, "noisy", ["2L"], "2L"),
    ],
)
def test_a_fault_is_named_with_its_remedy(serve, kind, where, cause, pads, words):
    table = serve()
    table.until(lambda: signals(table)["readings"])
    with table.lock:
        inject(table.rig, kind, **where)
    [found] = table.until(lambda: [f for f in signals(table)["faults"] if f["cause"] == cause])
    assert found["pads"] == pads and words in found["detail"] and found["remedy"]
    assert signals(table, "fr")["faults"][0]["remedy"] != found["remedy"]


def test_fingers_start_no_game_until_the_page_has_gone(serve):
    table = serve()
    table.until(lambda: signals(table)["readings"])
    touch_the_copper(table, "1R", "2R")
    for _look in range(32):
        table.run(0.25)
        readings = signals(table)["readings"]
    assert [each["pad"] for each in readings if each["touched"]] == ["1R", "2R"]
    assert (table.view.phase, table.view.down, table.seen(events.Started)) == ("lobby", (), [])
    table.next(events.Started)


def test_a_game_that_is_going_on_keeps_its_pads(serve):
    table = serve()
    table.start("Ana", "Bob")
    assert signals(table)["in_game"]
    table.run(1)
    touch_the_copper(table, "1R")
    table.until(lambda: signals(table) and "1R" in table.view.down)


def test_the_copper_a_key_or_a_click_makes_a_pad_answer(serve, visit):
    table = serve()
    page = visit(table)
    press(page, "menu")
    page.get_by_role("link", name="Pad signals").press("Enter")
    page.get_by_role("link", name="Back to the table").wait_for()

    def shows(pad, text):
        table.until(page.locator(f'[data-pad="{pad}"]', has_text=text).is_visible, within=300)

    shows("2L", "K")
    expect(page.locator("[data-pad]")).to_have_count(16)
    page.keyboard.down("k")
    shows("2L", "finger down")
    page.keyboard.up("k")
    shows("2L", "works")
    box = page.evaluate(
        "document.querySelector(`[data-pad='1R']`).getBoundingClientRect().toJSON()"
    )
    page.mouse.move(box["x"] + 30, box["y"] + 60)
    page.mouse.down()
    shows("1R", "finger down")
    page.mouse.up()
    shows("1R", "works")
    touch_the_copper(table, "3L")
    shows("3L", "finger down")
    expect(page.locator(".touched")).to_have_attribute("data-pad", "3L")
    assert_accessible(page)
    assert table.view.phase == "lobby"
