"""Notices a low voltage during play, says so once, and leaves a note for the doctor."""

from math import inf
from pathlib import Path

from doigt.app.session import Part, Session
from doigt.board.supply import find_alarm, is_raised
from doigt.files.low_voltage import note_dip, note_start
from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.table.inputs import Tell

_LOOK_SECONDS = 1.0  # the alarm stays up for two
_LOW = N_("The table is short of power. Use the Pi's official supply, or lower the volume.")


class SupplyWatch(Output):
    name = N_("the watch on the power supply")

    def __init__(self, alarm: Path, home: Path, post: Post) -> None:
        self._alarm, self._home, self._post = alarm, home, post
        self._look_at: float | None = -inf
        note_start(home)

    def tick(self, now: float) -> float | None:
        if self._look_at is not None and now >= self._look_at:
            self._look_at = now + _LOOK_SECONDS
            if is_raised(self._alarm):
                self._look_at = None
                note_dip(self._home)
                self._post(Tell(_LOW))
        return self._look_at


def _open(session: Session) -> Output | None:
    alarm = find_alarm()
    return SupplyWatch(alarm, session.home, session.loop.post) if alarm else None


SUPPLY_WATCH = Part(SupplyWatch.name, _open)
