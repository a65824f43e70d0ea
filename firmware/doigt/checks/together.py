"""Asks for several fingers at once, and records what the pads then feel.

One finger stays down throughout, so that it is compared with itself and not with another press.
"""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import NOMINAL_PERIOD, Chip
from doigt.board.wiring import Electrode
from doigt.checks.probe import load, repeat, snapshot
from doigt.checks.walk import FAINT_SECONDS, LIFT_SECONDS, LIFTED, PATIENCE_SECONDS, Guide, Press
from doigt.referee.pads import Pad

_SLICE_SECONDS = 0.1  # tremor and hum cancel out in it
_BARE_SECONDS, _SETTLE_SECONDS = 0.8, 0.3
_HOLD_SECONDS = 2.0  # long enough for a wandering pressure to come near its top
_STRAGGLERS_SECONDS = 5.0
_FIRM, _FAINT = 0.45, 0.1  # of the pad's load under a lone finger
_LET_GO = 0.7  # of its peak: where fingers weaken each other, a hovering one is not far below
_LEAST_LOAD = 0.001
_LEAK_ROUNDS = 3

Frame = tuple[float, tuple[int, ...]]


class Hold(NamedTuple):
    since: float
    until: float
    peaks: dict[Pad, float]  # the highest load of each finger that was asked to stay down


class Recording(NamedTuple):
    holds: list[Hold]  # the first finger alone, all together, and perhaps the first again
    frames: dict[int, list[Frame]]  # by chip

    @property
    def pads(self) -> list[Pad]:
        return list(self.holds[1].peaks)

    @property
    def kept(self) -> float:
        """What is left of the first finger at its worst, as others come and go."""
        peaks = [hold.peaks[self.pads[0]] for hold in self.holds]
        return min(peaks) / max(peaks)

    @property
    def kept_in_company(self) -> float:
        """What the others leave of it, against its weakest alone."""
        alone, together, *again = (hold.peaks[self.pads[0]] for hold in self.holds)
        return together / min([alone, *again])


class Together:
    def __init__(
        self,
        chips: Mapping[int, Chip],
        rests: Mapping[Electrode, int],
        presses: Mapping[Pad, Press],
        clock: Clock,
        guides: Sequence[Guide],
    ) -> None:
        """For one try. `presses` are those of the pads to try, and the first is the one to stay."""
        addresses = {press.electrode.address for press in presses.values()}
        self._chips = {address: chips[address] for address in sorted(addresses)}
        self._rests, self._presses, self._clock, self._guides = rests, presses, clock, guides
        self._frames: dict[int, list[Frame]] = {address: [] for address in self._chips}
        self._loads = dict.fromkeys(presses, 0.0)

    def record(self, and_back: bool) -> Recording | None:
        """None if the builder did something else. Raises OSError."""
        self._until(lambda: False, _BARE_SECONDS)
        holds = self._holds(and_back)
        for guide in self._guides:
            guide.release(list(self._presses), done=holds is not None)
        if holds is None:
            return None
        if not self._until(lambda: self._lifted(holds[-1].peaks), LIFT_SECONDS):
            return None
        self._until(lambda: False, _BARE_SECONDS)
        return Recording(holds, self._frames)

    def _holds(self, and_back: bool) -> list[Hold] | None:
        first, *others = self._presses
        for guide in self._guides:
            guide.touch(first)
        if not self._landed([first]):
            return None
        alone = self._hold([first])
        for guide in self._guides:
            guide.add(others, kept=first)
        if not (others := self._landed(others)):
            return None
        together = self._hold([first, *others])
        # A lifted finger may hover, but then the others are whole.
        if together.peaks[first] / alone.peaks[first] < LIFTED * self._strongest(others):
            return None
        if not and_back:
            return [alone, together]
        for guide in self._guides:
            guide.keep(first, lifted=others)
        if not self._until(
            lambda: self._lifted({p: together.peaks[p] for p in others}), LIFT_SECONDS
        ):
            return None
        again = self._hold([first])
        if again.peaks[first] < LIFTED * min(alone.peaks[first], together.peaks[first]):
            return None
        return [alone, together, again]

    def _landed(self, pads: Sequence[Pad]) -> list[Pad]:
        """As many as the builder can reach."""
        if not self._until(lambda: self._above(_FAINT, pads), PATIENCE_SECONDS):
            return []
        wait = _STRAGGLERS_SECONDS if len(pads) > 1 else FAINT_SECONDS
        self._until(lambda: len(self._above(_FIRM, pads)) == len(pads), wait)
        # Beside a finger that has landed, a faint one is only the same hand hovering.
        return self._above(max(_FAINT, LIFTED * min(1, self._strongest(pads))), pads)

    def _above(self, share: float, pads: Sequence[Pad]) -> list[Pad]:
        return [pad for pad in pads if self._loads[pad] >= share * self._presses[pad].load]

    def _strongest(self, pads: Sequence[Pad]) -> float:
        return max(self._loads[pad] / self._presses[pad].load for pad in pads)

    def _lifted(self, peaks: Mapping[Pad, float]) -> bool:
        return all(
            self._loads[pad] < min(_FIRM * self._presses[pad].load, _LET_GO * peak)
            for pad, peak in peaks.items()
        )

    def _hold(self, pads: Sequence[Pad]) -> Hold:
        self._until(lambda: False, _SETTLE_SECONDS)
        since, peaks = self._clock.now(), dict.fromkeys(pads, _LEAST_LOAD)
        while self._clock.now() < since + _HOLD_SECONDS:
            self._slice()
            peaks = {pad: max(peak, self._loads[pad]) for pad, peak in peaks.items()}
        return Hold(since, self._clock.now(), peaks)

    def _until(self, condition: Callable[[], object], seconds: float) -> bool:
        return repeat(self._slice, condition, self._clock, seconds)

    def _slice(self) -> None:
        """Records a slice, and works out each finger's own load in it."""
        clock, count = self._clock, 0
        end = clock.now() + _SLICE_SECONDS
        while (began := clock.now()) < end or not count:
            for address, chip in self._chips.items():
                self._frames[address].append((clock.now(), snapshot(chip).levels))
            count += 1
            clock.sleep(max(0.0, began + NOMINAL_PERIOD - clock.now()))
        felt = {}
        for pad, press in self._presses.items():
            electrode = press.electrode
            frames = self._frames[electrode.address][-count:]
            level = fmean(levels[electrode.number] for _at, levels in frames)
            felt[pad] = load(self._rests[electrode], level)
        for pad in [*felt] * _LEAK_ROUNDS:
            into = self._presses[pad].electrode
            self._loads[pad] = felt[pad] - sum(
                self._loads[other] * press.leak_into(into)
                for other, press in self._presses.items()
                if other != pad
            )
