"""Compares what the table did with what the people meant, without affecting either."""

from collections import Counter, defaultdict
from itertools import pairwise

from doigt.game import Outcome
from doigt.referee.gestures import CLAIM_SECONDS
from doigt.runtime.ports import Output
from doigt.show.prompts import left_to_the_caller
from doigt.show.sentences import PRAISE
from doigt.table import events
from tests.people.catalogue import recognise
from tests.people.meaning import Sense, understand
from tests.people.scene import Stage
from tests.people.tunes import Ear

LONG_WAIT_SECONDS = 10.0
KINDS_OF_CALL = ("a miss", "a hit", "a fault", "a replay")
# From the instant to the count; until the last finger is back; until the next call begins;
# beginnings that were stopped; and the ticks, or the caller's thinking.
PARTS_OF_A_CALL = ("hold", "fingers", "table", "stopped", "lead-in")
_ABOUT_THE_COUNT = (Sense.COUNT, Sense.FAULT, Sense.CLAIM_LESSON)
_NUMBERS_AND_TURNS = (Sense.COUNT, Sense.SCORE, Sense.TURN)
_FACTS = (Sense.SINGLE_CARD, Sense.DOUBLE, Sense.FAULT)  # which may well be the same again
_NO_REASON = (Sense.OTHER, Sense.REMARK)
_ANSWERED_SECONDS = 4.0
_FELT_SECONDS = 0.1  # from the start of a move to the date that the table gives it
_SAME_CALL_SECONDS = (-0.7, 1.2)  # from the word to the instant that the table gave it
_ALL_STAYED_SECONDS = 4.0  # to the caller's tap


class Tally:
    def __init__(self, parts=()):
        self.counts = Counter()
        self.seconds = defaultdict(list)
        self.faults = defaultdict(list)  # by kind: the plan, the time and a detail
        for part in parts:
            self.counts += part.counts
            for mine, theirs in ((self.seconds, part.seconds), (self.faults, part.faults)):
                for key, values in theirs.items():
                    mine[key] += values


class _Call:
    def __init__(self, count, at):
        self.beat, self.count = count.beat, count
        self.verdict = None
        self.counted_at = self.told_until = at
        self.claimed = self.disputable = False
        self.ready_at = None  # when the last finger was back for the next call
        self.armed_at = []  # each time that the next call was armed

    @property
    def kind(self):
        if self.verdict.outcome is Outcome.REPLAY:
            return "a replay"
        return "a hit" if self.claimed else "a fault" if self.count.faults else "a miss"


def _is_the_same_call(shout, beat):
    earliest, latest = _SAME_CALL_SECONDS
    return earliest <= beat - shout.beat <= (_ALL_STAYED_SECONDS if shout.all_stayed else latest)


