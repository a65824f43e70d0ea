"""The display's pictures. Each is made from the view alone."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace
from PIL import Image

from doigt.board.parts.display import HEIGHT, WIDTH
from doigt.language.registry import SOURCE_LANGUAGE, languages
from doigt.referee.pads import SEATS, pads_of
from doigt.referee.reading import Reading
from doigt.show.canvas import ASSETS, Canvas, drawable, width_of, wrap
from doigt.show.words import BALLOTS, DRAW_PILE, Words, renamed
from doigt.table import stages
from doigt.table.view import SeatView, View

BLANK = Canvas().frame()

_FOOT = HEIGHT - 8  # where the last line of text stands
_PAGE_LINES = 7
_WIDEST_NAME = 48
_CARD_WIDTH, _CARD_HEIGHT = 14, 18
_WIDEST_COLUMN = 40


def fitted(view: View) -> View:
    """Long names are cut. What the font cannot write gives way to seat numbers, or to English."""
    language, options = languages().get(view.options.lang), view.options
    if language and not drawable(language.name):
        options = replace(options, lang=SOURCE_LANGUAGE)
    return renamed(replace(view, options=options), _fitted)


def _fitted(name: str) -> str:
    if not drawable(name):
        return ""
    while width_of(name) > _WIDEST_NAME:
        name = f"{name[:-2].rstrip()}."
    return name


def message(text: str, status: str = "") -> bytes:
    canvas = Canvas()
    canvas.paragraph(0, _FOOT if status else HEIGHT, text, largest=2)
    canvas.centred(_FOOT, status)
    return canvas.frame()


def pages(sentences: Iterable[str]) -> list[bytes]:
    """Each sentence starts a page, and takes as many as it needs."""
    frames = []
    for sentence in sentences:
        lines = wrap(sentence)
        for first in range(0, len(lines), _PAGE_LINES):
            canvas = Canvas()
            canvas.lines(lines[first : first + _PAGE_LINES])
            frames.append(canvas.frame())
    return frames


def lobby(view: View, joined: tuple[int, ...], text: str) -> bytes:
    canvas = Canvas()
    canvas.centred(0, "LE JEU DU DOIGT")
    bots = {seat.seat for seat in view.seats if seat.bot}
    usable = [seat for seat in SEATS if not set(pads_of(seat)) & set(view.out)]
    for seat, middle in zip(usable, _columns(len(usable), WIDTH // 8), strict=True):
        if seat in joined or seat in bots:
            canvas.box(middle - _CARD_WIDTH // 2, 9, _CARD_WIDTH, _CARD_HEIGHT)
            canvas.centred(11, str(seat), 2, middle)
        else:
            canvas.centred(15, str(seat), middle=middle)
    canvas.paragraph(29, HEIGHT, text)
    return canvas.frame()


@cache
def invitation(link: str, caption: str) -> bytes:
    """A QR code, dark on light, beside its caption."""
    import segno

    modules = segno.make_qr(link, error="L").matrix
    code = Image.frombytes("1", (len(modules), len(modules)), b"".join(modules), "raw", "1;8")
    scale = (HEIGHT - 4) // code.width
    margin = (HEIGHT - code.width * scale) // 2
    canvas = Canvas()
    canvas.box(0, 0, HEIGHT, HEIGHT)
    canvas.art(margin, margin, code, scale)
    canvas.lines(wrap(caption, WIDTH - HEIGHT - 4), middle=(WIDTH + HEIGHT) // 2 + 2)
    return canvas.frame()


def table(words: Words, status: str, headline: str = "") -> bytes:
    """All that the cards would show. A headline takes the place of the draw pile."""
    view, canvas = words.view, Canvas()
    if headline:
        canvas.paragraph(0, _CARD_HEIGHT, headline, largest=2)
    elif view.card:
        canvas.art(0, 1, _icon(view.card))
        canvas.text(19, 5, words.card(view.card))
        if view.second:
            _card(canvas, 19 + width_of(words.card(view.card)) + 4, 0, view.second)
    if not headline and (view.card or view.draw_size):
        canvas.right(0, words.gettext(DRAW_PILE), WIDTH - _CARD_WIDTH - 2)
        canvas.right(9, f"×{view.draw_size}", WIDTH - _CARD_WIDTH - 2)
        _card(canvas, WIDTH - _CARD_WIDTH, 0, view.draw_top)
    marked = view.stage.winners if isinstance(view.stage, stages.Over) else (view.announcer,)
    for seat, middle in zip(view.seats, _columns(len(view.seats)), strict=True):
        _pile(canvas, seat, middle, WIDTH // len(view.seats), seat.seat in marked)
    canvas.centred(_FOOT, status)
    return canvas.frame()


def number(title: str, value: int, status: str) -> bytes:
    canvas = Canvas()
    canvas.centred(0, title)
    canvas.centred(14, str(value), 5)
    canvas.centred(_FOOT, status)
    return canvas.frame()


def count(words: Words, reading: Reading, status: str) -> bytes:
    canvas = Canvas()
    counts = reading.counts
    for value, middle in zip(counts, _columns(len(counts), 72), strict=True):
        canvas.centred(0, str(value), 4, middle)
    if len(counts) == 2 and words.view.box and len(words.view.seats) == 2:
        canvas.centred(6, words.gettext("in all"))
        canvas.centred(15, str(sum(counts)), 2)
    elif len(counts) == 2:
        canvas.centred(11, "◀ ▶")
    seats_by_fault: dict[str, dict[str, None]] = {}
    for fault in reading.faults:
        seats_by_fault.setdefault(words.fault_kind(fault), {})[fault.pad[0]] = None
    if len(reading.faults) == 1:
        canvas.paragraph(30, _FOOT, words.fault(reading.faults[0]))
    else:
        for n, (kind, seats) in enumerate(seats_by_fault.items()):
            canvas.centred(30 + n * 8, words.labelled(kind, ", ".join(seats)))
    canvas.centred(_FOOT, status)
    return canvas.frame()


def menu(words: Words, shown: stages.Menu) -> bytes:
    _, canvas = words.gettext, Canvas()
    if shown.seat is None:
        canvas.centred(0, _("Unfinished game"))
    else:
        canvas.text(0, 0, words.name(shown.seat))
        canvas.right(0, f"{shown.items.index(shown.item) + 1}/{len(shown.items)}")
    if value := words.value(shown.item):
        canvas.paragraph(10, 30, words.item(shown.item))
        canvas.paragraph(30, _FOOT - 2, value, largest=2)
    else:
        canvas.paragraph(10, _FOOT - 2, words.item(shown.item), largest=2)
    _hands(canvas, _("next"), _("change") if value else _("choose"))
    return canvas.frame()


def vote(words: Words, ballot: stages.Vote, question: str) -> bytes:
    canvas = Canvas()
    canvas.paragraph(0, 20, question)
    for seat, middle in zip(ballot.voters, _columns(len(ballot.voters)), strict=True):
        canvas.centred(23, str(seat), middle=middle)
        mark = {True: "✓", False: "✗", None: "?"}[ballot.votes.get(seat)]
        canvas.centred(34, mark, 2, middle)
    _hands(canvas, words.gettext(BALLOTS[False]), words.gettext(BALLOTS[True]))
    return canvas.frame()


@cache
def _icon(card: str) -> Image.Image:
    return Image.open(ASSETS / f"{card}.png").convert("1")


def _hands(canvas: Canvas, left: str, right: str) -> None:
    """What each pad does, on its own side."""
    canvas.text(0, _FOOT, f"◀ {left}")
    canvas.right(_FOOT, f"{right} ▶")


def _columns(count: int, widest: int = _WIDEST_COLUMN) -> list[int]:
    """The middle of each."""
    pitch = min(widest, WIDTH // max(1, count))
    return [(WIDTH - pitch * count) // 2 + pitch * n + pitch // 2 for n in range(count)]


def _card(canvas: Canvas, x: int, y: int, label: str | None) -> None:
    if label is None:
        canvas.centred(y + 6, "-", middle=x + _CARD_WIDTH // 2)
    else:
        canvas.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, filled=False)
        canvas.centred(y + 2, label, 2, x + _CARD_WIDTH // 2)


def _pile(canvas: Canvas, seat: SeatView, middle: int, room: int, marked: bool) -> None:
    named = f"{seat.seat} {seat.name}".strip()
    label = named if width_of(named) <= min(room, _WIDEST_COLUMN) - 4 else str(seat.seat)
    canvas.centred(20, label, middle=middle)
    if marked:
        width = max(_CARD_WIDTH, width_of(label) + 4)
        canvas.box(middle - (width + 1) // 2, 19, width, 9)
    _card(canvas, middle - _CARD_WIDTH // 2, 28, seat.top)
    canvas.centred(47, f"×{seat.cards}" if seat.cards < 100 else str(seat.cards), middle=middle)
