"""Answers a finger that rests on a free seat during a game."""

from collections.abc import Iterator
from math import inf

from doigt.referee.pads import pads_of
from doigt.table import events
from doigt.table.dealing import dealt_again
from doigt.table.inputs import ComeBack
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step

_ARRIVED_SECONDS = 0.7  # a shorter touch only brushed a free seat
DESERTED_SECONDS = 60.0  # then a game with none of its people is offered to whoever comes
_TOO_LATE_SECONDS = 30.0  # before the same seat is told again


class Newcomers:
    def __init__(self, state: State) -> None:
        self._state = state
        self._turned_away: dict[int, float] = {}

    def arrivals(self, step: Step) -> Iterator[tuple[float, int]]:
        """When to greet each seat. An armed call is stopped only for someone who will play."""
        state = self._state
        for seat, came_at in state.presence.arriving.items():
            plays = came_at < state.open_until or seat in state.departed
            # The sensor reports a lift late if it had doubts, so the finger may have gone already.
            stayed_at = state.sensed.once_watched(came_at + _ARRIVED_SECONDS)
            if stayed_at is not None and (step.idle or (plays and step.interruptible)):
                yield stayed_at, seat

    def greet(self, seat: int) -> Next:
        state = self._state
        came_at = state.presence.arriving.pop(seat)
        usable = state.sensed.out.isdisjoint(pads_of(seat))
        if seat in state.seats or not (state.playing and usable and state.presence.resting(seat)):
            return None
        if any(player.seat == seat and not player.bot for player in state.start.players):
            return ComeBack(seat)
        left_at = max(state.begun_at, state.presence.moved_at(state.people))
        deserted = state.people and not any(map(state.presence.resting, state.people))
        if deserted and left_at + DESERTED_SECONDS <= state.now:
            state.paused = "stored"
            return DONE
        won = state.judged and state.judged.call.matches  # a new deal would take that away
        if came_at < state.open_until and not won:
            state.emit(events.Joined(seat))
            return dealt_again(state, seat)
        if state.now >= self._turned_away.get(seat, -inf) + _TOO_LATE_SECONDS:
            self._turned_away[seat] = state.now
            state.emit(events.TooLate(seat, state.named(seat).name))
        return None
