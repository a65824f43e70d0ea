"""What the table says and lights, as a build with a speaker and plain seat lights would."""

from doigt.runtime.ports import Output
from doigt.show.narration import Narrator
from doigt.show.seat_lights import by_seat
from doigt.show.signs import Signboard
from doigt.table.events import Event
from doigt.table.view import View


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
        self.lit = by_seat(signs)
        return changes_at
