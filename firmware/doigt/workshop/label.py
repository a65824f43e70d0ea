"""The labels, two to a sheet that fits both A4 and Letter. Each is in its table's language."""

import io
from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape

import segno
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Image, KeepInFrame, Paragraph, SimpleDocTemplate, Table
from segno.helpers import make_wifi_data

from doigt.language import N_, catalogue
from doigt.web.address import with_code
from doigt.workshop.card import CardSettings
from doigt.workshop.probes import PAGE

_GESTURES = (
    (N_("To join"), N_("Rest a finger on a pad of your seat, and keep still.")),
    (N_("To play"), N_("On the beat, lift your finger or leave it. The caller says a number.")),
    (N_("Called it right?"), N_("Tap twice.")),
    (N_("Not fair?"), N_("Knock three times. The others tap right for yes, left for no.")),
    (N_("The menu"), N_("Hold one pad and tap the other five times. Left is next, right chooses.")),
    (N_("Alone?"), N_("Rest a finger, then tap twice to play against bots.")),
)
_NO_INTERNET = N_(
    "“No internet”? Choose to stay connected. If the page still does not open, as on Android, "
    "switch mobile data off."
)
_COLUMNS, _ROWS = (50 * mm, 50 * mm, 86 * mm), (24 * mm, 80 * mm, 20 * mm)
_QR = 41 * mm
_GRID: list[Any] = [
    ("BOX", (0, 0), (-1, -1), 1, "grey"),
    ("VALIGN", (0, 0), (-1, 0), "MIDDLE"),
    ("VALIGN", (0, 1), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (-1, -1), 7 * mm),
    ("RIGHTPADDING", (2, 0), (2, -1), 5 * mm),
    ("SPAN", (0, 0), (2, 0)),  # the name
    ("SPAN", (2, 1), (2, 2)),  # the gestures
    ("SPAN", (0, 2), (1, 2)),  # the advice under the two codes
]


def printable(name: str) -> bool:
    """Whether the fonts that every PDF reader has can print this name."""
    return name.encode("cp1252", "replace").decode("cp1252") == name


def labels_pdf(cards: Sequence[CardSettings]) -> bytes:
    pdf = io.BytesIO()
    sheets = SimpleDocTemplate(pdf, title="doigt", topMargin=10 * mm, bottomMargin=25 * mm)
    sheets.build([_label(card) for card in cards])
    return pdf.getvalue()


def _label(card: CardSettings) -> Table:
    _ = catalogue(card.language).gettext
    wifi = [
        _text(_("1. Join the Wi-Fi"), 12, "Helvetica-Bold", after=2 * mm),
        _qr(make_wifi_data(card.name, card.password, "WPA")),
        *(_to_type(card.name), _text(_("Password")), _to_type(card.password)),
    ]
    page = [
        _text(_("2. Open the page"), 12, "Helvetica-Bold", after=2 * mm),
        _qr(with_code(PAGE, card.code)),
        *(_to_type(PAGE.split("/")[2]), _text(_("Table's code")), _to_type(card.code)),
    ]
    gestures = []
    for title, gesture in _GESTURES:
        gestures += [_text(_(title), font="Helvetica-Bold"), _text(_(gesture), after=2.4 * mm)]
    name, advice = [_text(card.name, 32, "Helvetica-Bold")], [_text(_(_NO_INTERNET), 9)]
    # A cell that is too full shrinks what it holds.
    rows: list[list[Any]] = [[name], [wifi, page, gestures], [advice]]
    cells = [[KeepInFrame(0, 0, cell) for cell in row] for row in rows]
    return Table(cells, _COLUMNS, _ROWS, _GRID, spaceAfter=6 * mm)


def _text(text: str, size: float = 10.5, font: str = "Helvetica", after: float = 0) -> Paragraph:
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.2 * size, spaceAfter=after)
    return Paragraph(escape(text).replace("\u202f", "\u00a0"), style)


def _to_type(text: str) -> Paragraph:
    # A paragraph would print two ordinary spaces as one, or hide one at the end of a line.
    return _text(text.replace(" ", "\u00a0"), 10, "Courier-Bold")


def _qr(content: str) -> Image:
    png = io.BytesIO()
    segno.make_qr(content, error="M", encoding="utf-8").save(png, kind="png", scale=10, border=2)
    return Image(png, _QR, _QR, hAlign="LEFT")
