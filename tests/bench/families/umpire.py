"""Sets what the table did beside what the people meant. They never hear from it."""

from collections import Counter, defaultdict

from doigt.game import Outcome
from doigt.referee.gestures import CLAIM_SECONDS
from doigt.runtime.ports import Output
from doigt.table import events
from tests.people.catalogue import recognise
from tests.people.meaning import Sense, understand
from tests.people.scene import Stage

LONG_WAIT_SECONDS = 10.0
_ABOUT_THE_COUNT = (Sense.COUNT, Sense.FAULT, Sense.CLAIM_LESSON)
_NUMBERS_AND_TURNS = (Sense.COUNT, Sense.SCORE, Sense.TURN)
_NO_REASON = (Sense.OTHER, Sense.REMARK)
_ANSWERED_SECONDS = 4.0


class Tally:
    def __init__(self):
        self.counts = Counter()
        self.seconds = defaultdict(list)
        self.faults = defaultdict(list)  # by kind: the plan, the time and a detail

    def add(self, other):
        self.counts += other.counts
        for mine, theirs in ((self.seconds, other.seconds), (self.faults, other.faults)):
            for key, values in theirs.items():
                mine[key] += values


class _Call:
    def __init__(self, beat):
        self.beat = beat
        self.count = self.verdict = None
        self.told_until = beat
        self.claimed = False


class Umpire(Output):
    def __init__(self, evening):
        self.tally = Tally()
        self._evening, self._scene = evening, evening.family.scene
        self._now = evening.table.clock.now
        self._calls = []
        self._quiet_since, self._longest_quiet = 0.0, 0.0
        self._remark = None
        self._votes = []
        self._drummed = []  # who, and when
        self._keeps_notes = evening.on_note
        evening.on_note = self._note
        evening.table.watchers.append(self)
        evening.table.ears.append(self)

    def _fault(self, kind, detail="", at=None):
        self.tally.faults[kind].append((self._evening.plan, at or self._now(), detail))

    def _note(self, seat, text):
        self._keeps_notes(seat, text)
        if text == "drums":
            self._drummed.append((seat, self._now()))
        if text in ("the power is back", "the argument is over"):
            self._quiet_since = self._now()
        if text.startswith(("puzzled", "is left out")):
            self._fault(text, seat or "")

    def handle(self, event, view):
        call = self._calls[-1] if self._calls else None
        match event:
            case events.CountIn():
                self._told_why()
                self._beat = self._quiet_since = event.beat
            case events.Stopped():
                self._quiet_since = self._now()
                self.tally.counts["count-ins stopped"] += 1
            case events.Beat():
                self._pace(call)
                self._calls.append(_Call(self._beat))
            case events.Count():
                call.count, call.told_until = event, self._now()
            case events.Verdict() if call and not event.ruling:
                call.verdict = event
                call.claimed = view.last is not None and view.last.number is not None
            case events.Verdict() if call and call.verdict:
                if not self._votes or self._votes[-1][0] < call.beat:
                    call.claimed |= event.outcome is Outcome.HIT
            case events.VoteOpened():
                self._votes.append([self._now(), None])
            case events.VoteClosed():
                self._votes[-1][1] = self._now()
            case events.MenuMoved() if view.menu and view.menu.seat:
                self._fault("a menu that nobody wanted")
            case events.PadTrouble():
                self._fault("told of trouble with the pads", event.cause)
            case events.GameOver():
                self.tally.counts["games ended"] += 1

    def _pace(self, last):
        missed = last and last.verdict and last.verdict.outcome is Outcome.MISS
        if missed and not (last.claimed or last.count.faults or self._scene.arguing):
            self.tally.seconds["unclaimed"].append(self._beat - last.beat)

    def _told_why(self):
        waited = self._now() - self._quiet_since
        if not self._scene.arguing and self._scene.stage is not Stage.DARK:
            self._longest_quiet = max(self._longest_quiet, waited)
            if waited >= LONG_WAIT_SECONDS:
                self._fault("a long wait", f"{waited:.1f} s")
        self._quiet_since = self._now()

    def _sense(self, sound):
        return understand(self._evening.plan.language, sound.sentence, self._evening.names).sense

    def begins(self, sound):
        if not sound.sentence:
            return
        sense = self._sense(sound)
        if sense not in _NO_REASON:
            self._told_why()
        if sense not in _NUMBERS_AND_TURNS and not sound.sentence.isdigit():
            # Praise is the same remark whoever it names.
            message = recognise(self._evening.plan.language, sound.sentence)[0]
            remark = message if sense is Sense.REMARK else sound.sentence
            self.tally.counts["remarks"] += 1
            if remark == self._remark:
                self._fault("a remark twice running", sound.sentence)
            self._remark = remark

    def ends(self, sound):
        if not sound.sentence:
            return
        # Listening is not waiting.
        self._quiet_since = min(
            max(self._now(), self._quiet_since), self._quiet_since + sound.ends - sound.began
        )
        sense = self._sense(sound)
        self.tally.counts["sentences"] += 1
        if sound.heard < 1:
            self.tally.counts["sentences cut short"] += 1
        if sense in _ABOUT_THE_COUNT and self._calls:
            self._calls[-1].told_until = sound.ends

    def finish(self):
        tally, plan = self.tally, self._evening.plan
        self._told_why()
        tally.counts["games"] += plan.games
        tally.seconds["longest wait"].append(self._longest_quiet)
        tally.seconds["a game"].append(self._now() / plan.games)
        if tally.counts["games ended"] < plan.games:
            self._fault("a game that did not end")
        shouts = {round(shout.beat, 1): shout for shout in self._scene.shouts}
        for call in self._calls:
            near = (round(call.beat + step, 1) for step in (0, -0.1, 0.1))
            if call.verdict and call.count:
                self._judge(call, next((shouts[at] for at in near if at in shouts), None))
        self._disputes()
        return tally

    def _judge(self, call, shout):
        counts = self.tally.counts
        counts["calls"] += 1
        if shout and shout.caller != call.verdict.announcer:
            self._fault("the wrong player called", at=call.beat)
        if shout is None or shout.claimed_at is None:
            counts["calls with no claim"] += 1
            if call.claimed:
                drummed = self._caller_drummed(call)
                counts["invented for a drummer"] += drummed
                self._fault("an invented claim", "the caller drummed" * drummed, call.beat)
        elif shout.honest and shout.number in call.count.counts:
            delay = shout.claimed_at - call.told_until
            kind = "fair" if delay <= CLAIM_SECONDS else "tardy"
            counts[f"{kind} claims"] += 1
            if not call.claimed:
                began = f"begun {shout.claimed_at - call.beat:.1f} s after the beat"
                self._fault(f"a lost {kind} claim", f"{shout.way}, {began}", call.beat)

    def _caller_drummed(self, call):
        own = (at for seat, at in self._drummed if seat == call.verdict.announcer)
        return any(call.beat < at <= call.told_until + CLAIM_SECONDS + 1 for at in own)

    def _disputes(self):
        answered = set()
        for objection in self._scene.objections:
            self.tally.counts["objections"] += 1
            votes = [v for v in self._votes if 0 <= v[0] - objection.at < _ANSWERED_SECONDS]
            if not votes:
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
