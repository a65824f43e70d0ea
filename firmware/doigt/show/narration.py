"""The game in sentences: what just happened, what the table waits for, and which gesture helps."""

from doigt.game import Outcome
from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.show.trouble import notice, pad_trouble
from doigt.show.words import MENU_HINT, UNREAD, Words
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.view import MenuView, Phase, View

_VOTES = {
    "yes": N_("The table says yes."),
    "no": N_("The table says no."),
    "tie": N_("A tie: the call is played again."),
}
PROMPTS = {
    Phase.LOBBY: N_("Rest a finger on a pad to join."),
    Phase.COUNT_IN: N_("Lift or stay on the fourth beat."),
    Phase.HOLD: N_("Hold still."),
    Phase.FINALE: N_("That was the last call. Any dispute?"),
    Phase.ASLEEP: N_("Asleep. Touch a pad to wake the table."),
    Phase.OFF: N_("Goodbye!"),
}
_HINTS = {
    Phase.LOBBY: MENU_HINT,
    Phase.ENROLLING: N_("To skip this, tap twice."),
    Phase.WAITING: MENU_HINT,
    Phase.FINALE: MENU_HINT,
    Phase.OVER: N_("To play again, tap twice."),
    Phase.MENU: N_("Left pad: next. Right pad: choose."),
    Phase.VOTE: N_("Left pad: no. Right pad: yes."),
}


def tell(event: Event, view: View) -> list[str]:
    """What happened, a sentence at a time; none when only the view has changed."""
    words = Words(view)
    _ = words.gettext
    match event:
        case events.Joined():
            return [_("{name} joins.").format(name=words.name(event.seat))]
        case events.Started():
            return [_("The game goes on.") if event.resumed else _("The game begins.")]
        case events.ShortDeck():
            short = _("The deck is too short: {players} players need {needed} cards.")
            return [short.format(players=event.players, needed=event.needed)]
        case events.Round():
            return [words.card_with_effect(event.card)]
        case events.BothDown():
            return [_one_finger(words, event.seats)]
        case events.Stopped(seat=int(seat)):
            return [_("{name} lifted, so the count-in stops.").format(name=words.name(seat))]
        case events.Beat(call=int(call)):
            return [_("The call is {number}.").format(number=call)]
        case events.Count():
            faults = dict.fromkeys(map(words.fault, event.faults))
            return [f"{words.count(event.counts, event.total)}.", *faults]
        case events.Verdict():
            return _verdict(words, event)
        case events.Undone():
            return [_("The last move is taken back.")]
        case events.Left():
            return [_("{name} leaves the game.").format(name=words.name(event.seat))]
        case events.GameOver():
            return [_winners(words, event.winners)]
        case events.VoteClosed():
            return [_(_VOTES[event.result])]
        case events.Requested():
            return _requested(words, event.request)
        case events.PadTrouble():
            return list(pad_trouble(event, view.options.lang))
        case events.Notice():
            return [notice(event, view.options.lang)]
    return []


def prompt(view: View) -> str:
    """What the table is waiting for."""
    words = Words(view)
    _ = words.gettext
    if view.phase is Phase.LOBBY and view.until is not None:
        return _("Keep still: the game is about to start.")
    if view.phase is Phase.WAITING:
        return _awaited(words)
    if view.phase is Phase.CLAIM and view.announcer:
        return _("{name}, was that your call? Tap twice.").format(name=words.name(view.announcer))
    if view.phase is Phase.OVER:
        return _winners(words, view.winners)
    if view.paused:
        return _("Paused.") if view.paused == "players" else _("Paused until the pads work again.")
    if view.menu:
        return _menu(words, view.menu)
    if view.vote:
        return _("Vote: {ruling}?").format(ruling=words.ruling(view.vote.ruling))
    if view.cue:
        say = _("{name}, say “{number}” on the fourth beat.")
        return say.format(name=words.name(view.cue.seat), number=view.cue.number)
    return _(PROMPTS[view.phase])


def hint(view: View) -> str:
    """The gesture that applies now; empty during a call."""
    message = N_("To carry on, tap twice.") if view.paused == "players" else _HINTS.get(view.phase)
    return Words(view).gettext(message) if message else ""


def turn(view: View) -> str:
    """Whose call it is; empty when the cards are the box's."""
    if view.announcer is None:
        return ""
    words = Words(view)
    return words.gettext("{name} calls.").format(name=words.name(view.announcer))


def fingers_wanted(view: View) -> str:
    _ = Words(view).gettext
    if len(view.pads) > len({seat_of(pad) for pad in view.pads}):
        return _("A finger on each pad.")
    return _("One finger each, or two for a double.") if view.box else _("One finger each.")


def _awaited(words: Words) -> str:
    view, _ = words.view, words.gettext
    if view.crowded and not view.box:
        return _one_finger(words, view.crowded)
    if len(view.missing) == len(view.seats) or view.crowded:
        return fingers_wanted(view)
    if view.missing:
        waiting = _("Waiting for {names}.").format(names=words.names(view.missing))
        return f"{fingers_wanted(view)} {waiting}"
    if view.options.calls == "key" and view.announcer and not view.keyed:
        choose = _("{name}, choose your call in secret, from 0 to {highest}.")
        return choose.format(name=words.name(view.announcer), highest=view.highest_call)
    return _("Get ready…")


def _one_finger(words: Words, seats: tuple[int, ...]) -> str:
    return words.gettext("{names}: one finger only.").format(names=words.names(seats))


def _winners(words: Words, seats: tuple[int, ...]) -> str:
    won = words.ngettext("{names} wins!", "{names} share the win!", len(seats))
    return won.format(names=words.names(seats))


def _menu(words: Words, menu: MenuView) -> str:
    _ = words.gettext
    if menu.confirming:
        return _("{item}? Right pad again to confirm.").format(item=words.item(menu.item))
    if menu.seat is None:
        return _("A game was left unfinished. {item}?").format(item=words.item(menu.item))
    return words.item_with_value(menu.item)


def _verdict(words: Words, verdict: events.Verdict) -> list[str]:
    _ = words.gettext
    name = words.name(verdict.announcer)
    if verdict.doubtful:
        return [_(UNREAD)]
    if verdict.outcome is Outcome.REPLAY:
        return [_("The call is played again.")]
    if verdict.outcome is Outcome.MISS:
        return [_("{name} misses.").format(name=name)]
    told = [_("{name} wins {cards}.").format(name=name, cards=words.cards(len(verdict.won)))]
    if "draw" in verdict.won:
        told.append(_("One comes from the draw pile."))
    if robbed := [source for source in verdict.won if isinstance(source, int)]:
        told.append(_("Stolen from {names}.").format(names=words.names(robbed)))
    return told


def _requested(words: Words, request: Request) -> list[str]:
    match request:
        case Request.HELP:
            return words.help_card()
        case Request.RULES:
            return words.rules()
        case Request.RECALIBRATE:
            return [words.gettext("Hands off for a moment: the pads are being reset.")]
        case Request.SHUT_DOWN:
            return [words.gettext(PROMPTS[Phase.OFF])]
    return []
