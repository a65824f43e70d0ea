"""What the table says unasked: why people are waiting, and which pad seems stuck."""

from math import inf

from msgspec.structs import replace

from doigt.referee.pads import Pad, seat_of
from doigt.referee.signals import Suspect
from doigt.table import events
from doigt.table.state import State
from doigt.table.step import Step

PALM_SECONDS = 0.3  # both pads down is the commonest hold-up, and is soon pointed out
_AGAIN_SECONDS = 8.0  # from one reminder to the next
_SILENCE_SECONDS = 3.5  # from the end of any speech to a repeated reminder
_ATTENTION_SECONDS = 20.0  # after this long with no touch, the table assumes that nobody is there


class Reminders:
    def __init__(self, state: State) -> None:
        self._state = state
        self._suspects: dict[Pad, tuple[float | None, events.PadTrouble]] = {}
        self._reminded_at = -inf

    def due(self, step: Step) -> float:
        spoken_at = self._state.busy_until
        if self._reminded_at > step.since:
            return max(self._reminded_at + _AGAIN_SECONDS, spoken_at + _SILENCE_SECONDS)
        return max(step.since, spoken_at) + step.patience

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
        """A pad that is touched for long is reported as stuck only if no player could be there."""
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
        """A pad is stuck if it has stayed down while its player came to use the other one."""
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
