"""What each command does to the game. Each answers with what comes next, or None to stay."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from doigt.game import MIN_PLAYERS, Cards, cards_needed
from doigt.referee.pads import SEATS
from doigt.table import events, inputs
from doigt.table.actions import ACTIONS
from doigt.table.inputs import Command, Request, Rule, Start
from doigt.table.match import Departure, Match, Ruling, Setup
from doigt.table.menu import Menu
from doigt.table.resting import Off
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.view import Phase

Decks = Callable[[int], Cards]  # a freshly shuffled deck for so many players


def obey(command: Command, state: State, phase: Phase, decks: Decks) -> Next:
    """`actions` has said that it is allowed."""
    match command:
        case inputs.Do():
            does = ACTIONS[command.action].does
            return does if isinstance(does, Command) else does(state, command)
        case inputs.Configure():
            changes = {key: value for key, value in asdict(command).items() if value is not None}
            state.options = replace(state.options, **changes)
        case inputs.Roster():
            state.roster = command.players
        case Start():
            return _start(command, state, decks)
        case inputs.Restore():
            state.begin(command.match.players, command.match)
            state.emit(events.Started(state.seats, resumed=True))
            return Menu(state, seat=None) if command.ask else DONE
        case Rule():
            return _rule(command, state)
        case inputs.Leave() if command.seat in state.seats:
            return _leave(command.seat, state)
        case inputs.Ask():
            return _ask(command.request, state, phase)
        case inputs.AskVoice() if phase is Phase.LOBBY:
            state.emit(events.VoiceAsked(command.seat, command.action))
    return None


def _start(start: Start, state: State, decks: Decks) -> Next:
    players = tuple(sorted(start.players, key=lambda player: player.seat))
    seats = [player.seat for player in players]
    box = (start.cards or state.options.cards) == "box"
    first = start.first or min(seats, default=0)
    seated = len(set(seats).intersection(SEATS)) == len(seats) and first in seats
    if not seated or len(seats) < (1 if box else MIN_PLAYERS):
        return None
    match = None
    if not box:
        deck = decks(len(seats)) if start.deck is None else start.deck
        if len(deck) < cards_needed(len(seats)):
            state.emit(events.ShortDeck(len(seats), cards_needed(len(seats))))
            return None
        match = Match.of(Setup(players, deck, first, state.options.timing, start.practice))
    state.begin(players, match, start.practice)
    state.emit(events.Started(state.seats))
    state.announce_round()
    return DONE


def _rule(rule: Rule, state: State) -> Next:
    before = state.match.previous if state.match else None
    if state.last is None or before is None:
        return None
    if rule.ruling is Ruling.CORRECT and rule.number not in range(before.game.highest_call + 1):
        return None
    state.judge(state.last.ruled(rule.ruling, rule.number), rule.ruling)
    return DONE


def _leave(seat: int, state: State) -> Next:
    if state.match is None:
        state.players = tuple(player for player in state.players if player.seat != seat)
    elif state.match.game.over:
        return None
    else:
        state.turn_to(state.match.then(Departure(seat)))
    state.emit(events.Left(seat))
    return DONE


def _ask(request: Request, state: State, phase: Phase) -> Next:
    state.emit(events.Requested(request))
    if request is Request.SHUT_DOWN:
        return Off(state)
    ends = {Request.SKIP_ENROLMENT: Phase.ENROLLING, Request.RECALIBRATE: Phase.MENU}
    return DONE if ends.get(request) is phase else None
