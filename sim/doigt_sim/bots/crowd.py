"""The mix for one card against two opponents or more, who have a finger each."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb, sqrt
from typing import NamedTuple

from doigt_sim.bots.situation import Stakes

_DIGITS = 9  # figures that agree to so many decimals are equal


class Strategy(NamedTuple):
    stays: tuple[float, ...]  # each opponent's chance of staying
    guesses: dict[int, float]  # the announcer's odds of each guess at the others' fingers


def against_a_crowd(stakes: Stakes) -> Strategy:
    """Of the strategies that no opponent would regret, the one that pays the announcer least."""
    costs = _costs(stakes)

    def rank(candidate: tuple[float, Strategy]) -> tuple[float, ...]:
        pay, strategy = candidate
        lean = strategy.stays[0] if stakes.leans_low else -strategy.stays[0]
        return _regret(strategy, costs), round(pay, _DIGITS), lean

    _, strategy = min(_symmetric_equilibria(stakes.worths), key=rank)
    if stakes.opponents == 2 and _regret(strategy, costs):
        return next(_asymmetric_equilibria(stakes.worths, costs), strategy)
    return strategy


def _costs(stakes: Stakes) -> list[tuple[float, ...]]:
    """What each right guess costs each opponent. A thief's victims have more to lose."""
    richest = stakes.richest_plans
    return [
        tuple(sum(stakes.cost(call, position) for call, _ in p) / len(p) for p in richest)
        for position in range(stakes.opponents)
    ]


@lru_cache(maxsize=1024)
def _symmetric_equilibria(worths: tuple[float, ...]) -> list[tuple[float, Strategy]]:
    """The strategies in which all opponents play alike, each with the announcer's payoff.

    As the chance of staying grows, each guess's payoff rises and then falls. The candidates are
    the peaks of these curves, and the points where two of them cross.
    """
    crowd = len(worths) - 1
    points = [(guess / crowd, {guess: 1.0}) for guess in range(1, crowd)]
    for low, high in combinations(range(crowd + 1), 2):
        ratio = worths[high] * comb(crowd, high) / (worths[low] * comb(crowd, low))
        stay = 1 / (1 + ratio ** (1 / (high - low)))
        if 0 < (share := (high - crowd * stay) / (high - low)) < 1:
            points.append((stay, {low: share, high: 1 - share}))
    strategies = []
    for stay, guesses in points:
        pays = [worth * _binomial(crowd, guess, stay) for guess, worth in enumerate(worths)]
        if not round(max(pays) - pays[min(guesses)], _DIGITS):
            strategies.append((max(pays), Strategy((stay,) * crowd, guesses)))
    return strategies


def _asymmetric_equilibria(
    worths: tuple[float, ...], costs: list[tuple[float, ...]]
) -> Iterator[Strategy]:
    """For two opponents robbed by opposite calls: they differ, and all three guesses pay alike."""
    # That fixes the sum and the product of their odds of staying.
    total, product = worths[0] / worths[1], worths[0] / worths[2]
    gap = sqrt(max(0.0, total**2 - 4 * product))
    shy, bold = (odds / (1 + odds) for odds in ((total - gap) / 2, (total + gap) / 2))
    for stays in ((shy, bold), (bold, shy)):
        first, second = (
            [cost * _added_risk(1, guess, other) for guess, cost in enumerate(own)]
            for own, other in zip(costs, reversed(stays), strict=True)
        )
        # The cross product: the odds of each guess that leave both opponents indifferent.
        weights = [first[i - 2] * second[i - 1] - first[i - 1] * second[i - 2] for i in range(3)]
        if gap and min(weights) * max(weights) > 0:
            yield Strategy(stays, {g: weight / sum(weights) for g, weight in enumerate(weights)})


def _regret(strategy: Strategy, costs: list[tuple[float, ...]]) -> float:
    """The most that one move saves an opponent over the other, when all play alike."""
    others, stay = len(costs) - 1, strategy.stays[0]
    risks = {g: odds * _added_risk(others, g, stay) for g, odds in strategy.guesses.items()}
    savings = (abs(sum(risk * own[guess] for guess, risk in risks.items())) for own in set(costs))
    return round(max(savings), _DIGITS)


def _added_risk(others: int, guess: int, stay: float) -> float:
    """How much likelier the guess becomes if one opponent stays rather than lifts."""
    return _binomial(others, guess - 1, stay) - _binomial(others, guess, stay)


def _binomial(players: int, down: int, stay: float) -> float:
    if not 0 <= down <= players:
        return 0.0
    return comb(players, down) * stay**down * (1 - stay) ** (players - down)
