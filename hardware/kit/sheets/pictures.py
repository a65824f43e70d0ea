"""The build guide's pictures. They hold numbers and pin names only, so both languages use them."""

from typing import NamedTuple

from .. import formats, wiring
from ..board import silkscreen
from ..board.circuit import EDGE
from ..board.copper import HOLES, octagon
from ..board.packages import TOUCH_PAD
from ..board.project import Layout
from ..description import Kit
from ..drawing import COPPER, CUT, GREY, GUIDE, INK, TAPE, WHITE, Pen, Style
from ..geometry import corners, rounded
from . import cardboard, hookups
from .props import (
    CARDBOARD,
    GOLD,
    METAL,
    WIRES,
    breadboard,
    gator,
    lead,
    raspberry_pi,
    resistor,
)

PLASTIC = "#4aa8e0"
BROWN = "#c9a877"


class Picture(NamedTuple):
    pen: Pen
    width: float
    height: float

    def svg(self) -> bytes:
        return formats.svg(self.pen.shapes, self.width, self.height, background=True)


def draw(kit: Kit, layout: Layout) -> dict[str, Picture]:
    return {
        "pi": Picture(_pi(), 170, 90),
        "touch-board": Picture(_touch_board(kit), 190, 150),
        "piezo": Picture(_piezo(kit), 190, 150),
        "first-seat": Picture(_first_seat(kit), 130, 190),
        "clips": Picture(_clips(kit), 200, 200),
        "leads": Picture(_leads(kit), 130, 130),
        "closed": Picture(_closed(kit), 190, 170),
        "speaker": Picture(_speaker(), 160, 150),
        "second-board": Picture(_second_board(), 150, 70),
        "button": Picture(hookups.button(kit), 150, 190),
        "buttons": Picture(hookups.buttons(kit), 110, 190),
        "seat-leds": Picture(hookups.seat_leds(kit), 130, 250),
        "breakouts": Picture(hookups.boards(kit, "touch_a", "touch_b"), 160, 190),
        "display": Picture(hookups.boards(kit, "display"), 160, 190),
        "amplifier": Picture(hookups.boards(kit, "amplifier"), 160, 190),
        "strip": Picture(hookups.strip(kit), 180, 200),
        "board": Picture(_board(layout), 2 * EDGE + 6, 2 * EDGE + 6),
    }


def _pi() -> Pen:
    pen = Pen()
    raspberry_pi(pen.at(0, -3, scale=2.2), numbered=[1, 2, 39, 40])
    return pen


def _speaker() -> Pen:
    pen = Pen()
    raspberry_pi(pen.at(0, 35, scale=2.2), numbered=[])
    lead(pen, [(17.6, -18), (17.6, -48), (-5, -48)], WIRES["BK"])
    pen.polygon(corners(10, -10, 15, 9), Style(fill=GREY, stroke=INK))
    pen.polygon(rounded(8, -26, 19, 16, 2), Style(fill=INK))
    pen.text((29, -9), "OTG", 6, align="start", bold=True)
    pen.polygon(rounded(-72, -66, 70, 36, 8), Style(fill=INK))
    for x in (-54, -20):
        pen.circle((x, -48), 12, Style(fill=GREY))
        pen.circle((x, -48), 4, METAL)
    return pen


def _second_board() -> Pen:
    pen = Pen()
    for x, letter in ((-28, "A"), (42, "B")):
        gator(pen.at(x, 0))
        pen.text((x, 18), letter, 9, bold=True)
    for n, colour in enumerate(("RD", "BU", "YE", "BK")):
        for ends in ((-66, -53), (-3, 17)):
            pen.line([(x, n * 1.4 - 2.1) for x in ends], Style(stroke=WIRES[colour], width=1.2))
    pen.text((-64, 5), "Pi", 6, bold=True)
    for x in (48, 53):
        pen.polygon(corners(x, -27, 4, 6), Style(fill=GOLD))
    pen.circle((52.5, -24), 2.6, METAL)
    pen.text((45, -26), "ADDR", 6, align="end", bold=True)
    return pen


def _from_header(kit: Kit, module: str) -> list[tuple[int, str, str]]:
    """The header pin, the module's pin and the colour of each wire between the two."""
    return [
        (int(wire[0][1]), wire[1][1], WIRES[wiring.colour(kit, "minimal", wire)])
        for wire in kit.wires("minimal")
        if wire[0][0] == "pi" and wire[1][0] == module
    ]


