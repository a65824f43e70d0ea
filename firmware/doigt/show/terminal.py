"""The game as plain lines, for a pipe or a log. `terminal_live` is for a real terminal."""

import sys
import unicodedata
from collections.abc import Callable
from typing import TextIO

from doigt.files.streams import write_unbuffered
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.show.narration import Narrator
from doigt.show.prompts import hint, prompt, turn
from doigt.show.words import CREDIT, Words
from doigt.table import events
from doigt.table.events import Event
from doigt.table.view import Phase, View

NAME = N_("the terminal")
TROUBLES = (events.Notice, events.PadTrouble, events.ShortDeck)
_LOBBY_SECONDS = 0.1  # a game that the flags ask for has replaced the lobby by then


def harmless(text: str) -> str:
    """A name must not move the cursor, start a line or turn the text round."""
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in hidden else c for c in text)


def page_line(words: Words, url: str) -> str:
    return words.gettext("The page is at {url}").format(url=url)


def middle_of_table(words: Words) -> str:
    """The cards that are nobody's yet."""
    view, _ = words.view, words.gettext
    second = _("Second card: {number}.").format(number=view.second) if view.second else ""
    draw = _("Draw pile: {cards}, {number} on top.")
    draw = draw.format(cards=words.cards(view.draw_size), number=view.draw_top)
    return f"{second} {draw if view.draw_top else ''}".strip()


class PlainLines(Output):
    name = NAME

    def __init__(self, url: Callable[[], str | None], reader_gone: Callable[[], None]) -> None:
        self._url, self._reader_gone = url, reader_gone
        self._narrator = Narrator()
        self._state: list[str] = []
        self._printed: list[str] = []
        self._starts_at: float | None = None

    def handle(self, event: Event, view: View) -> None:
        words = Words(view)
        told = [message.text for message in self._narrator.messages(event, view) if message.written]
        if isinstance(event, events.Ready):
            url = self._url()
            told = [words.gettext(CREDIT), page_line(words, url) if url else ""]
        if isinstance(event, TROUBLES):
            self._print([" ".join(told)], sys.stderr)
        else:
            self._print(told, sys.stdout)
            self._printed += told
        # A finger that lands is no news, and during a call there is no time to read.
        if not (isinstance(event, events.Changed) or view.secret):
            piles = " | ".join(
                f"{words.name(seat.seat)} [{seat.top or ' '}] {words.cards(seat.cards)}"
                for seat in view.seats
                if view.begun and not view.box
            )
            asked = f"{turn(view) if view.phase is Phase.WAITING else ''} {prompt(view)}".strip()
            self._state = [middle_of_table(words), piles, asked, hint(view)]

    def tick(self, now: float) -> float | None:
        """After the events of one moment, it prints the lines of the state that have changed."""
        self._starts_at = self._starts_at or now + _LOBBY_SECONDS
        if now < self._starts_at:
            return self._starts_at
        self._print([line for line in self._state if line not in self._printed], sys.stdout)
        self._printed = [*self._state]
        return None

    def _print(self, lines: list[str], stream: TextIO) -> None:
        text = "".join(f"{harmless(line)}\n" for line in lines if line)
        try:
            write_unbuffered(stream, text.encode(stream.encoding, stream.errors or "replace"))
        except BrokenPipeError:
            self._reader_gone()
