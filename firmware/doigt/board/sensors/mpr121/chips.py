"""Finds and starts a table's touch chips."""

from collections.abc import Callable
from contextlib import suppress

from doigt.board.hardware import Hardware
from doigt.board.sensors.mpr121.chip import Garbled, Overcurrent
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.sensors.mpr121.supervisor import Supervisor
from doigt.board.wiring import Wiring, hexadecimal
from doigt.errors import DeviceError
from doigt.language import _
from doigt.referee.signals import Signal, Suspect

_START_TRIES = 4
_WARMING_SECONDS = 1.0  # it takes a tenth of that, on a sound bus


def open_chips(
    hardware: Hardware, wiring: Wiring, wake: Callable[[], None]
) -> tuple[list[Supervisor], list[Signal]]:
    """With what they have to tell at once. Raises DeviceError if the first chip is missing."""
    i2c, clock = hardware.open_i2c(wiring.touch_bus), hardware.clock
    chips = [
        Supervisor(i2c, address, wiring, clock, IrqLine(clock, wake))
        for address in wiring.addresses
        if wiring.pads_on(address)
    ]
    for chip in chips:
        for _try in range(_START_TRIES):
            if not chip.chip:
                chip.set_up()
        if not chips[0].chip:
            raise no_chip_error(hexadecimal(chip.address), wiring.touch_bus, chip.error)
    pins = dict(zip(wiring.addresses, wiring.irq_pins, strict=False))
    wanted = [chip for chip in chips if chip.address in pins]
    deaf = [chip for chip in wanted if not chip.irq.listen(hardware, pins[chip.address])]
    signals: list[Signal] = [Suspect((), "no_irq", hexadecimal(chip.address)) for chip in deaf[:1]]
    # The pads are live only once their bare levels are known.
    until = clock.now() + _WARMING_SECONDS
    while cold := [chip for chip in chips if chip.chip and not chip.bank.warm]:
        chip = min(cold, key=lambda each: each.due("playing"))
        if clock.now() > until:
            break
        clock.sleep(max(0.0, chip.due("playing") - clock.now()))
        signals += chip.poll("playing")
    for chip in chips:
        if chip.chip:
            with suppress(OSError):  # the next poll deals with it
                chip.updates.time_samples(chip.chip.frame, clock)
    return chips, signals + [signal for chip in chips for signal in chip.poll("playing")]


def no_chip_error(name: str, bus: int, cause: OSError | None = None) -> DeviceError:
    if isinstance(cause, Overcurrent):
        message = _(
            "The touch chip at {address} reports over-current. "
            "Power off and look for a short circuit on its board, or try another board."
        )
    elif isinstance(cause, Garbled):
        message = _(
            "What answers at {address} on I2C bus {bus} does not behave like an MPR121. "
            "Power off, check its wires and keep them short, then run `doigt doctor`."
        )
    else:
        message = _(
            "No touch chip answers at {address} on I2C bus {bus}. Power off and check its wires: "
            "Vin to pin 1, SDA to pin 3, SCL to pin 5, GND to pin 9, and ADDR open on the first "
            "chip but tied to 3Vo on the second. Then run `doigt doctor`."
        )
    return DeviceError(message.format(address=name, bus=bus))