def _touch_board(kit: Kit) -> Pen:
    pen = Pen()
    wires = sorted(_from_header(kit, "gator_a"))
    pins = raspberry_pi(pen.at(0, 33, scale=2.2), numbered=[1, 2])
    gator(pen.at(53, -42, scale=1.5))
    for n, (pin, name, colour) in enumerate(wires):
        x, y, row = *pins[pin], -60 + n * 11
        socket = -44.2 + n * 1.5
        lead(pen, [(x, y), (x, row), (-6, row), (8, socket), (15, socket)], colour)
        pen.text((-28, row + 2), f"{pin}: {name}", 4.5, align="start", bold=True)
    return pen


def _piezo(kit: Kit) -> Pen:
    pen = Pen()
    (signal, _, signal_colour), (ground, _, ground_colour) = (
        _from_header(kit, module)[0] for module in ("resistor", "piezo")
    )
    pins = raspberry_pi(pen.at(0, 33, scale=2.2), numbered=[signal, ground])
    hole = breadboard(pen.at(10, -38, scale=2.2))
    body = pen.at(*hole(6.5, 2))
    resistor(body)
    body.text((0, 20), "330 Ω", 4.5, bold=True)
    piezo = pen.at(*hole(10, 4))
    piezo.circle((0, -2), 10, Style(fill=INK))
    for column in (9, 11):
        pen.circle(hole(column, 4), 1.2, Style(fill=WHITE))
    piezo.text((0, -18), "PS1240", 4.5, bold=True)
    for pin, column, colour, row in (
        (signal, 4, signal_colour, -7),
        (ground, 11, ground_colour, -12),
    ):
        (x, y), end = pins[pin], hole(column, 0)
        lead(pen, [(x, y), (x, row), (end[0], row), end], colour)
    return pen


