"""Pictures to wire from, with the header upright and every pin numbered."""

from .. import wiring
from ..board import packages
from ..description import Kit, Terminal, pad_names
from ..drawing import GREY, INK, WHITE, Pen, Style
from ..geometry import Point, corners, rounded
from ..header import SIGNALS
from .props import BREADBOARD, CARDBOARD, GOLD, METAL, WIRES, lead, resistor

ROW = 8  # between two pins
_PACKAGES = {
    "touch_a": packages.MPR121,
    "touch_b": packages.MPR121,
    "display": packages.OLED,
    "amplifier": packages.AMPLIFIER,
}
_SIGNAL_COLOURS = (WIRES["GN"], "#8a3fd1", "#0aa6a6")


def _header(pen: Pen) -> dict[int, Point]:
    """From above, with the memory card at the top."""
    pen.polygon(rounded(-16, -84, 29, 174, 3), Style(fill="#2e8b4f"))
    pen.polygon(corners(-14, 83, 13, 9), METAL)
    pen.text((-7.5, 85.5), "SD", 5)
    pen.polygon(corners(-9.5, -80.5, 19, 161), Style(fill="#55525e"))
    places = {pin: (5 - 10 * (pin % 2), 76 - (pin - 1) // 2 * ROW) for pin in SIGNALS}
    for pin, (x, y) in places.items():
        pen.text((x, y - 1.5), str(pin), 4.2, "#d6d4dc")
    return {pin: pen.place(at) for pin, at in places.items()}


def _plug(pen: Pen, pin: int, route: list[Point], colour: str) -> None:
    """A wire from a pin of the header, whose number stays in sight."""
    lead(pen, route, colour)
    x, y = route[0]
    pen.circle((x, y), 3.4, Style(WHITE, colour, 0.8))
    pen.text((x, y - 1.5), str(pin), 4.2, bold=True)


def _flagged(pen: Pen, flags: dict[int, tuple[str, str]]) -> None:
    """The header, with a name and a colour beside some pins."""
    places = _header(pen)
    page = Pen(pen.shapes)
    for pin, (name, colour) in flags.items():
        (x, y), out = places[pin], -1 if pin % 2 else 1
        _plug(page, pin, [(x, y), (x + 23 * out, y)], colour)
        page.text((x + 27 * out, y - 2.2), name, 6.5, INK, "end" if pin % 2 else "start", True)


def _badge(pen: Pen, at: Point, words: str, colour: str) -> None:
    pen.circle(at, 5, Style(WHITE, colour, 1))
    pen.text((at[0], at[1] - 2.1), words, 6, bold=True)


def seat_leds(kit: Kit) -> Pen:
    pen, flags = Pen(), {}
    for seat in range(1, kit.builds["base"].seats + 1):
        flags[kit.header_pin(f"seat_led_{seat}", "+")] = f"LED {seat} +", WIRES["GN"]
        flags[kit.header_pin(f"seat_led_{seat}", "GND")] = f"LED {seat} −", WIRES["BK"]
    _flagged(pen.at(0, -37), flags)
    one = pen.at(0, 92)
    for y, length in ((4, 24), (-4, 16)):
        one.line([(48 - length, y), (48, y)], Style(stroke=GREY, width=1))
    one.polygon([(46, -7), *rounded(46, -6, 16, 12, 5.9)[5:15], (46, 7)], Style(WIRES["RD"], INK))
    resistor(one.at(-13, 14))
    one.text((-13, 20), "330 Ω", 6, bold=True)
    lead(one, [(-50, 14), (-27, 14)], WIRES["GN"])
    lead(one, [(1, 14), (12, 14), (12, 4), (24, 4)], WIRES["GN"])
    lead(one, [(-50, -14), (20, -14), (20, -4), (32, -4)], WIRES["BK"])
    _badge(one, (-56, 14), "+", WIRES["GN"])
    _badge(one, (-56, -14), "−", WIRES["BK"])
    one.text((38, 7), "+", 7, bold=True)
    one.text((40, -11), "−", 7, bold=True)
    return pen


def buttons(kit: Kit) -> Pen:
    pen = Pen()
    flags = {
        kit.header_pin(f"button_{pad}", "NO"): (pad, WIRES["GN" if "L" in pad else "BU"])
        for pad in pad_names(kit.builds["buttons"].seats)
    }
    _flagged(pen.at(0, -3), flags | {kit.header_pin("rail", "GND"): ("−", WIRES["BK"])})
    return pen


def button(kit: Kit) -> Pen:
    """The first seat: an arcade button, and a foil contact seen from the side."""
    pen, ground = Pen(), kit.header_pin("rail", "GND")
    left, right = (kit.header_pin(f"button_{pad}", "NO") for pad in pad_names(1))
    colours = {left: WIRES["GN"], right: WIRES["BU"], ground: WIRES["BK"]}
    pins = _header(pen.at(-56, -3))
    pen.polygon(rounded(52, -88, 18, 150, 2), BREADBOARD)
    _rail(pen, 61, 50, -80, "−")
    pen.polygon(corners(2, 52, 20, 14), Style(fill=INK))
    pen.polygon(rounded(-2, 66, 28, 4, 1.5), Style(fill=INK))
    pen.polygon(rounded(2, 70, 20, 5, 2), Style(WIRES["RD"], INK))
    for x in (6, 16):
        pen.polygon(corners(x, 45, 2, 7), METAL)
    pen.text((12, 79), "1L", 7, bold=True)
    pen.polygon(corners(-14, -23, 54, 3), Style(CARDBOARD.fill, INK))
    flap = pen.at(38, -19, 160)
    flap.polygon(corners(0, -2, 50, 2), Style(CARDBOARD.fill, INK))
    flap.polygon(corners(22, 0, 28, 1.6), METAL)
    pen.polygon(corners(-14, -20, 28, 1.6), METAL)
    pen.text((22, 0), "1R", 7, bold=True)
    for pin, route in (
        (left, [(-20, 45), (7, 45)]),
        (right, [(-28, -19), (-14, -19)]),
        (ground, [(40, -80), (61, -80)]),
    ):
        start = _leaving(pin, pins[pin])
        _plug(pen, pin, [*start, (route[0][0], start[-1][1]), *route], colours[pin])
    lead(pen, [(17, 45), (61, 45)], WIRES["BK"])
    lead(pen, [(-9, -3), (-9, 15), (61, 15)], WIRES["BK"])
    return pen


def _leaving(pin: int, at: Point) -> list[Point]:
    """To the right. From the inner row, a wire passes between two pins of the outer one."""
    x, y = at
    return [at, (x + 5, y - ROW / 2)] if pin % 2 else [at]


def _rail(pen: Pen, x: float, top: int, bottom: int, sign: str) -> None:
    colour = WIRES["RD" if sign == "+" else "BU"]
    pen.line([(x + 2.5, top), (x + 2.5, bottom)], Style(stroke=colour, width=0.5))
    pen.text((x, top + 3), sign, 7, colour, bold=True)
    for y in range(bottom, top + 1, 5):
        pen.circle((x, y), 0.8, Style(fill=GREY))


def _holes(pen: Pen, left: float, y: float, count: int, step: float = 5) -> None:
    """A breadboard's row, all joined underneath."""
    pen.line([(left, y), (left + step * (count - 1), y)], Style(stroke="#dcdad4", width=3.4))
    for n in range(count):
        pen.circle((left + step * n, y), 0.8, Style(fill=GREY))


def _colours(kit: Kit, wires: list[wiring.Wire]) -> dict[wiring.Wire, str]:
    """As in the pin table, but that signals side by side differ."""
    codes = {wire: wiring.colour(kit, "full", wire) for wire in wires}
    signals = [wire for wire in wires if codes[wire] == wiring.OTHER_COLOUR]
    shades = {wire: _SIGNAL_COLOURS[n % len(_SIGNAL_COLOURS)] for n, wire in enumerate(signals)}
    return {wire: WIRES[code] for wire, code in codes.items()} | shades


def boards(kit: Kit, *names: str) -> Pen:
    """Small boards of the full build on a breadboard, with their pins in the true order."""
    pen, wires = Pen(), [wire for wire in kit.wires("full") if wire[1][0] in names]
    colours = _colours(kit, wires)
    from_pi = {int(wire[0][1]): wire for wire in wires if wire[0][0] == "pi"}
    pins = _header(pen.at(-61, -3))
    rows: dict[Terminal, float] = {}
    pen.polygon(rounded(-4, -90, 82, 180, 2), BREADBOARD)
    for n, name in enumerate(names):
        package, top = _PACKAGES[name], 73 - 86 * n if len(names) > 1 else 5
        row = [pin.name for pin in package.pins if pin.at[1] == package.pins[-1].at[1]]
        pen.polygon(rounded(37, top - ROW * len(row) + 2, 38, ROW * len(row) + 4, 2), Style(INK))
        pen.text((75, top + 9), kit.modules[name].title, 6, align="end", bold=True)
        for place, label in enumerate(row):
            y: float = top - ROW * place
            rows[name, label] = y
            _holes(pen, 4, y, 5, step=9)
            pen.circle((40, y), 1.6, Style(fill=GOLD))
            pen.text((45, y - 2.1), label, 6, WHITE, "start")
    for lane, (pin, wire) in enumerate(sorted(from_pi.items())):
        start, x, y = _leaving(pin, pins[pin]), -10 - 6 * lane, rows[wire[1]]
        _plug(pen, pin, [*start, (x, start[-1][1]), (x, y), (4, y)], colours[wire])
    for lane, wire in enumerate(wire for wire in wires if wire[0][0] != "pi"):
        low, high = sorted(rows[end] for end in wire)
        hole, aside = 13 + 9 * (lane % 3), -2.5 if lane < 3 else 2.5
        route = [(hole, high), (hole + aside, high - 3), (hole + aside, low + 3), (hole, low)]
        lead(pen, route, colours[wire])
    return pen


def strip(kit: Kit) -> Pen:
    """The buffer on its breadboard, between the header and the LED strip."""
    pen, legs = Pen(), kit.modules["buffer"].legs
    wires = [wire for wire in kit.wires("full") if wire[1][0] in ("buffer", "leds")]
    colours, nets = _colours(kit, wires), kit.nets("full")
    from_pi = {int(wire[0][1]): wire for wire in wires if wire[0][0] == "pi"}
    pins = _header(pen.at(-71, 2))
    pen.polygon(rounded(-36, -50, 122, 142, 2), BREADBOARD)
    rails: dict[str, float] = {"left": -29, "5V": 68, "GND": 78}
    for name, x in rails.items():
        _rail(pen, x, 80, -45, "+" if name == "5V" else "−")
    pen.polygon(corners(6, -31, 28, 72), Style(fill=INK))
    pen.circle((20, 41), 3.5, Style(fill=BREADBOARD.fill))
    pen.at(20, 4, 90).text((0, -1.8), kit.modules["buffer"].title, 5, WHITE)
    rows: dict[str, float] = {}
    for n, leg in enumerate(legs):
        on_left = n < len(legs) // 2
        rows[leg] = y = 35 - 10 * (n if on_left else len(legs) - 1 - n)
        _holes(pen, -15 if on_left else 40, y, 4)
        pen.polygon(corners(3 if on_left else 34, y - 1, 3, 2), METAL)
        pen.text((11 if on_left else 29, y - 1.8), str(n + 1), 5, WHITE)
        for net, colour in (("GND", "BK"), ("5V", "OG")):
            if ("buffer", leg) in nets[net]:
                ends = (-15, rails["left"]) if on_left else (55, rails[net])
                lead(pen, [(x, y) for x in ends], WIRES[colour])
    lead(pen, [(rails["left"], 70), (rails["GND"], 70)], WIRES["BK"])
    _capacitors(pen.at(rails["5V"] + 5, 0))
    on_rail = {"VCC": (rails["5V"], 80), "GND": (rails["left"], -35)}
    for lane, (pin, wire) in enumerate(sorted(from_pi.items())):
        start, x = _leaving(pin, pins[pin]), (-40, -52, -40, -46)[lane % 4]
        end = on_rail.get(wire[1][1]) or (-15, rows[wire[1][1]])
        _plug(pen, pin, [*start, (x, start[-1][1]), (x, end[1]), end], colours[wire])
    pen.polygon(corners(-22, -98, 108, 26), Style(fill=INK))
    on_strip = [wire for wire in wires if wire[1][0] == "leds"]
    starts = {"5V": (rails["5V"], -45), "GND": (rails["GND"], -45)}
    for wire in on_strip:
        label = wire[1][1]
        column, x = {"DI": (-10, -10), "CI": (-5, 12), "5V": (0, 50), "GND": (0, 74)}[label]
        first = starts.get(label) or (column, rows[wire[0][1]])
        lead(pen, [first, (first[0], -58), (x, -66), (x, -75)], colours[wire])
        pen.text((x, -84), label, 6, WHITE, bold=True)
    pen.text((32, -94), kit.modules["leds"].title, 6, WHITE)
    return pen


def _capacitors(pen: Pen) -> None:
    """Across the two rails, which are 5 to either side."""
    for y, radius, colour, name in ((58, 6.5, "#2b3f8f", "1000 µF"), (45, 2.8, GOLD, "100 nF")):
        pen.line([(-5, y), (5, y)], Style(stroke=GREY, width=1))
        pen.circle((0, y), radius, Style(colour, INK))
        pen.text((-9, y - 1.8), name, 5.5, align="end", bold=True)
    pen.line([(4.5, 55), (4.5, 61)], Style(stroke=WHITE, width=1.8))
