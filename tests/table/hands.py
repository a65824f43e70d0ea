"""Players' hands at a simulated table."""

from doigt.game import Card, Kind
from doigt.referee.pads import ALL_PADS
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.options import Player
from doigt_sim.simulation import Simulation


def deck(*cards):
    split = (card.split() for card in cards)
    return tuple(Card(Kind(kind), None if back == "+" else int(back)) for kind, back in split)


class Hands(Simulation):
    @property
    def now(self):
        return self.clock.now()

    def start(self, players, cards=None, **keywords):
        seats = tuple(Player(seat) for seat in range(1, players + 1))
        self.post(Start(seats, deck=cards and deck(*cards), **keywords))

    def count_in(self):
        """Puts down the fingers that are wanted, and runs to the first tick."""
        self.skip_events()
        wanted = self.view.pads
        self.lift(*(pad for pad in ALL_PADS if pad not in wanted and self.rig.pads[pad].down))
        self.put(*wanted)
        return self.next(events.CountIn)

    def call(self, lifts):
        """Lifts are in milliseconds from the beat. Runs to the count."""
        counting = self.count_in()
        for pad, ms in lifts.items():
            self.lift(pad, at=counting.beat + ms / 1000)
        self.next(events.Count)
        return counting

    def play(self, lifts, claimed=True):
        """Runs to the verdict."""
        self.call(lifts)
        if claimed:
            self.tap(f"{self.view.announcer}R", 2)
        return self.next(events.Verdict)

    def hands_off(self):
        self.lift(*(pad for pad in ALL_PADS if self.rig.pads[pad].down))
        self.run(0.1)

    def open_menu(self, seat):
        self.hands_off()
        self.put(f"{seat}L")
        self.run(0.1)
        self.tap(f"{seat}R", 5)
        self.hands_off()
        self.run(0.6)

    def choose(self, seat, item):
        for _ in self.view.menu.items:
            if self.view.menu.item.name != item:
                self.tap(f"{seat}L")
        self.tap(f"{seat}R")

    def confirm(self):
        """Gives the proof that the table asks for."""
        self.hands_off()
        self.run(0.6)
        while self.view.proof and self.loop.running:
            pads = self.view.proof.pads
            self.put(*pads)
            self.loop.run(self.now + 15, lambda: not self.view.proof or self.view.proof.let_go)
            self.lift(*pads)
            self.run(0.3)

    def rest_for_a_rematch(self, *pads):
        self.hands_off()
        self.skip_events()
        self.put(*pads)
        return self.next(events.Started)
