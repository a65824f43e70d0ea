"""Which tune sounds when. The piezo and the speaker play the same score."""

from collections.abc import Iterable
from math import inf

from doigt.game import Outcome
from doigt.referee.pads import is_right, seat_of
from doigt.referee.reading import Fault
from doigt.show import tunes
from doigt.show.tunes import Tune, shifted, tune
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.inputs import Cue, Request
from doigt.table.view import Phase, View

LISTENING_SECONDS = 1.1  # after the beat, while a spoken call is being heard

# These cannot wait for whatever is sounding.
_CUTTING = (
    events.CountIn,
    events.Stopped,
    events.MenuMoved,
    events.Claimed,
    events.HoldAsked,
    events.LetGo,
)
# After these, whose call it is has to be told again.
NEW_TURN = (
    events.Started,
    events.Verdict,
    events.Undone,
    events.Left,
    events.Paused,
    events.MenuMoved,
)

_GAP_SECONDS = 0.12  # between two tunes
_CLEAR_SECONDS = 0.25  # so that a tick is not counted with a seat's notes
_LONGEST_QUEUE_SECONDS = 10.0
_MOST_RUNG = 2
_UNRUNG = ("paused", "menu", "starting")  # waits that nobody is to end
_PLAIN: dict[type[Event], Tune] = {
    events.Ready: tunes.READY,
    events.Started: tunes.STARTED,
    events.ShortDeck: tunes.TROUBLE,
    events.Stopped: tunes.STOPPED,
    events.Undone: tunes.UNDONE,
    events.Paused: tunes.PAUSED,
    events.VoteOpened: tunes.QUESTION,
    events.VoteClosed: tunes.ANSWER,
    events.Claimed: tunes.CLAIMED,
    events.LetGo: tunes.CHIME,
    events.Agreed: tunes.COUNT,
    events.Practised: tunes.READY,
}


def first_cue(event: Event, view: View) -> Cue | None:
    """A count aloud is cued number by number, but all its beeps are placed at the first."""
    if isinstance(event, events.Cued) and isinstance(view.stage, stages.Enrolling):
        return view.stage.cue if view.stage.cue.done == 0 else None
    return None


def cuts(event: Event, view: View) -> bool:
    return bool(first_cue(event, view)) or isinstance(event, _CUTTING)


def answers_the_caller(verdict: events.Verdict, view: View) -> bool:
    """A ruling, a claim or a number heard: its answer must not wait for older sounds."""
    call = view.last
    known = call is not None and call.number is not None and call.source != "key"
    return known or bool(verdict.ruling) or verdict.overturned


