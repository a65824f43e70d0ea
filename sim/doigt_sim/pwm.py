"""The PWM object of rpi-lgpio, reduced to the pitch that a piezo would give, and when.

One thread of lgpio's makes the wave. With no wave to make it sleeps 20 ms at a time, and a start
does not wake it. A wave that is running, even at a duty of 0, changes at its next cycle.
"""

from collections.abc import Callable
from math import ceil, inf
from random import Random

IDLE_SECONDS = 0.02


class Pwm:
    def __init__(
        self, frequency: float, now: Callable[[], float], sound: Callable[[float, float], None]
    ) -> None:
        """`sound` is told when the pitch changes, which may be a moment ahead, and to what."""
        self._frequency = frequency
        self._duty = self._heard = 0.0
        self._running = False
        self._cycle_at, self._cycle = -inf, 1 / frequency  # when a cycle began; its length
        self._now, self._sound = now, sound
        self._random = Random(0)

    @property
    def wakeups_per_second(self) -> float:
        if not self._running:
            return 1 / IDLE_SECONDS
        return self._frequency * (2 if self._heard else 1)

    def start(self, duty: float) -> None:
        if not self._running:
            self._running = True
            woken_at = self._now() + self._random.uniform(0, IDLE_SECONDS)
            self._cycle_at = max(self._cycle_at, woken_at)
        self.ChangeDutyCycle(duty)

    def stop(self) -> None:
        self._running = False
        self._hear(max(self._cycle_at, self._now()), 0.0)

    def ChangeDutyCycle(self, duty: float) -> None:
        self._duty = duty
        self.ChangeFrequency(self._frequency)

    def ChangeFrequency(self, frequency: float) -> None:
        self._frequency = frequency
        if self._running:
            self._cycle_at += self._cycle * max(
                0, ceil((self._now() - self._cycle_at) / self._cycle)
            )
            self._cycle = 1 / frequency
            self._hear(self._cycle_at, frequency if 0 < self._duty < 100 else 0.0)

    def _hear(self, at: float, hertz: float) -> None:
        if hertz != self._heard:
            self._heard = hertz
            self._sound(at, hertz)
