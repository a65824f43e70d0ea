"""At any size, no name is cut, nothing is too small and nothing is covered.

The first faults are saved as screenshots: give pytest a `--basetemp` to find them. These are
the tightest cases; `python -m tests.bench.layout` goes through every combination.
"""

import pytest
from playwright.sync_api import expect

from doigt.table.inputs import Roster
from doigt.table.options import Player
from tests.web.auditor import PROJECTOR, Auditor
from tests.web.browser import press
from tests.web.scenes import NAMES, scenes

pytestmark = pytest.mark.slow

# Each case is a size, less the browser's own bars, what the screen is for, and numbers of players.
_SMALLEST = [
    ((360, 560), "own", range(2, 9)),
    ((360, 560), "table", range(2, 7)),
    ((360, 560), "scoreboard", [8]),
    ((640, 280), "own", range(2, 9)),
    ((640, 280), "table", range(2, 5)),
    ((640, 280), "scoreboard", [8]),
]
_PHONES = [
    ((360, 640), "own", [7]),
    ((375, 553), "table", [6]),
    ((390, 664), "table", [7]),
    ((640, 360), "own", [7]),
    ((667, 375), "own", [3, 8]),
    ((640, 360), "table", [8]),
]
_TABLETS = [
    ((1024, 768), "table", [2, 5, 8]),
    ((820, 1106), "table", [3, 7]),
    ((820, 1106), "own", [8]),
    ((1180, 746), "table", [4, 6]),
]
_LAPTOPS = [
    ((1366, 700), "table", [2, 8]),
    ((1366, 700), "own", [3]),
    ((1920, 1000), "scoreboard", [8]),
]
_ENGLISH = [((360, 560), "table", [6]), ((640, 280), "table", [4]), ((640, 280), "own", [8])]


@pytest.fixture
def projector(serve, visit):
    def open_it(screen="tablet", language="fr"):
        page = visit(serve(lan=True), screen, "scoreboard", PROJECTOR, locale=language)
        page.evaluate("document.fonts.ready")
        return page

    return open_it


@pytest.mark.parametrize(
    ("screen", "language", "cases"),
    [
        ("tablet", "fr", _SMALLEST),
        ("tablet", "fr", _PHONES + _TABLETS),
        ("laptop", "fr", _LAPTOPS),
        ("tablet", "en", _ENGLISH),
    ],
    ids=["smallest phones", "phones and tablets", "laptops", "english"],
)
def test_every_phase_is_legible(projector, tmp_path, screen, language, cases):
    auditor = Auditor(projector(screen, language), tmp_path)
    for size, role, numbers in cases:
        for players in numbers:
            auditor.look_through(size, role, players, language)
    assert not auditor.faults, "\n".join(auditor.faults)


@pytest.mark.parametrize(
    ("size", "most"), [((360, 560), 6), ((390, 664), 8), ((640, 280), 4), ((667, 375), 8)]
)
def test_a_screen_too_small_for_so_many_says_so_and_offers_phones(projector, tmp_path, size, most):
    page = projector()
    Auditor(page, tmp_path).resize(*size)
    for players in range(most, min(most + 2, 9)):
        for scene in scenes(players)[:2]:  # the lobby, and the first call
            page.evaluate("show", {"role": "table", "message": scene.message})
            expect(page.locator(".too-small:visible")).to_have_count(int(players > most))
    if most < 8:
        press(page, "use-phones")
        expect(page.locator("dialog .invitation img")).to_be_visible()


def test_the_dialogs_are_legible(projector, tmp_path):
    page = projector()
    auditor = Auditor(page, tmp_path)
    [scene] = (each for each in scenes(8) if each.name == "open to objection")
    page.evaluate("show", {"role": 2, "message": scene.message})
    for buttons in (["finish"], ["menu"], ["menu", "help"], ["menu", "phones"], ["menu", "leave"]):
        auditor.resize(360, 560)
        press(page, *buttons)
        auditor.look(buttons[-1], [(360, 560), (640, 280), (1024, 768)])
        page.keyboard.press("Escape")
    assert not auditor.faults, "\n".join(auditor.faults)


def test_a_newcomers_screens_are_legible(visit, serve, tmp_path):
    table = serve(lan=True)
    table.post(Roster(tuple(Player(seat, name) for seat, name in enumerate(NAMES, 1))))
    visit(table, "phone", role=2)
    page = visit(table, "phone", role="guest", locale="fr")
    auditor, sizes = Auditor(page, tmp_path), [(360, 560), (640, 280), (820, 1106), (1180, 746)]
    expect(page.locator("[data-taken]")).to_be_visible()
    auditor.look("join", sizes)
    press(page, "sit-1")
    for lesson, awaited in (("tutorial", ".advised"), ("practice", ".practice")):
        press(page, lesson)
        expect(page.locator(awaited)).to_be_visible()
        auditor.look(lesson, sizes)
        press(page, "quit")
    assert not auditor.faults, "\n".join(auditor.faults)
