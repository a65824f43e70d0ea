"""Bouncing buttons between GPIO pins and ground, and the kernel's queue of their edges."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from functools import partial
from random import Random

from doigt.board.switches import Change
from doigt.referee.pads import Pad
from doigt_sim.clock import VirtualClock

_BOUNCES, _BOUNCE_SECONDS = (0, 5), (0.0001, 0.001)  # assumed: up to 10 ms in all
_QUEUE = 1024


class ButtonPanel:
    def __init__(self, clock: VirtualClock, random: Random, pins: Mapping[Pad, int]) -> None:
        self.wires = {pad: {pin} for pad, pin in pins.items()}  # the pins that each one grounds
        self.grounded: set[int] = set()  # pins that are shorted to ground
        self.low: set[int] = set()
        self.watchers: list[Callable[[Change], None]] = []
        self._clock, self._random = clock, random
        self._touching: set[Pad] = set()
        self._presses = dict.fromkeys(pins, 0)  # presses and releases, so odd while down

    def press(self, pad: Pad, down: bool) -> None:
        """The contact changes now, and then bounces."""
        if pad not in self._presses or down == self._presses[pad] % 2:
            return
        press = self._presses[pad] = self._presses[pad] + 1
        self._touch(pad, down, press)
        at = self._clock.now()
        for touching in [not down, down] * self._random.randint(*_BOUNCES):
            at += self._random.uniform(*_BOUNCE_SECONDS)
            self._clock.at(at, partial(self._touch, pad, touching, press))

    def open_briefly(self, pad: Pad, seconds: float) -> None:
        """If the button is held, its contact opens although the finger stays."""
        if (press := self._presses[pad]) % 2:
            self._touch(pad, False, press)
            self._clock.at(self._clock.now() + seconds, partial(self._touch, pad, True, press))

    def settle(self) -> None:
        """Reports the pins that have changed. Call it after any change to the wires."""
        low = self.grounded.union(*(self.wires[pad] for pad in self._touching))
        changed, self.low = sorted(low ^ self.low), low
        for pin in changed:
            for watcher in self.watchers:
                watcher(Change(pin, pin in low, self._clock.now()))

    def _touch(self, pad: Pad, touching: bool, press: int) -> None:
        if press == self._presses[pad]:
            (self._touching.add if touching else self._touching.discard)(pad)
            self.settle()


class EmulatedSwitches:
    def __init__(self, panel: ButtonPanel, pins: Collection[int]) -> None:
        self._panel, self._pins = panel, set(pins)
        self._queue: deque[Change] = deque(maxlen=_QUEUE)
        self._lost = False
        self._wake: Callable[[], None] = lambda: None
        panel.watchers.append(self._queue_up)

    def closed(self) -> set[int]:
        return self._panel.low & self._pins

    def changes(self) -> list[Change]:
        changes = [*self._queue]
        if self._lost:
            changes[0] = changes[0]._replace(after_a_loss=True)
        self._queue.clear()
        self._lost = False
        return changes

    def listen(self, wake: Callable[[], None]) -> None:
        self._wake = wake

    def close(self) -> None:
        self._panel.watchers.remove(self._queue_up)

    def _queue_up(self, change: Change) -> None:
        if change.pin in self._pins:
            self._lost |= len(self._queue) == _QUEUE
            self._queue.append(change)
            self._wake()
