"""From the count to the verdict: learns the number from a double tap, or from the microphone."""

from msgspec.structs import replace

from doigt.referee.claim import ClaimWatch
from doigt.referee.gestures import CLAIM_SECONDS
from doigt.referee.pads import pads_of
from doigt.referee.signals import Doubt, Edge, Gap, PadsOut
from doigt.referee.timing import ms_between
from doigt.table import events, stages
from doigt.table.call import Counted, Judged
from doigt.table.inputs import HEARD_WITHIN_SECONDS, Busy, Do, Heard, Input
from doigt.table.match import Call
from doigt.table.pace import LOOK_SECONDS, nobody_played
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import judge
from doigt.table.view import View

_LEARNER_SECONDS = 1.0  # extra time to claim, in a game that teaches


class Claiming(Step):
    idle = False
    committed = True

    def __init__(self, state: State, counted: Counted, announcer: int) -> None:
        super().__init__(state)
        self._counted, self._announcer = counted, announcer
        self._seconds = CLAIM_SECONDS + _LEARNER_SECONDS * state.start.teaching
        self._felt = False
        self._listening = state.options.calls == "voice"
        # Taps count from when the count was due, and the time to claim from when it was shown.
        span = counted.known_at, state.now + self._seconds
        once = counted.watch.taps_from is not None
        self._taps = ClaimWatch(state.fingers, pads_of(announcer), *span, may_tap_once=once)

    def finger(self, edge: Edge) -> Next:
        if self._taps.felt:
            self._acknowledge()
        return None

    def told(self, message: Input) -> Next:
        call, struck, watch = self._counted.call, self._counted.struck, self._counted.watch
        match message:
            case Do("claim"):
                return self._claim()
            case Busy() if not self._felt:
                self._taps.until = max(self.since, message.until) + self._seconds
            case Heard(struck.instant, number, onset_ms) if number in self.state.match.calls:
                if onset_ms is not None:
                    onset_ms -= ms_between(struck.instant, watch.beat)
                return self._judge(replace(call, number=number, source="voice", onset_ms=onset_ms))
            case Heard(struck.instant):
                self._stop_listening()
            case Gap() if watch.unseen:
                return self._replay(watch.unseen)
            case PadsOut() if set(self._taps.pads).intersection(message.pads):
                return self._claim() if self._felt else self._replay("pads")
        return None

    def due(self) -> float | None:
        state, taps = self.state, self._taps
        if any(pad in state.fingers.leaving for pad in taps.pads):
            return None  # this lift may turn out to be contact bounce
        if self._listening:
            return self._counted.struck.instant + HEARD_WITHIN_SECONDS
        if taps.felt:
            # The second tap must end first, or it would pass for a finger that is ready.
            return taps.settled_at
        if state.readiness().missing or nobody_played(state, self._counted):
            return state.sensed.once_watched(taps.complete_at)
        # Every finger is back, so the next call need not wait: a slow claim will stop it.
        looked_at = (self._counted.watch.taps_from or self.since) + LOOK_SECONDS
        ready_at = max(taps.taps_end, looked_at, state.busy_until)
        return state.sensed.once_watched(min(ready_at, taps.complete_at))

    def time_up(self) -> Next:
        if self._listening:
            self._stop_listening()
            return None
        if self._taps.claimed:
            return self._claim()
        if doubt := self._taps.doubt:
            return self._replay(doubt)
        return self._judge(self._counted.call, claim=self._taps)

    def _stop_listening(self) -> None:
        if self._listening:
            self._listening, self.since = False, self.state.now
            self._taps.until = max(self._taps.until, self.since + self._seconds)
            self.state.emit(events.Unheard(self._announcer))

    def _acknowledge(self) -> None:
        if not self._felt:
            self._felt, self._listening = True, False
            self.state.emit(events.Claimed(self._announcer))

    def _claim(self) -> Next:
        self._acknowledge()
        return self._judge(self._counted.call.claimed())

    def _replay(self, doubt: Doubt | None) -> Next:
        return self._judge(replace(self._counted.call, reading=None), doubt)

    def _judge(
        self, call: Call, doubt: Doubt | None = None, claim: ClaimWatch | None = None
    ) -> Next:
        judge(self.state, Judged(call, self.state.now, doubt, self._counted, claim))
        return DONE

    def stage(self) -> stages.Stage:
        return stages.Claim(self._listening, self._taps.until)

    def view(self) -> View:
        call = self._counted.call
        return replace(super().view(), last=call, outcome=None, said=None, doubt=None, ruled=None)