class Umpire(Output):
    def __init__(self, evening):
        self.tally = Tally()
        self._evening, self._scene = evening, evening.family.scene
        self._now = evening.table.clock.now
        self._calls = []
        self._quiet_since = 0.0
        self._remark = None
        self._argued_over = 0  # calls counted during this argument
        self._invited = False  # the caller's light was on
        self._ear = Ear(wordless=True)
        self._votes = []  # when each opened and closed
        self._rulings = []  # when a verdict was replaced
        self._endings = []  # from the last call of each game to its winner
        self._spoilt = []  # when calls were replayed with no count
        self._began = self._talk = 0.0  # of this game
        self._drummed = []  # who drummed or knocked, and when
        self._keeps_notes = evening.on_note
        evening.on_note = self._note
        evening.table.watchers.append(self)
        evening.table.ears.append(self)

    def _fault(self, kind, detail="", at=None):
        self.tally.faults[kind].append((self._evening.plan, at or self._now(), detail))

    def _note(self, seat, text):
        self._keeps_notes(seat, text)
        if text.startswith(("drums", "knocks")):
            self._drummed.append((seat, self._now()))
        if text == "the argument is over":
            self.tally.seconds["calls in an argument"].append(self._argued_over)
            if self._argued_over > 2:
                self._fault("an argument that was played over", self._argued_over)
            self._argued_over = 0
        if text in ("the power is back", "the argument is over"):
            self._quiet_since = self._now()
        if text.startswith(("puzzled", "is left out")):
            self._fault(text, seat or "")

    def handle(self, event, view):
        call = self._calls[-1] if self._calls else None
        was_invited, self._invited = self._invited, left_to_the_caller(view)
        if call and (isinstance(event, events.CountIn) or self._invited > was_invited):
            call.ready_at = call.ready_at or max(self._evening.table.moved_at, call.counted_at)
            call.armed_at.append(self._now())
        match event:
            case events.Started() if not event.resumed:
                self._began, self._talk = self._now(), 0.0
                self._end_the_wait()
            case events.CountIn():
                self._end_the_wait()
                self._quiet_since = event.beat
            case events.Beat():
                self._end_the_wait()
            case events.Stopped():
                self._quiet_since = self._now()
            case events.Count():
                self._pace(call, event.beat)
                self._argued_over += self._scene.arguing
                self._calls.append(_Call(event, self._now()))
            case events.Verdict() if event.doubtful and (not call or call.verdict):
                self.tally.counts.update(("calls", "replays"))
                self._spoilt.append(self._now())
            case events.Verdict() if call and not event.ruling:
                call.verdict, call.disputable = event, view.can_object
                call.claimed = view.last is not None and view.last.number is not None
            case events.Verdict() if call and call.verdict:
                self._rulings.append(self._now())
                if not self._votes or self._votes[-1][0] < call.beat:
                    call.claimed |= event.outcome is Outcome.HIT
            case events.Claimed() if call:  # a caller's fault may still make it a miss
                call.claimed = True
                call.ready_at, call.armed_at = None, []  # nobody was ready until the claim was over
                self.tally.counts["claims after the verdict"] += call.verdict is not None
            case events.VoteOpened():
                self._votes.append([self._now(), None])
            case events.VoteClosed():
                self._votes[-1][1] = self._now()
            case events.MenuMoved() if view.stage.seat:
                self._fault("a menu that nobody wanted")
            case events.PadTrouble():
                self._fault("told of trouble with the pads", event.cause)
            case events.GameOver():
                self._endings.append((call.beat, self._now()))
                self.tally.counts["games ended"] += 1
                self.tally.seconds["a game"].append(self._now() - self._began)
                self.tally.seconds["talk"].append(self._talk)

    def _pace(self, last, beat):
        """Accounts for the time from the last call to this one."""
        if last and last.verdict and last.beat > self._began and not self._scene.arguing:
            self.tally.seconds[last.kind].append(beat - last.beat)
            armed = last.armed_at[0], last.armed_at[-1]
            times = last.beat, last.counted_at, last.ready_at, *armed, beat
            for part, (began, ended) in zip(PARTS_OF_A_CALL, pairwise(times), strict=True):
                self.tally.seconds[last.kind, part].append(ended - began)

    def _end_the_wait(self):
        """The table has gone on, or has said why not."""
        waited = self._now() - self._quiet_since
        heeded = not self._scene.arguing and self._scene.stage is not Stage.DARK
        if heeded and waited >= LONG_WAIT_SECONDS:
            self._fault("a long wait", f"{waited:.1f} s")
        self._quiet_since = self._now()

    def _sense(self, sound):
        return understand(self._evening.plan.language, sound.sentence, self._evening.names).sense

    def begins(self, sound):
        if not sound.sentence:
            return
        sense = self._sense(sound)
        if sense not in _NO_REASON:
            self._end_the_wait()
        if sense not in _NUMBERS_AND_TURNS:
            # Praise is the same remark whoever it names.
            message = recognise(self._evening.plan.language, sound.sentence)[0]
            remark = message if message in PRAISE else sound.sentence
            self.tally.counts["remarks"] += 1
            if remark == self._remark and sense not in _FACTS:
                self._fault("a remark twice running", sound.sentence)
            self._remark = remark

    def ends(self, sound):
        if not sound.sentence:
            if not self._evening.table.has_voice and self._ear.note(sound):
                self._end_the_wait()
            return
        # Listening is not waiting.
        self._quiet_since = min(
            max(self._now(), self._quiet_since), self._quiet_since + sound.ends - sound.began
        )
        sense = self._sense(sound)
        self._talk += sound.ends - sound.began
        if sense in _ABOUT_THE_COUNT and self._calls:
            self._calls[-1].told_until = sound.ends

    def finish(self):
        tally, plan = self.tally, self._evening.plan
        self._end_the_wait()
        tally.counts["games"] += max(plan.games, tally.counts["games ended"])
        if tally.counts["games ended"] < plan.games:
            self._fault("a game that did not end")
        shouts = {id(shout): shout for shout in self._scene.shouts}
        for call in self._calls:
            shout = next(
                (each for each in shouts.values() if _is_the_same_call(each, call.beat)), None
            )
            shouts.pop(id(shout), None)
            if call.verdict:
                self._judge(call, shout)
        for shout in shouts.values() if plan.start == "caller" else ():
            spoilt = any(0 < at - shout.beat < _ALL_STAYED_SECONDS for at in self._spoilt)
            if not (spoilt or any(last < shout.beat < over for last, over in self._endings)):
                self._fault("an unnoticed call", at=shout.beat)
        self._disputes()
        return tally

    def _judge(self, call, shout):
        counts = self.tally.counts
        counts["calls"] += 1
        counts["replays"] += call.verdict.outcome is Outcome.REPLAY
        if shout is None and self._evening.plan.start == "caller":
            self._fault("a stray call", at=call.beat)
            if not (call.disputable or call.verdict.outcome is Outcome.REPLAY):
                self._fault("a stray that stood", at=call.beat)
        if shout and shout.caller != call.verdict.announcer:
            self._fault("the wrong player called", at=call.beat)
        if shout is None or shout.claimed_at is None:
            counts["calls with no claim"] += 1
            if call.claimed and not (shout and shout.number in call.count.counts):
                drummed = self._caller_drummed(call)
                counts["invented for a drummer"] += drummed
                self._fault(
                    "an invented claim", "the caller drummed or knocked" * drummed, call.beat
                )
        elif shout.honest and shout.number in call.count.counts:
            delay = shout.claimed_at - call.told_until
            kind = "fair" if delay <= CLAIM_SECONDS else "tardy"
            counts[f"{kind} claims"] += 1
            if not call.claimed:
                began = f"begun {shout.claimed_at - call.beat:.1f} s after the beat"
                self._fault(f"a lost {kind} claim", f"{shout.way}, {began}", call.beat)

    def _caller_drummed(self, call):
        own = (at for seat, at in self._drummed if seat == call.verdict.announcer)
        return any(
            call.beat - _FELT_SECONDS < at <= call.told_until + CLAIM_SECONDS + 1 for at in own
        )

    def _disputes(self):
        answered = set()
        for objection in self._scene.objections:
            self.tally.counts["objections"] += 1
            votes = [v for v in self._votes if 0 <= v[0] - objection.at < _ANSWERED_SECONDS]
            if not votes:
                if not any(0 <= at - objection.at < _ANSWERED_SECONDS for at in self._rulings):
                    self._fault("an objection that went unheard", at=objection.at)
                continue
            answered.add(votes[0][0])
            if votes[0][1]:
                self.tally.seconds["a dispute"].append(took := votes[0][1] - objection.at)
                if took >= LONG_WAIT_SECONDS:
                    self._fault("a slow dispute", f"{took:.1f} s", objection.at)
        for opened, _closed in self._votes:
            if opened not in answered:
                self._fault("a vote that nobody asked for", at=opened)
