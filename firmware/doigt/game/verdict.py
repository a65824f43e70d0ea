"""The outcome of a call. A fault must never help the player who made it."""

from collections.abc import Collection
from enum import StrEnum


class Outcome(StrEnum):
    HIT = "hit"
    MISS = "miss"
    REPLAY = "replay"


def verdict(
    matches: bool, announcer_faults: Collection[str] = (), opponent_at_fault: bool = False
) -> Outcome:
    """Faults are `early`, `late` or `returned`."""
    # A late finger is counted as down, so it has gained nothing by moving.
    if any(kind != "late" for kind in announcer_faults):
        return Outcome.MISS
    if matches:
        return Outcome.HIT
    return Outcome.REPLAY if opponent_at_fault and not announcer_faults else Outcome.MISS
