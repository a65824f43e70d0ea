import itertools
import math

import ezdxf
import numpy as np
import pypdfium2
import pytest
from scipy import ndimage

from hardware.kit import KitError, description, formats
from hardware.kit.description import Table, pad_names
from hardware.kit.drawing import TAPE, WHITE, Pen, Style
from hardware.kit.geometry import corners
from hardware.kit.outputs import FOLDER
from hardware.kit.sheets import cardboard, tiles

from . import templates
from .templates import SCALE

KIT = description.load()
TABLES = {table.seats: table for table in KIT.cardboard.tables}
READERS = {
    "-a4.pdf": templates.from_pdf,
    "-letter.pdf": templates.from_pdf,
    ".svg": templates.from_svg,
    ".dxf": templates.from_dxf,
}


def read(seats, ending):
    content = (FOLDER / f"cardboard/{seats}-seats{ending}").read_bytes()
    return READERS[ending](content, TABLES[seats].diameter)


def faults_when_printed(shapes, table):
    return templates.from_pdf(tiles.tiled(shapes, table, "a4"), table.diameter).faults(table.seats)


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("seats", [4, 6, 8])
def test_each_pad_is_taped_to_its_own_clip_and_no_other(seats, ending):
    assert read(seats, ending).faults(seats) == []


@pytest.mark.parametrize("seats", [4, 6, 8])
def test_strips_stay_more_than_five_mm_apart(seats):
    tape = read(seats, ".svg").tape
    grown = ndimage.distance_transform_edt(~tape) <= 2.5 * SCALE
    assert ndimage.label(grown)[1] == 2 * seats


@pytest.mark.parametrize("seats", [4, 6, 8])
def test_seats_go_clockwise_with_l_on_the_players_left(seats):
    at = {text: complex(*place) for text, place in read(seats, ".dxf").labels}
    clockwise = [f"{seat}{hand}" for seat in range(1, seats + 1) for hand in "RL"]
    assert all((at[b] / at[a]).imag < 0 for a, b in itertools.pairwise(clockwise))


@pytest.mark.parametrize("seats", [4, 6, 8])
def test_the_only_red_on_a_printed_template_is_the_hole_in_the_middle(seats):
    page = pypdfium2.PdfDocument(FOLDER / f"cardboard/{seats}-seats-a4.pdf")[0]
    red, green, blue = templates.printed(page).transpose(2, 0, 1)
    rows, columns = np.nonzero((red - green > 80) & (abs(green - blue) < 20))
    quarter = KIT.cardboard.hole / 2 + tiles.OVERLAP
    assert [np.ptp(rows) / SCALE, np.ptp(columns) / SCALE] == pytest.approx([quarter] * 2, abs=1)


@pytest.mark.parametrize("top", ["4-seats", "6-seats", "8-seats", "buttons"])
def test_a_laser_leaves_the_lid_whole(top):
    cuts = ezdxf.readfile(FOLDER / f"cardboard/{top}.dxf").modelspace().query("*[layer=='CUT']")
    assert max(cut.dxf.radius for cut in cuts) == KIT.cardboard.hole / 2


def test_a_bridge_of_tape_is_found():
    table = TABLES[4]
    pen = Pen(cardboard.template(KIT, table))
    Pen(pen.shapes, cardboard.seat_of("2", table)).polygon(corners(-20, -90, 40, 2), TAPE)
    assert [fault[:2] for fault in faults_when_printed(pen.shapes, table)] == ["2L", "2R"]


def test_a_torn_strip_is_found():
    table = TABLES[4]
    pen = Pen(cardboard.template(KIT, table))
    tear = corners(5, -90, 25, 2)
    Pen(pen.shapes, cardboard.seat_of("3", table)).polygon(tear, Style(fill=WHITE))
    assert faults_when_printed(pen.shapes, table) == [
        "3R should reach 0x5A/5 alone, and reaches nothing"
    ]


def test_a_wrong_label_is_found():
    kit = description.load()
    kit.pads["1L"], kit.pads["4R"] = kit.pads["4R"], kit.pads["1L"]
    faults = faults_when_printed(cardboard.template(kit, TABLES[4]), TABLES[4])
    assert [fault[:2] for fault in faults] == ["1L", "4R"]


@pytest.mark.parametrize("paper", formats.PAPERS)
def test_sheets_are_true_size_and_clear_of_a_printers_margins(paper):
    for page in pypdfium2.PdfDocument(FOLDER / f"cardboard/8-seats-{paper}.pdf"):
        ink = templates.printed(page).min(axis=2) < 200
        assert np.array(ink.shape[::-1]) / SCALE == pytest.approx(formats.PAPERS[paper], abs=0.5)
        margin = 10 * SCALE
        assert ink[margin:-margin, margin:-margin].sum() == ink.sum()
        foot = ink[-55 * SCALE :]
        ruler = max(ndimage.find_objects(ndimage.label(foot)[0]), key=lambda box: foot[box].size)
        assert np.array(foot[ruler].shape) / SCALE == pytest.approx((20, 100), abs=0.8)


def test_the_printed_tape_lies_where_the_laser_would_draw_it():
    paper, laser = read(8, "-letter.pdf").tape, read(8, ".dxf").tape
    assert not ndimage.binary_erosion(paper ^ laser, iterations=SCALE // 2 + 1).any()


@pytest.mark.parametrize(
    ("build", "seats"), [("base", 6), ("minimal", 6), ("eight", 8), ("full", 8)]
)
def test_the_parts_list_has_tape_for_the_table_and_a_third_to_spare(build, seats):
    fold_and_pad = 15 + 3.5 * KIT.cardboard.pad
    strips = [cardboard.strip(KIT, TABLES[seats], pad) for pad in pad_names(seats)]
    needed = sum(math.dist(*ends) + fold_and_pad for ends in strips)
    assert KIT.builds[build].parts["tape"] * 1000 > needed * 4 / 3


def test_a_table_too_big_for_four_sheets_is_refused():
    with pytest.raises(KitError, match="up to 352 mm"):
        tiles.tiled([], Table(seats=8, diameter=400), "a4")
