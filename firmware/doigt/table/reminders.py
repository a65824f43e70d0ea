"""What the table says unasked: why people are waiting, and which pad seems stuck."""

from math import inf

from msgspec.structs import replace

from doigt.referee.pads import Pad, seat_of
from doigt.referee.signals import Suspect
from doigt.table import events
from doigt.table.state import State
from doigt.table.step import Step

_AGAIN = 8.0, 3.5  # seconds from the last reminder, and from the end of any speech
_ATTENTION_SECONDS = 20.0  # after the last touch


class Reminders:
    def __init__(self, state: State) -> None:
        self._state = state
        self._suspects: dict[Pad, tuple[float | None, events.PadTrouble]] = {}
        self._reminded_at = -inf

    def due(self, step: Step) -> float:
        waited, silent = _AGAIN if self._reminded_at > step.since else (step.patience,) * 2
        return max(max(step.since, self._reminded_at) + waited, self._state.busy_until + silent)

    def remind(self, step: Step) -> None:
        state = self._state
        self._reminded_at = state.now
        resting = any(seat_of(pad) not in state.bots for pad in state.fingers.down)
        if not resting and state.now - state.touched_at > _ATTENTION_SECONDS:
            return
        if awaited := step.awaited():
            state.emit(awaited)
            if awaited.why in ("crowded", "absent"):
                self._blame_stuck_pads()

    def suspect(self, suspect: Suspect) -> None:
        """A pad held for long is a patient finger, unless nobody could be waiting there."""
        state = self._state
        trouble = events.PadTrouble(suspect.pads, suspect.cause, suspect.sensor)
        told = suspect.pads
        if suspect.cause == "stuck":
            closed = state.playing and not state.start.open
            told = tuple(pad for pad in told if closed and seat_of(pad) not in state.people)
            for pad in set(suspect.pads) - set(told):
                self._suspects[pad] = state.fingers.down.get(pad), replace(trouble, pads=(pad,))
        if told or not suspect.pads:
            state.emit(replace(trouble, pads=told))

    def _blame_stuck_pads(self) -> None:
        """Its player has put a finger on the other pad since, and is told in vain to lift one."""
        state = self._state
        crowded = state.readiness().crowded
        for pad, (since, trouble) in list(self._suspects.items()):
            seat = seat_of(pad)
            if since is None or state.fingers.down.get(pad) != since:
                del self._suspects[pad]
            elif seat in crowded and state.presence.moved_at([seat]) > since + _ATTENTION_SECONDS:
                del self._suspects[pad]
                state.fingers.forget([pad])  # so that the seat plays on with its other pad
                state.emit(trouble)
