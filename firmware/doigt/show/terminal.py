"""The game as plain lines, for a pipe or a log. `terminal_live` is for a real terminal."""

import sys
import unicodedata
from collections.abc import Callable
from typing import TextIO

from doigt.files.streams import write_unbuffered
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.show.commentary import Commentator
from doigt.show.long_wait import LongWait
from doigt.show.narration import hint, prompt, tell, turn
from doigt.show.score import first_cue
from doigt.show.words import CREDIT, UNFELT_HINT, Words
from doigt.table import events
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
        self._long_wait = LongWait()
        self._view: View | None = None
        self._piles = ""
        self._awaited: events.Awaited | None = None
        self._commentator = Commentator()

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if isinstance(event, TROUBLES):
            self._print([" ".join(tell(event, view))], sys.stderr)
        else:
            remarks = [remark.text for remark in self._commentator.remarks(event, view)]
            self._print(
                [*tell(event, view), *remarks, *self._state(event, Words(view))], sys.stdout
            )

    def tick(self, now: float) -> float | None:
        if self._view and self._long_wait.update(self._view, now):
            unfelt = Words(self._view).gettext(UNFELT_HINT)
            self._print([prompt(self._view), unfelt, hint(self._view)], sys.stdout)
        return self._long_wait.due

    def _state(self, event: Event, words: Words) -> list[str]:
        view = words.view
        match event:
            case events.Ready():
                url = self._url()
                return [words.gettext(CREDIT), page_line(words, url) if url else ""]
            case events.Waiting():
                self._awaited = None
                return [*self._cards(words), f"{turn(view)} {prompt(view)}".strip()]
            case events.Count() | events.Unheard() if view.phase is Phase.CLAIM:
                return [prompt(view)]
            case events.GameOver():
                return [*self._cards(words), hint(view)]
            case events.Awaited(why="absent") if event != self._awaited:
                self._awaited = event
                return [hint(view)]
            case events.Cued() if not first_cue(event, view):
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
