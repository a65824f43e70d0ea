"""A deck to print on both sides, with help cards.

The game's default deck changes with the number of players. This one holds every card that any
of those decks needs, and each face lists the numbers of players that use it.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import doigt
from doigt.game import Card, Kind, default_deck

from .. import CREDIT_EN, CREDIT_FR
from ..drawing import GREY, INK, Pen, Style
from ..formats import Pdf
from .words import WORDS, Words

WIDTH, HEIGHT = 58, 80
COLUMNS = ROWS = 3
PLAYERS = range(2, 9)
FEWEST_HELP_CARDS = max(PLAYERS)
_HELP_ROWS = 3  # at full size

ART = Path(doigt.__file__).parent / "web/static/cards"  # the same pictures as on screen

Side = Callable[[Pdf, Pen], None]


def printed_deck() -> list[tuple[Card, list[int]]]:
    """Each card to print, with the numbers of players that keep it in the deck."""
    decks = {players: Counter(default_deck(players)) for players in PLAYERS}
    cards = {card for deck in decks.values() for card in deck}
    order = sorted(cards, key=lambda c: (list(Kind).index(c.kind), c.back is None, c.back or 0))
    return [
        (card, [players for players, deck in decks.items() if deck[card] > copy])
        for card in order
        for copy in range(max(deck[card] for deck in decks.values()))
    ]


def deck(language: str, paper: str) -> bytes:
    words, per_sheet = WORDS[language], COLUMNS * ROWS
    cards: list[tuple[Side, Side]] = [
        (partial(_face, words, card, players), partial(_back, card))
        for card, players in printed_deck()
    ]
    help_cards = FEWEST_HELP_CARDS + -(len(cards) + FEWEST_HELP_CARDS) % per_sheet
    cards += [(partial(_effects, words), partial(_how_to_play, words))] * help_cards

    pdf = Pdf(paper, words.title)
    for first in range(0, len(cards), per_sheet):
        for reverse in (False, True):
            pen = Pen()
            for n, sides in enumerate(cards[first : first + per_sheet]):
                # Turning the sheet over on its long edge swaps the columns.
                column = (n % COLUMNS - 1) * (-1 if reverse else 1)
                sides[reverse](pdf, pen.at(column * WIDTH, (1 - n // COLUMNS) * HEIGHT))
            if not reverse:
                _margins(pen, words, CREDIT_FR if language == "fr" else CREDIT_EN)
            pdf.draw(pen.shapes)
            pdf.end_page()
    return pdf.finish()


def _margins(pen: Pen, words: Words, credit: str) -> None:
    """Only the faces have cutting lines, since printers shift the backs by a millimetre or two."""
    right, top, line = COLUMNS * WIDTH / 2, ROWS * HEIGHT / 2, Style(stroke=GREY, width=0.15)
    for n in range(COLUMNS + 1):
        pen.line([(n * WIDTH - right, -top - 3), (n * WIDTH - right, top + 3)], line)
    for n in range(ROWS + 1):
        pen.line([(-right - 3, n * HEIGHT - top), (right + 3, n * HEIGHT - top)], line)
    pen.text((0, top + 8), words.printing.format(count=len(default_deck(max(PLAYERS)))), 3)
    pen.text((0, -top - 7), credit, 2.6, GREY)


def _face(words: Words, card: Card, players: list[int], pdf: Pdf, pen: Pen) -> None:
    pen.text((0, 31), words.name(card.kind), 6, bold=True)
    pdf.place(ART / f"{card.kind}.svg", pen.place((0, 5)), 48)
    pen.text((0, -23.5), words.effect(card.kind), 2.8)
    pen.text((0, -36), f"{words.players} {' '.join(map(str, players))}", 3.2, bold=True)


def _back(card: Card, pdf: Pdf, pen: Pen) -> None:
    pdf.place(ART / "back.svg", pen.place((0, 0)), 72)
    pen.text((0, -7.5 if card.back is None else -10), card.label, 28, bold=True)
    if card.back == 6:  # or it would read as 9 from across the table
        pen.line([(-5, -13), (5, -13)], Style(stroke=INK, width=1.2))


def _effects(words: Words, pdf: Pdf, pen: Pen) -> None:
    pen.text((0, 32), words.help_title, 4.6, bold=True)
    pen.text((0, 27), words.any_hit, 2.7)
    scale = min(1, _HELP_ROWS / len(Kind))
    for row, kind in enumerate(Kind):
        y = 24.5 - (row + 0.5) * 17 * scale
        pdf.place(ART / f"{kind}.svg", pen.place((-20, y)), 15.5 * scale)
        pen.text((-12.5, y + 4 * scale), words.name(kind), 3.2 * scale, align="start", bold=True)
        pen.text((-12.5, y + 0.5 * scale), words.effect(kind), 2.5 * scale, align="start")
    pen.text((0, -32), words.plus, 2.7)


def _how_to_play(words: Words, pdf: Pdf, pen: Pen) -> None:
    pen.text((0, 30), words.turn_title, 4.6, bold=True)
    y = 22.0
    for n, step in enumerate(words.turn, start=1):
        pen.text((-23, y), str(n), 3.2, bold=True)
        pen.text((-19.5, y), step, 2.8, align="start")
        y -= 3.5 * len(step.splitlines()) + 2.4
