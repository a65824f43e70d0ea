"""The builds of hardware/kit.toml, as far as they change the settings' defaults."""

from typing import NamedTuple

from doigt.board.wiring import Sensor


class Kit(NamedTuple):
    seats: int = 8
    sensor: Sensor = "mpr121"
    seat_leds: bool = False


KITS = {
    "base": Kit(seats=6, seat_leds=True),
    "minimal": Kit(seats=6),
    "eight": Kit(),
    "buttons": Kit(sensor="buttons"),
    "full": Kit(),
    "board": Kit(),
}
