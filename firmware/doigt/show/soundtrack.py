"""Which tune sounds when. The piezo and the speaker play the same soundtrack."""

from collections.abc import Iterable
from math import inf

from doigt.game import Kind, Outcome
from doigt.referee.pads import seat_of
from doigt.runtime.ports import Post
from doigt.show import tunes
from doigt.show.commentary import is_ruled, last_faults
from doigt.show.narration import INTERRUPTIONS, is_drill
from doigt.show.prompts import left_to_the_caller
from doigt.show.tunes import Tune, shifted, tune
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.inputs import Busy, Request
from doigt.table.view import Phase, View

LISTENING_SECONDS = 1.1  # after the beat, while a spoken call is being heard

# The players have moved on from whatever is sounding.
_CUTTING = (
    *INTERRUPTIONS,
    events.Lobby,
    events.CountIn,
    events.Stopped,
    events.Score,
    events.Claimed,
    events.VoteClosed,
    events.LetGo,
    events.ConfirmationEnded,
    events.Requested,
)

_GAP_SECONDS = 0.12  # between two tunes
_CLEAR_SECONDS = 0.15  # so that a tick is not counted with a seat's notes
_LONGEST_QUEUE_SECONDS = 10.0
_MOST_SEATS_RUNG = 2
_SILENT_WAITS = ("paused", "menu", "starting")  # nobody is being asked to do anything
_PLAIN: dict[type[Event], Tune] = {
    events.Ready: tunes.READY,
    events.Started: tunes.STARTED,
    events.ShortDeck: tunes.TROUBLE,
    events.Undone: tunes.UNDONE,
    events.Paused: tunes.PAUSED,
    events.VoteOpened: tunes.QUESTION,
    events.VoteClosed: tunes.ANSWER,
    events.Claimed: tunes.CLAIMED,
    events.HoldAsked: tunes.QUESTION,
    events.LetGo: tunes.CHIME,
    events.Practised: tunes.READY,
}


