"""What the table says and lights, as a build with a speaker and plain seat lights would."""

from doigt.referee.pads import seat_of
from doigt.runtime.ports import Output
from doigt.show import seat_lights
from doigt.show.narration import Narrator
from doigt.show.signs import Signboard
from doigt.table.events import Event
from doigt.table.view import View

_MEANINGS = {
    seat_lights.YOURS: "on",
    seat_lights.FREE: "free",
    seat_lights.AWAITED: "awaited",
    seat_lights.TAP: "tap",
    seat_lights.WRONG: "wrong",
    seat_lights.WON: "won",
}


class Witness(Output):
    def __init__(self) -> None:
        self.said: list[str] = []
        self.lit: dict[int, str] = {}  # what each seat's light means, unless it is off
        self._narrator = Narrator(has_display=False)
        self._signboard = Signboard()

    def handle(self, event: Event, view: View) -> None:
        self._signboard.handle(event, view)
        if view.options.volume:
            self.said += [m.text for m in self._narrator.messages(event, view) if m.manner]

    def tick(self, now: float) -> float:
        signs, changes_at = self._signboard.signs(now)
        most_urgent = {seat_of(pad): signs[pad] for pad in sorted(signs, key=signs.__getitem__)}
        rhythms = {seat: seat_lights.RHYTHMS[most_urgent[seat]] for seat in sorted(most_urgent)}
        self.lit = {seat: _MEANINGS[each] for seat, each in rhythms.items() if each in _MEANINGS}
        return changes_at
