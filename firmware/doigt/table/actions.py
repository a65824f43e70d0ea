"""Everything that players can ask of a table, and when. To add an action, add a row.

The view lists those allowed now. The touch menu, the terminal and the page draw that list, and
answer with a `Do`.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.marker import N_
from doigt.table import dealing, events, verdicts
from doigt.table.gathering import rematch
from doigt.table.inputs import Choose, Do, Offer, Request, Restore
from doigt.table.match import Ruling
from doigt.table.options import CHOICES
from doigt.table.resting import OffStep
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.view import IN_A_CALL, STRUCK, Phase
from doigt.table.viewing import scores_of
from doigt.table.vote import objection

Allowed = Callable[[State, Phase], object]

_BEFORE_A_CALL = (Phase.WAITING, Phase.COUNT_IN, Phase.ARMED)


class Action(Struct, frozen=True):
    offer: Offer
    allowed: Allowed
    does: Callable[[State, Do], Next] = lambda state, do: None  # or else the phase sees to it


def _always(state: State, phase: Phase) -> bool:
    return True


def _during(*phases: Phase) -> Allowed:
    return lambda state, phase: phase in phases


def _in_the_lobby(state: State, phase: Phase) -> bool:
    return not state.seats


def _between_calls(state: State, phase: Phase) -> bool:
    return phase not in IN_A_CALL


def _ruling(ruling: Ruling, label: str, key: str = "") -> Action:
    return Action(
        Offer(ruling.value, label, key, "ruling"),
        lambda state, phase: ruling in state.rulings and phase not in STRUCK,
        _rule,
    )


def _setting(name: str, allowed: Allowed = _always) -> Action:
    return Action(
        Offer(name, CHOICES[name].label, kind="setting"),
        allowed,
        lambda state, do: Choose({name: state.options.following(name)}, "evening"),
    )


def _rule(state: State, do: Do) -> Next:
    before = state.match.previous
    if before is None or (do.action == Ruling.CORRECT and do.number not in before.calls):
        return None
    verdicts.rule(state, Ruling(do.action), do.by or do.seat, do.number)
    return DONE


def _pass_on(state: State, do: Do) -> Next:
    state.emit(events.Requested(Request(do.action)))
    if do.action == Request.SHUT_DOWN:
        return OffStep(state)
    return DONE if do.action == Request.SKIP_ENROLMENT else None


def _claim_late(state: State, do: Do) -> Next:
    verdicts.grant_slow_claim(state)
    return DONE


def _widen(state: State, do: Do) -> Next:
    wide = set(state.options.timing.wide) ^ {do.seat} if do.seat else state.options.timing.wide
    return Choose({"wide": tuple(sorted(wide))}, "evening")


def _keep(state: State, do: Do) -> Next:
    state.options = state.options.saving_all()
    return None


def _score(state: State, do: Do) -> Next:
    final = do.action == "last_scores"
    state.emit(events.Score(state.last_scores if final else scores_of(state.match), final))
    return DONE


def _learn(state: State, do: Do) -> Next:
    state.options = replace(state.options, teach=True)
    return DONE


def _one_finger(state: State, do: Do) -> Next:
    """With a number it is set, so that two screens that both ask do not undo each other."""
    state.one_finger = not state.one_finger if do.number is None else bool(do.number)
    return DONE


def _pause(state: State, do: Do) -> Next:
    state.paused = "players" if do.action == "pause" else None
    return DONE


def _undo(state: State, do: Do) -> Next:
    verdicts.undo(state, do.by)
    return DONE


def _go_on(state: State, do: Do) -> Next:
    verdicts.put_out(state, state.absent, do.by or do.seat)
    return DONE


def _leave(state: State, do: Do) -> Next:
    if do.seat is None or do.seat not in state.seats:
        return None
    verdicts.put_out(state, [do.seat], do.by or do.seat)
    return DONE


def _to_lobby(state: State, do: Do) -> Next:
    state.to_lobby()
    return DONE


def _rematch(state: State, do: Do) -> Next:
    start = rematch(state, set(state.seats) - set(state.sensed.phones.gone))
    return start if len(start.players) >= MIN_PLAYERS else _to_lobby(state, do)


# In the order of the touch menu, which has what a family wants most at its head.
_IN_THE_MENU = (
    Action(
        Offer("score", N_("The score")),
        lambda state, phase: state.match.previous and phase not in IN_A_CALL,
        _score,
    ),
    _setting("length", lambda state, phase: not state.playing or state.can_deal_again),
    _setting("start"),
    Action(Offer("wide", N_("More time for a player"), kind="setting"), _always, _widen),
    Action(
        Offer("last_scores", N_("The last game's scores")),
        lambda state, phase: state.last_scores and not (state.match.over or phase in IN_A_CALL),
        _score,
    ),
    Action(
        Offer("go_back", N_("Back to the unfinished game"), kind="command", confirm="in_a_game"),
        lambda state, phase: state.left_game,
        lambda state, do: Restore(state.left_game) if state.left_game else None,
    ),
    Action(Offer("learn", N_("Learn to play")), _in_the_lobby, _learn),
    Action(Offer("rules", N_("The rules")), _between_calls, _pass_on),
    Action(
        Offer("practice", N_("Practise your timing"), for_a_seat=True),
        _in_the_lobby,
        lambda state, do: dealing.drill(state, do.seat) if do.seat else None,
    ),
    Action(
        Offer("bots", N_("Play against bots"), for_a_seat=True),
        _in_the_lobby,
        lambda state, do: dealing.against_bots(state, do.seat) if do.seat else None,
    ),
    _setting("cards", lambda state, phase: not state.playing),
    _setting("lang"),
    _setting("volume"),
    Action(
        Offer("test_pads", N_("Test the pads"), kind="command", confirm="always"),
        lambda state, phase: state.options.untested and not state.playing,
        _pass_on,
    ),
    Action(
        Offer("new_game", N_("New game"), "n", "command", "in_a_game"),
        lambda state, phase: state.seats,
        _to_lobby,
    ),
    Action(
        Offer("keep", N_("Keep these settings"), kind="command", confirm="always"),
        lambda state, phase: state.options.unsaved,
        _keep,
    ),
    Action(Offer("recalibrate", N_("Reset the pads"), "c", "command"), _always, _pass_on),
    Action(
        Offer("shut_down", N_("Switch off"), kind="command", confirm="always"), _always, _pass_on
    ),
    Action(
        Offer("resume", N_("Carry on"), "p"),
        lambda state, phase: (
            phase in (Phase.MENU, Phase.CONFIRMING) or (phase is Phase.PAUSED and state.paused)
        ),
        _pause,
    ),
)
_ON_A_SCREEN = (
    Action(
        Offer("claim", N_("Claim the card"), " "),
        lambda state, phase: phase is Phase.CLAIM or (state.open_claim and phase in _BEFORE_A_CALL),
        _claim_late,
    ),
    Action(
        Offer("strike", N_("Call it out"), " "),
        lambda state, phase: phase is Phase.ARMED and state.keyed is not None,
    ),
    Action(Offer("skip", N_("Skip this"), "\n"), _during(Phase.ENROLLING), _pass_on),
    Action(
        Offer("object", N_("Object"), for_a_seat=True),
        lambda state, phase: state.can_object and phase in (*_BEFORE_A_CALL, Phase.FINALE),
        objection,
    ),
    Action(Offer("yes", N_("Vote yes"), for_a_seat=True), _during(Phase.VOTE)),
    Action(Offer("no", N_("Vote no"), for_a_seat=True), _during(Phase.VOTE)),
    Action(
        Offer("go_on", N_("Go on without them"), confirm="always"),
        lambda state, phase: state.absent and phase in (Phase.WAITING, Phase.CONFIRMING),
        _go_on,
    ),
    Action(
        Offer("one_finger", N_("Doubles with one finger")),
        lambda state, phase: phase in (Phase.WAITING, Phase.ARMED) and state.match.double,
        _one_finger,
    ),
    _ruling(Ruling.VOID, N_("Void the call"), "v"),
    _ruling(Ruling.VALIDATE, N_("Validate the call"), "a"),
    _ruling(Ruling.REJECT, N_("Reject the claim"), "r"),
    _ruling(Ruling.GRANT, N_("Grant the claim"), "g"),
    _ruling(Ruling.CORRECT, N_("Correct the number")),
    Action(
        Offer("undo", N_("Undo the last move"), "u", "command", "by_touch"),
        lambda state, phase: state.can_undo and phase not in STRUCK,
        _undo,
    ),
    Action(
        Offer("pause", N_("Pause"), "p"),
        lambda state, phase: state.seats and not state.paused and not state.winner_named,
        _pause,
    ),
    Action(
        Offer("rematch", N_("Play again"), "\n", confirm="by_touch"),
        lambda state, phase: state.winner_named,
        _rematch,
    ),
    Action(Offer("help", N_("Help card"), "h"), _between_calls, _pass_on),
    Action(
        Offer("leave", N_("Leave the game"), kind="command", confirm="by_touch", for_a_seat=True),
        lambda state, phase: state.playing and not state.start.practice,
        _leave,
    ),
)
ACTIONS = {
    **{a.offer.name: replace(a, offer=replace(a.offer, by_touch=True)) for a in _IN_THE_MENU},
    **{action.offer.name: action for action in _ON_A_SCREEN},
}
STORED_GAME = ACTIONS["resume"].offer, replace(ACTIONS["new_game"].offer, confirm="never")


def offers(state: State, phase: Phase) -> tuple[Offer, ...]:
    """The actions that are allowed now."""
    allowed = [action.offer for action in ACTIONS.values() if action.allowed(state, phase)]
    if state.paused == "stored":  # a key or a click declines a stored game with no confirmation
        allowed = [*STORED_GAME, *(o for o in allowed if o.name not in ("resume", "new_game"))]
    ending = "always" if state.playing else "by_touch"
    return tuple(replace(o, confirm=ending) if o.confirm == "in_a_game" else o for o in allowed)
