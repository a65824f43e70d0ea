"""A slip of paper at true size that names each pin of the header which the base build uses."""

from .. import wiring
from ..description import Kit
from ..drawing import GREY, GUIDE, INK, WHITE, Pen, Style
from ..geometry import Point, corners
from ..header import SIGNALS
from ..words import translator
from .props import PITCH, WIRES

_COLOUR_NAMES = {"RD": "red", "BU": "blue", "YE": "yellow", "BK": "black"}


def pin_guide(kit: Kit, language: str) -> Pen:
    """Seen from above, with the memory card at the top. The origin is the header's middle."""
    _ = translator(language)
    pen, uses = Pen(), _uses(kit, language)
    pen.polygon(corners(-23, -33, 46, 68), GUIDE)
    pen.polygon([(-2, 31.5), (2, 31.5), (0, 34)], Style(fill=INK))
    pen.text((0, 28), _("Memory card at this end"), 2.6, bold=True)
    pen.text((-3, -30), _("Middle of the Pi"), 2.2, align="end")
    pen.text((3, -30), _("Edge of the Pi"), 2.2, align="start")
    for pin in SIGNALS:
        (x, y), outward = place_of(pin), -1 if pin % 2 else 1
        words, colour = uses.get(pin, ("", WHITE))
        if SIGNALS[pin] == "5V":
            words = _("5 V: never!")
            pen.line([(x - 0.7, y - 0.7), (x + 0.7, y + 0.7)])
            pen.line([(x - 0.7, y + 0.7), (x + 0.7, y - 0.7)])
        else:
            pen.circle((x, y), 0.8, Style(fill=colour, stroke=INK, width=0.12))
        ink = INK if words else GREY
        pen.text((x + 3 * outward, y - 0.75), str(pin), 2.1, ink, bold=bool(words))
        if words:
            pen.text((x + 5.5 * outward, y - 0.75), words, 2.2, INK, "end" if pin % 2 else "start")
    return pen


def place_of(pin: int) -> Point:
    return (-PITCH / 2 if pin % 2 else PITCH / 2), (9.5 - (pin - 1) // 2) * PITCH


def _uses(kit: Kit, language: str) -> dict[int, tuple[str, str]]:
    """The words and the colour for each pin that has a wire."""
    uses = {}
    for wire in kit.wires("base"):
        (_pi, pin), (module, leg) = wire
        colour = wiring.colour(kit, "base", wire)
        if module.startswith("seat_led_"):
            words = f"LED {module[-1]} {'+' if leg == '+' else '−'}"
        else:
            words = translator(language)(_COLOUR_NAMES[colour])
        uses[int(pin)] = words, WIRES[colour]
    return uses
