"""The cardboard table: straight strips of copper tape from the pads to a hole in the middle."""

import math
from itertools import product

from .. import CREDIT_EN, CREDIT_FR
from ..description import Kit, Table, pad_names
from ..drawing import CUT, GREY, GUIDE, INK, LINE, TAPE, Pen, Shape, Style
from ..geometry import Frame, Point, corners, seat_frame, side
from .symbols import card_icon

PAD_INSET = 28  # from the rim to a pad's centre
PART_INSET = 52  # to a seat's LED, the display and the speaker
DISPLAY = (30, 32)
PLACE = Style(stroke=GREY)  # not dashed, which means cut
ROLES = {"L": "turned card\ncarte retournée", "R": "second card\ndeuxième carte"}


def seat_of(pad: str, table: Table) -> Frame:
    """Half a seat's turn keeps the sheets' seams between the seats, where the number allows."""
    return seat_frame(int(pad[0]) + 0.5 * (table.seats % 4 == 0), table.seats)


def strip(kit: Kit, table: Table, pad: str) -> tuple[Point, Point]:
    """The pad's centre and the place where its strip meets the hole."""
    seat, board = seat_of(pad, table), kit.cardboard
    centre = seat(side(pad) * board.pad_spacing / 2, PAD_INSET - table.diameter / 2)
    return centre, seat.child(0, 0, side(pad) * 90 / table.seats)(0, -board.hole / 2)


def template(kit: Kit, table: Table, led_hole: Style = LINE) -> list[Shape]:
    """On paper an LED's hole is only marked, for a pencil. A laser may as well cut it."""
    pen = Pen()
    if table.seats == kit.builds["full"].seats:
        _led_strip(pen, kit, table)
    for pad in pad_names(table.seats):
        _pad(pen, kit, table, pad)
    for seat in range(1, table.seats + 1):
        place = Pen(pen.shapes, seat_of(str(seat), table))
        place.text((0, PAD_INSET - table.diameter / 2 - 5), str(seat), 15, bold=True)
        if table.seats <= kit.builds["base"].seats:
            led = place.at(0, PART_INSET - table.diameter / 2)
            led.circle((0, 0), kit.cardboard.led / 2, led_hole)
            led.text((0, -7), "LED", 3)
    display = _gap_before(pen, 1, table)
    display.polygon(corners(-DISPLAY[0] / 2, -DISPLAY[1] / 2, *DISPLAY), PLACE)
    display.text((0, 9), "display, if any\nécran éventuel", 2.9)
    return _finished(pen, kit, table)


def button_template(kit: Kit, table: Table) -> list[Shape]:
    pen, board = Pen(), kit.cardboard
    for pad in pad_names(table.seats):
        here = pen.at(*strip(kit, table, pad)[0], seat_of(pad, table).angle)
        here.circle((0, 0), board.button / 2, CUT)
        here.text((0, board.button / 2 + 12), pad, 5, bold=True)
        here.text((0, board.button / 2 + 8), ROLES[pad[1]], 2.9)
    for seat in range(1, table.seats + 1):
        place = Pen(pen.shapes, seat_of(str(seat), table))
        place.text((0, PAD_INSET - table.diameter / 2 + 38), str(seat), 15, bold=True)
    return _finished(pen, kit, table)


def _gap_before(pen: Pen, seat: int, table: Table) -> Pen:
    gap = Pen(pen.shapes, seat_of(str(seat), table)).at(0, 0, 180 / table.seats)
    return gap.at(0, PART_INSET - table.diameter / 2)


def _led_strip(pen: Pen, kit: Kit, table: Table) -> None:
    """It stands on edge, in a ring that puts one LED over each track."""
    leds = table.seats * len(kit.led_hands)
    radius = leds * kit.cardboard.led_pitch / math.tau
    pen.circle((0, 0), radius, PLACE)
    start = Pen(pen.shapes, seat_of("1", table)).at(0, -radius)
    start.line([(6, 3), (-6, 3), (-3.5, 4.5), (-6, 3), (-3.5, 1.5)])
    start.text((9, 5), "DI", 3.4, align="end", bold=True)
    start.text((0, -5), "LED strip\nruban de LED", 2.9)


def _finished(pen: Pen, kit: Kit, table: Table) -> list[Shape]:
    rim, between = table.diameter / 2, 180 / table.seats
    speaker = _gap_before(pen, 1 + table.seats // 2, table)
    for x, y in product((-9, -3, 3, 9), (-6, 0, 6)):
        speaker.circle((x, y), 0.8, LINE)
    speaker.text((0, -13), "speaker below\nhaut-parleur dessous", 2.9)
    for seat, credit in ((1, CREDIT_EN), (1 + table.seats // 2, CREDIT_FR)):
        gap = Pen(pen.shapes, seat_of(str(seat), table)).at(0, 0, -between)
        gap.at(0, -(rim + kit.cardboard.hole / 2) / 2, 90).text((0, 3.5), credit, 2.2, GREY)
    pen.circle((0, 0), rim, GUIDE)  # the paper is trimmed here, and the lid is left whole
    pen.circle((0, 0), kit.cardboard.hole / 2, CUT)
    return pen.shapes


def _pad(pen: Pen, kit: Kit, table: Table, pad: str) -> None:
    size, tape = kit.cardboard.pad, kit.cardboard.tape
    centre, end = strip(kit, table, pad)
    here = pen.at(*centre, seat_of(pad, table).angle)
    half = kit.cardboard.overlay / 2
    here.polygon(corners(-half, -half, 2 * half, 2 * half), PLACE)  # under the tape
    outward = math.degrees(math.atan2(centre[1] - end[1], centre[0] - end[0]))
    track = pen.at(*end, outward)
    track.polygon(corners(0, -tape / 2, math.dist(centre, end), tape), TAPE)
    # Written along the strip and close to it, where the tape will not hide it.
    track.text((14, -tape / 2 - 4), kit.clip(pad), 4.5, INK, bold=True)

    here.polygon(corners(-size / 2, -size / 2, size, size), TAPE)
    here.text((0, -size / 2 - 7.7), pad, 4.5, bold=True)
    here.text((0, -size / 2 - 11), ROLES[pad[1]], 2.6)
    card_icon(here.at(side(pad) * (half + 6), 0), turned=pad.endswith("L"))
