"""Inputs that are read together: frames of levels in, dated edges and doubts out.

Each frame is cleared of stray readings, turned into loads, and cleared of leaks. Each `Finger`
then looks at its own. Whatever is slow, such as depth, noise, drift and leaks, is learnt from
slices of a tenth of a second, in which tremor and hum cancel out.
"""

from collections.abc import Collection, Sequence
from itertools import compress
from math import inf, sqrt
from operator import gt, lt, sub
from statistics import median

from doigt.referee.pads import ALL_PADS, Pad
from doigt.referee.signals import Edge, Outage, PadsBack, PadsOut, Signal
from doigt.touch.bare_level import BareLevel
from doigt.touch.dip import FEINT_SECONDS
from doigt.touch.finger import Move
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS, History, mean_and_spread
from doigt.touch.input import SHORTED_BELOW, Input
from doigt.touch.jolt import Jolt, jolt_in
from doigt.touch.leaks import Leak, expect_the_usual

_SLICE_SECONDS = 0.97 * TREMOR_SECONDS
_SLICE_FRAMES = 4
_LEAST_LAG = 0.008
_LOOSE_DATE = 0.03


class Bank:
    def __init__(
        self, pads: Sequence[Pad | None], bare: Sequence[float] | None = None, name: str = ""
    ) -> None:
        """`pads` are in the order of their leads, with None for an input that has none.

        `bare` gives their levels with no finger, if those are known. `name` is the sensor's.
        """
        self.eager = False  # landings are wanted quickly, rather than well dated
        self._name, self._bare = name, bare
        self._history = History()
        self.inputs = [
            Input(pad, self._history, i, _leak_into(pads, i)) for i, pad in enumerate(pads)
        ]
        self._seated: Collection[Pad] = ()
        self._jolt: Jolt | None = None
        self._stirring = self._stirred_last = False
        self._out: list[Signal] = []
        self._now = self._newest_at = -inf
        self._frames: tuple[Sequence[float], Sequence[float]] = (), ()  # the last two, as read
        self._slice: list[list[float]] = []  # levels
        self._leaked = [0.0] * len(pads)
        self._terms = [(i, each.leak.terms) for i, each in enumerate(self.inputs)]
        self._columns = range(len(pads))
        self._refresh()

    def seat(self, pads: Collection[Pad]) -> None:
        """Those on which fingers may well land all at once."""
        self._seated = pads
        if self._jolt and all(self.inputs[i].pad in pads for i in self._jolt.witnesses):
            self._end_jolt()

    @property
    def warm(self) -> bool:
        """It has had time to look at the pads."""
        return len(self._history.times) > len(self._slice)

    @property
    def touched(self) -> bool:
        return any(each.down for each in self.inputs)

    @property
    def settled(self) -> float:
        """Every move before this time has been reported."""
        settled = self._now - _LEAST_LAG
        for each in self.inputs:
            if each.held:
                settled = min(settled, self._now - FEINT_SECONDS)
            elif each.down or each.finger.unsure_since < inf:
                since = min(self._now, each.finger.unsure_since)
                settled = min(settled, since - _LEAST_LAG - each.finger.lag)
        return settled

    @property
    def busy(self) -> bool:
        """Something is undecided, or the newest frame has moved: the next is wanted soon."""
        return self._stirring or self._stirred_last

    def feed(self, at: float, levels: Sequence[float]) -> list[Signal]:
        """`at` is the middle of the frame's measurement, in seconds. A finger lowers a level."""
        older, old = self._frames
        self._frames = old, levels
        now, self._newest_at = self._newest_at, at
        if not old:
            self._frames = levels, levels
            if not self._history.times:
                self._begin(at, levels)
            return []
        # The middle of three, so that no single wrong reading counts.
        middle = [
            (b if b < c else c if a < c else a) if a < b else (a if a < c else c if b < c else b)
            for a, b, c in zip(older, old, levels, strict=True)
        ]
        self._take(now, middle)
        # A landing is looked at again at once, though the middle of three does not show it yet.
        self._stirred_last = self.eager and any(map(gt, map(sub, middle, levels), self._stirs))
        out, self._out = self._out, []
        return out

    def finish(self) -> list[Signal]:
        """What is still undecided when the frames end."""
        out = self.feed(self._newest_at, self._frames[1]) if self._frames[1] else []
        for each in self.inputs:
            self._report(each, each.finger.finish(self._now))
        return out + self._out

    def let_go(self) -> list[Signal]:
        """The frames end here, and nothing more will be known of the fingers that rest."""
        return [Edge(each.pad, False, self._now) for each in self.inputs if each.pad and each.down]

    def resume(self) -> list[Signal]:
        """After an outage of the whole sensor. The fingers that stayed are soon found again."""
        self._jolt, self._frames = None, ((), ())
        self._slice.clear()
        for each in self.inputs:
            each.outage, each.held, each.anchor = None, False, None
            each.finger.clear(self._now)
        self._refresh()
        return [PadsBack(self._pads(self.inputs))]

    def relearn(self, column: int) -> None:
        """This input's scale has changed, with no finger on it."""
        self._seek(self.inputs[column], self._newest_at, first=False)
        self._refresh()

    def _begin(self, at: float, levels: Sequence[float]) -> None:
        for each, level in zip(self.inputs, self._bare or levels, strict=True):
            each.background.settle_at(max(level, 1))
            each.search = None if self._bare else BareLevel(at, first=True)
        self._refresh()

    def _refresh(self) -> None:
        """Gathers what every frame needs of the inputs."""
        inputs = self.inputs
        self._rests = [each.background.level for each in inputs]
        self._stirs = [each.stir for each in inputs]
        limits = [each.limits if each.search is None else (0, inf) for each in inputs]
        bands = [each.finger.band if each.judged else (-inf, inf) for each in inputs]
        self._least, self._most = map(list, zip(*limits, strict=True))
        self._lows, self._highs = map(list, zip(*bands, strict=True))
        self._blind = [i for i, each in enumerate(inputs) if not each.judged]

    def _take(self, now: float, levels: list[float]) -> None:
        previous, self._now = self._now, now
        loads = [rest / (level or 1) - 1 for rest, level in zip(self._rests, levels, strict=True)]
        if self._jolt:
            self._ride_out(self._jolt, now, loads)
            return
        wild = any(map(lt, levels, self._least)) or any(map(gt, levels, self._most))
        if wild:
            self._check_limits(now, previous, levels, loads)
            if self._jolt:
                return
        own = self._without_leaks(loads)
        self._history.times.append(now)
        self._history.rows.append(own)
        self._slice.append(levels)
        self._stirring = any(map(lt, own, self._lows)) or any(map(gt, own, self._highs))
        if self._stirring:
            self._step_fingers(now, loads, own)
        frames = len(self._slice)
        if frames >= _SLICE_FRAMES and now - self._history.times[-frames - self.warm] >= (
            _SLICE_SECONDS
        ):
            self._learn(now)

    def _without_leaks(self, loads: list[float]) -> list[float]:
        """One round of Gauss and Seidel, from the last frame's answer."""
        for i in self._blind:
            if self.inputs[i].outage:
                loads[i] = self._leaked[i]
        own = list(map(sub, loads, self._leaked))
        for i, terms in self._terms:
            load = loads[i]
            for source, share in terms:
                load -= share * own[source]
            own[i] = load
        self._leaked = list(map(sub, loads, own))
        return own

    def _step_fingers(self, now: float, loads: list[float], own: list[float]) -> None:
        lows, highs, inputs = self._lows, self._highs, self.inputs
        stirring = [i for i in self._columns if not lows[i] <= own[i] <= highs[i]]
        if rising := [i for i in stirring if not inputs[i].down]:
            least = min(inputs[i].background.faintest for i in rising)
            if self._jolted(now, loads, own, least):
                return
        for i in stirring:
            each = inputs[i]
            if moves := each.finger.step(now, own[i], self.eager):
                self._report(each, moves)
                self._least[i], self._most[i] = each.limits
            lows[i], highs[i] = each.finger.band

    def _report(self, each: Input, moves: list[Move]) -> None:
        each.anchor = None
        if each.pad and not each.outage:
            for down, at, slack, doubtful in moves:
                self._out.append(Edge(each.pad, down, at, slack, doubtful or slack > _LOOSE_DATE))

    def _check_limits(
        self, now: float, previous: float, levels: list[float], loads: list[float]
    ) -> None:
        wild = [i for i in self._columns if not self._least[i] <= levels[i] <= self._most[i]]
        least = min(self.inputs[i].background.faintest for i in wild)
        if self.warm and self._jolted(now, loads, loads, -least):
            return
        for i in wild:
            each, shorted = self.inputs[i], levels[i] < self._least[i]
            if shorted or each.proven:
                loads[i] = self._leaked[i] + self._history.rows[-1][i] if self.warm else 0.0
            if not each.stays_wild(now, previous) or each.outage == "dead":
                continue
            if shorted or each.proven:
                each.finger.clear(now)
                self._set_outage([each], "dead")
            else:
                self._seek(each, now, first=False)
            self._refresh()

    def _seek(self, each: Input, now: float, first: bool) -> None:
        each.search, each.anchor = BareLevel(now, first), None
        each.finger.drop_doubts()
        each.finger.contact = None

    def _jolted(self, now: float, loads: list[float], own: list[float], least: float) -> bool:
        inputs = self.inputs
        bare = [i for i, each in enumerate(inputs) if not (each.down or each.search)]
        if sum(loads[i] / least > 1 for i in bare) * 2 <= len(bare):
            return False
        resting = {
            i: contact.recent
            for i, each in enumerate(inputs)
            if (contact := each.finger.contact) and not contact.young
        }
        changes = [load - resting.get(i, 0) for i, load in enumerate(own)]
        # Players do land as one, but that makes no resting finger deeper.
        deeper = [changes[i] > max(loads[j] for j in bare) / 3 for i in resting]
        if least > 0 and (len(deeper) < 2 or 2 * sum(deeper) <= len(deeper)):
            bare = [i for i in bare if inputs[i].pad not in self._seated]
        self._jolt = jolt_in(now, loads, changes, bare, least)
        if self._jolt:
            self._out.append(PadsOut(self._pads(inputs), "jolted", self._name))
            for each in inputs:
                each.finger.drop_doubts()
                each.anchor = None
            self._slice.clear()
            self._refresh()
        return self._jolt is not None

    def _ride_out(self, jolt: Jolt, now: float, loads: list[float]) -> None:
        if jolt.over(now, loads):
            self._end_jolt()
        elif jolt.moved_the_bare_levels(now):
            for each in self.inputs:
                self._seek(each, now, first=True)
            self._end_jolt()

    def _end_jolt(self) -> None:
        self._jolt = None
        sound = [each for each in self.inputs if not each.outage]
        for each in sound:
            each.finger.clear(self._now)
        self._give_back(sound)
        self._refresh()

    def _learn(self, now: float) -> None:
        history, inputs, frames = self._history, self.inputs, len(self._slice)
        times = history.times[-frames:]
        scale = sqrt(frames / (frames - 2))  # a few frames, each like the last, understate a spread
        figures = [mean_and_spread(own) for own in zip(*history.rows[-frames:], strict=True)]
        depths = [depth for each in inputs if (depth := each.known_depth)]
        usual = median(depths) if depths else 0.0
        self._learn_leaks([mean for mean, _spread in figures])
        for each, (mean, spread) in zip(inputs, figures, strict=True):
            if each.judged and (
                moves := each.finger.slice(times[0], now, mean, spread * scale, usual)
            ):
                self._report(each, moves)
        if self._blind:
            self._look_for_bare_levels(times, now)
        self._review_health(now, usual)
        self._slice.clear()
        history.trim()
        self._refresh()

    def _learn_leaks(self, means: list[float]) -> None:
        since = self._history.times[-len(self._slice)] - HUM_SECONDS
        fingers = [
            mean if each.down or each.finger.moved_at > since else 0.0
            for each, mean in zip(self.inputs, means, strict=True)
        ]
        for each, mean, finger in zip(self.inputs, means, fingers, strict=True):
            if finger or not each.judged:
                each.anchor = None
            elif each.finger.unsure_since == inf:
                load = mean + sum(share * means[source] for source, share in each.leak.terms)
                if each.anchor and any(fingers):
                    steps = list(map(sub, fingers, each.anchor[1]))
                    each.leak.learn(load - each.anchor[0], steps, each.background.faintest / 4)
                each.anchor = load, fingers
        if any(each.finger.moved_at > since - FEINT_SECONDS for each in self.inputs):
            expect_the_usual([each.leak for each in self.inputs if each.pad])

    def _look_for_bare_levels(self, times: list[float], now: float) -> None:
        searches = {i: search for i in self._blind if (search := self.inputs[i].search)}
        columns = {i: [row[i] for row in self._slice] for i in searches}
        found = {i: search.look(times, columns[i]) for i, search in searches.items()}
        # One slice is a poor measure of noise, but the inputs share most of theirs.
        noises = [bare.noise for bare in found.values() if bare]
        usual_noise = sum(noises) / len(noises) if len(noises) > 2 else 0.0
        for i, search in searches.items():
            each, bare = self.inputs[i], found[i]
            each.background.settle_at(max(1, bare.level if bare else search.highest))
            if each.background.level < SHORTED_BELOW * max(self._slice[-1]):
                self._set_outage([each], "dead")
            elif bare:
                self._found(each, search, max(bare.noise, usual_noise), now)
            elif search.restless and not each.held:
                # A finger's tremor leaks too, but less.
                beside = [searches[j].swing for j in each.leak.sources if j in searches]
                if search.swing > 0.7 * max(beside, default=0):
                    each.held = True
                    self._report(each, [Move(True, search.since)])

    def _found(self, each: Input, search: BareLevel, noise: float, now: float) -> None:
        each.search, each.background.noise = None, noise
        each.finger.clear(search.since)
        if each.held:
            each.held = False
            each.finger.clear(now)
            self._report(each, [Move(False, max(search.since, search.rose_at), doubtful=True)])
        if each.outage:
            self._give_back([each])

    def _review_health(self, now: float, usual_depth: float) -> None:
        usual_noise = median(each.background.noise for each in self.inputs)
        noisy = [each.noisy(usual_depth, usual_noise) for each in self.inputs]
        self._set_outage([each for each in compress(self.inputs, noisy) if each.judged], "noisy")
        self._give_back(
            [
                each
                for each, loud in zip(self.inputs, noisy, strict=True)
                if (each.outage == "noisy" and not loud) or (each.mended(now) and not each.search)
            ]
        )

    def _set_outage(self, inputs: list[Input], cause: Outage) -> None:
        if pads := self._pads([each for each in inputs if each.outage != cause]):
            self._out.append(PadsOut(pads, cause, self._name))
        for each in inputs:
            each.outage = cause

    def _give_back(self, inputs: list[Input]) -> None:
        for each in inputs:
            each.outage = None
        if pads := self._pads(inputs):
            self._out.append(PadsBack(pads))
            for each in (each for each in inputs if each.down):
                each.finger.moved_at = self._now
                self._report(each, [Move(True, self._now)])

    @staticmethod
    def _pads(inputs: list[Input]) -> tuple[Pad, ...]:
        return tuple(sorted(each.pad for each in inputs if each.pad))


def _leak_into(pads: Sequence[Pad | None], column: int) -> Leak:
    """From the leads on either side, and from the pads on either side round the table."""
    beside = [i for i in (column - 1, column + 1) if 0 <= i < len(pads) and pads[i]]
    ring = [pads.index(pad) for pad in ALL_PADS if pad in pads]
    near = set()
    if column in ring:
        place = ring.index(column)
        near = {ring[place - 1], ring[(place + 1) % len(ring)]} - {column, *beside}
    return Leak(beside, sorted(near))
