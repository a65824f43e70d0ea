"""Nearly all that can be said at a table, to be made ahead."""

from collections.abc import Iterable, Iterator
from itertools import product
from string import Formatter

from msgspec.structs import replace

from doigt.game import HIGHEST_BACK, Kind
from doigt.referee.pads import SEATS
from doigt.show import prompts, sentences
from doigt.show.words import Words
from doigt.table.actions import ACTIONS
from doigt.table.options import CHOICES
from doigt.table.view import View

_USUAL_DECK = 30


def repertoire(view: View) -> list[str]:
    """What is needed soonest comes first. Sentences about players wait for a game."""
    words = Words(view)
    _ = words.gettext
    said = [*map(_, prompts.PROMPTS.values()), *map(str, range(HIGHEST_BACK + 1))]
    said += [*map(words.card, Kind), prompts.fingers_wanted(replace(view, box=True, pads=()))]
    said += [words.about(sentences.TURN, seat) for seat in SEATS]
    if view.options.calls == "voice":  # asked for in the lobby, with no time to be made
        said += [words.about(sentences.COUNT_ALOUD, seat) for seat in SEATS]
    said += [line for wording in sentences.every_wording() for line in _filled(wording, words)]
    said += [words.winners([seat.seat]) for seat in view.seats if view.begun]
    said += map(_, [*prompts.QUESTIONS.values(), *prompts.PAUSES.values(), prompts.UNFINISHED])
    said += [*map(_, prompts.HINTS.values()), *words.rules(), *_menu(view)]
    return list(dict.fromkeys(said))


def _filled(wording: str, words: Words) -> Iterator[str]:
    """With every value that its fields are likely to take at this table."""
    view = words.view
    names = [words.name(seat.seat) for seat in view.seats if view.begun]
    values: dict[str, Iterable[object]] = {
        **dict.fromkeys(("name", "names"), names),
        **dict.fromkeys(("number", "left", "right"), range(max(len(names), 4) + 1)),
        "score": range(2 * _USUAL_DECK // max(len(names), 2) + 1),
        "percent": range(51 if names and view.options.calls != "claim" else 0),
    }
    fields = [field for _text, field, _spec, _how in Formatter().parse(wording) if field]
    for chosen in product(*(values[field] for field in fields)):
        yield words.gettext(wording).format(**dict(zip(fields, chosen, strict=True)))


def _menu(view: View) -> Iterator[str]:
    for offer in (action.offer for action in ACTIONS.values()):
        if offer.confirm != "never":
            yield Words(view).question(offer)
        values = view.options.offered(offer.name) if offer.name in CHOICES else []
        changes = [{offer.name: value} for value in values if offer.name != "lang"] or [{}]
        for change in changes if offer.by_touch else []:
            yield Words(replace(view, options=view.options.changed(change))).item_with_value(offer)
    for seat, wide in product(SEATS, ((), tuple(SEATS))):
        words = Words(replace(view, options=view.options.changed({"wide": wide})))
        yield words.item_with_value(replace(ACTIONS["wide"].offer, seat=seat))
