"""One plain LED a seat."""

from doigt.board.parts.seat_leds import SeatLeds
from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.show.looks import PLAIN, shown
from doigt.show.signs import Signboard, Signs


def by_seat(signs: Signs) -> dict[int, str]:
    """What each seat's light says, unless it is off: the more urgent of its two pads' signs."""
    pads = sorted(signs, key=lambda pad: [*PLAIN].index(signs[pad].plain))
    return {seat_of(pad): signs[pad].plain for pad in pads if signs[pad].plain != "off"}


class SeatLights(Signboard):
    name = N_("the seat lights")

    def __init__(self, leds: SeatLeds) -> None:
        super().__init__()
        self._leds = leds
        self._lit = frozenset[int]()

    def tick(self, now: float) -> float | None:
        signs, due = self.signs(now)
        states = {seat: shown(PLAIN[says], now) for seat, says in by_seat(signs).items()}
        lit = frozenset(seat for seat, (on, _until) in states.items() if on)
        if lit != self._lit:
            self._lit = lit
            self._leds.show(lit)
        return min([due, *(until for _on, until in states.values())])

    def close(self) -> None:
        self._leds.close()
