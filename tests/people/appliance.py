"""The table as a family meets it: a plug, pads, a speaker, lights and perhaps a display."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from threading import Event as Flag
from typing import Any, Literal, Protocol
from unittest.mock import patch

from doigt.board.parts.leds import Colour
from doigt.board.sensors.sensing import Sensing
from doigt.referee.pads import Pad
from doigt.referee.signals import Edge
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.show import frames
from doigt.show.beeps import Beeps
from doigt.show.lights import Lights
from doigt.show.screen import Screen
from doigt.show.seat_lights import SeatLights
from doigt.show.sound import Sound as SoundOutput
from doigt.table import events
from doigt.table.dealing import Decks
from doigt.table.inputs import Choose, Restore, Roster
from doigt.table.machine import Table
from doigt.table.match import Match
from doigt.table.options import Options, Player
from doigt.table.view import View
from doigt_sim.clock import VirtualClock
from doigt_sim.rig import Rig
from tests.people.parts import Buzzer, Lamps, Loudspeaker, Panel, Sound, Voice, WordsOnly

# full: a speaker, coloured lights and a display. base: a speaker and plain lights. piezo: alone.
Kit = Literal["full", "base", "piezo"]


class Ears(Protocol):
    def begins(self, sound: Sound) -> None: ...

    def ends(self, sound: Sound) -> None: ...


class Edges:
    """A perfect sensor: each move becomes an edge at once, with no chip to emulate."""

    def __init__(self, clock: VirtualClock) -> None:
        self._clock, self._flag = clock, Flag()
        self._edges: list[Edge] = []

    def move(self, pad: Pad, down: bool) -> None:
        self._edges.append(Edge(pad, down, self._clock.now()))
        self.wake()

    def wait(self, until: float) -> list[Edge]:
        self._clock.wait(self._flag, until)
        self._flag.clear()
        edges, self._edges = self._edges, []
        return edges

    def wake(self) -> None:
        self._flag.set()

    def watch(self, since: float, until: float) -> None:
        pass

    def seat(self, pads: Collection[Pad]) -> None:
        pass

    def recalibrate(self) -> None:
        pass

    def close(self) -> None:
        pass


class _WhenLookedAt(Output):
    """Updates the lights or the display only when someone looks, which saves time."""

    def __init__(self, part: Output) -> None:
        self.part = part
        self._news = False

    def handle(self, event: events.Event, view: View) -> None:
        self._news |= not isinstance(event, events.Changed)
        self.part.handle(event, view)

    def tick(self, now: float) -> None:
        if self._news:
            self._news = False
            self.part.tick(now)


class Appliance:
    def __init__(
        self,
        options: Options,
        decks: Decks,
        *,
        kit: Kit,
        rig: Rig | None = None,
        names: Mapping[int, str] | None = None,
        looked_at: bool = True,
        new: bool = True,
    ) -> None:
        """With no rig the fingers reach the table as edges. `names` are those typed on a phone.

        A `new` table teaches its first game.
        """
        self.clock = rig.clock if rig else VirtualClock()
        self.ears: list[Ears] = []
        self.watchers: list[Output] = []  # no part of the table: they go on across a power cut
        self.loop: PlayLoop | None = None
        self.moved_at = 0.0  # any finger
        self.has_display = kit == "full"
        self.has_voice = self.has_lights = kit != "piezo"
        self.options, self._decks, self._rig = options, decks, rig
        self._looked_at, self._new = looked_at, new
        self._roster = tuple(Player(seat, name) for seat, name in (names or {}).items())
        self._edges = Edges(self.clock)
        self._down: set[Pad] = set()
        self._saved: Match | None = None
        self._lamps = Lamps()
        self._words: list[str] = []
        self._lights = self._screen = Output()

    def move(self, pad: Pad, down: bool) -> None:
        self.moved_at = self.clock.now()
        (self._down.add if down else self._down.discard)(pad)
        if self._rig:
            self._rig.move(pad, down)
        elif self.loop:
            self._edges.move(pad, down)

    def tense(self, ticks: Sequence[float], beat: float) -> None:
        """The players know that a call is coming, which may show in how they press."""
        if self._rig:
            self._rig.tabletop.count_in(self.clock.now(), ticks, beat)

    def lights(self) -> Mapping[int, Colour]:
        self._lights.tick(self.clock.now())
        return self._lamps.lit

    def words(self) -> list[str]:
        """On the display."""
        self._screen.tick(self.clock.now())
        return self._words

    def keep(self, match: Match | None) -> None:
        self._saved = match

    def switch_on(self) -> None:
        clock, rig = self.clock, self._rig
        self._edges = Edges(clock)
        for pad in sorted(self._down):
            self._edges.move(pad, True)
        sensor = Sensing(rig, rig.wiring) if rig else self._edges
        table = Table(self.options, self._decks, clock.now())
        self.loop = loop = PlayLoop(table, sensor, clock.now, keeper=self)
        loop.strict = True
        if self._saved and not self._saved.game.over:
            loop.post(Restore(self._saved, ask=True))
        elif self._saved is None and self._new:
            loop.post(Choose({"teach": True}, "unchosen"))
        loop.post(Roster(self._roster))
        for watcher in self.watchers:
            loop.attach(watcher)
        if not self.has_voice:  # the piezo is there from the start; the other parts load later
            self._speaker = Buzzer(clock, self._begins, self._ends)
            loop.attach(Beeps(self._speaker, loop.post, clock.sleep, alone=lambda: True))
        with patch.object(frames, "Canvas", WordsOnly):
            loop.announce(events.Ready(None))
            loop.turn(clock.now())
        for part in self._parts(loop) if self.has_voice else ():
            loop.attach(part)

    def cut_the_power(self) -> None:
        if loop := self.loop:
            self.loop, self.options = None, loop.view.options
            loop.stop()
            self._speaker.cut()
            self._lamps.close()
            self._words, self._lights, self._screen = [], Output(), Output()

    def run(self, until: float, done: Callable[[], bool] = lambda: False) -> None:
        with patch.object(frames, "Canvas", WordsOnly):
            while self.clock.now() < until and not done():
                if self.loop and self.loop.running:
                    self.loop.turn(until)
                else:
                    self.clock.run_to(min(until, self.clock.now() + 0.5))

    def _parts(self, loop: PlayLoop) -> Iterable[Output]:
        self._speaker = Loudspeaker(self.clock, self._begins, self._ends)
        # The presenters ask for the real parts by name.
        doubles: list[Any] = [self._lamps, Panel(self._shows), self._speaker, Voice()]
        lamps, panel, speaker, voice = doubles
        self._lights = Lights(lamps) if self.has_display else SeatLights(lamps)
        if self._looked_at:
            yield _WhenLookedAt(self._lights)
        if self.has_display:
            self._screen = Screen(panel)
            yield _WhenLookedAt(self._screen)
        yield SoundOutput(speaker, voice, loop.post, self.clock.sleep, self.has_display, Flag())

    def _shows(self, words: list[str]) -> None:
        self._words = words

    def _begins(self, sound: Sound) -> None:
        for ears in self.ears:
            ears.begins(sound)

    def _ends(self, sound: Sound) -> None:
        for ears in self.ears:
            ears.ends(sound)
