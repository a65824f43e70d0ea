"""A family at the table: it follows what it hears and sees, and sets each person going."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tests.people.appliance import Appliance
from tests.people.calls import OnTheBeat, WhenTheyLike
from tests.people.habits import Habits
from tests.people.meaning import Sense, Understood, understand
from tests.people.parts import Sound
from tests.people.person import Person
from tests.people.scene import Scene, SeenCall, Stage
from tests.people.tunes import Ear, begins_a_count

_AFTER_THE_PIPS_SECONDS = 0.3
_VERDICT_SECONDS = 1.2  # after the caller has finished tapping
_ENOUGH_HEARD = 0.7  # of a sentence that is cut short, enough to follow it
_LATECOMER_SECONDS = 8.0  # a latecomer keeps a finger down this long
_FIRST_TUNE_SECONDS = 0.5
_IN_A_GAME = (Stage.BETWEEN, Stage.COUNTING, Stage.VOTING)
_PUZZLED_SECONDS = 12.0
_NEEDLESS_OBJECTION = 0.01  # the odds that someone objects to a sound call
_CATCHES_A_CHEAT = 0.85


class Family:
    def __init__(
        self,
        table: Appliance,
        habits: Mapping[int, Habits],
        language: str,
        names: Mapping[int, str],
        random: Random,
        note: Callable[[int | None, str], None],
    ) -> None:
        self.scene = scene = Scene(note)
        self.people = {
            seat: Person(seat, own, scene, table.clock, table.move, random.random())
            for seat, own in habits.items()
        }
        self.games_ended = 0
        self.dawdles = True  # in joining, so that some come after the deal
        self.after_a_call: Callable[[], None] = lambda: None
        self.at_the_start: Callable[[], None] = lambda: None
        self.at_the_scores: Callable[[], None] = lambda: None
        self._table, self._clock, self._random = table, table.clock, random
        self._language, self._names = language, names
        self._last_began = 0.0  # the last sentence or pip
        self._ear = Ear(wordless=not table.has_voice)
        on_the_beat = table.options.start == "beat"
        self._calls = OnTheBeat(self, table) if on_the_beat else WhenTheyLike(self, table, random)
        table.ears.append(self)
        self._clock.at(self._clock.now() + 1, self._check_for_a_stall)

    @property
    def players(self) -> list[Person]:
        """Those in the game who are at the table."""
        return [p for seat, p in self.people.items() if p.here and seat in self.scene.seats]

    def begins(self, sound: Sound) -> None:
        self._calls.begins(sound)
        if sound.sentence or begins_a_count(sound):
            self._last_began = sound.began

    def ends(self, sound: Sound) -> None:
        self._calls.ends(sound)
        if not sound.sentence:
            if told := self._ear.note(sound):
                self._react(told)
            elif begins_a_count(sound):
                self._later(_AFTER_THE_PIPS_SECONDS, partial(self._unless_more_follows, sound))
        elif sound.heard >= _ENOUGH_HEARD:
            self._react(understand(self._language, sound.sentence, self._names))

    def _unless_more_follows(self, pip: Sound) -> None:
        """When the table gives the count only as pips, people go by the fingers."""
        if pip.began >= self._last_began and (shout := self._calls.shout):
            shout.told = shout.fingers

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        self._clock.at(self._clock.now() + seconds, action)

    def leave_out_the_rest(self) -> None:
        for seat in set(self.people) - self.scene.seats:
            if self.people[seat].hands.down:
                self._later(_LATECOMER_SECONDS, partial(self._sit_out, seat, "is left out"))

    def _sit_out(self, seat: int, why: str) -> None:
        person, playing = self.people.get(seat), self.scene.stage in _IN_A_GAME
        if person and person.hands.down and playing and seat not in self.scene.seats:
            self.scene.note(seat, f"{why}, and watches")
            person.do(person.holding())

    def get_ready(self, seats: tuple[int, ...] = (), afresh: bool = False) -> None:
        everyone = self.scene.stage in (Stage.JOINING, Stage.SCORES)
        for person in self.people.values() if everyone else self.players:
            if not seats or person.seat in seats:
                person.get_ready(self._random.expovariate(1.0) * everyone, afresh)

    def _react(self, told: Understood) -> None:
        scene, sense = self.scene, told.sense
        scene.moved_on_at = self._clock.now()
        self._note_facts(told)
        if scene.stage is Stage.COUNTING and sense in (Sense.HIT, Sense.VOTE):
            scene.stage = Stage.BETWEEN  # the ticks have broken off
        if scene.arguing or scene.stage is Stage.COUNTING:
            return
        match sense:
            case Sense.JOIN | Sense.STORED | Sense.REMATCH:
                for person in self.people.values():
                    person.get_ready(
                        self.dawdles * self._random.expovariate(0.7), afresh=sense is Sense.REMATCH
                    )
            case Sense.SINGLE_CARD | Sense.DOUBLE:
                self.get_ready()
            case Sense.ONE_FINGER | Sense.BOTH_PADS:
                self.get_ready(told.seats, afresh=bool(told.seats))
            case Sense.BEGINS | Sense.DEALT_AGAIN | Sense.GOES_ON | Sense.VOTED | Sense.LEFT:
                self.get_ready()
            case Sense.AWAITED | Sense.CROWDED | Sense.RESTLESS:
                self.get_ready(told.seats, afresh=sense is Sense.AWAITED)
            case Sense.STILL:
                self.get_ready(afresh=True)
            case Sense.HIT | Sense.MISS:
                self._consider_objecting(hit=sense is Sense.HIT)
            case Sense.VOTE:
                self._vote()
            case Sense.ABSENT:
                self._go_on_without(told.seats)
            case Sense.TOO_LATE:
                for seat in self.people:
                    self._sit_out(seat, "is told to wait")
            case Sense.HOLD_BOTH | Sense.LET_GO:
                self._confirm(sense)

    def _note_facts(self, told: Understood) -> None:
        scene, shout = self.scene, self._calls.shout
        match told.sense:
            case Sense.JOIN | Sense.STORED if scene.stage is Stage.DARK:
                scene.stage = Stage.JOINING
            case Sense.BEGINS if scene.stage in (Stage.JOINING, Stage.SCORES):
                scene.seats, scene.stage = self._resting() or scene.seats, Stage.BETWEEN
                self.at_the_start()
            case Sense.DEALT_AGAIN | Sense.BEGINS:
                scene.seats |= self._resting()
            case Sense.DOUBLE | Sense.SINGLE_CARD:
                scene.double = told.sense is Sense.DOUBLE
            case Sense.ONE_FINGER if len(scene.seats) == 2:  # so there are more than they thought
                scene.seats |= self._resting()
                scene.double = False
            case Sense.ONE_FINGER | Sense.BOTH_PADS if len(scene.seats) != 2:
                scene.double = told.sense is Sense.BOTH_PADS
            case Sense.CROWDED:
                scene.double = False
            case Sense.TURN if told.seats and scene.stage is not Stage.SCORES:
                scene.caller = told.seats[0]
                if scene.stage in (Stage.JOINING, Stage.VOTING):
                    scene.stage = Stage.BETWEEN
            case Sense.AWAITED | Sense.ABSENT | Sense.RETURNED:
                scene.seats |= set(told.seats)
            case Sense.COUNT if shout:
                shout.told = told.numbers
            case Sense.FAULT if shout:
                shout.faulted |= shout.caller in told.seats
            case Sense.HIT if shout:
                scene.caller = scene.after(shout.caller)
            case Sense.REPLAY if shout:
                scene.caller, scene.double, shout.judged = shout.caller, shout.double, True
            case Sense.MISS if shout:
                scene.double = shout.double  # its card may have been given back
            case Sense.VOTED if scene.stage is Stage.VOTING:
                scene.stage = Stage.BETWEEN
            case Sense.LEFT:
                scene.seats -= set(told.seats)
            case Sense.WINNER if scene.stage is not Stage.SCORES:
                scene.stage, scene.double = Stage.SCORES, False
                self.games_ended += 1
                for person in self.people.values():
                    person.do(person.holding())
                self.at_the_scores()

    def _resting(self) -> set[int]:
        """A finger that fidgets between the deal and the end of its tune is still in the game."""
        lately = self._clock.now() - _FIRST_TUNE_SECONDS
        here = (person for person in self.people.values() if person.here)
        return {p.seat for p in here if p.hands.down or p.hands.moved_at > lately}

    def await_the_verdict(self, shout: SeenCall) -> None:
        """The table marks no plain miss: a card that has not been won by now is missed."""
        if self.people[shout.caller].busy:
            self._later(0.2, partial(self.await_the_verdict, shout))
        else:
            self._later(_VERDICT_SECONDS, partial(self._unless_judged, shout))

    def _unless_judged(self, shout: SeenCall) -> None:
        if shout is self._calls.shout and not self.scene.arguing:
            self._consider_objecting(hit=False)

    def _consider_objecting(self, hit: bool) -> None:
        """Someone objects to a verdict that is not what they saw."""
        shout, random = self._calls.shout, self._random
        if shout is None:
            return
        shout.granted |= hit
        if shout.judged:
            return
        shout.judged = True
        right = shout.number in (shout.told or shout.fingers)
        others = [p for p in self.players if p.seat != shout.caller and not p.busy]
        if hit and not right and others and random.random() < _CATCHES_A_CHEAT:
            objector = max(others, key=lambda person: person.habits.reads + random.random())
            objector.do(objector.objecting(founded=True))
        elif right and not hit:
            self._object_to_a_miss(shout)
        elif others and random.random() < _NEEDLESS_OBJECTION:
            objector = random.choice(others)
            objector.do(objector.objecting(founded=False))

    def _object_to_a_miss(self, shout: SeenCall) -> None:
        caller = self.people[shout.caller]
        if caller.busy:
            self._later(0.2, lambda: self._object_to_a_miss(shout))
        elif shout is self._calls.shout and not (
            shout.granted or shout.faulted or shout.voted_on or self.scene.arguing
        ):
            caller.do(caller.objecting(founded=True))

    def _vote(self) -> None:
        scene = self.scene
        if scene.stage is Stage.VOTING:
            return
        scene.stage = Stage.VOTING
        if shout := self._calls.shout:  # nobody knocks for a vote that has been opened
            shout.judged = shout.voted_on = True
        recent = [o for o in scene.objections[-1:] if o.at > self._clock.now() - 10]
        for person in self.players:
            if not any(objection.seat == person.seat for objection in recent):
                person.do(person.voting(yes=any(objection.founded for objection in recent)))

    def _go_on_without(self, seats: tuple[int, ...]) -> None:
        if any(self.people[seat].here for seat in seats if seat in self.people):
            self.get_ready(seats, afresh=True)
        elif any(self.people[seat].gone for seat in seats if seat in self.people):
            for person in self.players:
                if not person.busy and self._random.random() < 0.6 + 0.35 * person.habits.reads:
                    person.do(person.tapping_twice("to go on"))

    def _confirm(self, step: Sense) -> None:
        """Only someone left alone ever means what the table asks to have confirmed."""
        if len(self.players) == 1:
            [person] = self.players
            person.do(person.holding(*(person.hands.pads if step is Sense.HOLD_BOTH else ())))

    def _check_for_a_stall(self) -> None:
        """Those who can read look at the display. In the end, everyone tries afresh."""
        self._later(2.0, self._check_for_a_stall)
        scene = self.scene
        waited = self._clock.now() - scene.moved_on_at
        if scene.arguing or scene.stage is Stage.DARK or waited < 4:
            return
        if waited > _PUZZLED_SECONDS:
            scene.moved_on_at = self._clock.now()
            scene.note(None, "puzzled, they all try again")
            if scene.stage is Stage.VOTING:
                scene.stage = Stage.BETWEEN
            self.get_ready(afresh=True)
        elif any(person.habits.reads for person in self.players):
            for line in self._table.words():
                told = understand(self._language, line, self._names)
                if told.sense is (Sense.SINGLE_CARD if scene.double else Sense.DOUBLE):
                    self._react(told)