class BusySignal:
    """Tells the table when a sound will end."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._until = -inf

    def until(self, time: float, now: float, holds: bool = True) -> None:
        """Unless the sound `holds` the next call up, it only extends the time to claim."""
        if time != self._until and max(time, self._until) > now:
            self._post(Busy(max(time, now), holds))
        self._until = time


class Soundtrack:
    """Turns events into notes."""

    def __init__(self) -> None:
        self.wordless = False  # nothing speaks, so seats and fingers are counted out in notes
        self.free_at = -inf  # when the last note taken ends
        self.holds_until = -inf  # when the last one ends that the table should wait for
        self.hushed_until = -inf  # while the microphone listens
        self._stale = self._reminding = self._card_known = False
        self._timed: Tune = ()
        self._queued: list[Tune] = []
        self._view: View | None = None
        self._named: int | None = None  # the last caller whose seat was counted out

    def handle(self, event: Event, view: View) -> bool:
        """Says whether what was sounding, or waiting to, is now stale."""
        if isinstance(event, events.Stopped) and view.timing.start == "caller":
            return False  # no call was made, and there are no ticks to stop
        before, self._view = self._view, view
        # The events of one moment share a view, and must not cut each other short.
        stale = before is not None and before is not view and self._moves_on(event, before, view)
        if stale:
            self._cut()
        if isinstance(event, events.Count | events.Claimed):
            self._named = None
        if isinstance(event, INTERRUPTIONS) or (
            isinstance(event, events.Verdict) and is_ruled(event)
        ):
            self._card_known, self._named = False, None
        match event, view.stage:
            case events.CountIn(), stages.CountIn(beat, ticks, count_at):
                self._cut(tunes.count_in(ticks, beat, count_at))
                if view.options.calls == "voice" and not view.keyed and not view.box:
                    self.hushed_until = beat + LISTENING_SECONDS
            case events.Cued(), stages.Enrolling(cue) if cue.done == 0:
                self._cut(tunes.ticks(cue.ticks))  # all the beeps of a count aloud, at once
                self.hushed_until = max(cue.ticks, default=cue.beat) + LISTENING_SECONDS
        listened_to = view.in_a_call or view.phase is Phase.ENROLLING
        if isinstance(event, events.Unheard) or not listened_to:
            self.hushed_until = -inf
        invited = left_to_the_caller(view) and not (before and left_to_the_caller(before))
        if invited and self.wordless:  # nothing else would show it
            self._queued.append(tunes.ARMED)
        if isinstance(event, events.Awaited):
            self._remind(event)
        elif new := self._tunes(event, view):
            if self._reminding:
                self._cut()
            self._queued += new
        return stale

    def _moves_on(self, event: Event, before: View, view: View) -> bool:
        if before.phase is not view.phase and before.phase in (Phase.MENU, Phase.ENROLLING):
            return True
        match event:
            case events.Count():  # with no count-in, players may call over the voice
                return before.timing.start == "caller"
            case events.Verdict():
                return bool(event.ruling) or event.overturned
            case events.Cued():
                return before.phase is not Phase.ENROLLING
            case events.Joined():
                # A newcomer cuts short neither the final scores nor the spoken welcome.
                return self.wordless if view.phase is Phase.LOBBY else view.phase is not Phase.OVER
        return isinstance(event, _CUTTING)

    def take(self, now: float) -> tuple[bool, Tune]:
        """Whether to cut what is sounding, and the new notes, timed on the table's clock."""
        stale, notes = self._stale, self._timed
        self._stale, self._timed = False, ()
        if stale:
            self.free_at = notes[-1].end if notes else -inf
            self.holds_until = -inf
        while self._queued and now >= self.hushed_until:
            queued = self._queued.pop(0)
            # A rest at its start only sets it apart from the tune before.
            start = max(now - queued[0].at, self.free_at + _GAP_SECONDS)
            if start < now + _LONGEST_QUEUE_SECONDS:
                notes += shifted(queued, start)
                self.free_at = notes[-1].end
                if self.wordless and not self._reminding and queued != tunes.ARMED:
                    self.holds_until = self.free_at + _CLEAR_SECONDS
        self._reminding &= self.free_at > now
        return stale, notes

    @property
    def due(self) -> float | None:
        return self.hushed_until if self._queued else None

    def interrupt(self) -> None:
        """Stops what is sounding, but keeps the tunes that have just been queued."""
        self._stale = True

    def _cut(self, timed: Tune = ()) -> None:
        """Drops all that is sounding or queued; `timed` is on the table's clock."""
        self._stale, self._timed, self._queued = True, timed, []
        self._reminding = False
        self.hushed_until = -inf

    def _remind(self, awaited: events.Awaited) -> None:
        """Rings for whoever holds up the others. The table does not wait for the end of it."""
        if self.wordless and awaited.why not in _SILENT_WAITS and not self._queued:
            self._reminding = True
            sign = tunes.CROWDED if awaited.why in ("crowded", "restless") else tunes.AWAITED
            rung = self._about(sign, awaited.seats[:_MOST_SEATS_RUNG])
            # The ring asks for a finger, and moving one now would make a call.
            self._queued += rung[1:] if awaited.why == "call" else rung

    def _about(self, sign: Tune, seats: Iterable[int]) -> list[Tune]:
        """The sign comes before each seat, or two seats' notes would be counted as one."""
        named = [each for seat in seats for each in (sign, tunes.seat_number(seat))]
        return named if named and self.wordless else [sign]

    def _faults(self, view: View) -> list[Tune]:
        """A player who was given more time is not counted out."""
        seats = dict.fromkeys(seat_of(fault.pad) for fault in last_faults(view))
        named = (seat for seat in seats if seat not in view.timing.wide)
        return self._about(tunes.FAULT, named) if seats else []

    def _verdict(self, verdict: events.Verdict, view: View) -> list[Tune]:
        """The outcome comes last, to part the notes of the seat at fault from the next caller's."""
        ruled = is_ruled(verdict)
        faults = [] if ruled or verdict.late else self._faults(view)
        unclaimed = view.last is not None and view.last.number is None
        plain_miss = verdict.outcome is Outcome.MISS and unclaimed and not (ruled or faults)
        return [] if plain_miss else [*faults, tunes.OUTCOMES[verdict.outcome]]

    def _card(self, card: Kind) -> list[Tune]:
        self._card_known = True
        return [tunes.CARDS.get(card, tunes.ANY_CARD)]

    def _tunes(self, event: Event, view: View) -> list[Tune]:
        match event:
            case events.Joined():
                # At the final scores, a seat's number would be counted with the winner's.
                counted = self.wordless and view.phase is not Phase.OVER
                return [(tunes.seat_number if counted else tunes.seat_note)(event.seat)]
            case events.Round():
                return self._card(event.card)
            case events.Waiting(announcer=int(seat)) if self.wordless and seat != self._named:
                self._named = seat
                card = [] if self._card_known or not view.card else self._card(view.card)
                return [*card, tunes.seat_number(seat)]
            case events.Stopped(seat=int()):
                return [tunes.STOPPED]
            case events.Unheard() if self.wordless:
                return [tunes.QUESTION]
            case events.ConfirmationEnded():
                return [tunes.ANSWER if event.passed else tunes.STOPPED]
            case events.TooLate() if not view.in_a_call:
                return [tunes.STOPPED]
            case events.Count() if is_drill(view):
                return [tunes.timing(ms) for ms in list(event.lifts.values())[:1] if self.wordless]
            case events.Count():
                marked = [tunes.COUNT] if view.timing.start == "caller" else []
                count = [tunes.pips(event.counts)] if self.wordless else marked
                return count + (self._faults(view) if view.box else [])
            case events.Verdict():
                return self._verdict(event, view)
            case events.Left():
                return self._about(tunes.LEFT, [event.seat])
            case events.Returned():
                return [tunes.seat_note(event.seat)]
            case events.Score() if self.wordless:
                most = max(seat.cards for seat in event.seats)
                # In a game, the fanfare would be taken for its end.
                sign = tunes.WINNER if event.final else tunes.ANSWER
                return self._about(sign, (s.seat for s in event.seats if s.cards == most))
            case events.GameOver():
                return self._about(tunes.WINNER, event.winners)
            case events.MenuMoved() if isinstance(menu := view.stage, stages.Menu):
                return [tune((menu.items.index(menu.item), 50))]
            case events.PadTrouble(cause="no_irq"):
                return []
            case events.PadTrouble() | events.Notice(values={"mistake": _}):
                return [] if tunes.TROUBLE in self._queued else [tunes.TROUBLE]
            case events.Requested(request=Request.SHUT_DOWN):
                return [tunes.GOODBYE]
        return [_PLAIN[type(event)]] if type(event) in _PLAIN else []
