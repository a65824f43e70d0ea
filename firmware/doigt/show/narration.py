"""The game in sentences: what just happened, what the table waits for, and which gesture helps."""

from doigt.game import Outcome
from doigt.language import N_
from doigt.referee.pads import is_right, seat_of
from doigt.show import sentences
from doigt.show.trouble import notice, pad_trouble
from doigt.show.words import MENU_HINT, UNREAD, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.match import Ruling
from doigt.table.view import Phase, View

_VOTES = {
    "yes": N_("The table says yes."),
    "no": N_("The table says no."),
    "tie": N_("A tie: the call is played again."),
}
QUESTIONS = {
    Ruling.VOID: N_("Play that call again?"),
    Ruling.VALIDATE: N_("Forgive the fault?"),
    Ruling.REJECT: N_("Give the card back?"),
    Ruling.GRANT: N_("Was the call right?"),
    Ruling.CORRECT: N_("Was it misheard?"),
}
LISTENING = N_("Listening…")
KEEP_THE_RULING = N_("Keep that ruling?")
PAUSES = {
    "players": N_("Paused."),
    "sensor": N_("Paused until the pads work again."),
    "still": N_("Nobody is moving, so the table waits."),
}
_PAUSE_HINTS = {"players": N_("To carry on, tap twice."), "still": sentences.STILL[0]}
DOUBTS = {
    "stall": N_("This computer fell behind, so the call is played again."),
    "network": N_("A phone answered too late, so the call is played again."),
}
UNFINISHED = N_("A game is waiting to be finished.")
PROMPTS = {
    Phase.LOBBY: N_("Rest a finger on a pad to join."),
    Phase.COUNT_IN: N_("Lift or stay on the fourth beat."),
    Phase.HOLD: N_("Hold still."),
    Phase.FINALE: N_("That was the last call."),
    Phase.ASLEEP: N_("Asleep. Touch a pad to wake the table."),
    Phase.OFF: N_("Goodbye!"),
}
_HINTS = {
    Phase.LOBBY: MENU_HINT,
    Phase.ENROLLING: N_("To skip this, tap twice."),
    Phase.WAITING: MENU_HINT,
    Phase.FINALE: sentences.OBJECT,
    Phase.OVER: sentences.REMATCH[0],
    Phase.MENU: N_("Left pad: next. Right pad: choose."),
    Phase.VOTE: sentences.HOW_TO_VOTE,
}


def tell(event: Event, view: View) -> list[str]:
    """What happened, a sentence at a time; none when only the view has changed."""
    words = Words(view)
    _ = words.gettext
    match event:
        case events.Joined():
            return [_("{name} joins.").format(name=words.name(event.seat))]
        case events.TooLate():
            return [_(sentences.TOO_LATE[0]).format(name=words.name(event.seat))]
        case events.Agreed():
            return [_(sentences.AGREED).format(name=words.name(event.seat))]
        case events.Started(again=True):
            return [_("One more player: the cards are dealt again.")]
        case events.Started() if view.drill:
            return [_(sentences.PRACTICE)]
        case events.Count() if view.drill:
            return timings(words, {seat_of(pad): ms for pad, ms in event.lifts.items()})
        case events.Practised():
            return [_("Practice is over. On average:"), *timings(words, event.mean_ms)]
        case events.VoteOpened(by=int(seat)):
            return [_("{name} objects.").format(name=words.name(seat))]
        case events.ProofEnded(passed=False):
            return [_("Cancelled.")]
        case events.ProofEnded(action="keep"):
            return [_("Settings saved.")]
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


def why_doubted(verdict: events.Verdict) -> str:
    """Not yet translated."""
    return DOUBTS.get(verdict.doubt or "", UNREAD)


