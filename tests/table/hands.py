"""Players' hands at a simulated table."""

from random import Random

from doigt.files.script_export import script_of
from doigt.files.script_reader import script_from
from doigt.files.script_steps import replay
from doigt.files.toml_reader import parse_toml
from doigt.game import Card, Kind, default_deck, shuffled
from doigt.referee.pads import ALL_PADS
from doigt.referee.signals import Edge
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.machine import Table
from doigt.table.options import Options, Player
from doigt_sim.simulation import Simulation


def deck(*cards):
    split = (card.split() for card in cards)
    return tuple(Card(Kind(kind), None if back == "+" else int(back)) for kind, back in split)


def replayed(match):
    """What its exported script plays."""
    return replay(script_from(parse_toml(script_of(match), "script")))


class Hands(Simulation):
    @property
    def now(self):
        return self.clock.now()

    def is_down(self, pad):
        return self.rig.pads[pad].down

    def start(self, players, cards=None, **keywords):
        seats = tuple(Player(seat) for seat in range(1, players + 1))
        self.post(Start(seats, deck=cards and deck(*cards), **keywords))

    def count_in(self):
        return self.arm(events.CountIn)

    def arm(self, event=events.Armed):
        """Puts down the fingers that are wanted, and runs until a call is armed."""
        self.skip_events()
        wanted = self.view.pads
        self.lift(*(pad for pad in ALL_PADS if pad not in wanted and self.is_down(pad)))
        self.put(*wanted)
        return self.next(event)

    def call(self, lifts):
        """Lifts are in milliseconds from the beat. Runs to the count."""
        counting = self.count_in()
        for pad, ms in lifts.items():
            self.lift(pad, at=counting.beat + ms / 1000)
        self.next(events.Count)
        return counting

    def strike(self, lifts):
        """With no count-in. Lifts are in milliseconds from a moment after the table is armed."""
        self.arm()
        at = self.now + 0.3
        for pad, ms in lifts.items():
            self.lift(pad, at=at + ms / 1000)
        return at

    def play(self, lifts, claimed=True):
        """Runs to the verdict."""
        self.call(lifts)
        if claimed:
            self.tap(f"{self.view.announcer}R", 2)
        return self.next(events.Verdict)

    def hands_off(self):
        self.lift(*(pad for pad in ALL_PADS if self.is_down(pad)))
        self.run(0.1)

    def open_menu(self, seat):
        self.hands_off()
        self.put(f"{seat}L")
        self.run(0.1)
        self.tap(f"{seat}R", 5)
        self.hands_off()
        self.run(0.6)

    def choose(self, seat, item):
        for _ in range(len(self.view.stage.items) + 1):
            if self.view.stage.item.name != item:
                self.tap(f"{seat}L")
        self.tap(f"{seat}R")

    def confirm(self):
        """Rests both fingers until the chime."""
        self.hands_off()
        self.run(0.6)
        pads = self.view.stage.pads
        self.put(*pads)
        self.loop.run(self.now + 20, lambda: getattr(self.view.stage, "let_go", True))
        self.lift(*pads)
        self.run(0.3)

    def rest_for_a_rematch(self, *pads):
        self.hands_off()
        self.skip_events()
        self.put(*pads)
        return self.next(events.Started)


class _Edges:
    """A sensor that reports moves exactly, on a clock of its own."""

    def __init__(self):
        self.time, self.planned, self.down = 0.0, [], set()

    def now(self):
        return self.time

    def wait(self, until):
        self.planned.sort(key=lambda edge: edge.at)
        self.time = max(self.time, min([until, *(edge.at for edge in self.planned[:1])]))
        due = [edge for edge in self.planned if edge.at <= self.time]
        del self.planned[: len(due)]
        for edge in due:
            (self.down.add if edge.down else self.down.discard)(edge.pad)
        return due

    def _ignore(self, *arguments):
        pass

    wake = seat = watch = close = recalibrate = _ignore


class BareHands(Hands):
    """With no chip between the fingers and the table, which is far quicker."""

    def __init__(self, options=None, outputs=(), keeper=None):
        random, self.clock = Random(0), _Edges()
        self.table = Table(options or Options(), lambda n: shuffled(default_deck(n), random), 0.0)
        self.loop = PlayLoop(self.table, self.clock, self.clock.now, keeper)
        self.loop.strict = True
        self.events, self._seen, recorder = [], 0, Output()
        recorder.handle = lambda event, view: self.events.append(event)
        for output in (recorder, *outputs):
            self.loop.attach(output)

    def post(self, *messages):
        for message in messages:
            self.loop.post(message)
        self.loop.turn(self.now)

    def is_down(self, pad):
        return pad in self.clock.down

    def put(self, *pads, at=None):
        self.clock.planned += [Edge(pad, True, at or self.now) for pad in pads]

    def lift(self, *pads, at=None):
        self.clock.planned += [Edge(pad, False, at or self.now) for pad in pads]

    def tap(self, pad, times=1):
        for move in [self.lift] * self.is_down(pad) + [self.put, self.lift] * times:
            move(pad)
            self.run(0.12)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
