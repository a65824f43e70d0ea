"""What changes the way that a sound table feels its fingers."""

from itertools import pairwise
from random import Random

from doigt.referee.pads import Pad, other_pad
from doigt_sim.mishaps.poor_signal import weaken
from doigt_sim.mishaps.site import Site
from doigt_sim.pads import FINGER_PF, CopperPad

_JUMP = (-1.6, 1.2)  # in fingers through plastic, as reported on NXP's forum
_JUMPING_PADS = 5
_PHONE = (0.5, 3.0)  # in the same unit; assumed
_PADS_UNDER_A_PHONE = 3
_FILM = 0.4  # as a share of the finger's capacitance
_LEAK = 0.17


def deep_touch(site: Site) -> None:
    """The finger brushes bare metal, or the player's other hand lies on a laptop."""
    _deepen(site, 8)


def earthed_hand(site: Site) -> None:
    """The player holds something earthed. On letting go, a resting finger falls to a third."""
    _deepen(site, 3)


def levels_jump(site: Site) -> None:
    """The bare levels of several pads move, each its own way, as when a cable is moved."""
    _shift(site, _JUMPING_PADS, _JUMP)


def phone_put_down(site: Site) -> None:
    _shift(site, _PADS_UNDER_A_PHONE, _PHONE)


def damp_film(site: Site) -> None:
    """A damp finger leaves part of itself on the pad when it lifts, until the film dries."""
    copper, lead = site.copper, site.lead
    film = CopperPad(rest_pf=0.0, finger_pf=_FILM * copper.finger_pf)
    film.finger.move(True, site.rig.clock.now() - 1, 0.001)
    share, touched = copper.finger.share, copper.down

    def wet() -> None:
        nonlocal touched
        touched |= copper.down

    def uncovered(at: float) -> float:
        return max(0.0, 1 - share(at) / _FILM) if touched else 0.0

    film.finger.share = uncovered  # type: ignore[method-assign]
    copper.listeners.append(wet)
    lead.connect([*lead.pads, film])
    site.afterwards(lambda: lead.connect(pad for pad in lead.pads if pad is not film))


def floating_board(site: Site) -> None:
    """With no earth, someone who holds both pads of a seat is felt at a quarter on each."""
    for pad in _wired(site):
        if other_pad(pad) in _wired(site):
            weaken(site, pad, [other_pad(pad)], 3.0)


def leaky_pads(site: Site) -> None:
    """Every lead of the chip feels a good part of its neighbours' fingers."""
    for lead in site.chip.leads:
        site.set(lead, "leaks", [each for each in lead.leaks if not each[1]], lead.leaks)
    for one, other in pairwise(site.chip.leads):
        one.leak_from(other, _LEAK)
        other.leak_from(one, _LEAK)


def _deepen(site: Site, times: float) -> None:
    def scale(factor: float) -> None:
        site.copper.finger_pf *= factor
        site.copper.shift(0.0)

    scale(times)
    site.afterwards(lambda: scale(1 / times))


def _shift(site: Site, count: int, fingers: tuple[float, float]) -> None:
    """Moves the bare levels of `count` pads from the fault's own, each by so many fingers."""
    random, wired = Random(f"{site.pad} {site.rig.clock.now():.3f}"), _wired(site)
    site.lead_of(site.pad)  # refuses a pad that is not wired
    first = wired.index(site.pad)
    struck = (wired[first:] + wired[:first])[:count]
    shifts = {pad: FINGER_PF * random.uniform(*fingers) for pad in struck}

    def move(sign: int) -> None:
        for pad, picofarads in shifts.items():
            site.rig.pads[pad].shift(sign * picofarads)

    move(1)
    site.afterwards(lambda: move(-1))


def _wired(site: Site) -> list[Pad]:
    return sorted(pad for pad, at in site.rig.wiring.pads.items() if at.address in site.rig.chips)
