"""Two ways from the fingers to the table, which the players use alike."""

import time
from math import inf
from random import Random

import numpy as np

from doigt.game import default_deck, shuffled
from doigt.referee.pads import pads_of
from doigt.referee.signals import Watched
from doigt.table import events
from doigt.table.machine import Table
from doigt_sim.simulation import Simulation

_AHEAD_SECONDS = 1.3
_WATCH_FROM = -0.65
_FRAMES_BETWEEN_CALLS = 3
_WATCHED_SECONDS = 0.04
_TIMED_FRAMES = 17  # one in so many
# How wrong a frame's date may be, either way: a block's end is found by reading again.
_DATE_ERROR = {"blocks": 0.001, "moving": 0.0005}


class ThroughChips(Simulation):
    """The emulated chips, the driver and the sensing loop."""

    frame_costs = ()

    def __init__(self, options, rig, seed):
        super().__init__(options, rig=rig, seed=seed)
        self.now, self.move, self.feint = rig.clock.now, rig.move, rig.feint


class Direct:
    """Frames straight to `touch`, and its signals straight to the table."""

    def __init__(self, options, rig, seed, frames, filter):
        from doigt.touch.bank import Bank

        random = Random(seed)
        self._table = Table(options, lambda players: shuffled(default_deck(players), random), 0.0)
        self._top, self._frames = rig.tabletop, frames
        self._banks = [Bank(frames.pads[n : n + 12]) for n in range(0, len(frames.pads), 12)]
        self._errors, self._error = np.random.default_rng([seed, 1]), _DATE_ERROR[filter]
        self._events = []
        self._now = self._watched_at = 0.0
        self._due = self._hurry_from = inf
        self._number = self._first = self._last = 0  # the last frame fed, and those made ahead
        self.frame_costs = []

    @property
    def view(self):
        return self._table.view()

    def now(self):
        return self._now

    def move(self, pad, down, at):
        self._top.pads[pad].move(down, *self._top.plan(pad, down, self._now, at))
        self._last = 0

    def feint(self, pad, at):
        self._top.feint(pad, self._now, at)
        self._last = 0

    def post(self, *messages):
        happened = [event for each in messages for event in self._table.handle(each, self._now)]
        for event in happened + self._table.advance(self._now):
            self._note(event)
        self._due = self._table.due() or inf

    def run(self, seconds):
        deadline = self._now + seconds
        while self._now < deadline:
            self._feed(deadline)

    def next(self, *kinds, within):
        deadline = self._now + within
        while True:
            while self._events:
                if isinstance(event := self._events.pop(0), kinds):
                    return event
            if self._now >= deadline:
                raise TimeoutError
            self._feed(deadline)

    def forget_events(self):
        self._events.clear()

    def _note(self, event):
        self._events.append(event)
        if isinstance(event, events.CountIn):
            self._hurry_from = event.beat + _WATCH_FROM
        elif isinstance(event, events.Count | events.Stopped):
            self._hurry_from = inf
        elif isinstance(event, events.Started | events.Lobby):
            for bank in self._banks:
                bank.seat([pad for seat in getattr(event, "seats", ()) for pad in pads_of(seat)])

    def _feed(self, deadline):
        banks, period = self._banks, self._frames.period
        hurried = self._now >= self._hurry_from or banks[0].busy or banks[-1].busy
        self._number = number = self._number + (1 if hurried else _FRAMES_BETWEEN_CALLS)
        if number > self._last:
            self._look_ahead(min(deadline - self._now, _AHEAD_SECONDS))
        at, levels = self._dates[number - self._first], self._levels[number - self._first].tolist()
        self._now = now = (number + 1) * period
        began = None if number % _TIMED_FRAMES else time.thread_time()
        signals = banks[0].feed(at, levels[0])
        if len(banks) == 2:
            signals = [*signals, *banks[1].feed(at, levels[1])]
        if began:
            self.frame_costs.append(time.thread_time() - began)
        if signals or now >= self._due or now >= self._watched_at + _WATCHED_SECONDS:
            self._watched_at = now
            self.post(*signals, Watched(min(bank.settled for bank in banks)))

    def _look_ahead(self, seconds):
        period = self._frames.period
        count = int(seconds / period) + 2 * _FRAMES_BETWEEN_CALLS
        self._first, self._last = self._number, self._number + count - 1
        middles = (self._first + np.arange(count)) * period
        self._levels = self._frames.levels(middles).reshape(count, -1, 12)
        self._dates = (middles + self._errors.uniform(-self._error, self._error, count)).tolist()
