"""Spreads a round template over four sheets, a quarter on each."""

from .. import CREDIT_EN, CREDIT_FR, KitError
from ..description import Table
from ..drawing import GREY, INK, LINE, Pen, Shape, Style
from ..formats import Pdf
from ..geometry import corners

QUARTERS = [(-1, 1), (1, 1), (-1, -1), (1, -1)]  # as one reads: top left first
OVERLAP = 5
WINDOW = 186  # the widest square that any printer manages on both A4 and Letter
RULER = 100

STEPS = """\
Print at 100%, one-sided. Cut the paper along the dashes, and join the marks with the same letter.
Imprimez à 100 %, en recto seul. Coupez le papier sur les pointillés et réunissez les repères.
Orange: copper tape. Red: an adult cuts it out of the lid.
Orange : ruban de cuivre. Rouge : un adulte le découpe dans le couvercle."""


def tiled(shapes: list[Shape], table: Table, paper: str) -> bytes:
    rim = table.diameter / 2
    if rim + 2 * OVERLAP > WINDOW:
        raise KitError(f"A table fits four sheets up to {2 * WINDOW - 4 * OVERLAP} mm across.")
    title = f"doigt: {table.seats} seats / places, {table.diameter:g} mm"
    pdf = Pdf(paper, title)
    for sheet, (across, up) in enumerate(QUARTERS):
        pen = Pen()
        centre = pen.at(-across * rim / 2, -up * rim / 2)
        centre.add(shapes)
        _joining_marks(centre, rim, across, up)
        centre.text((across * 19, up * 19 + 3), "adult cuts\nun adulte\ndécoupe", 3.4)
        window = rim + 2 * OVERLAP
        pdf.draw(pen.shapes, clip=corners(-window / 2, -window / 2, window, window))
        pdf.draw(_margins(title, sheet))
        pdf.end_page()
    return pdf.finish()


def _joining_marks(pen: Pen, rim: float, across: int, up: int) -> None:
    for direction in ((across, 0), (0, up)):
        letter = {(0, 1): "W", (1, 0): "X", (0, -1): "Y", (-1, 0): "Z"}[direction]
        far = direction[0] * (rim + OVERLAP), direction[1] * (rim + OVERLAP)
        pen.line([(0, 0), far], Style(stroke=INK, width=0.25, dashed=True))
        for distance in (rim * 0.5, rim - 8):
            mark = pen.at(direction[0] * distance, direction[1] * distance)
            mark.circle((0, 0), 2, LINE)
            mark.line([(-2, -2), (2, 2)])
            mark.line([(-2, 2), (2, -2)])
        tag = (direction[0] * 30 or across * 5), (direction[1] * 30 or up * 5)
        pen.text((tag[0], tag[1] - 1.8), letter, 5, bold=True)


def _margins(title: str, sheet: int) -> list[Shape]:
    pen, left = Pen(), -WINDOW / 2
    pen.text((left, 120), f"{title}   {sheet + 1}/4", 6, align="start", bold=True)
    pen.text((left, 112), STEPS, 3.4, align="start")
    for n, (across, up) in enumerate(QUARTERS):
        square = corners(81 + across * 4, 112 + up * 4, 8, 8)
        pen.polygon(square, Style(fill=GREY if n == sheet else None, stroke=INK))

    ruler(pen.at(left, -120))
    pen.text((left, -126), f"{CREDIT_EN}  {CREDIT_FR}", 2.4, GREY, "start")
    return pen.shapes


def ruler(pen: Pen) -> None:
    pen.line([(0, 20), (0, 0), (RULER, 0)])
    for mark in range(10, RULER + 1, 10):
        pen.line([(mark, 0), (mark, 3)])
    for mark in (10, 20):
        pen.line([(0, mark), (3, mark)])
    check = (
        f"Scale check: this ruler must measure {RULER} mm by 20 mm.\n"
        f"Contrôle d’échelle : cette règle doit mesurer {RULER} mm sur 20 mm."
    )
    pen.text((6, 12), check, 3.4, align="start")
