"""The arithmetic of a call: what the others may do, and the best answer to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import add
from random import Random
from typing import TypeVar

from doigt_sim.bots.situation import Fingers, Plan, Stakes

T = TypeVar("T")
Odds = Mapping[T, float]  # they add up to 1

_TIE = 1e-9


def evenly(choices: Iterable[T]) -> Odds[T]:
    listed = list(choices)
    return dict.fromkeys(listed, 1 / len(listed))


def draw(odds: Odds[T], random: Random) -> T:
    left = random.random()
    for choice, chance in odds.items():
        left -= chance
        if left < 0:
            return choice
    return max(odds, key=odds.__getitem__)  # the odds added up to just under 1


def best(choices: Iterable[T], score: Callable[[T], float]) -> list[T]:
    scores = {choice: score(choice) for choice in choices}
    top = max(scores.values())
    return [choice for choice, value in scores.items() if value >= top - _TIE]


@lru_cache(maxsize=4096)
def coins(stakes: Stakes, stay: float = 0.5) -> Odds[Fingers]:
    """Each of a player's fingers stays with this chance."""
    cards = len(stakes.moves[0])
    fingers = [
        {(0,) * cards: 1 - stay, tuple(int(i == card) for i in range(cards)): stay}
        for card in range(cards)
    ]
    return totals(fingers * max(stakes.moves)[0])


def totals(players: Iterable[Odds[Fingers]]) -> Odds[Fingers]:
    """The fingers that these players leave down together."""
    together, *others = players
    for player in others:
        sums: defaultdict[Fingers, float] = defaultdict(float)
        for total, chance in together.items():
            for fingers, own_chance in player.items():
                sums[tuple(map(add, total, fingers))] += chance * own_chance
        together = sums
    return together


def guess_of(plan: Plan) -> Fingers:
    """What the plan needs from the opponents, on one card or the other."""
    call, own = plan
    return tuple(call - fingers for fingers in own)


def hit_chance(plan: Plan, opponents: Odds[Fingers]) -> float:
    guess = guess_of(plan)
    if len(guess) == 1:
        return opponents.get(guess, 0.0)
    left, right = guess
    return sum(c for total, c in opponents.items() if total[0] == left or total[1] == right)


def best_plans(stakes: Stakes, opponents: Iterable[Odds[Fingers]]) -> list[Plan]:
    total = totals(opponents)
    return best(stakes.plans, lambda plan: stakes.worth(plan[0]) * hit_chance(plan, total))


def losses(
    stakes: Stakes, position: int, plans: Odds[Plan], others: Iterable[Odds[Fingers]]
) -> dict[Fingers, float]:
    """What each move costs the opponent in this position, on average."""
    rest = totals([{stakes.moves[0]: 1.0}, *others])
    costs = {plan: chance * stakes.cost(plan[0], position) for plan, chance in plans.items()}
    return {
        move: sum(
            cost * hit_chance((call, tuple(map(add, own, move))), rest)
            for (call, own), cost in costs.items()
        )
        for move in stakes.moves
    }


def safest_moves(
    stakes: Stakes, position: int, plans: Odds[Plan], others: Iterable[Odds[Fingers]]
) -> list[Fingers]:
    loss = losses(stakes, position, plans, others)
    return best(loss, lambda move: -loss[move])
