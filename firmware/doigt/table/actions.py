"""Everything that players can ask of a table, and when. To add an action, add a row.

The view lists those allowed now. The touch menu, the terminal and the page draw that list, and
answer with a `Do`.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.game.kinds import N_
from doigt.table import dealing, inputs
from doigt.table.gathering import rematch
from doigt.table.inputs import Ask, Choose, Command, Do, Offer, Request
from doigt.table.match import Ruling
from doigt.table.options import CHOICES
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.verdicts import take_back
from doigt.table.view import IN_A_CALL, Phase
from doigt.table.vote import objection

T = TypeVar("T")

_MENU_NAMES = {"lang": "language"}
_PAST_THE_BEAT = (Phase.HOLD, Phase.CLAIM)
_CAN_OBJECT = (Phase.WAITING, Phase.COUNT_IN, Phase.ARMED, Phase.FINALE)


class Action(Struct, frozen=True):
    offer: Offer
    does: Command | Callable[[State, Do], Next]
    allowed: Callable[[State, Phase], object] = lambda state, phase: True


def after(current: T, choices: Sequence[T]) -> T:
    return choices[(choices.index(current) + 1) % len(choices) if current in choices else 0]


def _ruling(ruling: Ruling, label: str, key: str = "") -> Action:
    return Action(
        Offer(ruling.value, label, key, "ruling", by_touch=ruling is not Ruling.CORRECT),
        lambda state, do: inputs.Rule(ruling, do.number, do.seat),
        lambda state, phase: ruling in state.rulings and phase not in _PAST_THE_BEAT,
    )


def _setting(name: str, allowed: Callable[[State, Phase], object] = lambda *_: True) -> Action:
    return Action(
        Offer(_MENU_NAMES.get(name, name), CHOICES[name].label, kind="setting"),
        lambda state, do: Choose({name: state.options.following(name)}, "evening"),
        allowed,
    )


def _widen(state: State, do: Do) -> Next:
    wide = set(state.options.timing.wide) ^ {do.seat} if do.seat else state.options.timing.wide
    return Choose({"wide": tuple(sorted(wide))}, "evening")


def _learn(state: State, do: Do) -> Next:
    state.options = replace(state.options, teach=True)
    return DONE


def _one_finger(state: State, do: Do) -> Next:
    """With a number it is set, so that two screens that both ask do not undo each other."""
    state.one_finger = not state.one_finger if do.number is None else bool(do.number)
    return DONE


def _go_on(state: State, do: Do) -> Next:
    for seat in state.absent:
        state.leave(seat)
    return DONE


def _in_the_lobby(state: State, phase: Phase) -> bool:
    return not state.seats


def _pause(state: State, do: Do) -> Next:
    state.paused = "players" if do.action == "pause" else None
    state.offering = False
    return DONE


def _undo(state: State, do: Do) -> Next:
    take_back(state)
    return DONE


def _to_lobby(state: State, do: Do) -> Next:
    state.to_lobby()
    return DONE


def _rematch(state: State, do: Do) -> Next:
    return rematch(state, state.seats) if len(state.seats) >= MIN_PLAYERS else _to_lobby(state, do)


_ROWS = (
    Action(
        Offer("resume", N_("Carry on"), "p", "answer"),
        _pause,
        lambda state, phase: (
            phase in (Phase.MENU, Phase.CONFIRMING) or (phase is Phase.PAUSED and state.paused)
        ),
    ),
    Action(
        Offer("test_pads", N_("Test the pads"), confirm="always"),
        Ask(Request.TEST_PADS),
        lambda state, phase: state.options.untested and not state.playing,
    ),
    Action(
        Offer("claim", N_("Claim the card"), " ", "answer", by_touch=False),
        lambda state, do: None,  # the phase itself takes it
        lambda state, phase: phase is Phase.CLAIM,
    ),
    Action(
        Offer("strike", N_("Call it out"), " ", "answer", by_touch=False),
        lambda state, do: None,  # the phase itself takes it
        lambda state, phase: phase is Phase.ARMED and state.keyed is not None,
    ),
    Action(
        Offer("skip", N_("Skip this"), "\n", "answer", by_touch=False),
        Ask(Request.SKIP_ENROLMENT),
        lambda state, phase: phase is Phase.ENROLLING,
    ),
    Action(
        Offer("object", N_("Object"), kind="answer", by_touch=False, for_a_seat=True),
        objection,
        lambda state, phase: state.can_object and phase in _CAN_OBJECT,
    ),
    *(
        Action(
            Offer(name, label, kind="answer", by_touch=False, for_a_seat=True),
            lambda state, do: None,  # the vote itself takes it
            lambda state, phase: phase is Phase.VOTE,
        )
        for name, label in (("yes", N_("Vote yes")), ("no", N_("Vote no")))
    ),
    Action(
        Offer("go_on", N_("Go on without them"), kind="answer", confirm="always", by_touch=False),
        _go_on,
        lambda state, phase: state.absent and phase in (Phase.WAITING, Phase.CONFIRMING),
    ),
    Action(
        Offer("one_finger", N_("Doubles with one finger"), kind="answer", by_touch=False),
        _one_finger,
        lambda state, phase: phase in (Phase.WAITING, Phase.ARMED) and state.match.double,
    ),
    _ruling(Ruling.VOID, N_("Void the call"), "v"),
    _ruling(Ruling.VALIDATE, N_("Validate the call"), "a"),
    _ruling(Ruling.REJECT, N_("Reject the claim"), "r"),
    _ruling(Ruling.GRANT, N_("Grant the claim"), "g"),
    _ruling(Ruling.CORRECT, N_("Correct the number")),
    Action(
        Offer("undo", N_("Undo the last move"), "u", confirm="by_touch"),
        _undo,
        lambda state, phase: state.can_undo and phase not in _PAST_THE_BEAT,
    ),
    Action(
        Offer("pause", N_("Pause"), "p", "answer"),
        _pause,
        lambda state, phase: state.seats and not state.paused and not state.winner_named,
    ),
    Action(
        Offer("rematch", N_("Play again"), "\n", "answer", confirm="by_touch"),
        _rematch,
        lambda state, phase: state.winner_named,
    ),
    Action(Offer("learn", N_("Learn to play"), kind="answer"), _learn, _in_the_lobby),
    Action(
        Offer("practice", N_("Practise your timing"), kind="answer", for_a_seat=True),
        lambda state, do: dealing.drill(state, do.seat) if do.seat else None,
        _in_the_lobby,
    ),
    Action(
        Offer("bots", N_("Play against bots"), kind="answer", for_a_seat=True),
        lambda state, do: dealing.against_bots(state, do.seat) if do.seat else None,
        _in_the_lobby,
    ),
    Action(
        Offer("help", N_("Help card"), "h", "answer"),
        Ask(Request.HELP),
        lambda state, phase: phase not in IN_A_CALL,
    ),
    Action(
        Offer("rules", N_("The rules"), kind="answer"),
        Ask(Request.RULES),
        lambda state, phase: phase not in IN_A_CALL,
    ),
    *map(_setting, ("lang", "volume", "commentary", "timing")),
    Action(Offer("wide", N_("More time for this seat"), kind="setting", for_a_seat=True), _widen),
    *map(_setting, ("tempo", "pace", "start")),
    *(_setting(name, lambda state, phase: not state.playing) for name in ("length", "cards")),
    Action(
        Offer("leave", N_("Leave the game"), confirm="by_touch", for_a_seat=True),
        lambda state, do: inputs.Leave(do.seat) if do.seat else None,
        lambda state, phase: state.playing and not state.start.practice,
    ),
    Action(
        Offer("new_game", N_("New game"), "n", confirm="in_a_game"),
        _to_lobby,
        lambda state, phase: state.seats,
    ),
    Action(Offer("recalibrate", N_("Reset the pads"), "c"), Ask(Request.RECALIBRATE)),
    Action(Offer("shut_down", N_("Switch off"), confirm="always"), Ask(Request.SHUT_DOWN)),
)
ACTIONS = {action.offer.name: action for action in _ROWS}
KEEP = Offer("keep", N_("Keep these settings"))  # only ever asked with a proof
STORED_GAME = ACTIONS["resume"].offer, replace(ACTIONS["new_game"].offer, confirm="never")


def offers(state: State, phase: Phase) -> tuple[Offer, ...]:
    """Those allowed now."""
    allowed = [action.offer for action in _ROWS if action.allowed(state, phase)]
    if state.offering:  # a key or a click drops a stored game with no confirming
        allowed = [*STORED_GAME, *(o for o in allowed if o.name not in ("resume", "new_game"))]
    ending = "always" if state.playing else "by_touch"
    return tuple(replace(o, confirm=ending) if o.confirm == "in_a_game" else o for o in allowed)


def permits(command: Command, state: State, phase: Phase) -> bool:
    """A row governs its command too, however that arrives."""
    if isinstance(command, Do | inputs.Rule):
        name = command.action if isinstance(command, Do) else command.ruling
        return name in ACTIONS and bool(ACTIONS[name].allowed(state, phase))
    return all(action.allowed(state, phase) for action in _ROWS if action.does == command)