class Score:
    """Turns events into notes. `stale` says that whatever was taken before is to be cut short."""

    def __init__(self) -> None:
        self.wordless = False  # nothing speaks, so seats and fingers are counted out in notes
        self.free_at = -inf  # when the last note taken ends
        self.holds_until = -inf  # when the last one ends that the table should wait for
        self.hushed_until = -inf
        self._stale = self._enrolling = self._turn_told = self._reminding = False
        self._timed: Tune = ()
        self._queued: list[Tune] = []
        self._counted: View | None = None

    def handle(self, event: Event, view: View) -> None:
        if cuts(event, view) or (self._enrolling and view.phase is not Phase.ENROLLING):
            self.cut()
        elif isinstance(event, events.Joined) and self.wordless:
            self.cut()  # a voice goes on with its welcome, or its scores
        self._enrolling = view.phase is Phase.ENROLLING
        if isinstance(event, NEW_TURN):
            self._turn_told = False
        match event:
            case events.CountIn():
                self.cut(tunes.count_in(event.beat, view.timing, event.count_at))
                if view.options.calls == "voice" and not view.keyed and not view.box:
                    self.hushed_until = event.beat + LISTENING_SECONDS
            case events.Cued() if cue := first_cue(event, view):
                self.cut(tunes.ticks(cue.ticks))
                self.hushed_until = max(cue.ticks, default=event.beat) + LISTENING_SECONDS
            case events.Count():
                self._counted = view
            case events.Unheard():
                self.hushed_until = -inf
            case events.Verdict() if answers_the_caller(event, view) and view is not self._counted:
                self.cut()
            case events.Requested(request=Request.SKIP_ENROLMENT | Request.SHUT_DOWN):
                self.cut()
        if not view.in_a_call and view.phase is not Phase.ENROLLING:
            self.hushed_until = -inf
        if isinstance(event, events.Awaited):
            self._remind(event)
        elif new := self._tunes(event, view):
            if self._reminding:
                self.cut()
            self._queued += new

    def take(self, now: float) -> tuple[bool, Tune]:
        """Whether to cut what is sounding, and the new notes, timed on the table's clock."""
        stale, notes = self._stale, self._timed
        self._stale, self._timed = False, ()
        if stale:
            self.free_at = notes[-1].end if notes else -inf
            self.holds_until = -inf
        while self._queued and now >= self.hushed_until:
            start, queued = max(now, self.free_at + _GAP_SECONDS), self._queued.pop(0)
            if start < now + _LONGEST_QUEUE_SECONDS:
                notes += shifted(queued, start)
                self.free_at = notes[-1].end
                if self.wordless and not self._reminding:
                    self.holds_until = self.free_at + _CLEAR_SECONDS
        self._reminding &= self.free_at > now
        return stale, notes

    @property
    def due(self) -> float | None:
        return self.hushed_until if self._queued else None

    def cut(self, timed: Tune = ()) -> None:
        """Drops all that is sounding or queued; `timed` is on the table's clock."""
        self._stale, self._timed, self._queued = True, timed, []
        self._reminding = False
        self.hushed_until = -inf

    def _remind(self, awaited: events.Awaited) -> None:
        """Rings for whoever holds up the others. The table does not wait for the end of it."""
        if self.wordless and awaited.why not in _UNRUNG and not self._queued:
            self._reminding = True
            sign = tunes.CROWDED if awaited.why in ("crowded", "restless") else tunes.AWAITED
            self._queued += self._about(sign, awaited.seats[:_MOST_RUNG])

    def _about(self, sign: Tune, seats: Iterable[int]) -> list[Tune]:
        """The sign comes again before each seat, lest two numbers be counted as one."""
        named = [each for seat in seats for each in (sign, tunes.seat_number(seat))]
        return named if named and self.wordless else [sign]

    def _faults(self, faults: Iterable[Fault]) -> list[Tune]:
        seats = dict.fromkeys(seat_of(fault.pad) for fault in faults)
        return self._about(tunes.FAULT, seats) if seats else []

    def _verdict(self, verdict: events.Verdict, view: View) -> list[Tune]:
        unclaimed = verdict.call is None and not answers_the_caller(verdict, view)
        if verdict.outcome is Outcome.MISS and unclaimed and not self.wordless:
            return []  # the next caller's name says it all
        reading = view.last.reading if view.last else None
        outcome = tunes.OUTCOMES[verdict.outcome]
        cut_short = answers_the_caller(verdict, view) and view is not self._counted
        if reading and self.wordless and cut_short and verdict.outcome is Outcome.MISS:
            return [outcome, *self._faults(reading.faults)]
        return [outcome]

    def _tunes(self, event: Event, view: View) -> list[Tune]:
        match event:
            case events.Joined():
                return [(tunes.seat_number if self.wordless else tunes.seat_note)(event.seat)]
            case events.Round():
                return [tunes.CARDS.get(event.card, tunes.ANY_CARD)]
            case events.Waiting(announcer=int(seat)) if self.wordless and not self._turn_told:
                self._turn_told = True
                return [tunes.seat_number(seat)]
            case events.BothDown() if not self.wordless:  # or it would cut into a seat's notes
                return [tunes.CROWDED]
            case events.Unheard() if self.wordless:
                return [tunes.QUESTION]
            case events.HoldAsked():
                return [tunes.hold_these(*(is_right(pad) for pad in event.pads))]
            case events.ProofEnded():
                return [tunes.ANSWER if event.passed else tunes.STOPPED]
            case events.TooLate() if not view.in_a_call:
                return [tunes.STOPPED]
            case events.Count() if view.drill:
                return [tunes.timing(ms) for ms in list(event.lifts.values())[:1] if self.wordless]
            case events.Count():
                count = [tunes.pips(event.counts)] if self.wordless else []
                return count + self._faults(event.faults)
            case events.Verdict():
                return self._verdict(event, view)
            case events.Left():
                return self._about(tunes.LEFT, [event.seat])
            case events.GameOver():
                return self._about(tunes.WINNER, event.winners)
            case events.MenuMoved() if isinstance(menu := view.stage, stages.Menu):
                return [tune((menu.items.index(menu.item), 50))]
            case events.PadTrouble() if event.cause != "no_irq":
                return [] if tunes.TROUBLE in self._queued else [tunes.TROUBLE]
            case events.Notice() if "mistake" in event.values:
                return [] if tunes.TROUBLE in self._queued else [tunes.TROUBLE]
            case events.Requested(request=Request.SHUT_DOWN):
                return [tunes.GOODBYE]
        return [_PLAIN[type(event)]] if type(event) in _PLAIN else []
