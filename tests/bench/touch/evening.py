"""One drawn table, played for an evening. Its seed decides everything about it."""

from random import Random
from typing import NamedTuple

from doigt.referee.pads import SEATS, pads_of
from doigt.referee.timing import TIMINGS
from doigt.table.options import Options
from doigt_sim.rig import Rig
from doigt_sim.sampler import FILTERS
from tests.bench.touch.frames import Frames, Reading
from tests.bench.touch.party import Party
from tests.bench.touch.paths import Direct, ThroughChips
from tests.bench.touch.rival import Rival

_TIMINGS = ("family", "family", "strict", "expert")
_CLAIMS_ODDS = 0.6


class Evening(NamedTuple):
    table: str
    seed: int
    calls: int
    through_chips: bool = False
    reading: Reading = Reading()

    @property
    def filter(self):
        return FILTERS[self.seed % 2]

    def play(self):
        """Our tally and the rival's."""
        seed, random = self.seed, Random(f"evening {self.seed}")
        players = 8 - seed % 7
        chips = 1 if players <= 6 and random.random() < 0.7 else 2
        seats = tuple(sorted(random.sample(SEATS[: 6 * chips], players)))
        rig = Rig(
            seed=seed,
            chips=chips,
            irq=random.random() < 0.5,
            oscillators=[random.uniform(0.8, 1.2)] * 2,
            table=self.table,
            filter=self.filter,
            seats=seats,
        )
        options = Options(
            timing=TIMINGS[random.choice(_TIMINGS)],
            calls="claim" if random.random() < _CLAIMS_ODDS else "key",
        )
        top, frames = rig.tabletop, Frames(rig, seed, self.reading)
        rival = Rival(frames, top, [pad for seat in seats for pad in pads_of(seat)])
        if self.through_chips:
            path = ThroughChips(options, rig, seed)
        else:
            path = Direct(options, rig, seed, frames, self.filter)
        ours = Party(path, seats, top, rival, seed).play(self.calls)
        about = f"seed {seed} (depth {top.depth:.0f}, noise {top.noise:.1f}, {players} players)"
        ours.complaints = [f"{about}, {complaint}" for complaint in ours.complaints]
        return ours, rival.tally()
