import math
import re
from collections import Counter

import pypdfium2
import pytest

from doigt.game import default_deck
from hardware.kit import description, outputs
from hardware.kit.board import project
from hardware.kit.board.packages import LED, TOUCH_PAD
from hardware.kit.outputs import FOLDER
from hardware.kit.sheets import cards
from hardware.kit.sheets.words import WORDS

from .templates import POINT

KIT = description.load()


@pytest.fixture(scope="module")
def layout():
    return project.lay_out(KIT)


def test_the_generated_files_are_up_to_date(layout):
    """hardware/check does the same for the few that need KiCad or Graphviz."""
    files = outputs.from_python(KIT, layout)
    assert outputs.outdated(files) == [], "run: python -m hardware.kit"


def test_changed_missing_and_stray_files_are_noticed(tmp_path):
    outputs.write({"a/same": b"1", "changed": b"1", "stray": b"", "x.kicad_prl": b""}, tmp_path)
    files = {"a/same": b"1", "changed": b"2", "missing": b""}
    assert outputs.outdated(files, tmp_path) == ["changed", "missing"]
    assert outputs.strays(files, tmp_path) == ["stray"]


def cut_out(language, paper):
    """The text on both sides of each card, once the sheets are printed and cut."""
    pages = list(pypdfium2.PdfDocument(FOLDER / f"cards/{language}-{paper}.pdf"))

    def text(page, column, row):
        x = page.get_width() / 2 + column * cards.WIDTH / POINT
        y = page.get_height() / 2 + row * cards.HEIGHT / POINT
        across, up = cards.WIDTH / 2 / POINT, cards.HEIGHT / 2 / POINT
        return page.get_textpage().get_text_bounded(x - across, y - up, x + across, y + up)

    return [
        (text(front, column, row), text(back, -column, row))
        for front, back in zip(pages[::2], pages[1::2], strict=True)
        for row in (-1, 0, 1)
        for column in (-1, 0, 1)
    ]


@pytest.mark.parametrize(("language", "paper"), [("en", "letter"), ("fr", "a4")])
def test_the_cards_marked_for_a_number_of_players_are_that_games_deck(language, paper):
    words, printed = WORDS[language], cut_out(language, paper)
    playing = [(face, back) for face, back in printed if words.players in face]
    assert sum(words.help_title in face for face, _ in printed) >= 8
    for players in range(2, 9):
        kept = Counter(
            (face.splitlines()[0], re.search(r"[\d+]", back)[0])
            for face, back in playing
            if str(players) in face.split(words.players)[1]
        )
        assert kept == Counter((words.names[c.kind], c.label) for c in default_deck(players))


def test_no_pad_track_is_longer_than_300_mm(layout):
    lengths = Counter()
    for track in layout.copper.tracks:
        lengths[track.net] += math.dist(track.start, track.end)
    assert all(0 < lengths[f"PAD_{pad}"] <= 300 for pad in KIT.pads)


def test_every_pad_is_near_the_edge_with_room_for_a_hand(layout):
    pads = {c.value: c.frame[:2] for c in layout.components if c.package is TOUCH_PAD}
    assert all(math.hypot(*at) > 110 for at in pads.values())
    for seat in range(1, 9):
        assert math.dist(pads[f"{seat}L"], pads[f"{seat}R"]) >= 35
        assert math.dist(pads[f"{seat}L"], pads[f"{seat % 8 + 1}R"]) >= 50


def lit_pads(layout):
    """The pad beside each LED, following the data line from the buffer."""
    fed_by = {c.net("DI"): c for c in layout.components if c.package is LED}
    pads = [c for c in layout.components if c.package is TOUCH_PAD]
    net = next(c for c in layout.components if c.value == "74AHCT125").net("1Y")
    while led := fed_by.get(net):
        yield min(pads, key=lambda pad: math.dist(pad.frame[:2], led.frame[:2])).value
        net = led.net("DO")


def test_the_led_chain_runs_clockwise(layout):
    assert list(lit_pads(layout)) == [f"{seat}{hand}" for seat in range(1, 9) for hand in "RL"]
