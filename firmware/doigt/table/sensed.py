"""What the sensor and the phones have told of the pads."""

from math import inf

from doigt.referee.fingers import Fingers
from doigt.referee.pads import Pad, seat_of
from doigt.referee.signals import Gap, PadsBack, PadsOut, Watched
from doigt.table.inputs import Input, Remote


class Sensed:
    def __init__(self) -> None:
        self.fingers = Fingers()
        self.phones = Remote(())
        self._unread: set[Pad] = set()
        self._watched = inf  # a table with no sensor has nothing to wait for

    @property
    def out(self) -> set[Pad]:
        """The pads that nobody can play. A phone brings its own."""
        return {pad for pad in self._unread if seat_of(pad) not in self.phones.seats}

    def once_watched(self, at: float) -> float | None:
        """That time, or None until the sensor has reported everything up to it."""
        return at if self._watched >= at else None

    def note(self, message: Input) -> None:
        match message:
            case Watched():
                self._watched = message.until
            case Gap():
                self.fingers.feed_gap(message)
            case PadsOut():
                self._unread.update(message.pads)
                self.fingers.forget(self.out.intersection(message.pads))
            case PadsBack():
                self._unread.difference_update(message.pads)
            case Remote():
                before, self.phones = self.out, message
                self.fingers.forget(self.out - before)
