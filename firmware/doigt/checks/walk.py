"""Walks a builder round the pads, and measures what each finger does to every electrode."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import Electrode
from doigt.checks.probe import Rest, levels, load, repeat
from doigt.referee.pads import Pad

PATIENCE_SECONDS = 10.0
FAINT_SECONDS = 3.0  # a hand that hovers looks like a weak pad, until it lands
LIFT_SECONDS = 6.0
LIFTED = 0.45  # of its load: a hand that hovers gives less, and a finger that eases more
_HOLD_SECONDS = 0.6
_HAND_GONE_SECONDS = 8.0
_SAMPLE_SECONDS, _SAMPLES = 0.023, 15  # out of step with the mains
_OUTLIERS = 4  # at either end, so that a sleeve that brushes a pad does not count
_FAINTEST, _FIRM = 10, 45


class Guide:
    """Tells the builder what to do. No method may block for long."""

    def touch(self, pad: Pad) -> None:
        pass

    def lift(self, pad: Pad, felt: bool) -> None:
        pass

    def add(self, pads: Sequence[Pad], kept: Pad) -> None:
        """More fingers, while the first stays."""

    def keep(self, pad: Pad, lifted: Sequence[Pad]) -> None:
        """The first stays, while the others lift."""

    def again(self) -> None:
        """The last step with several fingers is about to be repeated."""

    def release(self, pads: Sequence[Pad], done: bool) -> None:
        """All lift. `done` if the builder did what was asked."""


class Press(Struct, frozen=True):
    depths: dict[Electrode, int]  # in counts, of the electrodes that felt it
    loads: dict[Electrode, float] = {}  # of the same
    stuck: bool = False

    @property
    def electrode(self) -> Electrode:
        return max(self.loads, key=self.loads.__getitem__)

    @property
    def depth(self) -> int:
        return max(self.depths.values(), default=0)

    @property
    def load(self) -> float:
        return max(self.loads.values(), default=0.0)

    def leak_into(self, electrode: Electrode) -> float:
        return self.loads[electrode] / self.load if electrode in self.loads else 0.0


class Walk:
    """Every method may raise OSError."""

    def __init__(
        self,
        chips: Mapping[int, Chip],
        rests: Mapping[Electrode, Rest],
        clock: Clock,
        guides: Sequence[Guide],
    ) -> None:
        self.chips, self.clock, self.guides = chips, clock, guides
        self.bare = {e: rest.level for e, rest in rests.items() if rest.usable}
        self._noise = {e: max(2, rests[e].noise) for e in self.bare}
        self._nothing = {e: max(2, rests[e].deviation) for e in self.bare}
        self._recent = {e: deque([level] * _SAMPLES, _SAMPLES) for e, level in self.bare.items()}
        self._depths = dict.fromkeys(self.bare, 0)

    def press(self, pad: Pad) -> Press:
        for guide in self.guides:
            guide.touch(pad)
        felt = self._until(lambda: self._felt().depths, PATIENCE_SECONDS)
        press = self._deepest() if felt else Press({})
        for guide in self.guides:
            guide.lift(pad, felt=felt)
        if not felt:
            return press
        electrode = press.electrode
        lifted = self._until(lambda: self._load(electrode) < LIFTED * press.load, LIFT_SECONDS)
        self._await_bare([electrode], _HAND_GONE_SECONDS if lifted else 0)
        return Press(press.depths, press.loads, stuck=not lifted)

    def await_bare(self, electrodes: Collection[Electrode]) -> None:
        """After fingers that this walk did not watch."""
        for _sample in range(_SAMPLES):
            self._sample()
        self._await_bare(electrodes, _HAND_GONE_SECONDS)

    def _await_bare(self, electrodes: Collection[Electrode], seconds: float) -> None:
        if self._until(
            lambda: all(self._depths[e] < self._nothing[e] for e in electrodes), seconds
        ):
            return
        # What a finger leaves behind must not be taken for the next finger.
        for each in {*electrodes, *self._felt().depths}:
            self.bare[each] -= self._depths[each]

    def _deepest(self) -> Press:
        best = self._felt()

        def firm() -> bool:
            nonlocal best
            best = max(best, self._felt(), key=lambda press: press.depth)
            return best.depth >= _FIRM

        self._until(firm, FAINT_SECONDS)
        self._until(lambda: not firm(), _HOLD_SECONDS)
        return best

    def _felt(self) -> Press:
        depths = {e: d for e, d in self._depths.items() if d >= max(_FAINTEST, 2 * self._noise[e])}
        return Press(depths, {electrode: self._load(electrode) for electrode in depths})

    def _load(self, electrode: Electrode) -> float:
        return load(self.bare[electrode], self.bare[electrode] - self._depths[electrode])

    def _until(self, condition: Callable[[], object], seconds: float) -> bool:
        return repeat(self._sample, condition, self.clock, seconds)

    def _sample(self) -> None:
        self.clock.sleep(_SAMPLE_SECONDS)
        now = levels(self.chips)
        for electrode, recent in self._recent.items():
            recent.append(now[electrode])
            level = round(fmean(sorted(recent)[_OUTLIERS:-_OUTLIERS]))
            if level > self.bare[electrode] + self._noise[electrode]:
                self.bare[electrode] = level  # a hand was there when it was taken for bare
            self._depths[electrode] = self.bare[electrode] - level
