"""Sound that follows its speaker: one that is plugged in late, or pulled out and put back."""

from collections.abc import Callable
from math import inf

from doigt.board.parts.sound_system import SoundSystem
from doigt.errors import DeviceError
from doigt.language import N_, _
from doigt.runtime.ports import Output, Wrapper, soonest
from doigt.table.events import Changed, Event
from doigt.table.view import View

_LOOK_SECONDS = 2.0


class Replugging(Wrapper):
    name = N_("the speaker")

    def __init__(
        self,
        system: SoundSystem,
        open_sound: Callable[[], tuple[str, Output]],
        outputs: Callable[[], list[str]],
        failed: Callable[[DeviceError, bool], None],
    ) -> None:
        """`open_sound` also gives its output's name. `failed` is told whether it ever played."""
        self._system, self._open_sound, self._outputs = system, open_sound, outputs
        self._failed = failed
        self._playing_on: str | None = None
        self._view: View | None = None
        self._told = False
        self._look_at = -inf
        self._open()

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        super().handle(event, view)

    def tick(self, now: float) -> float | None:
        # Not during a call: listing the devices closes the microphone for a moment.
        calling = self._view is not None and self._view.in_a_call
        if not calling and now >= self._look_at:
            self._look_at = now + _LOOK_SECONDS
            if self._system.plugged() != self._plugged:
                self._open()
        try:
            due = super().tick(now)
        except DeviceError as error:
            due = None
            self.close()
            if self._system.plugged() == self._plugged:  # otherwise the next look reopens it
                self._tell(error)
        return due if calling else soonest(self._look_at, due)

    def _open(self) -> None:
        self.close()
        self._plugged = self._system.plugged()
        try:
            gone = self._playing_on is not None and self._playing_on not in self._outputs()
            if gone:  # the next best may be an empty headphone socket
                self._tell(DeviceError(_("The sound output has stopped. Check its cable.")))
            self._playing_on, self.output = self._open_sound()
        except DeviceError as error:
            self._tell(error)
            return
        self._told = False
        if self._view:
            super().handle(Changed(), self._view)

    def _tell(self, error: DeviceError) -> None:
        if not self._told:
            self._told = True
            self._failed(error, self._playing_on is not None)
