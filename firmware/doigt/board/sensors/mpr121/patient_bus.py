"""Retries a failed transfer at once. Setting a chip up takes over a hundred in a row."""

import errno
from collections.abc import Callable
from functools import partial

from adafruit_bus_device.i2c_device import I2CDevice

from doigt.board.hardware import I2C

_TRIES = 4


class PatientBus:
    """As much of a bus as `I2CDevice` needs. Every transfer to an MPR121 can safely be repeated."""

    def __init__(self, i2c: I2C) -> None:
        self.try_lock, self.unlock = i2c.try_lock, i2c.unlock
        self.writeto = partial(retried, i2c.writeto)
        self.readfrom_into = partial(retried, i2c.readfrom_into)
        self.writeto_then_readfrom = partial(retried, i2c.writeto_then_readfrom)


def answers(i2c: I2C, address: int) -> bool:
    try:
        I2CDevice(PatientBus(i2c), address)
    except ValueError:
        return False
    return True


def retried(transfer: Callable[..., None], *arguments: object, **slices: object) -> None:
    for _try in range(_TRIES - 1):
        try:
            return transfer(*arguments, **slices)
        except OSError as error:
            if error.errno == errno.ETIMEDOUT:  # a clock line held low costs a second each time
                raise
    return transfer(*arguments, **slices)
