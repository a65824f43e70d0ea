"""What the pages are told: the events, the view, and both put into words."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from doigt.language import Language
from doigt.show import narration
from doigt.show.words import Words
from doigt.table.events import Event, Notice, PadTrouble
from doigt.table.view import View
from doigt.web.curves import Curves

Alert = Notice | PadTrouble


class Update(msgspec.Struct, frozen=True):
    view: View
    at: float  # when the table announced it
    events: Sequence[Event] = ()
    curves: Curves | None = None  # those of the view's last call, unless the page has them

    def encode(self, language: Language, taken: Sequence[int]) -> str:
        """`taken` are the seats that have a page of their own."""
        view = replace(self.view, options=replace(self.view.options, lang=language))
        words = Words(view)
        message = {
            "type": "table",
            "at": self.at,
            "view": self.view,
            "events": self.events,
            "curves": self.curves,
            "taken": taken,
            "told": [narration.tell(event, view) for event in self.events],
            "prompt": narration.prompt(view),
            "hint": narration.hint(view),
            "menu": [words.item_with_value(item) for item in view.menu.items] if view.menu else [],
        }
        return msgspec.json.encode(message).decode()
