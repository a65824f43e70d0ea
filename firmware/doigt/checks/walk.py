"""The pad test's walk round the table: it asks for fingers, and follows every electrode."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from statistics import fmean

from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import NOMINAL_PERIOD, Chip
from doigt.board.wiring import Electrode
from doigt.checks import prompts
from doigt.checks.probe import BareLevel, load, snapshot
from doigt.referee.pads import Pad

PATIENCE_SECONDS = 10.0  # for a finger to come
LIFT_SECONDS = 6.0  # for it to leave
FAINT_SECONDS = 3.0  # a hand that hovers looks like a weak pad, until it lands
LIFTED = 0.45  # under this share of its load, a finger counts as lifted
_HOLD_SECONDS = 0.6
_HAND_GONE_SECONDS = 8.0
_UPDATES_PER_SAMPLE = 6  # 24 ms, which is out of step with the mains
_SAMPLES = 15  # in the moving average, in which tremor and hum cancel out
_OUTLIERS = 4  # dropped at either end, so that a sleeve that brushes a pad does not count
_FAINTEST, _FIRM = 10, 45  # counts

Frame = tuple[float, dict[Electrode, int]]  # every level at one moment


class Press(Struct, frozen=True):
    """What each electrode felt of one finger alone."""

    depths: dict[Electrode, int] = {}  # in counts
    loads: dict[Electrode, float] = {}
    stuck: bool = False  # it was still felt after the finger had left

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
    """Keeps a smoothed depth for each electrode. Every method may raise OSError."""

    def __init__(
        self,
        chips: Collection[Chip],
        rests: Mapping[Electrode, BareLevel],
        clock: Clock,
        ask: prompts.Ask,
    ) -> None:
        self.rests, self.clock, self.ask = rests, clock, ask
        self.frames: list[Frame] | None = None  # while this is a list, every update is kept in it
        self._chips = chips
        self._bare = {e: rest.level for e, rest in rests.items() if rest.usable}
        self._noise = {e: max(2, rests[e].noise) for e in self._bare}
        self._recent = {e: deque([level] * _SAMPLES, _SAMPLES) for e, level in self._bare.items()}
        self._depths = dict.fromkeys(self._bare, 0)

    def press(self, pad: Pad) -> Press:
        self.ask(prompts.touch(pad))
        felt = self.watch(PATIENCE_SECONDS, until=lambda: self._felt().depths)
        press = self._deepest() if felt else Press()
        self.ask(prompts.lift(pad, felt))
        if not felt:
            return press
        lifted = self.watch(LIFT_SECONDS, lambda: self.load(press.electrode) < LIFTED * press.load)
        self.wait_until_bare([press.electrode], _HAND_GONE_SECONDS if lifted else 0)
        return Press(press.depths, press.loads, stuck=not lifted)

    def wait_until_bare(
        self, electrodes: Collection[Electrode], seconds: float = _HAND_GONE_SECONDS
    ) -> None:
        """If the time runs out, what is still felt becomes the bare level, and not a finger."""

        def bare() -> bool:
            return all(self._depths[e] < max(2, self.rests[e].deviation) for e in electrodes)

        if not self.watch(seconds, until=bare):
            for electrode in {*electrodes, *self._felt().depths}:
                self._bare[electrode] -= self._depths[electrode]

    def watch(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Reads the levels until the condition holds. False if the time ran out first."""
        deadline = self.clock.now() + seconds
        while self.clock.now() < deadline:
            self._sample()
            if until():
                return True
        return False

    def load(self, electrode: Electrode) -> float:
        return load(self._bare[electrode], self._bare[electrode] - self._depths[electrode])

    def _deepest(self) -> Press:
        deepest = self._felt()

        def firm() -> bool:
            nonlocal deepest
            deepest = max(deepest, self._felt(), key=lambda press: press.depth)
            return deepest.depth >= _FIRM

        self.watch(FAINT_SECONDS, until=firm)
        self.watch(_HOLD_SECONDS, until=lambda: not firm())
        return deepest

    def _felt(self) -> Press:
        depths = {e: d for e, d in self._depths.items() if d >= max(_FAINTEST, 2 * self._noise[e])}
        return Press(depths, {electrode: self.load(electrode) for electrode in depths})

    def _sample(self) -> None:
        if self.frames is None:
            _at, levels = self._read(_UPDATES_PER_SAMPLE * NOMINAL_PERIOD)
        else:
            self.frames += [self._read(NOMINAL_PERIOD) for _update in range(_UPDATES_PER_SAMPLE)]
            _at, levels = self.frames[-1]
        for electrode, recent in self._recent.items():
            recent.append(levels[electrode])
            level = round(fmean(sorted(recent)[_OUTLIERS:-_OUTLIERS]))
            if level > self._bare[electrode] + self._noise[electrode]:
                self._bare[electrode] = level  # a hand was near when the bare level was measured
            self._depths[electrode] = self._bare[electrode] - level

    def _read(self, period: float) -> Frame:
        """Reads every chip, then waits for the rest of the period."""
        began = self.clock.now()
        levels = {
            Electrode(chip.address, number): level
            for chip in self._chips
            for number, level in enumerate(snapshot(chip).levels)
        }
        self.clock.sleep(max(0.0, began + period - self.clock.now()))
        return began, levels
