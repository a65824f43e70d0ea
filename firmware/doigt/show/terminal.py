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
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import Phase, View

NAME = N_("the terminal")
TROUBLES = (events.Notice, events.PadTrouble, events.ShortDeck)

_PROMPTED = (
    events.Lobby,
    events.Paused,
    events.MenuMoved,
    events.VoteOpened,
    events.Cued,
    events.HoldAsked,
    events.LetGo,
)


def harmless(text: str) -> str:
    """A name must not move the cursor, start a line or turn the text round."""
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in hidden else c for c in text)


def page_line(words: Words, url: str) -> str:
    return words.gettext("The page is at {url}").format(url=url)


def middle_of_table(words: Words) -> list[str]:
    """The cards that are nobody's yet."""
    view, _ = words.view, words.gettext
    lines = []
    if view.second:
        lines.append(_("Second card: {number}.").format(number=view.second))
    if view.draw_top:
        draw = _("Draw pile: {cards}, {number} on top.")
        lines.append(draw.format(cards=words.cards(view.draw_size), number=view.draw_top))
    return lines


class PlainLines(Output):
    name = NAME

    def __init__(self, url: Callable[[], str | None], reader_gone: Callable[[], None]) -> None:
        self._url = url
        self._reader_gone = reader_gone
        self._piles = ""
        self._awaited: events.Awaited | None = None
        self._narrator = Narrator()

    def handle(self, event: Event, view: View) -> None:
        told = [message.text for message in self._narrator.messages(event, view) if message.written]
        if isinstance(event, TROUBLES):
            self._print([" ".join(told)], sys.stderr)
        else:
            self._print([*told, *self._state(event, Words(view))], sys.stdout)

    def _state(self, event: Event, words: Words) -> list[str]:
        view = words.view
        match event:
            case events.Ready():
                url = self._url()
                lobby = [prompt(view), hint(view)] if view.phase is Phase.LOBBY else []
                return [words.gettext(CREDIT), page_line(words, url) if url else "", *lobby]
            case events.Waiting():
                self._awaited = None
                return [*self._cards(words), f"{turn(view)} {prompt(view)}".strip()]
            case events.Count() | events.Unheard() if view.phase is Phase.CLAIM:
                return [prompt(view)]
            case events.GameOver():
                return [*self._cards(words), hint(view)]
            case events.Awaited() if event != self._awaited and view.phase is Phase.WAITING:
                self._awaited = event
                return [hint(view) if event.why in ("absent", "gone") else prompt(view)]
            case events.Cued() if isinstance(view.stage, stages.Enrolling) and view.stage.cue.done:
                return []
            case events.Asleep():
                return [prompt(view)]
        return [f"{prompt(view)} {hint(view)}".strip()] if isinstance(event, _PROMPTED) else []

    def _cards(self, words: Words) -> list[str]:
        """Only when they have changed."""
        piles = " | ".join(
            f"{words.name(seat.seat)} [{seat.top or ' '}] {words.cards(seat.cards)}"
            for seat in words.view.seats
        )
        if words.view.box or piles == self._piles:
            return []
        self._piles = piles
        return [*middle_of_table(words), piles]

    def _print(self, lines: list[str], stream: TextIO) -> None:
        text = "".join(f"{harmless(line)}\n" for line in lines if line)
        try:
            write_unbuffered(stream, text.encode(stream.encoding, stream.errors or "replace"))
        except BrokenPipeError:
            self._reader_gone()
