"""The parts that the pictures show, at true size. Each returns where its contacts were drawn."""

from collections.abc import Callable

from ..drawing import GREY, INK, WHITE, Pen, Style
from ..geometry import Point, corners, rounded

GOLD = "#d8b44a"
METAL = Style(fill="#c4c7cf", stroke=INK, width=0.15)
CARDBOARD = Style(fill="#f6eddc")
BREADBOARD = Style(fill="#f4f3f0", stroke=GREY, width=0.15)
WIRES = {
    "BK": "#000000",
    "RD": "#e0342f",
    "BU": "#2a6fdb",
    "YE": "#f5d000",
    "OG": "#f28c1b",
    "GN": "#35c24a",
}
PITCH = 2.54


def lead(pen: Pen, points: list[Point], colour: str) -> None:
    pen.line(points, Style(stroke=WHITE, width=2.2))
    pen.line(points, Style(stroke=colour, width=1.5))
    for end in (points[0], points[-1]):
        pen.circle(end, 1.7, Style(fill=colour, stroke=WHITE))


def resistor(pen: Pen) -> None:
    """Of 330 Ω, enlarged."""
    pen.line([(-14, 0), (14, 0)], Style(stroke=GREY, width=0.9))
    pen.polygon(rounded(-7, -2.4, 14, 4.8, 2), Style(fill="#e6cf9f", stroke=INK))
    for x, band in ((-4.5, "#f28c1b"), (-2, "#f28c1b"), (0.5, "#6b3d1c"), (4, GOLD)):
        pen.polygon(corners(x, -2.4, 1.3, 4.8), Style(fill=band))


def raspberry_pi(pen: Pen, numbered: list[int]) -> dict[int, Point]:
    """A Zero, header along the top. Pin 1 is in the inner row, at the card's end."""
    pen.polygon(rounded(-32.5, -15, 65, 30, 3), Style(fill="#2e8b4f"))
    for at in corners(-29, -11.5, 58, 23):
        pen.circle(at, 1.4, Style(fill=WHITE, stroke=GOLD, width=0.8))
    pen.polygon(corners(-33.5, -6, 7.5, 11), METAL)
    pen.text((-29.7, -1.2), "SD", 2.4)
    for left, width, name in ((-26, 11, "HDMI"), (4, 8, "USB"), (17, 8, "PWR")):
        pen.polygon(corners(left, -16, width, 5), METAL)
        pen.text((left + width / 2, -14.3), name, 2)
    pen.text((2, -4), "Raspberry Pi", 3, WHITE, bold=True)
    pen.polygon(corners(-25.4, 8.96, 50.8, 5.08), Style(fill=INK))
    pins = {}
    for pin in range(1, 41):
        x, y = -24.13 + (pin - 1) // 2 * PITCH, 10.23 + (pin - 1) % 2 * PITCH
        pen.polygon(corners(x - 0.5, y - 0.5, 1, 1), Style(fill=GOLD))
        pins[pin] = pen.place((x, y))
        if pin in numbered and pin % 2:
            pen.text((x - 0.55, 6.6), str(pin), 1.9, WHITE, "end", bold=True)
        elif pin in numbered:
            crowded = (pin - 2 in numbered) - (pin + 2 in numbered)
            pen.text((x + 0.5 * crowded, 15.6), str(pin), 1.9, bold=True)
    return pins


def gator(pen: Pen) -> dict[int, Point]:
    pen.polygon(rounded(-25.4, -12.7, 50.8, 25.4, 3), Style(fill=INK))
    pen.text((0, -1.2), "MPR121", 3.4, WHITE, bold=True)
    for x in (-25.4, 21):
        pen.polygon(corners(x, -3, 4.4, 6), METAL)
    holes = {}
    for electrode in range(12):
        top = electrode < 6
        at = ((2.5 - electrode) * 8, 9.5) if top else ((electrode - 8.5) * 8, -9.5)
        pen.circle(at, 2.1, Style(fill=WHITE, stroke=GOLD, width=1.1))
        pen.text((at[0], 3.8 if top else -6), str(electrode), 3, WHITE)
        holes[electrode] = pen.place(at)
    return holes


def breadboard(pen: Pen) -> Callable[[float, float], Point]:
    """Half of one. The five holes of each column are joined underneath."""

    def hole(column: float, row: float) -> Point:
        return (column - 8) * PITCH, (2 - row) * PITCH

    pen.polygon(rounded(-23, -8, 46, 16, 1), BREADBOARD)
    for column in range(17):
        pen.line([hole(column, 0), hole(column, 4)], Style(stroke="#dcdad4", width=1.6))
        for row in range(5):
            pen.circle(hole(column, row), 0.45, Style(fill=GREY))
    return lambda column, row: pen.place(hole(column, row))
