"""The builds of hardware/kit.toml, as far as they change the settings' defaults."""

from typing import NamedTuple

from doigt.board.wiring import Sensor


class Kit(NamedTuple):
    seats: int = 8
    sensor: Sensor = "mpr121"
    seat_leds: bool = False
    leds: bool = True
    display: bool = True
    piezo: bool = True
    amplifier: bool = True


# Parts that a kit lacks are turned off, or the table would report them at every start.
_PLAIN = Kit(leds=False, display=False, amplifier=False)
KITS = {
    "base": _PLAIN._replace(seats=6, seat_leds=True, piezo=False),
    "minimal": _PLAIN._replace(seats=6),
    "eight": _PLAIN,
    "buttons": _PLAIN._replace(sensor="buttons", piezo=False),
    "full": Kit(),
    "board": Kit(),
}
