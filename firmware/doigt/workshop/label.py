"""The labels, two to a sheet that fits both A4 and Letter. Each is in its table's language."""

import io
from collections.abc import Sequence
from xml.sax.saxutils import escape

import segno
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph
from segno.helpers import make_wifi_data

from doigt.language import N_, catalogue
from doigt.web.address import with_code
from doigt.workshop.card import Card
from doigt.workshop.probes import PAGE

GESTURES = (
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

# In millimetres, from a label's top left corner.
_WIDTH, _HEIGHT, _MARGIN = 186, 124, 7
_QR, _COLUMN = 38, 46
_GESTURES_AT = 106
_PER_SHEET = 2


def printable(name: str) -> bool:
    """In the fonts that every PDF reader has."""
    return name.encode("cp1252", "replace").decode("cp1252") == name


def labels_pdf(cards: Sequence[Card]) -> bytes:
    pdf = io.BytesIO()
    canvas = Canvas(pdf, pagesize=A4, invariant=True)
    canvas.setTitle("doigt")
    for index, card in enumerate(cards):
        row = index % _PER_SHEET
        if index and not row:
            canvas.showPage()
        canvas.saveState()
        canvas.translate((A4[0] - _WIDTH * mm) / 2, A4[1] - (12 + row * (_HEIGHT + 6)) * mm)
        _draw_label(canvas, card)
        canvas.restoreState()
    canvas.save()
    return pdf.getvalue()


def _draw_label(canvas: Canvas, card: Card) -> None:
    _ = catalogue(card.language).gettext
    canvas.setStrokeGray(0.6)
    canvas.roundRect(0, -_HEIGHT * mm, _WIDTH * mm, _HEIGHT * mm, 3 * mm)
    canvas.line(
        (_GESTURES_AT - 5) * mm, -25 * mm, (_GESTURES_AT - 5) * mm, (_MARGIN - _HEIGHT) * mm
    )
    room = (_WIDTH - 2 * _MARGIN) * mm
    canvas.setFont(
        "Helvetica-Bold", min(32, room / canvas.stringWidth(card.name, "Helvetica-Bold", 1))
    )
    canvas.drawString(_MARGIN * mm, -17 * mm, card.name)

    wifi = make_wifi_data(card.name, card.password, "WPA")
    steps = (
        (_("1. Join the Wi-Fi"), wifi, _("Password"), card.password),
        (_("2. Open the page"), with_code(PAGE, card.code), _("Table's code"), card.code),
    )
    for column, (title, content, secret_name, secret) in enumerate(steps):
        left = _MARGIN + column * (_COLUMN + 2)
        _write(canvas, f"<b>{escape(title)}</b>", left, 25, _COLUMN, 12)
        _draw_qr(canvas, content, left, 35)
        place = (card.name, PAGE.removeprefix("http://").rstrip("/"))[column]
        lines = f"{_typed(place)}<br/>{escape(secret_name)}<br/>{_typed(secret)}"
        _write(canvas, lines, left, 39 + _QR, _COLUMN - 4, 10 if len(place + secret) < 50 else 8)
    _write(canvas, escape(_(_NO_INTERNET)), _MARGIN, 105, 2 * _COLUMN - 2, 9)

    top = 25.0
    for title, gesture in GESTURES:
        text = f"<b>{escape(_(title))}</b><br/>{escape(_(gesture))}"
        top += 2.4 + _write(canvas, text, _GESTURES_AT, top, _WIDTH - _GESTURES_AT - _MARGIN, 10.5)


def _typed(text: str) -> str:
    # A paragraph would print two ordinary spaces as one, or hide one at the end of a line.
    return f'<font name="Courier-Bold">{escape(text).replace(" ", "&nbsp;")}</font>'


def _write(
    canvas: Canvas, markup: str, left: float, top: float, width: float, size: float
) -> float:
    """Returns its height."""
    style = ParagraphStyle("label", fontName="Helvetica", fontSize=size, leading=1.2 * size)
    paragraph = Paragraph(markup.replace("\u202f", "\u00a0"), style)
    height = paragraph.wrapOn(canvas, width * mm, _HEIGHT * mm)[1]
    paragraph.drawOn(canvas, left * mm, -top * mm - height)
    return float(height / mm)


def _draw_qr(canvas: Canvas, content: str, left: float, top: float) -> None:
    rows = segno.make_qr(content, error="M", encoding="utf-8").matrix
    side = _QR * mm / len(rows)
    path = canvas.beginPath()
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            path.rect(left * mm + x * side, -top * mm - (y + 1) * side, side, side)
    canvas.drawPath(path, stroke=0, fill=1)
