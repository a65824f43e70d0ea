"""One player, as scripts for their hands."""

from math import log
from random import Random
from typing import NamedTuple

from doigt.referee.pads import Pad, other_pad
from doigt_sim.clock import VirtualClock
from tests.people.habits import CHOOSING_SECONDS, Habits
from tests.people.hands import Hands, Move, Script
from tests.people.scene import Objection, Scene, SeenCall, Stage

_SETTLED_SECONDS = 0.8  # nobody fidgets with a finger that has only just landed
_STAGGER_SECONDS = 0.4  # between the two hands of someone who puts both down
_LISTENS_SECONDS = 2.0  # for a count that may never be spoken
_GLANCE_SECONDS = 0.05
_THINKING_SECONDS, _THINKING_SPREAD = 0.8, 0.3  # the median, and the deviation of its logarithm
_WORD_SPREAD = 0.2  # the same, of a reaction to the word
_UNDECIDED = 0.3  # the odds of choosing only on hearing it


class Thinking(NamedTuple):
    seconds: float
    looks: bool  # they think from the light or note that invites the call, not from sooner


class Person:
    def __init__(
        self, seat: int, habits: Habits, scene: Scene, clock: VirtualClock, move: Move, seed: float
    ) -> None:
        self.seat, self.habits = seat, habits
        self.here = True
        self.gone = False  # and has said so, so nobody waits for them
        self.busy = False  # with a gesture, which they finish whatever they hear
        self._scene, self._clock = scene, clock
        self._random = random = Random(seed)
        self.hands = Hands(seat, clock, move, random)

    def reaction(self) -> float:
        return self._random.lognormvariate(log(self.habits.reaction), self.habits.reaction_spread)

    def do(self, script: Script) -> None:
        if self.here:
            self.busy = False
            self.hands.do(script)

    def leave(self, for_good: bool) -> None:
        self.do(self.hands.only())
        self.here, self.gone = False, for_good

    def get_ready(self, delay: float = 0.0, afresh: bool = False) -> None:
        """They put their fingers down, unless they are in the middle of a gesture."""
        if not self.busy:
            self.do(self.resting(delay + self.reaction(), afresh))

    def resting(self, delay: float, afresh: bool = False, careless: bool = False) -> Script:
        random, hands = self._random, self.hands
        yield delay
        if afresh and hands.down:
            yield from hands.only()
            yield random.uniform(0.4, 1.2)
        if careless and not self._scene.both_pads and random.random() < self.habits.palm:
            self._note("rests a palm on both pads")
            yield from hands.only(*hands.pads, apart=0.08)
            yield random.uniform(1, 15)  # and then notices, if nothing says so sooner
        yield from hands.only(*self._wanted(), apart=_STAGGER_SECONDS)
        while True:
            yield _SETTLED_SECONDS + random.expovariate(1 / self.habits.fidget_seconds)
            scene = self._scene
            attentive = scene.stage in (Stage.COUNTING, Stage.VOTING) or scene.invited == self.seat
            if not (attentive or scene.arguing):
                yield from self._fidgeting()

    def _wanted(self) -> tuple[Pad, ...]:
        hands = self.hands
        if self._scene.both_pads:
            return hands.pads
        return tuple(hands.down) if len(hands.down) == 1 else (hands.favourite,)

    def _fidgeting(self) -> Script:
        random, hands = self._random, self.hands
        pad = random.choice(sorted(hands.down) or hands.pads)
        kind = random.random()
        if kind < 0.15 and self.habits.age < 12:
            self._note("drums")
            yield from hands.tap(pad, random.randint(2, 9))
        else:
            self._note("fidgets")
            hands.set(pad, False)
        yield random.uniform(0.2, 1.2)
        hands.set(other_pad(pad) if kind > 0.8 and not hands.down else pad, True)
        yield from hands.only(*self._wanted())

    def choose(self) -> tuple[list[Pad], int]:
        """The fingers that they will lift, and a number that could hit, as a rule."""
        random, scene = self._random, self._scene
        lifted = [pad for pad in sorted(self.hands.down) if random.random() < 0.5]
        own = len(self.hands.down) - len(lifted)
        if random.random() < (0.3 if self.habits.age < 8 else 0.08):
            return lifted, random.randint(0, scene.highest)
        own, others = (min(own, 1), 1) if scene.double else (own, len(self.hands.down))
        guess = sum(random.random() < 0.5 for _finger in range(scene.highest - others))
        return lifted, min(scene.highest, own + guess)

    def playing(self, beat: float, lifted: list[Pad]) -> Script:
        blunder = self._random.random() < self.habits.blunder
        spread = self.habits.lift_spread * (4 if blunder else 1)
        at = beat + self._random.gauss(self.habits.lift_mean, spread)
        return self._lifting(at, lifted, blunder)

    def thinking(self) -> Thinking:
        seconds = self._random.lognormvariate(log(_THINKING_SECONDS), _THINKING_SPREAD)
        return Thinking(seconds, looks=self._random.random() > self.habits.hasty)

    def following(self, word: float, lifted: list[Pad]) -> Script:
        """With no count-in. The caller moves with their own word, and the others after it."""
        random, habits = self._random, self.habits
        blunder = random.random() < habits.blunder
        if self.seat == self._scene.caller:
            delay = random.gauss(0, habits.lift_spread)
        else:
            usual = habits.to_a_word + CHOOSING_SECONDS * (random.random() < _UNDECIDED)
            delay = random.lognormvariate(log(usual), _WORD_SPREAD * (3 if blunder else 1))
        return self._lifting(word + delay, lifted, blunder)

    def _lifting(self, at: float, lifted: list[Pad], blunder: bool) -> Script:
        random, hands = self._random, self.hands
        yield max(0.0, at - self._clock.now())
        for pad in lifted:
            hands.set(pad, False)
            yield random.uniform(0, 0.03)
        if blunder and lifted and random.random() < 0.3:
            yield random.uniform(0.15, 0.35)
            hands.set(lifted[0], True)

    def answering(self, shout: SeenCall) -> Script:
        """The caller, at the count. If all stayed, the table has felt no call, and is told."""
        random, habits = self._random, self.habits
        self.busy = True
        if random.random() < habits.listens and not shout.all_stayed:
            until = self._clock.now() + _LISTENS_SECONDS
            while not shout.told and self._clock.now() < until:
                yield _GLANCE_SECONDS
        yield self.reaction()
        hit = shout.number in (shout.told or shout.fingers)
        if hit or random.random() < habits.cheats:
            shout.claimed_at, shout.honest = self._clock.now(), hit
            shout.way = habits.tapping
            self._note(f"{'claims' if hit else 'claims falsely'}: {habits.tapping}")
            yield from self.hands.tap_twice(habits.tapping)
            yield self.reaction()
        elif shout.all_stayed:
            self._note("taps once, since everyone stayed")
            yield from self.hands.tap_once(habits.tapping)
            yield self.reaction()
        self.busy = False
        yield from self.resting(0, careless=True)

    def objecting(self, founded: bool) -> Script:
        self.busy = True
        yield self.reaction()
        if self._scene.stage in (Stage.DARK, Stage.SCORES):  # there is nothing left to object to
            self.busy = False
            return
        self._note("knocks three times" + " for no good reason" * (not founded))
        self._scene.objections.append(Objection(self._clock.now(), self.seat, founded))
        knocks = 3 + (self.habits.age < 10 and self._random.random() < 0.3)
        yield from self.hands.tap(self.hands.favourite, knocks)
        self.busy = False
        yield from self.resting(1 + 2 * self.reaction())

    def voting(self, yes: bool) -> Script:
        random = self._random
        yield 1.5 * self.reaction()
        if self.habits.age < 8 and random.random() < 0.3:
            return
        yes ^= random.random() < 0.1
        self._note("votes yes" if yes else "votes no")
        if self.hands.down and random.random() < 0.5:
            yield from self.hands.only()
            yield self.hands.brisk()
        yield from self.hands.tap(self.hands.pads[yes])

    def tapping_twice(self, why: str) -> Script:
        self.busy = True
        yield 2 * self.reaction()
        self._note(f"taps twice {why}")
        yield from self.hands.tap_twice(self.habits.tapping)
        self.busy = False
        yield from self.resting(self.reaction())

    def holding(self, *pads: Pad) -> Script:
        yield self.reaction()
        yield from self.hands.only(*pads, apart=0.2)

    def _note(self, text: str) -> None:
        self._scene.note(self.seat, text)
