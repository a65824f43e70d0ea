"""Inputs that are read together: frames of levels in, dated edges and doubts out.

Each frame is cleared of stray readings, turned into loads, and cleared of leaks. Each `Finger`
then looks at its own. Whatever is slow, such as depth, noise, drift and leaks, is learnt from
slices of a tenth of a second, in which tremor and hum cancel out.
"""

from collections import deque
from collections.abc import Collection, Sequence
from math import inf, sqrt
from operator import gt, lt, sub
from statistics import median_low

from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, Signal
from doigt.touch.channel import Channel
from doigt.touch.dip import FEINT_SECONDS
from doigt.touch.finger import Move
from doigt.touch.health import Health
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS, History, mean_and_spread
from doigt.touch.input import Input
from doigt.touch.jolt import Jolt, jolt_in
from doigt.touch.leaks import Leaks
from doigt.touch.response import Response

_SLICE_SECONDS = 0.97 * TREMOR_SECONDS
_SLICE_FRAMES = 4
_BURST_FRAMES = 30
_LEAST_LAG = 0.008
_HALF_A_LANDING = 0.05


class Bank:
    def __init__(
        self, pads: Sequence[Pad | None], bare: Sequence[float] | None = None, name: str = ""
    ) -> None:
        """`pads` are in the order of their leads, with None for a spare input that has none.

        `bare` gives their levels with no finger, if those are known. `name` is the sensor's.
        """
        self.eager = False  # landings are wanted quickly, rather than well dated
        self.warm = False  # it has had time to look at the pads
        wired = {lead: pad for lead, pad in enumerate(pads) if pad}
        self._wired, self._spare = [*wired], [i for i in range(len(pads)) if i not in wired]
        self._history, self._leaks = History(), Leaks([*wired.values()], self._wired)
        self._inputs = [
            Input(pad, column, Channel(self._history, column, self._leaks.into[column]))
            for column, pad in enumerate(wired.values())
        ]
        self.inputs = dict(zip(wired, self._inputs, strict=True))  # by lead
        self._health = Health(self._inputs, name)
        self._response = Response()
        self._bare = bare
        self._spare_rests: list[float] = []
        self._seated: Collection[Pad] = ()
        self._jolt: Jolt | None = None
        self._stirring = False
        self._now = self._newest_at = self._sliced_at = -inf
        self._frames: tuple[Sequence[float], ...] = ()  # the last three, as read
        self._slice: list[list[float]] = []  # levels
        self._unsmoothed: deque[Sequence[float]] = deque(maxlen=_BURST_FRAMES)
        self._gather_marks()

    @property
    def touched(self) -> bool:
        return any(each.down for each in self._inputs)

    @property
    def settled(self) -> float:
        """Every move before this time has been reported."""
        now, inputs = self._now, self._inputs
        times = [now - FEINT_SECONDS if each.held else each.finger.settled(now) for each in inputs]
        return min(times) - _LEAST_LAG

    @property
    def busy(self) -> bool:
        """Something is undecided, so the next frame is wanted soon."""
        return self._stirring or self._seeking

    def seat(self, pads: Collection[Pad]) -> None:
        """Those on which fingers may well land all at once."""
        newly = set(pads).difference(self._seated)
        self._seated = pads
        seated = {each.column for each in self._inputs if each.pad in newly}
        if self._jolt and seated.issuperset(self._jolt.witnesses):
            self._end_jolt()

    def feed(self, at: float, levels: Sequence[float]) -> list[Signal]:
        """`at` is the middle of the frame's measurement, in seconds. A finger lowers a level."""
        now, self._newest_at = self._newest_at, at
        if not self._frames:
            self._frames = (levels,) * 3
            self._begin(at, levels)
            return []
        frames = self._frames = (*self._frames[1:], levels)
        middle = _middles(*frames)
        if self._spare:
            middle, levels = [middle[i] for i in self._wired], [levels[i] for i in self._wired]
        self._unsmoothed.append(levels)
        self._take(now, middle)
        if self.eager and not self._stirring:
            # The middle of three shows a landing only at its second frame, so call for that.
            self._stirring = any(map(gt, map(sub, middle, levels), self._stirs))
        return self._told() if self._health.told else []

    def finish(self) -> list[Signal]:
        """What is still undecided when the frames end."""
        told = self.feed(self._newest_at, self._frames[-1]) if self._frames else []
        for each in self._inputs:
            self._health.tell(each, each.finger.finish(self._now))
        return told + self._told()

    def let_go(self) -> list[Signal]:
        """The frames end here, and nothing more will be known of the fingers that rest."""
        return [Edge(each.pad, False, self._now) for each in self._inputs if each.down]

    def resume(self) -> list[Signal]:
        """After an outage of the whole sensor. The fingers that stayed are soon found again."""
        self._frames = ()
        for each in self._inputs:
            each.outage, each.held = None, False
        self._end_jolt()
        return self._told()

    def relearn(self, lead: int) -> None:
        """This input's scale has changed, with no finger on it."""
        self._frames = ()
        self._slice.clear()
        self.inputs[lead].seek(self._newest_at)
        self._gather_marks()

    def _told(self) -> list[Signal]:
        told, self._health.told = self._health.told, []
        return told

    def _begin(self, at: float, levels: Sequence[float]) -> None:
        self._sliced_at = at
        for lead, each in self.inputs.items():
            if not self.warm:
                each.background.settle_at((self._bare or levels)[lead])
                if not self._bare:
                    each.seek(at, first=True)
            elif each.search and not each.search.highest:
                each.background.settle_at(levels[lead])
        self._spare_rests = self._spare_rests or [levels[lead] for lead in self._spare]
        self._gather_marks()

    def _gather_marks(self) -> None:
        marks = map(list, zip(*[each.marks() for each in self._inputs], strict=True))
        self._rests, self._least, self._most, self._lows, self._highs = marks
        self._seeking = any(each.search and each.search.eager for each in self._inputs)
        self._dead = [each.column for each in self._inputs if each.outage == "dead"]
        self._stirs = [
            rest * max(each.background.faintest, each.finger.depth / 10) if low == -inf else inf
            for each, rest, low in zip(self._inputs, self._rests, self._lows, strict=True)
        ]

    def _take(self, now: float, levels: list[float]) -> None:
        previous, self._now = self._now, now
        loads = self._response.loads(self._rests, levels)
        if self._jolt:
            self._ride_out(self._jolt, now, loads)
            return
        if any(map(lt, levels, self._least)) or any(map(gt, levels, self._most)):
            self._check_limits(now, previous, levels, loads)
            if self._jolt:
                return
        for column in self._dead:
            loads[column] = self._leaks.leaked[column]
        own = self._leaks.take_off(loads)
        self._history.times.append(now)
        self._history.rows.append(own)
        self._slice.append(levels)
        self._stirring = any(map(lt, own, self._lows)) or any(map(gt, own, self._highs))
        if self._stirring:
            self._step_fingers(now, loads, own)
        if now - self._sliced_at >= _SLICE_SECONDS and len(self._slice) >= _SLICE_FRAMES:
            self._learn(now)

    def _step_fingers(self, now: float, loads: list[float], own: list[float]) -> None:
        lows, highs = self._lows, self._highs
        stirring = [
            self._inputs[i] for i, load in enumerate(own) if not lows[i] <= load <= highs[i]
        ]
        rising = [each.background.faintest for each in stirring if _rises(each, own)]
        if rising and self._jolted(now, loads, own, min(rising)):
            return
        for each in stirring:
            i = each.column
            if moves := each.finger.step(now, own[i], self.eager):
                self._tell(each, moves)
            _rest, _least, self._most[i], lows[i], highs[i] = each.marks()

    def _tell(self, each: Input, moves: list[Move]) -> None:
        self._leaks.forget(each.column)
        each.note(moves)
        if moves[0].down:
            each.channel.leak.unlearn(moves[0].at - _HALF_A_LANDING)
        self._health.tell(each, moves)

    def _check_limits(
        self, now: float, previous: float, levels: list[float], loads: list[float]
    ) -> None:
        least, most = self._least, self._most
        wild = [
            self._inputs[i] for i, level in enumerate(levels) if not least[i] <= level <= most[i]
        ]
        if self._jolted(now, loads, loads, -min(each.background.faintest for each in wild)):
            return
        for each in wild:
            i = each.column
            shorted = levels[i] < least[i]
            if (shorted or each.proven) and self._history.rows:
                loads[i] = self._leaks.leaked[i] + self._history.rows[-1][i]  # as it was
            if each.stays_wild(now, previous) and each.outage != "dead":
                self._health.past_its_limits(each, now, shorted)
                self._leaks.forget(i)
                self._gather_marks()

    def _spare_levels(self) -> list[float]:
        return _middles(*([frame[lead] for lead in self._spare] for frame in self._frames))

    def _spare_loads(self) -> list[float]:
        return self._response.loads(self._spare_rests, self._spare_levels()) if self._spare else []

    def _jolted(self, now: float, loads: list[float], own: list[float], least: float) -> bool:
        if not self._history.rows:
            return False
        spare = self._spare_loads()
        self._jolt = jolt_in(now, self._inputs, loads + spare, own + spare, self._seated, least)
        if self._jolt:
            self._health.tell_out(self._inputs, "jolted")
            for each in self._inputs:
                each.finger.clear(now)
            self._slice.clear()
        return self._jolt is not None

    def _ride_out(self, jolt: Jolt, now: float, loads: list[float]) -> None:
        self._stirring = False
        if jolt.moved_the_bare_levels(now):
            self._spare_rests = self._spare_levels()
            for each in self._inputs:
                each.seek(now, first=True)
            self._end_jolt()
        elif jolt.over(now, loads + self._spare_loads()):
            self._end_jolt()

    def _end_jolt(self) -> None:
        self._jolt, self._sliced_at = None, self._now
        self._slice.clear()
        for each in self._inputs:
            each.finger.clear(self._now)
            self._leaks.forget(each.column)
        self._health.give_back([each for each in self._inputs if not each.outage], self._now)
        self._gather_marks()

    def _learn(self, now: float) -> None:
        history, inputs, frames = self._history, self._inputs, len(self._slice)
        figures = [mean_and_spread(own) for own in zip(*history.rows[-frames:], strict=True)]
        scale = sqrt(frames / (frames - 2))  # a few frames, each like the last, understate a spread
        depths = [depth for each in inputs if (depth := each.known_depth)]
        usual = median_low(depths) if depths else 0.0
        resting = [each for each in inputs if each.finger.resting]
        self._response.learn({e.column: (*figures[e.column], e.background.noise) for e in resting})
        self._learn_leaks([mean for mean, _spread in figures])
        for each, (mean, spread) in zip(inputs, figures, strict=True):
            if each.judged and (moves := each.finger.slice(now, mean, spread * scale, usual)):
                self._tell(each, moves)
        if any(each.search for each in inputs):
            self._health.look_for_bare_levels(history.times[-frames:], self._slice)
        self._health.look_for_bursts(now, self._unsmoothed)
        self._health.review(now, usual)
        if self._spare:  # they have no finger to fear, so they simply follow
            pairs = zip(self._spare_rests, self._spare_levels(), strict=True)
            self._spare_rests = [rest + (level - rest) / 100 for rest, level in pairs]
        self.warm, self._sliced_at = True, now
        self._slice.clear()
        history.trim()
        self._gather_marks()

    def _learn_leaks(self, own: list[float]) -> None:
        since, leaks = self._sliced_at - HUM_SECONDS, self._leaks
        # What is left on a pad that has never had a finger is only the error of its own leaks.
        fingers = [
            load if each.down or each.finger.depth or each.finger.rising else 0.0
            for each, load in zip(self._inputs, own, strict=True)
        ]
        held = {each.column for each in self._inputs if each.held}
        for each in self._inputs:
            blind = not held.isdisjoint(each.channel.leak.sources)
            if each.down or each.finger.moved_at > since or not each.judged or blind:
                leaks.forget(each.column)
                if each.is_only_a_leak(fingers):
                    each.finger.clear(self._now)
                    self._tell(each, [Move(False, self._now, doubtful=True)])
            elif not each.finger.rising:
                leaks.learn(self._now, each.column, own, fingers, each.background.faintest / 4)
        if max(each.finger.moved_at for each in self._inputs) > since - TREMOR_SECONDS:
            leaks.expect_the_usual()


def _rises(each: Input, own: list[float]) -> bool:
    contact = each.finger.contact
    return contact is None or own[each.column] > contact.ruffled_above


def _middles(
    first: Sequence[float], second: Sequence[float], third: Sequence[float]
) -> list[float]:
    """Of three frames, so that no single wrong reading counts."""
    return [
        (b if b < c else c if a < c else a) if a < b else (a if a < c else c if b < c else b)
        for a, b, c in zip(first, second, third, strict=True)
    ]
