"""The levels that a rig's chips would give, worked out many frames at a time."""

from itertools import pairwise
from math import sqrt
from random import Random

import numpy as np

from doigt_sim.clock import VirtualClock
from doigt_sim.hands.physical import PhysicalHands
from doigt_sim.hands.physics import Maths
from doigt_sim.hands.recorded import RecordedHands
from doigt_sim.mpr121 import EmulatedMPR121
from doigt_sim.pads import TUNED_LEVEL

# 18 conversions, a sample each millisecond, autoconfig to the usual level, and run.
SET_UP = (b"\x5c\x90\x20", b"\x7b\x8d\x00\xc9\x83\xb5", b"\x5e\xcc")
_EXACT = np.array([-1.5, -0.5, 0.5, 1.5])
_SMOOTH = np.array([-1, 1]) * sqrt(1.25)  # as in doigt_sim.sampler


class Frames:
    """A row for each time. A column for each electrode, chip after chip."""

    def __init__(self, rig, seed):
        self._top = rig.tabletop
        self._random = np.random.default_rng(seed)
        self.pads = [rig.wiring.pads_on(a).get(n) for a in rig.chips for n in range(12)]
        leads = [lead for chip in rig.chips.values() for lead in chip.leads]
        sample = 0.001 / next(iter(rig.chips.values())).oscillator
        self.period = 4 * sample
        steady = getattr(self._top.flaws, "wander", None) == 0
        self._offsets = sample * (_EXACT if steady else _SMOOTH)
        self._bare_pf = _column([lead.bare_pf for lead in leads])
        self._gains = _column([gain for chip in rig.chips.values() for gain in _gains(chip)])
        self._noise = self._top.noise * (self._gains / self._bare_pf).ravel() / TUNED_LEVEL
        pairs = list(pairwise(leads))
        self._from_next = _column([dict(one.leaks).get(other, 0) for one, other in pairs])
        self._from_last = _column([dict(other.leaks).get(one, 0) for one, other in pairs])

    def levels(self, middles):
        times = (middles[:, None] + self._offsets).ravel()
        own = np.zeros((len(self.pads), len(times)))
        for pad, picofarads in self._fingers(times).items():
            own[self.pads.index(pad)] = picofarads
        felt = own.copy()
        felt[:-1] += self._from_next * own[1:]
        felt[1:] += self._from_last * own[:-1]
        samples = self._gains / (self._bare_pf + felt)
        means = samples.reshape(len(felt), len(middles), -1).mean(axis=2).T
        noise = self._random.standard_normal(means.shape) * self._noise
        return np.rint(means + noise).clip(0, 1023).astype(np.int16)

    def _fingers(self, times):
        hands = self._top.hands
        if isinstance(hands, PhysicalHands):
            return hands.picofarads(times, Maths(np.log, np.sin, _along))
        pads = [(name, pad) for name, pad in self._top.pads.items() if pad.finger.contact.times]
        if isinstance(hands, RecordedHands):
            return {
                name: [p.finger_pf * p.finger.share(at) for at in times.tolist()]
                for name, p in pads
            }
        contacts = {name: _along(pad.finger.contact, times) for name, pad in pads}
        presences = {name: _along(pad.finger.presence, times) for name, pad in pads}
        down, present = sum(contacts.values()), sum(presences.values())
        felt = {}
        for name, pad in pads:
            finger, contact = pad.finger, contacts[name]
            if np.any(contact):
                wander, tremor, hum = (
                    wave.size * np.sin(wave.speed * times + wave.phase)
                    for wave in (finger.wander, finger.tremor, finger.hum)
                )
                others = present - presences[name]
                lifted = (others - down + contact) / np.maximum(others, 1)
                contact = contact * (1 - hands.company.loss * lifted)
                contact = contact * _along(finger.easing, times)
                contact = contact * (1 - finger.wander.size + wander) * (1 + tremor) * (1 + hum)
            felt[name] = pad.finger_pf * (contact + _along(finger.hover, times))
        return felt


def _along(curve, times):
    """A number where it does not change, or else an array."""
    value = curve.at(times[0])
    if times[-1] <= curve.until and not curve.slope:
        return value
    return np.interp(times, curve.times, curve.values)


def _gains(chip):
    """From a spare chip on the same leads, so that the firmware finds the real one untouched."""
    spare = EmulatedMPR121(VirtualClock(), Random(0))
    spare.leads = chip.leads
    for transfer in SET_UP:
        spare.write(transfer)
    return spare.gains


def _column(values):
    return np.array(values)[:, None]