def _first_seat(kit: Kit) -> Pen:
    """One pad in four stages: the strip, three pieces across it, the plastic, then the clip."""
    pen, size, tape = Pen(), kit.cardboard.pad, kit.cardboard.tape
    edged = Style(fill=COPPER, stroke="#9a5a1e")
    for stage in range(4):
        here = pen.at(64 * (stage % 2) - 32, 44 - 92 * (stage // 2))
        here.polygon(corners(-28, -42, 56, 64), CARDBOARD)
        here.line([(-28, 22), (28, 22)], CUT)
        here.text((-24, 34), str(stage + 1), 9, bold=True)
        here.polygon(corners(-size / 2, -28, size, size), GUIDE)
        here.polygon(corners(-tape / 2, -28, tape, 50 + 15 * (stage < 3)), edged)
        for piece in range(3 if stage else 0):
            here.polygon(corners(-size / 2, -28 + piece * (size - tape) / 2, size, tape), edged)
        if stage >= 2:
            _plastic(here.at(0, size / 2 - 28), kit)
        if stage == 2:
            here.text((12, -8), "1 mm", 4.5, align="start")
        here.text((0, -38), "1L", 5, bold=True)
        here.text((10, 12), kit.clip("1L"), 4.5, bold=True)
        if stage == 0:
            here.text((6, 28), "15 mm", 4.5, align="start")
        if stage == 3:
            lead(here, [(0, 30), (0, 44)], WIRES["GN"])
            here.polygon([(-1.5, 15), (1.5, 15), (3.5, 27), (-3.5, 27)], Style("#c4c7cf", INK))
            here.polygon(rounded(-4, 25, 8, 12, 2), Style(WIRES["GN"], INK))
    return pen


def _plastic(pen: Pen, kit: Kit) -> None:
    side = kit.cardboard.overlay
    pen.polygon(corners(-side / 2, -side / 2, side, side), Style(stroke=PLASTIC, width=1.2))
    for shift in (0, 3):
        pen.line([(shift - 8, 0), (shift, 8)], Style(stroke=PLASTIC, width=0.7))


def _leads(kit: Kit) -> Pen:
    """Which pad goes to each electrode, for either kind of touch board."""
    pen = Pen()
    for n, pad in enumerate(sorted(kit.pads)):
        row = pen.at(66 * (n // 8) - 33, 54 - n % 8 * 14.5 - n % 8 // 2 * 2)
        row.polygon(corners(-27, -5.5, 14, 11), TAPE)
        row.text((-20, -2.2), pad, 6, bold=True)
        row.polygon(rounded(8, -5.5, 19, 11, 2), Style(fill=INK))
        row.text((18.5, -2.2), kit.clip(pad), 6, WHITE, bold=True)
        lead(row, [(-12, 0), (8, 0)], WIRES["GN" if pad.endswith("L") else "BU"])
    return pen


def _clips(kit: Kit) -> Pen:
    table = kit.table_of("base")
    pen = Pen()
    scaled = pen.at(0, 0, scale=194 / table.diameter)
    scaled.circle((0, 0), table.diameter / 2, CARDBOARD)
    scaled.circle((0, 0), kit.cardboard.hole / 2, Style(fill=WHITE))
    scaled.add(cardboard.template(kit, table))
    holes = gator(pen.at(0, 0, 180, scale=0.8))
    for pad, colour in (("1L", "GN"), ("1R", "BU")):
        x, y = (scaled.scale * n for n in cardboard.strip(kit, table, pad)[1])
        lead(
            pen, [(x * 1.1, y * 1.1), (x * 0.85, y * 0.85), holes[kit.pads[pad][1]]], WIRES[colour]
        )
    return pen


def _closed(kit: Kit) -> Pen:
    """One seat from above, then the finished table cut through the middle."""
    whole, board = Pen(), kit.cardboard
    above = whole.at(0, 42)
    above.polygon(corners(-56, -38, 112, 76), CARDBOARD)
    above.line([(-56, 38), (56, 38)], CUT)
    for x in (-board.pad_spacing / 2, board.pad_spacing / 2):
        above.polygon(corners(x - board.tape / 2, -22, board.tape, 60), TAPE)
        above.polygon(corners(x - board.pad / 2, -22 - board.pad / 2, board.pad, board.pad), TAPE)
        _plastic(above.at(x, -22), kit)
        start = board.overlay / 2 - 21
        cover = corners(x - board.track_cover / 2, start, board.track_cover, 32 - start)
        above.polygon(cover, Style(fill=BROWN, stroke=INK))
    above.text((29, 10), f"{board.track_cover:g} mm", 6, align="start", bold=True)
    pen = whole.at(0, -46)
    box = [(-24, 0), (-80, 0), (-80, -26), (80, -26), (80, 0), (24, 0)]
    pen.line(box, Style(stroke=BROWN, width=2))
    for sign in (-1, 1):
        tape = [(sign * 72, 1.4), (sign * 22.6, 1.4), (sign * 22.6, -1.4), (sign * 30, -1.4)]
        pen.line(tape, Style(stroke=TAPE.fill, width=0.9))
        pen.line([(sign * 76, 2.5), (sign * 62, 2.5)], Style(stroke=PLASTIC, width=1.2))
        pen.polygon(corners(sign * 44 - 17, 1.9, 34, 3), Style(fill=BROWN, stroke=INK))
        lead(pen, [(sign * 23, 0), (sign * 15, -6), (sign * 10, -21)], WIRES["GN"])
    pen.line([(-42, 5.5), (-26, 24), (26, 24), (42, 5.5)], Style(stroke=GREY, width=1.2))
    pen.polygon(corners(-15, 25, 30, 4), Style(fill="#e0342f", stroke=INK))
    finger = pen.at(-68, 3, 115)
    finger.polygon(rounded(0, -4.5, 28, 9, 4.4), Style(fill="#f0c3a0", stroke=INK))
    for left, width, colour, name in ((-14, 28, INK, "MPR121"), (36, 34, "#2e8b4f", "Pi")):
        pen.polygon(corners(left, -24.5, width, 3), Style(fill=colour))
        pen.text((left + width / 2, -32), name, 4.5, bold=True)
    lead(pen, [(14, -22), (26, -15), (40, -15), (40, -21)], WIRES["RD"])
    lead(pen, [(70, -23), (92, -23)], WIRES["BK"])
    return whole


def _board(layout: Layout) -> Pen:
    pen = Pen()
    pen.polygon(octagon(EDGE), Style(fill="#17573a"))
    for component in layout.components:
        here = Pen(pen.shapes, component.frame)
        if component.package is TOUCH_PAD:
            here.circle((0, 0), component.package.body[2] / 2, Style(fill="#2f8a5b"))
            continue
        here.polygon(corners(*component.package.body), Style(stroke=WHITE, width=0.2))
        for pin in component.package.pins:
            here.circle(pin.at, min(pin.size) / 2, Style(fill=GOLD))
    for at, drill in HOLES:
        pen.circle(at, drill / 2, Style(fill=WHITE))
    pen.add(silkscreen.front(layout.components))
    return pen
