"""The order for any number of tables, in English or French."""

import csv
import io
import math
from dataclasses import dataclass

from .description import Kit, Part
from .markdown import table
from .words import translator

PAGES = {"en": "parts.md", "fr": "pieces.md"}
WORKSHOP = 10
_HEADS = ["Part", "Number", "Needed", "Spare", "Pack of", "Packs", "$ a pack", "$", "Price is"]
_BOX_MARGIN = 10  # mm, round the template


@dataclass(frozen=True)
class Line:
    part: Part
    needed: int
    spare: int = 0

    @property
    def packs(self) -> int:
        return math.ceil((self.needed + self.spare) / self.part.pack)

    @property
    def cost(self) -> float:
        return self.packs * self.part.price


def order(kit: Kit, wanted: dict[str, int], tables: int) -> list[Line]:
    """`wanted` is for one table. Spares are added."""
    needs = [(kit.parts[name], each * tables) for name, each in wanted.items()]
    return [Line(part, needed, round(needed * part.spares)) for part, needed in needs]


def whole_order(kit: Kit, build: str, tables: int) -> list[Line]:
    return order(kit, kit.builds[build].parts | kit.computer, tables)


def total(lines: list[Line]) -> float:
    return round(sum(line.cost for line in lines), 2)


def price_of_parts(kit: Kit, build: str, tables: int) -> float:
    """Without spares or the Pi."""
    lines = order(kit, kit.builds[build].parts, tables)
    return total([Line(line.part, line.needed) for line in lines])


def name_of(kit: Kit, build: str, part: Part, language: str) -> str:
    """A box's name includes its least size, which follows from the build's template."""
    chosen = kit.builds[build]
    side = (kit.table_of(build).diameter + _BOX_MARGIN) / 10
    size = f"{side:g} × {side:g} × {chosen.box_depth / 10:g} cm"
    return translator(language)(part.name).format(size=size)


def as_markdown(kit: Kit, build: str, lines: list[Line], language: str) -> str:
    heads, *rows = _rows(kit, build, lines, language)
    last = [f"**{translator(language)('Total')}**", *[""] * 6]
    return table(heads, [*rows, [*last, f"**{_price(total(lines), language)}**", ""]]) + "\n"


def as_csv(kit: Kit, build: str, lines: list[Line], language: str) -> str:
    text = io.StringIO()
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    writer = csv.writer(text, delimiter=";" if language == "fr" else ",", lineterminator="\n")
    writer.writerows(_rows(kit, build, lines, language))
    return text.getvalue()


def page(kit: Kit, language: str) -> str:
    _ = translator(language)

    def section(title: str, build: str, lines: list[Line], note: str = "") -> str:
        return f"## {title}\n\n{note}{as_markdown(kit, build, lines, language)}"

    about = [
        _(
            "Prices are indicative US dollars before tax and shipping. A *quoted* price is "
            "Adafruit's, as found in public parts lists; an *estimate* is a guess, and its part "
            "number has not been checked against a shop. Whole packs are counted, so more tables "
            "cost less each."
        ),
        _(
            "A Pi 3, 4 or 5 will do in place of the Zero, with its own supply and no adapter. "
            "Foil contacts replace each button and its pair of leads with foil and two "
            "crocodile-to-pin leads."
        ),
        _(
            "Tools are not counted. Each table needs strong scissors, a ruler, a pencil and a "
            "phone. The room needs a craft knife and a cutting mat for an adult, a printer, a "
            "microSD card reader, power strips and plasters. The builds eight, full and board "
            "need a soldering iron and solder."
        ),
        _(
            "For another number of tables: `python -m hardware.kit parts base --tables 7`, with "
            "`--csv` for a spreadsheet."
        ),
    ]
    sections = [f"# {_('Parts')}\n", *(f"{paragraph}\n" for paragraph in about)]
    sections.append(_totals(kit, language))
    ten = _("Base, for {count} tables").format(count=WORKSHOP)
    sections.append(section(ten, "base", whole_order(kit, "base", WORKSHOP)))
    addition = _(
        "With it, a base table hears the number that is called. Prepare the cards with `--voice`."
    )
    lines = order(kit, kit.microphone, 1)
    sections.append(section(_("Adding a microphone"), "base", lines, f"{addition}\n\n"))
    for name, build in kit.builds.items():
        sections.append(section(_(build.title), name, whole_order(kit, name, 1)))
    return "\n".join(sections)


def _totals(kit: Kit, language: str) -> str:
    _ = translator(language)
    heads = [_("Build")]
    for count in (1, WORKSHOP):
        heads.append(_("Parts alone for {count}, $").format(count=count))
        heads.append(_("With spares and the Pi for {count}, $").format(count=count))
    rows = []
    for name, build in kit.builds.items():
        prices = []
        for count in (1, WORKSHOP):
            prices += [price_of_parts(kit, name, count), total(whole_order(kit, name, count))]
        rows.append([_(build.title), *(_price(price, language) for price in prices)])
    return table(heads, rows) + "\n"


def _rows(kit: Kit, build: str, lines: list[Line], language: str) -> list[list[str]]:
    _ = translator(language)
    rows = [[_(head) for head in _HEADS]]
    for line in lines:
        part = line.part
        counts = map(str, (line.needed, line.spare, part.pack, line.packs))
        prices = _price(part.price, language), _price(line.cost, language)
        source = _("estimate") if part.estimate else _("quoted")
        rows.append([name_of(kit, build, part, language), part.number, *counts, *prices, source])
    return rows


def _price(dollars: float, language: str) -> str:
    return f"{dollars:.2f}".replace(".", "," if language == "fr" else ".")
