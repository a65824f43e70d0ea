"""What the pad test's lone fingers say about the pads.

The limits are those of `doigt.touch`, with room for a finger much lighter than the builder's.
`tests/checks/test_what_passes_plays.py` holds them to that.
"""

from collections.abc import Iterator, Mapping
from math import ceil

from doigt.board.wiring import Electrode, Wiring
from doigt.checks.finding import Finding
from doigt.checks.probe import BareLevel, where
from doigt.checks.problems import PROBLEMS
from doigt.checks.walk import Press
from doigt.game import MIN_PLAYERS
from doigt.language import _
from doigt.referee.pads import Pad, seat_of

_SHALLOWEST = 28  # counts, however quiet the pad
_DEVIATIONS = 9  # a finger must also be this many standard deviations of the pad's noise
_USUAL_DEVIATION = 3.5  # counts; up to here a faint pad is blamed on its cover, and not on noise
_LEAKIEST = 0.3  # play takes a larger leak for a finger, until it has learnt the leak
_BRIDGED = 0.7  # an electrode that feels this share of a finger is wired to its pad


def without_unbuilt_seats(presses: Mapping[Pad, Press]) -> dict[Pad, Press]:
    """Drops the last seats if nothing was felt on either of their pads."""
    last = max([MIN_PLAYERS, *(seat_of(pad) for pad, press in presses.items() if press.depths)])
    return {pad: press for pad, press in presses.items() if seat_of(pad) <= last}


def learnt_map(presses: Mapping[Pad, Press], wiring: Wiring) -> dict[Pad, Electrode]:
    """The electrode of each pad that was felt, and of any other that can be deduced."""
    felt = {pad: press for pad, press in presses.items() if press.depths}
    if all(wiring.pads.get(pad) in _wired_to(press) for pad, press in felt.items()):
        return wiring.pads
    found = {pad: press.electrode for pad, press in felt.items()}
    missed = [pad for pad in presses if pad not in felt]
    left = {wiring.pads[pad] for pad in presses if pad in wiring.pads} - {*found.values()}
    if len(missed) == len(left) == 1:
        found[missed[0]] = left.pop()
    return found


def filled_in(learnt: dict[Pad, Electrode], wiring: Wiring) -> dict[Pad, Electrode]:
    """The learnt map, plus the other pads on their usual electrodes where those are free."""
    return {pad: e for pad, e in wiring.pads.items() if e not in learnt.values()} | learnt


def faulty_pads(
    presses: Mapping[Pad, Press], wiring: Wiring, rests: Mapping[Electrode, BareLevel]
) -> Iterator[Finding]:
    """The faults that no calibration can mend."""
    groups, known = _bridges(presses), learnt_map(presses, wiring)
    for pads in groups:
        electrodes = sorted({e for pad in pads for e in _wired_to(presses[pad])})
        named = {*pads, *(pad for pad, e in known.items() if e in electrodes)}
        yield PROBLEMS["bridged"].found("pads", sorted(named), where=where(*electrodes))
    for pad, press in presses.items():
        name = f"pad {pad}"
        if not press.depths:
            yield _not_felt(pad, known, rests)
        elif press.stuck:
            yield PROBLEMS["stuck"].found(name, [pad], where=where(press.electrode))
        elif not any(pad in pads for pads in groups):
            yield from _faint(pad, press, rests[press.electrode])
    if not groups:
        yield from _leaks(presses, rests)


def _not_felt(
    pad: Pad, known: Mapping[Pad, Electrode], rests: Mapping[Electrode, BareLevel]
) -> Finding:
    suspects = [known[pad]] if pad in known else [e for e in rests if e not in known.values()]
    if shorted := [e for e in suspects if e in rests and not rests[e].usable]:
        return PROBLEMS["shorted"].found(f"pad {pad}", [pad], where=where(*shorted))
    place = where(*suspects) if pad in known else _("a free electrode")
    return PROBLEMS["dead"].found(f"pad {pad}", [pad], where=place)


def _faint(pad: Pad, press: Press, rest: BareLevel) -> Iterator[Finding]:
    needed = max(_SHALLOWEST, ceil(_DEVIATIONS * rest.deviation))
    if press.depth < needed:
        noisy = press.depth >= _SHALLOWEST and rest.deviation > _USUAL_DEVIATION
        problem = PROBLEMS["faint_and_noisy"] if noisy else PROBLEMS["weak"]
        figures = {"depth": press.depth, "needed": needed, "noise": rest.noise}
        yield problem.found(f"pad {pad}", [pad], where=where(press.electrode), **figures)


def _leaks(presses: Mapping[Pad, Press], rests: Mapping[Electrode, BareLevel]) -> Iterator[Finding]:
    felt = {pad: press for pad, press in presses.items() if press.depths}
    leaks = {
        (pad, other): leak
        for pad, press in felt.items()
        for other in felt
        if other != pad
        and (leak := press.leak_into(felt[other].electrode))
        > _LEAKIEST + rests[felt[other].electrode].deviation / press.depth
    }
    if pads := sorted({pad for pair in leaks for pad in pair}):
        place = where(*(felt[pad].electrode for pad in pads))
        percent = round(100 * max(leaks.values()))
        yield PROBLEMS["leaky"].found("pads", pads, where=place, percent=percent)


def misplaced_pads(presses: Mapping[Pad, Press], wiring: Wiring) -> Iterator[Finding]:
    bridged = {pad for pads in _bridges(presses) for pad in pads}
    sound = {pad: press for pad, press in presses.items() if press.depths and pad not in bridged}
    if unmapped := [pad for pad in sound if pad not in wiring.pads]:
        yield PROBLEMS["unmapped"].found("pads", unmapped, seats=max(map(seat_of, presses)))
    if moved := [p for p in sound if p not in unmapped and sound[p].electrode != wiring.pads[p]]:
        now = "; ".join(f"{pad} → {where(presses[pad].electrode)}" for pad in moved)
        wanted = "; ".join(f"{p} → {where(wiring.pads[p])}" for p in moved)
        yield PROBLEMS["swapped"].found("pads", moved, moves=now, where=wanted)


def _wired_to(press: Press) -> set[Electrode]:
    return {e for e in press.loads if press.leak_into(e) >= _BRIDGED}


def _bridges(presses: Mapping[Pad, Press]) -> list[list[Pad]]:
    """Groups of pads that share an electrode, or of one pad that reaches several."""
    groups: list[tuple[list[Pad], set[Electrode]]] = []
    for pad, press in presses.items():
        pads, electrodes = [pad], _wired_to(press)
        for group in [group for group in groups if group[1] & electrodes]:
            groups.remove(group)
            pads, electrodes = group[0] + pads, group[1] | electrodes
        groups.append((pads, electrodes))
    return [sorted(pads) for pads, electrodes in groups if len(pads) > 1 or len(electrodes) > 1]
