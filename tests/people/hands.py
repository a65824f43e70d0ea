"""The two fingers of one seat, and what they can do. A script yields the seconds that it waits."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from random import Random

from doigt.referee.pads import Pad, other_pad, pads_of
from doigt_sim.clock import VirtualClock
from tests.people.habits import Tapping

Script = Iterator[float]
Move = Callable[[Pad, bool], None]

_BRISK_SECONDS = (0.08, 0.2)  # on a pad, or off it


class Hands:
    def __init__(self, seat: int, clock: VirtualClock, move: Move, random: Random) -> None:
        self.pads = pads_of(seat)
        self.favourite = self.pads[random.random() < 0.85]
        self.down: set[Pad] = set()
        self.moved_at = -inf
        self._clock, self._move, self._random = clock, move, random
        self._script: Script | None = None

    def do(self, script: Iterable[float] = ()) -> None:
        """In place of whatever they were doing."""
        self._script = iter(script)
        self._go_on(self._script)

    def _go_on(self, script: Script) -> None:
        if script is self._script and (seconds := next(script, None)) is not None:
            self._clock.at(self._clock.now() + seconds, partial(self._go_on, script))

    def set(self, pad: Pad, down: bool) -> None:
        if down != (pad in self.down):
            self.down ^= {pad}
            self.moved_at = self._clock.now()
            self._move(pad, down)

    def brisk(self) -> float:
        return self._random.uniform(*_BRISK_SECONDS)

    def only(self, *pads: Pad, apart: float = 0.05) -> Script:
        """Ends with these pads touched and no other, one move at most `apart` after another."""
        wrong = [pad for pad in self.pads if (pad in pads) != (pad in self.down)]
        for number, pad in enumerate(self._random.sample(wrong, len(wrong))):
            if number:
                yield self._random.uniform(0, apart)
            self.set(pad, pad in pads)

    def tap(self, pad: Pad, times: int = 1) -> Script:
        """A finger that rests there lifts first."""
        for _tap in range(times):
            if pad in self.down:
                self.set(pad, False)
                yield self.brisk()
            self.set(pad, True)
            yield self.brisk()
        self.set(pad, False)

    def tap_once(self, way: Tapping) -> Script:
        """Those who leave the finger down after two landings do so after one."""
        if way in (Tapping.BOUNCE, Tapping.STAY):
            self.set(self.favourite, False)
            yield self.brisk()
            self.set(self.favourite, True)
        else:
            yield from self.tap(self.favourite)

    def tap_twice(self, way: Tapping) -> Script:
        pad, random = self.favourite, self._random
        if way is Tapping.ALTERNATE:
            if self.down:
                yield from self.only()
                yield self.brisk()
            yield from self.tap(other_pad(pad))
            yield self.brisk()
            yield from self.tap(pad)
        elif way in (Tapping.NEAT, Tapping.EAGER):
            yield from self.tap(pad, 2 if way is Tapping.NEAT else random.randint(3, 4))
        else:
            on, off = (0.3, 0.5) if way is Tapping.SLOW else (self.brisk(), self.brisk())
            if way is Tapping.BOUNCE and pad not in self.down:
                self.set(pad, True)
                yield random.uniform(0.15, 0.4)
            for landing in range(2):
                if pad in self.down:
                    self.set(pad, False)
                    yield off * random.uniform(0.85, 1.15)
                self.set(pad, True)
                yield on * random.uniform(0.85, 1.15)
                if landing and way is Tapping.SLOW:
                    self.set(pad, False)
