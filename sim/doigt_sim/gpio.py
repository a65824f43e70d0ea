"""The Pi's pins: as much of rpi-lgpio and of the kernel's edges as a table needs."""

from collections import deque
from collections.abc import Callable

from doigt.errors import DeviceError
from doigt_sim.clock import VirtualClock
from doigt_sim.pwm import Pwm


class EmulatedEdges:
    def __init__(self, listeners: dict[int, Callable[[float], None]], pin: int) -> None:
        self._listeners, self._pin = listeners, pin

    def listen(self, fell: Callable[[float], None]) -> None:
        self._listeners[self._pin] = fell

    def close(self) -> None:
        self._listeners.pop(self._pin, None)


class EmulatedGpio:
    BCM, OUT, IN, LOW, HIGH, PUD_UP = 11, 0, 1, 0, 1, 22

    def __init__(self, clock: VirtualClock) -> None:
        self.edge_detection = True  # False is a gpiod that is missing, or refused
        # The latest changes of pitch, as (time, pin, hertz); 0 is silence.
        self.tones: deque[tuple[float, int, float]] = deque(maxlen=10_000)
        self.high: set[int] = set()  # the outputs that are driven high
        self.driven: set[int] = set()  # every pin that has ever been an output
        self._clock = clock
        self._low: set[int] = set()
        self._modes: dict[int, int] = {}
        self._pwms: dict[int, Pwm] = {}
        self._listeners: dict[int, Callable[[float], None]] = {}

    @property
    def wakeups_per_second(self) -> float:
        """How often lgpio's own thread would wake to make the present tones."""
        return sum(pwm.wakeups_per_second for pwm in self._pwms.values())

    def open_edges(self, pin: int) -> EmulatedEdges:
        if not self.edge_detection:
            raise DeviceError("No module named 'gpiod'")
        return EmulatedEdges(self._listeners, pin)

    def pull(self, pin: int, low: bool) -> None:
        """A chip pulls its IRQ line low, or lets it go."""
        fell = low and pin not in self._low
        (self._low.add if low else self._low.discard)(pin)
        if fell and pin in self._listeners:
            self._listeners[pin](self._clock.now())

    def setup(self, pin: int, mode: int, pull_up_down: int = 0, initial: int = 0) -> None:
        self._modes[pin] = mode
        if mode == self.OUT:
            self.driven.add(pin)
        (self.high.add if mode == self.OUT and initial else self.high.discard)(pin)

    def output(self, pin: int, level: int) -> None:
        self._require(pin, self.OUT)
        (self.high.add if level else self.high.discard)(pin)

    def input(self, pin: int) -> int:
        self._require(pin, self.IN)
        return self.LOW if pin in self._low else self.HIGH

    def cleanup(self, pin: int) -> None:
        self._modes.pop(pin, None)
        self.high.discard(pin)
        self._pwms.pop(pin, None)

    def PWM(self, pin: int, frequency: float) -> Pwm:
        self._require(pin, self.OUT)
        self._pwms[pin] = Pwm(
            frequency, self._clock.now, lambda at, hertz: self.tones.append((at, pin, hertz))
        )
        return self._pwms[pin]

    def _require(self, pin: int, mode: int) -> None:
        if self._modes.get(pin) != mode:
            raise RuntimeError("You must setup() the GPIO channel first")
