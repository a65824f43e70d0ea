"""One table for one evening: a random build, random players, and faults at random moments."""

from collections import Counter
from random import Random

from doigt.referee.pads import ALL_PADS
from doigt.referee.timing import TIMINGS
from doigt.table import events
from doigt.table.inputs import Do, Key, Start
from doigt.table.options import Options, Player
from doigt.table.view import Phase
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from doigt_sim.sampler import FILTERS
from doigt_sim.simulation import Simulation
from doigt_sim.tables import FEINT_ODDS
from tests.bench import soak_truth as truth

STRUCK_SHARE = 0.25  # of count-ins, on top of the evening's steady errors, noise and drift
# With the shortest and the longest that each lasts, in seconds.
FAULTS = {
    "bus_errors": (0.05, 3),
    "bus_lost": (0.002, 2),
    "all_ones": (0.05, 3),
    "all_zeros": (0.05, 3),
    "bit_flips": (0.05, 3),
    "reset": (1, 1),
    "overcurrent": (1, 1),
    "no_chip": (0.002, 3),
    "stock_write": (1, 1),
    "writes_dropped": (0.1, 2),
    "noise": (0.2, 3),
    "drift": (10, 120),
    "stall": (0.002, 0.5),
    "chip_jolt": (0.02, 0.5),
    "chip_stuck_on": (1, 12),
    "pad_dies": (0.05, 12),
    "pad_shorted": (0.05, 12),
}
_WANDER_PF = 0.003  # each pad, each call: a third of a count
_PATIENCE_SECONDS = 8


