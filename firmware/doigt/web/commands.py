"""Turns what a page asks for into the table's commands."""

from msgspec.structs import replace

from doigt.game import Card, Kind
from doigt.table import inputs
from doigt.table.options import Player, checked
from doigt.table.view import View
from doigt.web import messages
from doigt.web.seating import with_opponents

# One round of each kind. The bots never lift, so the page's coach can say what to call:
# 3 wins the red and the card under it, then 2 robs both bots, then 3 wins the double.
_TUTORIAL_ROUNDS = (
    Card(Kind.RED, 1),
    Card(Kind.RED, 3),
    Card(Kind.THIEF, 1),
    Card(Kind.DOUBLE, 0),
    Card(Kind.RED, 1),
)


def command(asked: messages.ForTheTable, view: View, by: int | None = None) -> inputs.Command:
    """`by` is the seat of the phone that asks."""
    match asked:
        case messages.Learn("practice", learner):
            return inputs.Start((Player(learner.seat, learner.name),), cards="box", practice=True)
        case messages.Learn(_, learner):
            return _tutorial(Player(learner.seat, learner.name))
        case messages.Choose():
            changes = checked(asked.changes)
            if changes.get("lang") not in view.options.languages:
                changes.pop("lang", None)
            return inputs.Choose(changes, "unchosen" if asked.guessed else "saved")
        case messages.Key():
            return inputs.Key(asked.seat, asked.number)
        case messages.Voice():
            return inputs.AskVoice(asked.seat, asked.action)
        case messages.Do():
            return inputs.Do(asked.action, asked.seat, asked.number, by)


def _tutorial(learner: Player) -> inputs.Start:
    players = tuple(replace(p, bot=p.bot and "steady") for p in with_opponents((learner,)))
    dealt = (Card(Kind.RED, 2 if p.bot else 0) for p in sorted(players, key=lambda p: p.seat))
    deck = (*dealt, *_TUTORIAL_ROUNDS)
    return inputs.Start(players, learner.seat, deck, cards="device", practice=True)
