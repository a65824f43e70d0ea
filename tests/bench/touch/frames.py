"""The levels that a rig's chips would give, worked out many frames at a time."""

from itertools import pairwise
from math import sqrt, tau
from random import Random
from typing import NamedTuple

import numpy as np

from doigt.referee.pads import seat_of
from doigt_sim.clock import VirtualClock
from doigt_sim.mpr121 import EmulatedMPR121
from doigt_sim.pads import INPUT_PF, PAD_PF, TUNED_LEVEL

# 18 conversions, a sample each millisecond, autoconfig to the usual level, and run.
SET_UP = (b"\x5c\x90\x20", b"\x7b\x8d\x00\xc9\x83\xb5", b"\x5e\xcc")
_EXACT = np.array([-1.5, -0.5, 0.5, 1.5])
_SMOOTH = np.array([-1, 1]) * sqrt(1.25)  # as in doigt_sim.sampler


class Reading(NamedTuple):
    """Other ways to read the tables' figures than the simulator's, which is the default."""

    shares: str = "capacitance"  # or "counts"
    hover_of: str = "finger"  # or "adult"


class Frames:
    """A row for each time. A column for each electrode, chip after chip."""

    def __init__(self, rig, seed, reading):
        self._top, self._reading = rig.tabletop, reading
        self._random = np.random.default_rng(seed)
        self.pads = [rig.wiring.pads_on(a).get(n) for a in rig.chips for n in range(12)]
        leads = [lead for chip in rig.chips.values() for lead in chip.leads]
        self._sample = 0.001 / next(iter(rig.chips.values())).oscillator
        self.period = 4 * self._sample
        self._bare_pf = _column([lead.bare_pf for lead in leads])
        self._gains = _column([gain for chip in rig.chips.values() for gain in _gains(chip)])
        self.bare = (self._gains / self._bare_pf).ravel()
        self._noise = self._top.noise * self.bare / TUNED_LEVEL
        pairs = list(pairwise(leads))
        self._from_next = _column([dict(one.leaks).get(other, 0) for one, other in pairs])
        self._from_last = _column([dict(other.leaks).get(one, 0) for one, other in pairs])

    def levels(self, middles):
        noise = self._random.standard_normal((len(middles), len(self.pads)), np.float32)
        return np.rint(self.means(middles) + noise * self._noise).clip(0, 1023).astype(np.int16)

    def means(self, middles):
        offsets = self._sample * (_SMOOTH if self._top.flaws.wander else _EXACT)
        own = self._fingers((offsets[:, None] + middles).ravel())
        felt = own.copy()
        felt[:-1] += self._from_next * own[1:]
        felt[1:] += self._from_last * own[:-1]
        if self._reading.shares == "counts":
            levels = self.bare[:, None] - felt
        else:
            levels = self._gains / (self._bare_pf + felt)
        return levels.reshape(len(felt), len(offsets), -1).mean(axis=1).T

    def _fingers(self, times):
        felt = np.zeros((len(self.pads), len(times)), np.float32)
        span, top = (times[0], times[-1]), self._top
        courses = {
            pad: _followed(top.pads[pad].finger.course, times, *span)
            for pad in filter(None, self.pads)
        }
        down, present, _hover = map(sum, zip(*courses.values(), strict=True))
        elapsed = (times - times[0]).astype(np.float32)
        for pad, (contact, presence, hover) in courses.items():
            finger, weight = top.pads[pad].finger, top.weights[seat_of(pad)]
            if top.flaws.wander and (isinstance(contact, np.ndarray) or contact):
                wander, tremor, hum = (
                    size * np.sin(speed * elapsed + float(speed * times[0] + phase) % tau)
                    for size, speed, phase in (finger.wander, finger.tremor, finger.hum)
                )
                others = present - presence
                lifted = (others - down + contact) / np.maximum(others, 1, dtype=np.float32)
                contact = contact * (1 - top.company.loss * lifted)
                contact = contact * _followed(finger.easing, times, *span)[0]
                contact = contact * (1 - finger.wander.size + wander) * (1 + tremor) * (1 + hum)
            if self._reading.hover_of == "adult":
                hover = hover / weight
            felt[self.pads.index(pad)] = self._full(pad, weight) * (contact + hover)
        return felt

    def _full(self, pad, weight):
        picofarads = self._top.pads[pad].finger_pf
        if self._reading.shares == "counts":
            return TUNED_LEVEL * picofarads / (INPUT_PF + PAD_PF + picofarads / weight)
        return picofarads


def _followed(course, times, first, last):
    """Each quantity: a number where it does not change, or else an array."""
    values = course.at(first)
    if last <= course.flat_until:
        return values
    return [
        np.interp(times, course.times, points).astype(np.float32)
        for points in zip(*course.points, strict=True)
    ]


def _gains(chip):
    """From a spare chip on the same leads, so that the firmware finds the real one untouched."""
    spare = EmulatedMPR121(VirtualClock(), Random(0))
    spare.leads = chip.leads
    for transfer in SET_UP:
        spare.write(transfer)
    return spare.gains


def _column(values):
    return np.array(values, np.float32)[:, None]
