"""What each command does to the game. Each answers with what comes next, or None to stay."""

from msgspec.structs import replace

from doigt.referee.pads import SEATS
from doigt.table import events, inputs, verdicts
from doigt.table.actions import ACTIONS
from doigt.table.dealing import Decks, deal
from doigt.table.inputs import Command, Request, Rule, Start
from doigt.table.match import Ruling
from doigt.table.names import LONGEST_NAME, plain_name
from doigt.table.options import Player
from doigt.table.resting import Off
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.view import Phase


def obey(command: Command, state: State, phase: Phase, decks: Decks) -> Next:
    """`actions` has said that it is allowed."""
    match command:
        case inputs.Do():
            does = ACTIONS[command.action].does
            return does(state, command) if callable(does) else does
        case inputs.Choose():
            state.options = state.options.changed(command.changes, command.lasting)
        case inputs.Key(seat, number) if phase is Phase.WAITING and seat == state.match.announcer:
            if number in (None, *state.match.calls):
                state.keyed = number
        case inputs.Roster():
            state.roster = command.players
            state.remember(command.players)
        case inputs.Rename() if command.seat in SEATS:
            _rename(command.seat, plain_name(command.name)[:LONGEST_NAME], state)
        case Start():
            return DONE if deal(command, state, decks) else None
        case inputs.Restore():
            setup = command.match.setup
            state.begin(Start(setup.players, setup.first), command.match)
            state.paused = "stored" if command.ask else None
            state.emit(events.Started(state.seats, resumed=True))
            return DONE
        case Rule():
            return _rule(command, state)
        case inputs.Leave() if command.seat in state.seats and state.playing:
            verdicts.put_out(state, [command.seat], command.by or command.seat)
            return DONE
        case inputs.ComeBack() if command.seat in state.departed and not state.winner_named:
            verdicts.bring_back(state, command.seat)
            return DONE
        case inputs.Ask():
            return _ask(command.request, state, phase)
        case inputs.AskVoice() if phase is Phase.LOBBY:
            state.emit(events.VoiceAsked(command.seat, command.action))
    return None


def _rename(seat: int, name: str, state: State) -> None:
    """A finished game keeps its names: the new one is for the next."""

    def renamed(players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(replace(p, name=name) if p.seat == seat else p for p in players)

    state.roster = renamed(state.roster)
    state.start = replace(state.start, players=renamed(state.start.players))
    if seat not in state.bots:
        state.remember([Player(seat, name)])
    if not state.match.over:
        state.match = state.match.with_players(renamed(state.start.players))


def _rule(asked: Rule, state: State) -> Next:
    before = state.match.previous
    if before is None or (asked.ruling is Ruling.CORRECT and asked.number not in before.calls):
        return None
    verdicts.rule(state, asked.ruling, asked.by, asked.number)
    return DONE


def _ask(request: Request, state: State, phase: Phase) -> Next:
    state.emit(events.Requested(request))
    if request is Request.SHUT_DOWN:
        return Off(state)
    ends = {Request.SKIP_ENROLMENT: Phase.ENROLLING, Request.RECALIBRATE: Phase.MENU}
    return DONE if ends.get(request) is phase else None