def prompt(view: View) -> str:
    """What the table is waiting for."""
    words = Words(view)
    _ = words.gettext
    match stage := view.stage:
        case stages.Lobby(until=float()) | stages.Over(until=float()):
            return _(sentences.KEEP_STILL)
        case stages.Waiting():
            return _awaited(words, stage)
        case stages.Claim(listening=True):
            return _(LISTENING)
        case stages.Claim() if view.announcer:
            claim = _("{name}, was that your call? Tap twice.")
            return claim.format(name=words.name(view.announcer))
        case stages.Over():
            return _winners(words, stage.winners)
        case stages.Confirming():
            return f"{proof_question(words, stage)} {proof_step(words, stage)}"
        case stages.Paused():
            return _(PAUSES[stage.reason])
        case stages.Menu():
            return _menu(words, stage)
        case stages.Vote():
            return _(KEEP_THE_RULING if stage.contested else QUESTIONS[stage.ruling])
        case stages.Enrolling():
            count = _("{name}, count with the beeps: 1 to 9, then 0.")
            return count.format(name=words.name(stage.cue.seat))
    return _(PROMPTS[view.phase])


def hint(view: View) -> str:
    """The gesture that applies now; empty during a call."""
    words, message = Words(view), _HINTS.get(view.phase)
    match stage := view.stage:
        case stages.Paused():
            message = _PAUSE_HINTS.get(stage.reason)
        case stages.Menu(seat=None):
            message = sentences.STORED[0]
        case stages.Waiting() if stage.absent:
            return words.gettext(sentences.ABSENT[0]).format(names=words.names(stage.absent))
        case stages.Waiting() if view.can_object:
            message = sentences.OBJECT
    return words.gettext(message) if message else ""


def turn(view: View) -> str:
    """Whose call it is; empty when the cards are the box's."""
    if view.announcer is None:
        return ""
    words = Words(view)
    return words.gettext(sentences.TURN).format(name=words.name(view.announcer))


def fingers_wanted(view: View) -> str:
    _ = Words(view).gettext
    if len(view.pads) > len({seat_of(pad) for pad in view.pads}):
        return _("A finger on each pad.")
    return _("One finger each, or two for a double.") if view.box else _("One finger each.")


def timings(words: Words, lifts: dict[int, int]) -> list[str]:
    """Of each seat's lift, named only if there is more than one player."""
    if not lifts:
        return [words.gettext("Nobody lifted.")]
    several = len(words.view.seats) > 1 or len(lifts) > 1
    lines = []
    for seat, ms in sorted(lifts.items()):
        lines += [sentences.BARE_NAME.format(name=words.name(seat))] * several + [words.timing(ms)]
    return lines


def proof_question(words: Words, proof: stages.Confirming) -> str:
    return words.gettext("{item}?").format(item=words.item(proof.action))


def proof_step(words: Words, proof: stages.Confirming) -> str:
    if proof.let_go:
        return words.gettext(sentences.LET_GO)
    if len(proof.pads) > 1:
        return words.gettext(sentences.HOLD_BOTH)
    return words.gettext(sentences.HOLD_RIGHT if is_right(proof.pads[0]) else sentences.HOLD_LEFT)


def _awaited(words: Words, waiting: stages.Waiting) -> str:
    view, _ = words.view, words.gettext
    if waiting.crowded and not view.box:
        return _one_finger(words, waiting.crowded)
    if len(waiting.missing) == len(view.seats) or waiting.crowded:
        return fingers_wanted(view)
    if waiting.missing:
        awaited = _("Waiting for {names}.").format(names=words.names(waiting.missing))
        return f"{fingers_wanted(view)} {awaited}"
    if view.options.calls == "key" and view.announcer and not view.keyed:
        choose = _("{name}, choose your call in secret, from 0 to {highest}.")
        return choose.format(name=words.name(view.announcer), highest=view.highest_call)
    return _("Get ready…")


def _one_finger(words: Words, seats: tuple[int, ...]) -> str:
    return words.gettext("{names}: one finger only.").format(names=words.names(seats))


def _winners(words: Words, seats: tuple[int, ...]) -> str:
    won = words.ngettext("{names} wins!", "{names} share the win!", len(seats))
    return won.format(names=words.names(seats))


def _menu(words: Words, menu: stages.Menu) -> str:
    if menu.seat is None:
        unfinished = words.gettext(UNFINISHED)
        other = words.gettext("{item}?").format(item=words.item(menu.item))
        return unfinished if menu.item == menu.items[0] else other
    return words.item_with_value(menu.item)


def _verdict(words: Words, verdict: events.Verdict) -> list[str]:
    _ = words.gettext
    name = words.name(verdict.announcer)
    if verdict.doubtful:
        return [_(why_doubted(verdict))]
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
