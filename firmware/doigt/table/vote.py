"""An objection, and the vote that settles it. The left pad means "no", the right "yes"."""

from doigt.game import Outcome
from doigt.referee.gestures import Knocks, tap
from doigt.referee.pads import is_right, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages, verdicts
from doigt.table.call import Disputed, Judged, Ruled
from doigt.table.inputs import ComeBack, Do, Input
from doigt.table.match import Ruling
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step

VOTE_SECONDS = 5.0  # after the question has been put
_LONGEST_SECONDS = 8.0
_KNOCKS = range(3, 6)  # more is drumming
# Taps that come this soon are no objection: a caller's, out of habit, after a keyed or heard call,
# or those of a second person who also wanted to go on without someone.
_HABIT_SECONDS = 1.0
_PAUSE_SECONDS = 1.0  # between the result and the next call

# The rulings that an objection to each outcome may ask for. The first that applies is voted on.
_REMEDIES = {
    Outcome.HIT: (Ruling.REJECT, Ruling.VOID),
    Outcome.MISS: (Ruling.GRANT, Ruling.VALIDATE, Ruling.VOID),
    Outcome.REPLAY: (Ruling.GRANT, Ruling.VALIDATE),
}


def is_objection(state: State, seat: int, knocks: Knocks) -> bool:
    """Others may knock from the count. The announcer's taps up to the verdict are the claim."""
    if (last := state.last) is None:
        return False
    since = last.at
    if isinstance(last, Judged) and last.call.announcer == seat:
        since += _HABIT_SECONDS * (last.call.source != "claim")
    elif isinstance(last, Judged) and last.counted:
        since = last.counted.watch.complete_at
    elif isinstance(last, Disputed) and last.ruled and last.ruled.seat:
        since += _HABIT_SECONDS
    return sum(at >= since for at in knocks.landings) in _KNOCKS


def objection(state: State, do: Do) -> Next:
    """Works out what the player objects to, and opens a vote if it needs one."""
    last, seat = state.last, do.seat
    if isinstance(last, Disputed) and last.ruled and last.ruled.seat:
        return ComeBack(last.ruled.seat)  # nobody need vote on having a player back
    if last is None or seat is None or seat not in state.people:
        return None
    if isinstance(last, Disputed):
        if not (ruled := last.ruled) or ruled.by == seat:
            return None
        ruling = ruled.action if isinstance(ruled.action, Ruling) else Ruling.VOID  # an undo
        return VoteStep(state, ruling, seat, ruled)
    call = last.call
    if call.outcome is Outcome.HIT and call.announcer == seat:
        return None  # the winner of a card knocks for joy
    movers = set(map(seat_of, call.reading.moves)) if call.reading else set()
    if call.timing.start == "caller" and call.plain_miss and len(movers) <= 1:
        # A stray finger may have made that call. An opponent gains nothing by saying so.
        return (
            VoteStep(state, Ruling.VOID, seat) if seat == call.announcer else Do(Ruling.VOID, seat)
        )
    remedies = (ruling for ruling in _REMEDIES[call.outcome] if ruling in state.rulings)
    return VoteStep(state, next(remedies, Ruling.VOID), seat)


class VoteStep(Step):
    """A ruling needs yes from half of the people, and from at least two. Bots do not vote."""

    idle = False

    def __init__(self, state: State, ruling: Ruling, by: int, made: Ruled | None = None) -> None:
        super().__init__(state)
        self._ruling, self._by, self._contested = ruling, by, made is not None
        self._action = made.action if made else ruling
        self._votes = {by: not made}
        if made and made.by and made.by in state.people:
            self._votes[made.by] = True
        self._parties = set(self._votes)
        state.emit(events.VoteOpened(ruling, by, self._contested))

    def finger(self, edge: Edge) -> Next:
        if tap(self.state.fingers, edge, self.since):
            self._cast(seat_of(edge.pad), is_right(edge.pad))
        return None

    def told(self, message: Input) -> Next:
        if isinstance(message, Do) and message.action in ("yes", "no") and message.seat:
            self._cast(message.seat, message.action == "yes")
        return None

    def _cast(self, seat: int, vote: bool) -> None:
        if seat in self.state.people and seat not in self._parties:
            self._votes[seat] = vote

    @property
    def _tally(self) -> tuple[int, int]:
        yes = sum(self._votes.values())
        return yes, len(self._votes) - yes

    def due(self) -> float | None:
        people = len(self.state.people)
        if len(self._votes) == people or 2 * max(self._tally) > people:
            return self.since
        asked_at = max(self.since, self.state.busy_until)
        return min(asked_at + VOTE_SECONDS, self.since + _LONGEST_SECONDS)

    def time_up(self) -> Next:
        state, (yes, no) = self.state, self._tally
        people = len(state.people)
        carried = yes > no and (self._contested or (2 * yes >= people and yes >= min(2, people)))
        tie = yes == no == people / 2 and not self._contested
        state.hold_calls(_PAUSE_SECONDS)
        state.emit(events.VoteClosed("yes" if carried else "tie" if tie else "no"))
        if self._contested and not carried:
            verdicts.overturn(state)
        elif carried and not self._contested:
            verdicts.rule(state, self._ruling, self._by)
        elif tie and Ruling.VOID in state.rulings:
            verdicts.rule(state, Ruling.VOID, self._by)
        verdicts.close_vote(state, self._action if no and not (carried or tie) else None)
        return DONE

    def stage(self) -> stages.Stage:
        votes = dict(self._votes)
        return stages.Vote(self._ruling, self.state.people, votes, self._contested, self.due())
