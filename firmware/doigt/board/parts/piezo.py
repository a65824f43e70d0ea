"""A passive piezo on a GPIO pin, driven by the library's own PWM."""

from doigt.board.hardware import Hardware, gpio_error

_LOUDEST_DUTY = 50.0


class Piezo:
    def __init__(self, hardware: Hardware, pin: int) -> None:
        """Raises DeviceError. A piezo never answers, so this succeeds even if none is wired."""
        self._gpio = hardware.open_gpio()
        self._pin = pin
        self._sounding = False
        try:
            self._gpio.setup(pin, self._gpio.OUT, initial=self._gpio.LOW)
            self._pwm = self._gpio.PWM(pin, 1000)
        except Exception as error:  # lgpio raises a class of its own
            raise gpio_error(error) from error

    def sound(self, hertz: float, level: float = 1.0) -> None:
        """Until told otherwise. `level` runs from 0 to 1."""
        self._pwm.ChangeFrequency(hertz)
        if self._sounding:
            self._pwm.ChangeDutyCycle(_LOUDEST_DUTY * level)
        else:
            self._pwm.start(_LOUDEST_DUTY * level)
        self._sounding = True

    def hush(self) -> None:
        # Stopped rather than left at a duty of 0, which keeps the library's thread busy.
        if self._sounding:
            self._sounding = False
            self._pwm.stop()

    def close(self) -> None:
        self.hush()
        self._gpio.cleanup(self._pin)
