"""What the fingers really did, judged from the rulebook and with none of the referee's code."""

from itertools import product

TOLERANCE_MS, IDEAL_TOLERANCE_MS = 15, 6


def judge_finger(off, back, timing):
    """Whether it is counted as down, and its fault. Times are ms from the beat, or None."""
    ends = timing.closes + 200
    if off is None or off > ends:
        return True, None
    if off > timing.closes:
        return True, "late"
    down = back is not None and back <= timing.closes
    if off < timing.opens:
        return down, "early"
    return down, "returned" if back is not None and back < ends else None


def tolerated(off, back, timing, table):
    """The same, had each move been a little earlier or later."""
    tolerance = IDEAL_TOLERANCE_MS if table == "ideal" else TOLERANCE_MS
    shifts = (-tolerance, 0, tolerance)
    near = [[None] if ms is None else [ms + shift for shift in shifts] for ms in (off, back)]
    return {judge_finger(*times, timing) for times in product(*near)}


def counts(layout, fingers):
    return tuple(sum(fingers[pad][0] for pad in card) for card in layout)


def outcome(matches, announcer, fingers):
    own = {fault for pad, (_, fault) in fingers.items() if fault and int(pad[0]) == announcer}
    if own & {"early", "returned"}:
        return "miss"
    if matches:
        return "hit"
    return "replay" if not own and any(fault for _, fault in fingers.values()) else "miss"
