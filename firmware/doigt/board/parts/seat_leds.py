"""One plain LED a seat, each from a GPIO pin through a resistor to ground."""

from collections.abc import Collection, Sequence

from doigt.board.hardware import Hardware, gpio_error


class SeatLeds:
    def __init__(self, hardware: Hardware, pins: Sequence[int]) -> None:
        """`pins` start at seat 1. Raises DeviceError, but not for an LED that is not wired."""
        self._gpio = hardware.open_gpio()
        self._pins: list[int] = []
        try:
            for pin in pins:
                self._gpio.setup(pin, self._gpio.OUT, initial=self._gpio.LOW)
                self._pins.append(pin)
        except Exception as error:  # lgpio raises a class of its own
            self.close()
            raise gpio_error(error) from error

    def show(self, lit: Collection[int]) -> None:
        """Lights these seats, and turns off the others."""
        for seat, pin in enumerate(self._pins, start=1):
            self._gpio.output(pin, self._gpio.HIGH if seat in lit else self._gpio.LOW)

    def close(self) -> None:
        self.show(())
        while self._pins:
            self._gpio.cleanup(self._pins.pop())
