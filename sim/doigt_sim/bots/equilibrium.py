"""The mix: a Nash equilibrium for one call, from which no player gains by deviating alone.

The announcer in effect guesses how many fingers the opponents will leave, and picks own fingers
so that the call is worth the most. The opponents make the richer guesses the less likely, until no
guess pays more than another; the announcer spreads the guesses until no move is safer than another.
"""

from functools import lru_cache

from msgspec import Struct

from doigt_sim.bots.chances import Odds, best_plans, coins, evenly, guess_of
from doigt_sim.bots.crowd import against_a_crowd
from doigt_sim.bots.duel import against_one
from doigt_sim.bots.situation import Fingers, Plan, Stakes


class Equilibrium(Struct, frozen=True):
    plans: Odds[Plan]
    moves: tuple[Odds[Fingers], ...]  # of each opponent, clockwise


@lru_cache(maxsize=4096)
def solve(stakes: Stakes) -> Equilibrium:
    if stakes.double:
        # Every call is worth the same and the two cards are alike, so fair coins will do.
        moves = (coins(stakes),) * stakes.opponents
        by_guess = {guess_of(plan): plan for plan in best_plans(stakes, moves)}
        return Equilibrium(evenly(by_guess.values()), moves)
    if stakes.opponents == 1:
        richest, guesses = against_one(stakes)
        moves = ({(guess,): odds for guess, odds in guesses.items()},)
    else:
        richest, (stays, guesses) = stakes.richest_plans, against_a_crowd(stakes)
        moves = tuple({(0,): 1 - stay, (1,): stay} for stay in stays)
    plans = {plan: odds / len(richest[g]) for g, odds in guesses.items() for plan in richest[g]}
    return Equilibrium(plans, moves)
