"""One family, from power-on through its games, and what befalls it on the way."""

from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from doigt.game import Cards, default_deck, shuffled
from doigt.referee.pads import SEATS
from doigt.referee.timing import DEFAULT_TIMING
from doigt.table.options import Options
from doigt_sim.rig import Rig
from tests.people.appliance import Appliance, Kit
from tests.people.family import Family
from tests.people.habits import ages_of_a_family, habits_at
from tests.people.person import Person
from tests.people.scene import Stage

_SIZES = {2: 2, 3: 5, 4: 7, 5: 4, 6: 2, 7: 0.5, 8: 0.5}  # with their weights
_NAMES = ("Anna", "Hugo", "Lina", "Oscar", "Rose", "Simon", "Nina", "Victor")
_NAMED = 0.25  # of families have typed their names on a phone
_LATECOMER = 0.4  # of games
# The odds of each, after a call.
_ARGUMENT, _ERRAND, _DEPARTURE = 1 / 80, 1 / 150, 1 / 250
_PATIENCE_SECONDS = 180.0
_LONGEST_GAME_SECONDS = 1800.0


class Plan(NamedTuple):
    seed: int
    language: str = "en"
    kit: Kit = "base"
    start: str = "beat"
    calm: bool = False  # they know the game, and nothing interrupts it
    more_time: bool = True  # with no count-in, for those under eight
    table: str | None = None  # whose chips feel the fingers; by default they come as edges
    games: int = 3
    cards: int | None = None  # by default the whole deck
    size: int | None = None
    tempo: int = DEFAULT_TIMING.tempo


class Evening:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.on_note: Callable[[int | None, str], None] = lambda seat, text: None
        self._random = random = Random(plan.seed)
        size = plan.size or random.choices([*_SIZES], [*_SIZES.values()])[0]
        seats = (
            sorted(random.sample(SEATS[: max(6, size)], size))
            if random.random() < 0.5
            else SEATS[:size]
        )
        ages = ages_of_a_family(size, random)
        habits = {seat: habits_at(age, random) for seat, age in zip(seats, ages, strict=True)}
        self.names = {seat: _NAMES[seat - 1] for seat in seats} if random.random() < _NAMED else {}
        chips = 1 + (max(seats) > 6)
        rig = (
            Rig(seed=plan.seed, table=plan.table, seats=seats, chips=chips) if plan.table else None
        )
        slow = [seat for seat, own in habits.items() if own.age < 8]
        wide = tuple(slow) if plan.start == "caller" and plan.more_time else ()
        chosen = {"lang": plan.language, "start": plan.start, "wide": wide, "tempo": plan.tempo}
        options = Options().changed(chosen, "unchosen")
        self.table = Appliance(
            options, self._deck, kit=plan.kit, rig=rig, names=self.names, new=not plan.calm
        )
        self.family = Family(self.table, habits, plan.language, self.names, random, self._note)
        self.family.dawdles = not plan.calm
        self.family.after_a_call = self._after_a_call
        self.family.at_the_start = self._at_the_start
        self.family.at_the_scores = self._at_the_scores
        self._late: Person | None = None
        self._calls_to_the_cut = random.randint(1, plan.games * ((plan.cards or 30) // 2))
        self._last_call_at = 0.0
        self._dark_for: float | None = None

    def run(self, seconds: float = inf) -> None:
        """The family gives up on a table at which no call is played for three minutes."""
        table = self.table
        seconds = min(seconds, self.plan.games * _LONGEST_GAME_SECONDS)
        self._choose_a_latecomer()
        table.switch_on()
        while self.family.games_ended < self.plan.games:
            until = min(seconds, self._last_call_at + _PATIENCE_SECONDS)
            if table.clock.now() >= until:
                return
            table.run(until, self._interrupted)
            if self._dark_for is not None:
                self._cut_the_power(self._dark_for)

    def _interrupted(self) -> bool:
        return self._dark_for is not None or self.family.games_ended == self.plan.games

    def _deck(self, players: int) -> Cards:
        deck = shuffled(default_deck(players), self._random)
        return deck[: players + self.plan.cards] if self.plan.cards else deck

    def _note(self, seat: int | None, text: str) -> None:
        self.on_note(seat, text)

    def _later(self, least: float, most: float, action: Callable[[], None]) -> None:
        clock = self.table.clock
        clock.at(clock.now() + self._random.uniform(least, most), action)

    def _choose_a_latecomer(self) -> None:
        people = [person for person in self.family.people.values() if person.here]
        if len(people) > 2 and not self.plan.calm and self._random.random() < _LATECOMER:
            self._late = self._random.choice(people)
            self._late.leave(for_good=False)

    def _at_the_start(self) -> None:
        if late := self._late:
            self._late = None
            self._later(0, self._random.choice([1, 5, 30]), partial(self._arrive, late, "is late"))

    def _at_the_scores(self) -> None:
        for person in self.family.people.values():
            if person.gone:
                self._arrive(person, "is back for the next game")
        self._choose_a_latecomer()

    def _arrive(self, person: Person, how: str) -> None:
        if not person.here:
            self._note(person.seat, how)
            person.here, person.gone = True, False
            if self.family.scene.stage is not Stage.SCORES:
                person.get_ready()

    def _after_a_call(self) -> None:
        self._last_call_at = self.table.clock.now()
        if self.plan.calm:
            return
        self._calls_to_the_cut -= 1
        luck = self._random.random()
        if self._calls_to_the_cut == 0:
            self._later(0, 5, partial(setattr, self, "_dark_for", self._random.uniform(2, 20)))
        elif luck < _ARGUMENT:
            self._later(2, 3, self._argue)
        elif luck < _ARGUMENT + _ERRAND + _DEPARTURE:
            self._later(1, 3, partial(self._walk_off, luck > _ARGUMENT + _ERRAND))

    def _argue(self) -> None:
        scene = self.family.scene
        if scene.stage in (Stage.BETWEEN, Stage.COUNTING) and not scene.arguing:
            self._note(None, "they argue, fingers where they are, and pay the table no heed")
            scene.arguing, scene.stage = True, Stage.BETWEEN
            self._later(8, 45, self._make_peace)

    def _make_peace(self) -> None:
        self._note(None, "the argument is over")
        self.family.scene.arguing = False
        self.family.get_ready()

    def _walk_off(self, for_good: bool) -> None:
        players = self.family.players
        everyone_here = len(players) == len(self.family.scene.seats)
        if everyone_here and self.family.scene.stage in (Stage.BETWEEN, Stage.COUNTING):
            person = self._random.choice(players)
            if person.busy:  # nobody leaves between the two taps of a claim
                self._later(1, 1, partial(self._walk_off, for_good))
                return
            self._note(person.seat, "walks off" if for_good else "goes to fetch something")
            person.leave(for_good)
            if not for_good:
                self._later(8, 40, partial(self._arrive, person, "is back"))

    def _cut_the_power(self, seconds: float) -> None:
        self._note(None, "the power fails")
        self._dark_for = None
        self.family.scene.stage = Stage.DARK
        self.table.cut_the_power()
        for person in self.family.people.values():
            stays = self._random.random() < 0.4
            person.do(person.holding(*(sorted(person.hands.down) if stays else ())))
        self.table.run(self.table.clock.now() + seconds)
        self._note(None, "the power is back")
        self.table.switch_on()
