"""What each command does to the game. Each answers with what comes next, or None to stay."""

from msgspec.structs import replace

from doigt.referee.pads import SEATS
from doigt.table import events, inputs, verdicts
from doigt.table.actions import ACTIONS
from doigt.table.dealing import Decks, deal
from doigt.table.inputs import Command, Start
from doigt.table.names import LONGEST_NAME, plain_name
from doigt.table.options import Player
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.view import Phase


def permits(command: Command, state: State, phase: Phase) -> bool:
    if isinstance(command, inputs.Do) and phase is not Phase.OFF:
        return command.action in ACTIONS and bool(ACTIONS[command.action].allowed(state, phase))
    return phase is not Phase.OFF


def obey(command: Command, state: State, phase: Phase, decks: Decks) -> Next:
    match command:
        case inputs.Do():
            return ACTIONS[command.action].does(state, command)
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
            state.left_game = None  # it may be this very game, whose old state must not come back
            state.begin(Start(setup.players, setup.first), command.match)
            state.paused = "stored" if command.ask else None
            state.emit(events.Started(state.seats, resumed=True))
            return DONE
        case inputs.Recall() if command.match.under_way:
            state.left_game = command.match
        case inputs.ComeBack() if command.seat in state.departed and not state.winner_named:
            verdicts.bring_back(state, command.seat)
            return DONE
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
