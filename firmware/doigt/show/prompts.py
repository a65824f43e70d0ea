"""What the table is waiting for, and which gesture helps. Each is made from the view alone."""

from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.show import sentences
from doigt.show.words import Words
from doigt.table import stages
from doigt.table.match import Ruling
from doigt.table.view import Phase, View

QUESTIONS = {
    Ruling.VOID: N_("Play that call again?"),
    Ruling.VALIDATE: N_("Forgive the fault?"),
    Ruling.REJECT: N_("Give the card back?"),
    Ruling.GRANT: N_("Was the call right?"),
    Ruling.CORRECT: N_("Was it misheard?"),
}
PAUSES = {
    "players": N_("Paused."),
    "sensor": N_("Paused until the pads work again."),
    "still": N_("Nobody is moving, so the table waits."),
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
_PAUSE_HINTS = {"players": sentences.TO_CARRY_ON, "still": sentences.STILL[0]}
_MENU_HINT = N_("Menu: hold one of your pads and tap the other five times.")
HINTS = {
    Phase.LOBBY: _MENU_HINT,
    Phase.ENROLLING: N_("To skip this, tap twice."),
    Phase.WAITING: _MENU_HINT,
    Phase.FINALE: sentences.OBJECT,
    Phase.OVER: sentences.REMATCH[0],
    Phase.MENU: N_("Left for next, right to choose."),
    Phase.VOTE: N_("Right for yes, left for no."),
}


def left_to_the_caller(view: View) -> bool:
    """With no count-in, nothing may change from arming to the count: it would betray a lift."""
    invited = isinstance(view.stage, stages.Waiting) and view.stage.invited
    return invited or (view.secret and view.timing.start == "caller")


def prompt(view: View) -> str:
    words = Words(view)
    if left_to_the_caller(view):
        return words.gettext("Lift or stay on the number.")
    match stage := view.stage:
        case stages.Lobby(until=float()) | stages.Over(until=float()):
            return words.gettext(sentences.KEEP_STILL)
        case stages.Waiting():
            return _awaited(words, stage)
        case stages.Claim(listening=True):
            return words.gettext("Listening…")
        case stages.Claim() if view.announcer:
            return words.about(N_("{name}, was that your call? Tap twice."), view.announcer)
        case stages.Over():
            return words.winners(stage.winners)
        case stages.Confirming(let_go=True):
            return words.gettext(sentences.LET_GO)
        case stages.Confirming():
            return f"{words.question(stage.action)} {words.gettext(sentences.HOLD)}"
        case stages.Paused():
            return words.gettext(PAUSES[stage.reason])
        case stages.Menu(seat=None):
            first = stage.item == stage.items[0]
            return words.gettext(UNFINISHED) if first else words.question(stage.item)
        case stages.Menu():
            return words.item_with_value(stage.item)
        case stages.Vote(contested=True):
            return words.gettext(sentences.KEEP_THE_RULING)
        case stages.Vote():
            return words.gettext(QUESTIONS[stage.ruling])
        case stages.Enrolling():
            return words.about(N_("{name}, count with the beeps: 1 to 9, then 0."), stage.cue.seat)
    return words.gettext(PROMPTS[view.phase])


def hint(view: View) -> str:
    """Empty during a call."""
    words, message = Words(view), HINTS.get(view.phase)
    match stage := view.stage:
        case stages.Paused():
            message = _PAUSE_HINTS.get(stage.reason)
        case stages.Menu(seat=None):
            message = sentences.STORED[0]
        case stages.Waiting() if stage.absent:
            return words.about(sentences.ABSENT[0], *stage.absent)
        case stages.Waiting() if view.can_object:
            message = sentences.OBJECT
    return words.gettext(message) if message else ""


def turn(view: View) -> str:
    """Whose call it is; empty when the cards are the box's."""
    return Words(view).about(sentences.TURN, view.announcer) if view.announcer else ""


def needs_both_pads(view: View) -> bool:
    return len(view.pads) > len({seat_of(pad) for pad in view.pads})


def fingers_wanted(view: View) -> str:
    _ = Words(view).gettext
    if needs_both_pads(view):
        return _(sentences.BOTH_PADS)
    return _("One finger each, or two for a double.") if view.box else _(sentences.ONE_FINGER)


def _awaited(words: Words, waiting: stages.Waiting) -> str:
    view = words.view
    if waiting.gone:
        return words.about(sentences.PHONE_GONE, *waiting.gone)
    if waiting.crowded and not view.box:
        return words.about(sentences.CROWDED[0], *waiting.crowded)
    if len(waiting.missing) == len(view.seats) or waiting.crowded:
        return fingers_wanted(view)
    if waiting.missing:
        return f"{fingers_wanted(view)} {words.about(sentences.AWAITED[0], *waiting.missing)}"
    if view.options.calls == "key" and view.announcer and not view.keyed:
        choose = N_("{name}, choose your call in secret, from 0 to {highest}.")
        return words.about(choose, view.announcer, highest=view.highest_call)
    return words.gettext("Get ready…")
