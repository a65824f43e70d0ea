"""What changes the way that a sound table feels its fingers."""

from itertools import pairwise
from random import Random

from doigt.referee.pads import Pad, other_pad
from doigt_sim.faults.poor_signal import weaken
from doigt_sim.faults.target import Target
from doigt_sim.pads import FINGER_PF, CopperPad

_JUMP = (-1.6, 1.2)  # in fingers through plastic, as reported on NXP's forum
_JUMPING_PADS = 5
_PHONE = (0.5, 3.0)  # in the same unit; assumed
_PADS_UNDER_A_PHONE = 3
_FILM = 0.4  # as a share of the finger's capacitance
_LEAK = 0.17


def deep_touch(target: Target) -> None:
    """The finger brushes bare metal, or the player's other hand lies on a laptop."""
    _deepen(target, 8)


def earthed_hand(target: Target) -> None:
    """The player holds something earthed. On letting go, a resting finger falls to a third."""
    _deepen(target, 3)


def levels_jump(target: Target) -> None:
    """The bare levels of several pads move, each its own way, as when a cable is moved."""
    _shift(target, _JUMPING_PADS, _JUMP)


def phone_put_down(target: Target) -> None:
    _shift(target, _PADS_UNDER_A_PHONE, _PHONE)


def damp_film(target: Target) -> None:
    """A damp finger leaves part of itself on the pad when it lifts, until the film dries."""
    copper, lead = target.copper, target.lead
    film = CopperPad(rest_pf=0.0, finger_pf=_FILM * copper.finger_pf)
    film.finger.move(True, target.rig.clock.now() - 1, 0.001)
    share, touched = copper.finger.share, copper.down

    def wet() -> None:
        nonlocal touched
        touched |= copper.down

    def uncovered(at: float) -> float:
        return max(0.0, 1 - share(at) / _FILM) if touched else 0.0

    film.finger.share = uncovered  # type: ignore[method-assign]
    copper.listeners.append(wet)
    lead.connect([*lead.pads, film])
    target.afterwards(lambda: lead.connect(pad for pad in lead.pads if pad is not film))


def floating_board(target: Target) -> None:
    """With no earth, someone who holds both pads of a seat is felt at a quarter on each."""
    for pad in _wired(target):
        if other_pad(pad) in _wired(target):
            weaken(target, pad, [other_pad(pad)], 3.0)


def leaky_pads(target: Target) -> None:
    """Every lead of the chip feels a good part of its neighbours' fingers."""
    for lead in target.chip.leads:
        target.set(lead, "leaks", [each for each in lead.leaks if not each[1]], lead.leaks)
    for one, other in pairwise(target.chip.leads):
        one.leak_from(other, _LEAK)
        other.leak_from(one, _LEAK)


def _deepen(target: Target, times: float) -> None:
    def scale(factor: float) -> None:
        target.copper.finger_pf *= factor
        target.copper.shift(0.0)

    scale(times)
    target.afterwards(lambda: scale(1 / times))


def _shift(target: Target, count: int, fingers: tuple[float, float]) -> None:
    """Moves the bare levels of `count` pads from the fault's own, each by so many fingers."""
    random, wired = Random(f"{target.pad} {target.rig.clock.now():.3f}"), _wired(target)
    target.lead_of(target.pad)  # refuses a pad that is not wired
    first = wired.index(target.pad)
    struck = (wired[first:] + wired[:first])[:count]
    shifts = {pad: FINGER_PF * random.uniform(*fingers) for pad in struck}

    def move(sign: int) -> None:
        for pad, picofarads in shifts.items():
            target.rig.pads[pad].shift(sign * picofarads)

    move(1)
    target.afterwards(lambda: move(-1))


def _wired(target: Target) -> list[Pad]:
    return sorted(
        pad for pad, at in target.rig.wiring.pads.items() if at.address in target.rig.chips
    )
