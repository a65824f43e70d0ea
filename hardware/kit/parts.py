"""The parts list, for any number of tables."""

import csv
import io
import math
from dataclasses import dataclass

from .description import Kit, Part
from .markdown import table

HEADS = ["Part", "Number", "Needed", "Pack of", "Packs", "$ a pack", "$", "Price is"]
WORKSHOP = 10
ABOUT = """# Parts

Prices are indicative US dollars before tax and shipping. A *quoted* price is Adafruit's, as found
in public parts lists; an *estimate* is a guess, and its part number has not been checked against
a shop. Whole packs are counted, so more tables cost less each.

Each table also needs a Raspberry Pi with its header fitted (a Zero 2 WH, 3, 4 or 5), its supply
and a microSD card of 8 GB or more. On a Zero the microphone needs a micro-USB adapter.
Foil contacts replace each button and its pair of leads with foil and two crocodile-to-pin leads.

For another number of tables: `python -m hardware.kit parts base --tables 7`, with `--csv` for
a spreadsheet."""


@dataclass(frozen=True)
class Line:
    part: Part
    needed: int

    @property
    def packs(self) -> int:
        return math.ceil(self.needed / self.part.pack)

    @property
    def cost(self) -> float:
        return self.packs * self.part.price

    def cells(self) -> list[object]:
        part = self.part
        prices = f"{part.price:.2f}", f"{self.cost:.2f}", "estimate" if part.estimate else "quoted"
        return [part.name, part.number, self.needed, part.pack, self.packs, *prices]


def order(kit: Kit, build: str, tables: int) -> list[Line]:
    return [Line(kit.parts[name], each * tables) for name, each in kit.builds[build].parts.items()]


def total(lines: list[Line]) -> float:
    return round(sum(line.cost for line in lines), 2)


def as_markdown(lines: list[Line]) -> str:
    last: list[object] = ["**Total**", *[""] * 5, f"**{total(lines):.2f}**", ""]
    return table(HEADS, [*(line.cells() for line in lines), last]) + "\n"


def as_csv(lines: list[Line]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([HEADS, *(line.cells() for line in lines)])
    return text.getvalue()


def page(kit: Kit) -> str:
    totals = [
        [build.title, *(f"{total(order(kit, name, n)):.2f}" for n in (1, WORKSHOP))]
        for name, build in kit.builds.items()
    ]
    lists = [(name, 1, f"{build.title}") for name, build in kit.builds.items()]
    lists.insert(1, ("base", WORKSHOP, f"Base, for {WORKSHOP} tables"))
    sections = [
        f"{ABOUT}\n",
        table(["Build", "1 table, $", f"{WORKSHOP} tables, $"], totals) + "\n",
    ]
    sections += [f"## {title}\n\n{as_markdown(order(kit, name, n))}" for name, n, title in lists]
    return "\n".join(sections)
