"""What the pages are told: the events, the view, and both put into words."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict, replace

from doigt.language import Language
from doigt.show import narration, prompts
from doigt.show.words import Words
from doigt.table import stages
from doigt.table.events import Event
from doigt.table.view import View
from doigt.web.curves import Curves, lane
from doigt.web.phones import PhoneView

_LISTS = ("joined", "known_voices", "missing", "absent", "gone", "ticks", "winners", "figures")
_VALUES = ("beat", "called", "until", "paused", "menu", "vote", "cue")


class Update(msgspec.Struct, frozen=True):
    view: View
    at: float  # when the table announced it
    events: Sequence[Event] = ()
    curves: Curves | None = None  # those of the view's last call, unless the page has them

    def encode(self, language: Language, phones: Sequence[PhoneView]) -> str:
        view = replace(self.view, options=replace(self.view.options, lang=language))
        words = Words(view)
        counts, total = _count(view)
        sizes = {0, view.draw_size, *(seat.cards for seat in view.seats)}
        menu = view.stage.items if isinstance(view.stage, stages.Menu) else ()
        message = {
            "type": "table",
            "at": self.at,
            "view": _flat(self.view),
            "events": self.events,
            "curves": self.curves,
            "lane": lane(view.last.timing if view.last else view.timing),
            "phones": phones,
            "told": [narration.tell(event, view) for event in self.events],
            "prompt": prompts.prompt(view),
            "hint": prompts.hint(view),
            "turn": prompts.turn(view),
            "count": words.count(counts, total) if counts else "",
            "figures": counts if total is None else [total],
            "piles": {size: words.cards(size) for size in sizes},
            "menu": [words.item_with_value(item) for item in menu],
        }
        return msgspec.json.encode(message).decode()


def _flat(view: View) -> dict[str, object]:
    """The view as one flat object, in which the fields of the other phases are empty."""
    flat: dict[str, object] = dict.fromkeys(_LISTS, ()) | dict.fromkeys(_VALUES) | asdict(view)
    flat |= {"phase": view.phase, "secret": view.secret, "in_a_call": view.in_a_call}
    match stage := flat.pop("stage"):
        case stages.Menu():
            return flat | {"menu": stage}
        case stages.Vote():
            return flat | {"vote": stage, "until": stage.until}
        case stages.Paused():
            return flat | {"paused": stage.reason}
        case stages.Enrolling(cue):
            return flat | {"cue": cue, "beat": cue.beat, "ticks": cue.ticks}
    return flat | {key: value for key, value in asdict(view.stage).items() if key in flat}


def _count(view: View) -> tuple[tuple[int, ...], int | None]:
    """The counts, and their sum if the table cannot tell one card from two (box, 2 players)."""
    counts = view.last.reading.counts if view.last and view.last.reading else ()
    return counts, sum(counts) if len(counts) > 1 and view.box and len(view.seats) == 2 else None
