"""Builds on which every pad feels a finger, but not well enough."""

from doigt.referee.pads import Pad, other_pad, pads_of, seat_of
from doigt_sim.faults.target import Target
from doigt_sim.pads import FINGER_PF


def bundled_leads(target: Target) -> None:
    """A seat's two leads, twisted together."""
    one, other = target.lead, target.lead_of(other_pad(target.pad))
    for lead, source in ((one, other), (other, one)):
        target.set(
            lead, "leaks", [each for each in lead.leaks if each[0] is not source], lead.leaks
        )
        lead.leak_from(source, 0.5)


def faint_and_noisy(target: Target) -> None:
    """A thick cover and a noisy lead, neither of which would matter alone."""
    target.set(target.copper, "finger_pf", FINGER_PF / 2.5, target.copper.finger_pf)
    target.lead.disturb(noise=7.5 - target.lead.usual_noise)
    target.afterwards(lambda: target.lead.disturb(noise=1.0))


def bare_copper(target: Target) -> None:
    """On a board with no earth, one person joins two bare pads and is little felt on either."""
    for pad in pads_of(seat_of(target.pad)):
        weaken(target, pad, [other_pad(pad)], 1.5)


def on_a_battery(target: Target) -> None:
    """The players share a poor way back to ground, so each finger weakens the others."""
    wired = [pad for pad, e in target.rig.wiring.pads.items() if e.address in target.rig.chips]
    for pad in wired:
        weaken(target, pad, [each for each in wired if seat_of(each) != seat_of(pad)], 0.9)


def loose_tape(target: Target) -> None:
    """The cover flaps under a finger, whose contact comes and goes."""
    finger = target.copper.finger
    share = finger.share
    target.set(finger, "share", lambda at: share(at) * (0.2 if at % 0.9 < 0.12 else 1), share)
    # The chip works out a still finger's level again only when it is told of a change.
    target.every(0.02, lambda: target.copper.shift(0.0))


def weaken(target: Target, pad: Pad, rivals: list[Pad], weight: float) -> None:
    """While one of the rival pads is touched, this pad feels 1 / (1 + weight) of its finger."""
    finger = target.rig.pads[pad].finger
    share, contacts = finger.share, [target.rig.pads[rival].finger.contact for rival in rivals]

    def weakened(at: float) -> float:
        whole = share(at)
        return whole and whole / (1 + weight * sum(contact.at(at) for contact in contacts))

    target.set(finger, "share", weakened, share)
    for rival in rivals:
        target.lead_of(pad).leak_from(target.lead_of(rival), 0.0)  # to be told when they move
