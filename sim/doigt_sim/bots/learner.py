"""The bot that looks for habits. Until it has found one it plays the mix."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from random import Random
from typing import Generic, TypeVar

from doigt_sim.bots.chances import Odds, best, best_plans, draw, evenly, guess_of, safest_moves
from doigt_sim.bots.equilibrium import solve
from doigt_sim.bots.simple import Mix
from doigt_sim.bots.situation import Fingers, Plan, Situation, Stakes

T = TypeVar("T", bound=Hashable)

# Of three hypotheses: a player follows the mix, has favourites, or goes by their previous choice.
_PRIOR = (0.6, 0.25, 0.15)
_SWITCH_RATE = 0.01  # the chance, at each call, that a player changes their way of playing
_DECAY = 0.98  # of the weight of past choices, at each call
_DEVIATION = 0.05  # nobody plays the mix exactly


class HabitModel(Generic[T]):
    """Predicts one player's choices, weighing the three hypotheses by Bayes' rule."""

    def __init__(self) -> None:
        self._beliefs: tuple[float, ...] = _PRIOR
        self._overall: dict[T, float] = {}
        self._after: defaultdict[T | None, dict[T, float]] = defaultdict(dict)
        self._previous: T | None = None

    @property
    def found(self) -> bool:
        return self._beliefs[0] < 0.5

    def forecast(self, mix: Odds[T]) -> Odds[T]:
        """`mix` lists every possible choice."""
        predictions = list(zip(self._beliefs, self._predictions(mix), strict=True))
        return {
            choice: sum(belief * odds[choice] for belief, odds in predictions) for choice in mix
        }

    def learn(self, choice: T, mix: Odds[T]) -> None:
        fits = [
            b * odds[choice] for b, odds in zip(self._beliefs, self._predictions(mix), strict=True)
        ]
        self._beliefs = tuple(
            (1 - _SWITCH_RATE) * fit / sum(fits) + _SWITCH_RATE * first
            for fit, first in zip(fits, _PRIOR, strict=True)
        )
        for tally in (self._overall, self._after[self._previous]):
            for seen in tally:
                tally[seen] *= _DECAY
            tally[choice] = tally.get(choice, 0) + 1
        self._previous = choice

    def _predictions(self, mix: Odds[T]) -> list[Odds[T]]:
        tallies = (self._overall, self._after[self._previous])
        return [
            _shares({choice: chance + _DEVIATION / len(mix) for choice, chance in mix.items()}),
            *(_shares({c: tally.get(c, 0) + 1 / len(mix) for c in mix}) for tally in tallies),
        ]


class Learner(Mix):
    learns = True

    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        # By seat and kind of round: the fingers that they leave, and those that they expect.
        self._moves: defaultdict[Hashable, HabitModel[Fingers]] = defaultdict(HabitModel)
        self._guesses: defaultdict[Hashable, HabitModel[Fingers]] = defaultdict(HabitModel)

    def announce(self, situation: Situation) -> Plan:
        stakes = situation.stakes
        if not any(self._moves[seat, stakes.moves].found for seat in situation.opponents):
            return super().announce(situation)
        return draw(evenly(best_plans(stakes, self._forecasts(situation))), self.random)

    def respond(self, situation: Situation) -> Fingers:
        stakes = situation.stakes
        model = self._guesses[situation.announcer, stakes.moves]
        if not model.found:
            return super().respond(situation)
        guesses = model.forecast(_mixed_guesses(stakes))
        plans = {_richest(stakes, guess): chance for guess, chance in guesses.items()}
        position = situation.opponents.index(self.seat)
        moves = safest_moves(stakes, position, plans, self._forecasts(situation))
        return draw(evenly(moves), self.random)

    def observe(self, situation: Situation, call: int | None, moves: Mapping[int, Fingers]) -> None:
        stakes, announcer = situation.stakes, situation.announcer
        for seat, mix in zip(situation.opponents, solve(stakes).moves, strict=True):
            if seat != self.seat:
                self._moves[seat, stakes.moves].learn(moves[seat], mix)
        if call is not None and announcer is not None and announcer != self.seat:
            guess = guess_of((call, moves[announcer]))
            self._guesses[announcer, stakes.moves].learn(guess, _mixed_guesses(stakes))

    def _forecasts(self, situation: Situation) -> list[Odds[Fingers]]:
        stakes = situation.stakes
        return [
            self._moves[seat, stakes.moves].forecast(mix)
            for seat, mix in zip(situation.opponents, solve(stakes).moves, strict=True)
            if seat != self.seat
        ]


def _shares(weights: Mapping[T, float]) -> Odds[T]:
    total = sum(weights.values())
    return {choice: weight / total for choice, weight in weights.items()}


@lru_cache(maxsize=4096)
def _mixed_guesses(stakes: Stakes) -> Odds[Fingers]:
    plans = solve(stakes).plans
    guesses: dict[Fingers, float] = defaultdict(float)
    for plan in stakes.plans:
        guesses[guess_of(plan)] += plans.get(plan, 0.0)
    return guesses


@lru_cache(maxsize=4096)
def _richest(stakes: Stakes, guess: Fingers) -> Plan:
    plans = (plan for plan in stakes.plans if guess_of(plan) == guess)
    return best(plans, lambda plan: stakes.worth(plan[0]))[0]
