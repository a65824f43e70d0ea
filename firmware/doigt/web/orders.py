"""Turns what a page asks for into the table's commands."""

from msgspec.structs import replace

from doigt.game import Card, Kind
from doigt.table import inputs
from doigt.table.inputs import Command
from doigt.table.options import BOT_LEVELS, Player, checked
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


def command(order: messages.Order, view: View, by: int | None = None) -> Command:
    """`by` is the seat of the phone that asks."""
    match order:
        case messages.Roster():
            return inputs.Roster(_players(order, view))
        case messages.Start():
            return start(_players(order, view))
        case messages.Learn():
            return _lesson(order)
        case messages.Choose():
            return _choose(order, view)
        case messages.Key():
            return inputs.Key(order.seat, order.number)
        case messages.Voice():
            return inputs.AskVoice(order.seat, order.action)
        case messages.Do():
            return inputs.Do(order.action, order.seat, order.number, by)


def start(players: tuple[Player, ...]) -> inputs.Start:
    people = [player.seat for player in players if not player.bot]
    return inputs.Start(players, first=people[-1] if people else None)


def vetted(player: Player, view: View) -> Player:
    """A page may keep a user's bot that is at the table, but never name a file to run."""
    known = {None, *BOT_LEVELS, *(seat.bot for seat in view.seats)}
    return player if player.bot in known else replace(player, bot="mix")


def _players(order: messages.Roster | messages.Start, view: View) -> tuple[Player, ...]:
    return tuple(vetted(entrant.player, view) for entrant in order.players)


def _lesson(order: messages.Learn) -> inputs.Start:
    learner = replace(order.player.player, bot=None)
    if order.lesson == "practice":
        return inputs.Start((learner,), cards="box", practice=True)
    players = tuple(replace(p, bot=p.bot and "steady") for p in with_opponents((learner,)))
    dealt = (Card(Kind.RED, 2 if p.bot else 0) for p in sorted(players, key=lambda p: p.seat))
    deck = (*dealt, *_TUTORIAL_ROUNDS)
    return inputs.Start(players, learner.seat, deck, cards="device", practice=True)


def _choose(order: messages.Choose, view: View) -> inputs.Choose:
    changes = checked(order.changes)
    if changes.get("lang") not in view.options.languages:
        changes.pop("lang", None)
    return inputs.Choose(changes, "unchosen" if order.guessed else "saved")
