"""Walks a builder round the pads, and measures what each finger does to every electrode."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from statistics import median_low

from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import Electrode
from doigt.checks.probe import Rest, levels
from doigt.referee.pads import Pad

PATIENCE_SECONDS = 10.0
_FAINT_SECONDS = 3.0  # a hand that hovers looks like a weak pad, until it lands
_HOLD_SECONDS = 0.4
_LIFT_SECONDS = 6.0
_SAMPLE_SECONDS, _SAMPLES = 0.02, 15  # a sleeve that brushes a pad is gone from their median
_FAINTEST, _FIRM = 10, 45
_LIFTED = 0.3  # of the depth


class Guide:
    """Tells the builder what to do. No method may block for long."""

    def touch(self, pad: Pad) -> None:
        pass

    def lift(self, pad: Pad, felt: bool) -> None:
        pass


class Press(Struct, frozen=True):
    depths: dict[Electrode, int]  # of the electrodes that felt it
    stuck: bool = False

    @property
    def electrode(self) -> Electrode:
        return max(self.depths, key=self.depths.__getitem__)

    @property
    def depth(self) -> int:
        return max(self.depths.values(), default=0)


class Walk:
    """Every method may raise OSError."""

    def __init__(
        self,
        chips: Mapping[int, Chip],
        rests: Mapping[Electrode, Rest],
        clock: Clock,
        guides: Sequence[Guide],
    ) -> None:
        self._chips, self._clock, self._guides = chips, clock, guides
        self._rest = {e: rest.level for e, rest in rests.items() if rest.usable}
        self._faintest = {e: max(_FAINTEST, 2 * rests[e].noise) for e in self._rest}
        self._recent = {e: deque([level] * _SAMPLES, _SAMPLES) for e, level in self._rest.items()}
        self._depths = dict.fromkeys(self._rest, 0)

    def press(self, pad: Pad) -> Press:
        for guide in self._guides:
            guide.touch(pad)
        press = self._deepest() if self._until(self._felt, PATIENCE_SECONDS) else Press({})
        for guide in self._guides:
            guide.lift(pad, felt=bool(press.depths))
        if not press.depths:
            return press
        electrode = press.electrode
        if self._until(lambda: self._depths[electrode] < _LIFTED * press.depth, _LIFT_SECONDS):
            self._until(lambda: self._felt().keys().isdisjoint(press.depths), 1.0)
            stuck = False
        else:
            stuck = True
        # What a finger leaves behind must not be taken for the next finger.
        for each in press.depths.keys() & self._felt().keys():
            self._rest[each] -= self._depths[each]
        return Press(press.depths, stuck)

    def _deepest(self) -> Press:
        best = Press(self._felt())

        def firm() -> bool:
            nonlocal best
            best = max(best, Press(self._felt()), key=lambda press: press.depth)
            return best.depth >= _FIRM

        self._until(firm, _FAINT_SECONDS)
        self._until(lambda: not firm(), _HOLD_SECONDS)
        return best

    def _felt(self) -> dict[Electrode, int]:
        return {e: depth for e, depth in self._depths.items() if depth >= self._faintest[e]}

    def _until(self, condition: Callable[[], object], seconds: float) -> bool:
        deadline = self._clock.now() + seconds
        while self._clock.now() < deadline:
            self._sample()
            if condition():
                return True
        return False

    def _sample(self) -> None:
        self._clock.sleep(_SAMPLE_SECONDS)
        now = levels(self._chips)
        for electrode, recent in self._recent.items():
            recent.append(now[electrode])
            level = median_low(recent)
            if level > self._rest[electrode] + self._faintest[electrode]:
                self._rest[electrode] = level  # a finger was there when the rest was measured
            self._depths[electrode] = self._rest[electrode] - level
