"""At any size, no name is cut, nothing is too small and nothing is covered.

The first faults are saved as screenshots: give pytest a `--basetemp` to find them.
"""

import pytest
from playwright.sync_api import expect

from doigt.table.inputs import Roster
from doigt.table.options import Player
from tests.web.auditor import PROJECTOR, Auditor
from tests.web.browser import press
from tests.web.scenes import NAMES, scenes

pytestmark = pytest.mark.slow

# Less the browser's own bars.
PHONES = [(360, 560), (360, 640), (375, 553), (390, 664), (640, 280), (640, 360), (667, 375)]
TABLETS = [(1024, 768), (820, 1106), (1180, 746)]
LAPTOPS = [(1366, 700), (1920, 1000)]


def needs(scene, role):
    """What must be in sight, as selectors with their words."""
    message, seat = scene.message, f"#seat-{scene.seat}"
    view = message["view"]
    wanted = [("[data-id=play]", "")] if view["phase"] == "lobby" else []
    if view["phase"] in ("waiting", "count_in", "armed", "hold") and view["card"]:
        wanted.append((".in-play", ""))
        if view["outcome"]:
            wanted.append((".stamp", ""))
    if role == "scoreboard":
        return wanted
    if view["phase"] == "vote" and str(scene.seat) not in view["vote"]["votes"]:
        wanted += [(f"{seat} .says, #panel", message["prompt"]), (f"{seat} .turn .button", "")]
    if view["phase"] == "claim":
        wanted += [(f"{seat} .says, #prompt", message["count"]), ("[data-id=claim]", "")]
    if scene.name == "open to objection":
        wanted.append((f"[data-id=object-{scene.seat}]", ""))
    return wanted


def prepared(players, language="fr"):
    return [
        {
            "name": f"{scene.name}, {players} players, {screen}",
            "role": scene.seat if screen == "own" else screen,
            "message": scene.message,
            "needs": needs(scene, screen),
        }
        for scene in scenes(players, language)
        for screen in ("table", "own", "scoreboard")
    ]


@pytest.fixture
def projector(serve, visit):
    def open_it(screen="tablet", language="fr"):
        page = visit(serve(lan=True), screen, "scoreboard", PROJECTOR, locale=language)
        page.evaluate("document.fonts.ready")
        return page

    return open_it


@pytest.mark.parametrize(
    ("screen", "language", "sizes", "players"),
    [
        ("tablet", "fr", PHONES, range(2, 9)),
        ("tablet", "fr", TABLETS, range(2, 9)),
        ("laptop", "fr", LAPTOPS, (2, 5, 8)),
        ("tablet", "en", [(360, 560), (640, 280)], (4, 6)),
    ],
    ids=["phones", "tablets", "laptops", "english"],
)
def test_every_phase_is_legible(projector, tmp_path, screen, language, sizes, players):
    auditor = Auditor(projector(screen, language), tmp_path)
    auditor.look_through([scene for n in players for scene in prepared(n, language)], sizes)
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
        auditor.resize(*PHONES[0])
        press(page, *buttons)
        auditor.look(buttons[-1], [(360, 560), (640, 280), (1024, 768)])
        page.keyboard.press("Escape")
    assert not auditor.faults, "\n".join(auditor.faults)


def test_a_newcomers_screens_are_legible(visit, serve, tmp_path):
    table = serve(lan=True)
    table.post(Roster(tuple(Player(seat, name) for seat, name in enumerate(NAMES, 1))))
    visit(table, "phone", role=2)
    page = visit(table, "phone", locale="fr")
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
