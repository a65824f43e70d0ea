"""Quick games through the real table and play loop, with all that a journal must cope with."""

from random import Random

from doigt.game import default_deck, shuffled
from doigt.referee.signals import Edge, Gap
from doigt.referee.timing import TIMINGS
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.table import events, inputs
from doigt.table.machine import Table
from doigt.table.options import Options, Player
from doigt.table.view import Phase

NAMES = ("Zoé", "Red", "", "李", "O'Hara; --", "<b>Blue</b>", "[bold]", "Green")


class _Hands:
    """A sensor with no chip: it reports the edges that it was given, on a clock of its own."""

    def __init__(self):
        self.time = 0.0
        self.planned = []

    def wait(self, until):
        self.planned.sort(key=lambda item: item[0])
        self.time = max(self.time, min([until, *(at for at, _ in self.planned[:1])]))
        due = [signal for at, signal in self.planned if at <= self.time]
        del self.planned[: len(due)]
        return due

    def move(self, pad, down, at):
        self.planned.append((at, Edge(pad, down, at)))

    def wake(self):
        pass

    def seat(self, pads):
        pass

    def watch(self, since, until):
        pass

    def close(self):
        pass


class Party(Output):
    def __init__(self, seed=0, keeper=None):
        self.random = Random(seed)
        self.notices = []
        self._hands = _Hands()
        self._down = set()
        self._lifted = False
        self.table = Table(Options(), lambda n: shuffled(default_deck(n), self.random), 0.0)
        self.loop = PlayLoop(self.table, self._hands, lambda: self._hands.time, keeper)
        self.loop.attach(self)

    @property
    def match(self):
        return self.table.match

    def handle(self, event, view):
        if isinstance(event, events.Notice):
            self.notices.append(event.message.format(**event.values))

    def post(self, message):
        self.loop.post(message)
        self.loop.turn(self.loop.now())

    def start(self, players=None, cards=None, practice=False):
        seats = sorted(self.random.sample(range(1, 9), players or self.random.randint(2, 8)))
        deck = shuffled(default_deck(len(seats)), self.random)[:cards]
        seated = tuple(Player(seat, NAMES[seat - 1]) for seat in seats)
        self.post(inputs.Start(seated, self.random.choice(seats), deck, practice=practice))

    def call(self, hit=None, troubled=False):
        """One call, through to its verdict. `troubled` allows faults and a sensor that lapses."""
        random, before = self.random, self.match
        if self._down and not self._lifted:  # or the table would take them for gone
            self._hands.move(pad := min(self._down), False, self.loop.now())
            self._down.remove(pad)
            self.loop.run(until=self.loop.now() + 0.1)
        view, self._lifted = self.table.view(), False
        while self._down != set(view.pads):
            for pad in sorted(self._down ^ set(view.pads)):
                self._hands.move(pad, pad in view.pads, self.loop.now())
            self._down = set(view.pads)
            self._run(lambda: not self._hands.planned)
            self.loop.run(until=self.loop.now() + 0.1)
            view = self.table.view()
        if hit is None and random.random() < 0.3:
            self.post(inputs.Key(view.announcer, random.randint(0, view.highest_call)))
        self._run(lambda: self.loop.view.phase is Phase.COUNT_IN)
        beat = self.loop.view.stage.beat
        for pad in random.sample(view.pads, random.randint(0, len(view.pads))):
            self._lift(pad, beat, troubled and random.random() < 0.2)
        if troubled and random.random() < 0.05:
            self._hands.planned.append((beat + 0.1, Gap(view.pads, beat - 0.5, beat + 0.1)))
        self._run(lambda: self.match is not before or self.loop.view.phase is Phase.CLAIM)
        if self.match is before and hit is None and random.random() < 0.2:
            self.post(inputs.Heard(beat, random.randint(0, 2), random.randint(-100, 500)))
        elif self.match is before and (random.random() < 0.5 if hit is None else hit):
            self.post(inputs.Do("claim"))
        self._run(lambda: self.match is not before and not self._hands.planned)

    def finish(self):
        while not self.match.game.over:
            self.call(hit=True)

    def step(self):
        """Whatever players might do next."""
        chance, view = self.random.random(), self.table.view()
        rulings = [offer.name for offer in view.actions if offer.kind == "ruling"]
        if self.match is None or chance < 0.02 or (self.match.game.over and chance > 0.3):
            self.start(cards=self.random.randint(10, 30))
        elif chance < 0.03:
            self.post(inputs.Do("new_game"))
        elif chance < 0.12 and rulings:
            ruling = self.random.choice(rulings)
            self.post(inputs.Do(ruling, number=1 if ruling == "correct" else None))
        elif chance < 0.2 or self.match.game.over:
            self.post(inputs.Do("undo"))
        elif chance < 0.22:
            self.post(inputs.Do("leave", self.random.choice(self.match.game.seats)))
        elif chance < 0.24:
            self.post(inputs.Choose({"timing": self.random.choice(list(TIMINGS))}))
        else:
            self.call(troubled=True)

    def _lift(self, pad, beat, faulty):
        at = beat + (self.random.uniform(-0.45, 0.27) if faulty else self.random.gauss(0, 0.02))
        self._hands.move(pad, False, at)
        self._lifted = True
        self._down.remove(pad)
        if faulty and at < beat:
            self._hands.move(pad, True, at + 0.1)
            self._down.add(pad)

    def _run(self, done):
        self.loop.run(until=self.loop.now() + 60, done=done)
        assert done(), f"stuck in {self.loop.view.phase}"
