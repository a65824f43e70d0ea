"""A passive piezo on a GPIO pin, driven by the library's own PWM."""

from doigt.board.hardware import Hardware, gpio_error

_LOUDEST_DUTY = 50.0


class Piezo:
    def __init__(self, hardware: Hardware, pin: int) -> None:
        """Raises DeviceError. A piezo never answers, so this succeeds even if none is wired."""
        self._gpio = hardware.open_gpio()
        self._pin = pin
        self._running = False
        try:
            self._gpio.setup(pin, self._gpio.OUT, initial=self._gpio.LOW)
            self._pwm = self._gpio.PWM(pin, 1000)
        except Exception as error:  # lgpio raises a class of its own
            raise gpio_error(error) from error

    def sound(self, hertz: float, level: float = 1.0) -> None:
        """Starts a tone, which lasts until the next command. `level` runs from 0 to 1."""
        self._pwm.ChangeFrequency(hertz)
        self._run(_LOUDEST_DUTY * level)

    def stand_by(self) -> None:
        """Stays silent. After 20 ms of this, a tone can start within a millisecond.

        lgpio's idle thread sleeps that long, and a start does not wake it. A wave with a duty of 0
        keeps it awake, a thousand times a second or more: so not for long.
        """
        self._run(0.0)

    def hush(self) -> None:
        """Stops, and uses no CPU. The next tone may start up to 20 ms late."""
        if self._running:
            self._running = False
            self._pwm.stop()

    def close(self) -> None:
        self.hush()
        self._gpio.cleanup(self._pin)

    def _run(self, duty: float) -> None:
        if self._running:
            self._pwm.ChangeDutyCycle(duty)
        else:
            self._pwm.start(duty)
        self._running = True
