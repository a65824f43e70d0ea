"""Turns what a page asks for into the table's commands."""

from msgspec.structs import replace

from doigt.game import Card, Kind
from doigt.referee.timing import TIMINGS
from doigt.table import inputs
from doigt.table.inputs import Command
from doigt.table.options import BOT_LEVELS, Player
from doigt.table.view import View
from doigt.web import messages

# One round of each kind. The bots never lift, so the page's coach can say what to call:
# 3 wins the red and the card under it, then 2 robs both bots, then 3 wins the double.
_TUTORIAL_DECK = (
    *(Card(Kind.RED, back) for back in (0, 2, 2)),
    Card(Kind.RED, 1),
    Card(Kind.RED, 3),
    Card(Kind.THIEF, 1),
    Card(Kind.DOUBLE, 0),
    Card(Kind.RED, 1),
)


def command(order: messages.Order, view: View) -> Command:
    match order:
        case messages.Roster():
            return inputs.Roster(_players(order, view))
        case messages.Start():
            people = [entrant.seat for entrant in order.players if not entrant.bot]
            return inputs.Start(_players(order, view), first=people[-1] if people else None)
        case messages.Learn():
            return _lesson(order)
        case messages.Configure():
            return _configure(order, view)
        case messages.Key():
            return inputs.Key(order.seat, order.number)
        case messages.Voice():
            return inputs.AskVoice(order.seat, order.action)
        case messages.Do():
            return inputs.Do(order.action, order.seat, order.number)


def _players(order: messages.Roster | messages.Start, view: View) -> tuple[Player, ...]:
    """A page may keep a user's bot that is at the table, but never name a file to run."""
    known = {None, *BOT_LEVELS, *(seat.bot for seat in view.seats)}
    players = (entrant.player for entrant in order.players)
    return tuple(p if p.bot in known else replace(p, bot="mix") for p in players)


def _lesson(order: messages.Learn) -> inputs.Start:
    pupil = replace(order.player.player, bot=None)
    if order.lesson == "practice":
        return inputs.Start((pupil,), cards="box", practice=True)
    bots = (Player(2, "Bip", "steady"), Player(3, "Bop", "steady"))
    players = (replace(pupil, seat=1), *bots)
    return inputs.Start(players, deck=_TUTORIAL_DECK, cards="device", practice=True)


def _configure(order: messages.Configure, view: View) -> inputs.Configure:
    lang = order.lang if order.lang in view.options.languages else None
    timing = None
    if order.timing or order.tempo:
        window = TIMINGS[order.timing] if order.timing else view.options.timing
        timing = replace(window, tempo=order.tempo or view.options.timing.tempo)
    return inputs.Configure(
        lang=lang, timing=timing, calls=order.calls, cards=order.cards, volume=order.volume
    )
