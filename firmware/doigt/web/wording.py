"""Words that the page takes from the table's other parts, so that they are written once."""

from collections.abc import Mapping

from doigt.game import Kind
from doigt.language import Language, catalogue
from doigt.show import prompts, trouble, words
from doigt.store.wording import BOT_LEVEL_NAMES
from doigt.table.actions import ACTIONS
from doigt.table.options import CHOICES
from doigt.table.view import Phase

_SHARED = {
    "actions": {name: action.offer.label for name, action in ACTIONS.items()},
    "cards": {kind: {"name": kind.about.name, "effect": kind.about.effect} for kind in Kind},
    "levels": BOT_LEVEL_NAMES,
    "outcomes": words.OUTCOMES,
    "faults": words.FAULT_KINDS,
    "ballots": {"yes": words.BALLOTS[True], "no": words.BALLOTS[False]},
    "rules": {"first": words.RULES[0], "both_pads": words.RULES[-2], "last": words.RULES[-1]},
    "plus": words.PLUS,
    "player": words.PLAYER,
    "draw_pile": words.DRAW_PILE,
    "doubts": {"pads": words.UNREAD, **words.DOUBTS},
    "credit": words.CREDIT,
    "no_reading": trouble.NO_READING,
    "lift_or_stay": prompts.PROMPTS[Phase.COUNT_IN],
}


def shared_words(language: Language, titles: Mapping[str, str]) -> object:
    """`titles` are those of the other pages, by their paths."""
    _ = catalogue(language).gettext

    def translated(entry: object) -> object:
        if isinstance(entry, Mapping):
            return {key: translated(each) for key, each in entry.items()}
        return _(str(entry))

    options = {
        name: {"label": _(each.label), "values": [(v, _(word)) for v, word in each.values.items()]}
        for name, each in CHOICES.items()
        if each.label
    }
    return {"options": options} | {
        key: translated(entry) for key, entry in {**_SHARED, "titles": titles}.items()
    }
