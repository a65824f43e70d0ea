"""The bots that remember nothing."""

from collections.abc import Mapping
from random import Random

from doigt_sim.bots.chances import Odds, coins, draw, evenly
from doigt_sim.bots.equilibrium import solve
from doigt_sim.bots.situation import Fingers, Plan, Situation, Stakes


class Bot:
    """Tosses a coin for each finger, and calls any number at all."""

    learns = False

    def __init__(self, seat: int, random: Random) -> None:
        self.seat = seat
        self.random = random

    def announce(self, situation: Situation) -> Plan:
        call = draw(evenly(range(situation.stakes.highest_call + 1)), self.random)
        return call, draw(coins(situation.stakes), self.random)

    def respond(self, situation: Situation) -> Fingers:
        if situation.announcer in (None, self.seat):
            return draw(coins(situation.stakes), self.random)
        position = situation.opponents.index(self.seat)
        return draw(self._answer(situation.stakes, position), self.random)

    def _answer(self, stakes: Stakes, position: int) -> Odds[Fingers]:
        return coins(stakes)

    def observe(self, situation: Situation, call: int | None, moves: Mapping[int, Fingers]) -> None:
        """Shows a bot that `learns` what everyone did. `call` is None unless keyed or heard."""

    def close(self) -> None:
        pass


class Steady(Bot):
    """Never lifts, and calls as if nobody did."""

    def announce(self, situation: Situation) -> Plan:
        return situation.stakes.highest_call, self.respond(situation)

    def respond(self, situation: Situation) -> Fingers:
        return max(situation.stakes.moves)


class Mix(Bot):
    def announce(self, situation: Situation) -> Plan:
        return draw(solve(situation.stakes).plans, self.random)

    def _answer(self, stakes: Stakes, position: int) -> Odds[Fingers]:
        return solve(stakes).moves[position]