class Evening:
    def __init__(self, seed, table):
        self.tally = Counter()
        self.wrong = []
        self._seed = seed
        self._random = random = Random(seed)
        self._table = table
        self._struck_until = 0.0
        self._players = random.randint(2, 8)
        self._rig = rig = Rig(
            seed=seed,
            chips=1 if self._players <= 6 and random.random() < 0.7 else 2,
            irq=random.random() < 0.5,
            table=table,
            filter=random.choice(FILTERS),
            seats=range(1, self._players + 1),
            oscillators=[random.uniform(0.65, 1.35) for _ in range(2)],
        )
        self._error_rate = random.choice([0, 0.001, 0.01])
        self._noise = random.uniform(1, 2.5)
        self._timing = random.choice(list(TIMINGS.values()))
        self._claims = random.random() < 0.4
        self._steady_troubles()
        options = Options(timing=self._timing, calls="claim" if self._claims else "key")
        self._sim = Simulation(options, rig=rig, seed=seed)

    def play(self, calls):
        while self.tally["calls"] < calls:
            self._sim.forget_events()
            if self._sim.view.phase in (Phase.LOBBY, Phase.FINALE, Phase.OVER):
                self._sim.post(
                    Start(tuple(Player(n + 1) for n in range(self._players)), scripted=True)
                )
            self._call()
        return self

    def _steady_troubles(self):
        """A fault that ends leaves things perfect, which they are not."""
        bus = self._rig.bus
        bus.error_rate = bus.error_rate or self._error_rate
        for chip in self._rig.chips.values():
            for lead in chip.leads:
                if lead.noise == 1:
                    lead.disturb(noise=self._noise)

    def _call(self):
        sim, random = self._sim, self._random
        self._steady_troubles()
        for pad in ALL_PADS[: 2 * self._players]:
            self._rig.pads[pad].shift(random.gauss(0, _WANDER_PF))
        number = random.randint(0, sim.view.highest_call)
        beat = self._get_ready(number)
        announcer, layout = sim.view.announcer, self._layout()
        self._rig.tabletop.count_in(sim.clock.now(), self._timing.ticks(beat), beat)
        struck = self._strike(beat) if random.random() < STRUCK_SHARE else None
        spared = not struck and self._struck_until < sim.clock.now()
        sim.forget_events()
        sim.loop.run(until=beat - 0.7, done=lambda: bool(self._seen(events.Stopped)))
        if self._seen(events.Stopped):
            self.tally["count-ins stopped"] += 1
            return
        moves = {pad: self._move(pad, beat) for card in layout for pad in card}
        real = {pad: truth.judge_finger(*times, self._timing) for pad, times in moves.items()}
        claimed = False
        first = sim.next(events.Count, events.Stopped)
        if isinstance(first, events.Count) and self._claims and number in first.counts:
            claimed = self._claim(announcer)
        if isinstance(first, events.Stopped) and not self._seen(events.Verdict):
            self.tally["count-ins stopped"] += 1
        else:
            verdict = sim.next(events.Verdict)
            if claimed and verdict.outcome == "miss":  # a slow claim sends a second verdict
                sim.run(1)
                verdict = self._seen(events.Verdict)[-1]
            self.tally["calls"] += 1
            self.tally["spared"] += spared
            self.tally["spared, yet replayed"] += spared and verdict.doubtful
            if complaint := self._check(verdict, layout, moves, real, number, claimed):
                self.wrong.append(
                    f"seed {self._seed}, {self._table}, call {self.tally['calls']}, "
                    f"{struck}: {complaint}"
                )
        sim.loop.run(until=max(beat + 1, sim.clock.now() + 0.1))

    def _get_ready(self, number):
        """Players who are kept waiting lift and try again, then reset the pads from the menu."""
        sim = self._sim
        for attempt in range(20):
            deadline = sim.clock.now() + _PATIENCE_SECONDS
            while sim.clock.now() < deadline:
                view = sim.view
                if view.phase is Phase.COUNT_IN and self._rig.pads[view.pads[0]].down:
                    if view.stage.beat - sim.clock.now() > 0.8:
                        return view.stage.beat
                elif view.phase is Phase.WAITING:
                    sim.lift(*(pad for pad in ALL_PADS if pad not in view.pads))
                    sim.put(*view.pads)
                    if not self._claims and not view.keyed:
                        sim.post(Key(view.announcer, number))
                sim.loop.run(deadline, lambda was=view.phase: sim.loop.view.phase is not was)
            self.tally["fingers put down again"] += 1
            sim.lift(*ALL_PADS)
            sim.run(1)
            if attempt:
                self.tally["pads reset from the menu"] += 1
                sim.post(Do("recalibrate"))
                sim.run(1)
        raise TimeoutError(f"the table never resumed from {sim.view.phase}")

    def _layout(self):
        """From the fingers, not from the table."""
        down = [pad for pad in ALL_PADS if self._rig.pads[pad].down]
        if self._sim.view.second is None:
            return (down,)
        return tuple([pad for pad in down if pad[1] == hand] for hand in "LR")

    def _strike(self, beat):
        random = self._random
        kind = random.choice(list(FAULTS))
        shortest, longest = FAULTS[kind]
        seconds = shortest * (longest / shortest) ** random.random()
        pad = random.choice(ALL_PADS[: 2 * self._players])
        # Mostly where it hurts.
        delay = random.uniform(-0.7, 0.6) if random.random() < 0.7 else random.uniform(-1.7, 3)
        self._sim.clock.at(beat + delay, lambda: inject(self._rig, kind, pad=pad, seconds=seconds))
        if kind != "drift":  # which lasts for many calls, and must cost none of them
            self._struck_until = max(self._struck_until, beat + delay + seconds)
        return f"{kind} on {pad} at {delay * 1000:.0f} ms for {seconds * 1000:.0f} ms"

    def _move(self, pad, beat):
        random, sim = self._random, self._sim
        if random.random() < 0.5:
            if random.random() < 0.03:  # a bounce, which is no move
                at = beat + random.uniform(-0.6, 0.3)
                sim.lift(pad, at=at)
                sim.put(pad, at=at + random.uniform(0.006, 0.018))
            elif random.random() < FEINT_ODDS:
                self._rig.feint(pad, beat + random.gauss(-40, 60) / 1000)
            return None, None
        wild = random.random() < 0.1
        off = random.uniform(-580, self._timing.ends + 30) if wild else random.gauss(-40, 60)
        back = off + random.uniform(60, 500) if random.random() < 0.04 else None
        sim.lift(pad, at=beat + off / 1000)
        if back is not None:
            sim.put(pad, at=beat + back / 1000)
        return off, back

    def _claim(self, announcer):
        sim = self._sim
        pad = f"{announcer}L" if f"{announcer}R" in sim.view.out else f"{announcer}R"
        start = sim.clock.now() + self._random.uniform(0.6, 1.2)
        for step, down in enumerate((False, True, False, True, False)):
            self._rig.move(pad, down, start + 0.12 * step)
        sim.loop.run(until=start + 0.5)
        return True

    def _check(self, verdict, layout, moves, real, number, claimed):
        if verdict.doubtful:
            self.tally["replayed"] += 1
            return None if verdict.outcome == "replay" else "a doubtful call was not replayed"
        count = self._seen(events.Count)[0]
        reading = self._sim.view.last.reading
        faults = {fault.pad: fault.kind for fault in count.faults}
        seen = {pad: (pad in reading.down, faults.get(pad)) for pad in real}
        for pad, times in moves.items():
            if seen[pad] not in truth.tolerated(*times, self._timing, self._table):
                return f"{pad} did {times}, seen as {reading.moves.get(pad)}, {self._timing.name}"
        self.tally["set aside"] += seen != real
        counts = truth.counts(layout, seen)
        matches = claimed if self._claims else verdict.call in counts
        expected = truth.outcome(matches, verdict.announcer, seen)
        if (count.counts, verdict.outcome) != (counts, expected):
            return f"{count.counts} {verdict.outcome} for {counts} {expected}, claimed: {claimed}"
        return None

    def _seen(self, kind):
        return [event for event in self._sim.events if isinstance(event, kind)]
