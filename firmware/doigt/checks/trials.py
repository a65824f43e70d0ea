"""Tries what lone fingers cannot show: one person on both pads of a seat, and many at once."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from doigt.board.wiring import Electrode
from doigt.checks import problems
from doigt.checks.finding import Finding, Status
from doigt.checks.probe import Rest, where
from doigt.checks.rehearsal import misread
from doigt.checks.together import Together
from doigt.checks.walk import Press, Walk
from doigt.language import N_, _
from doigt.referee.pads import Pad, is_right, pads_of, seat_of

_LEAST_KEPT = 0.7  # play takes a finger that falls much further for one that may have lifted
_LEAST_KEPT_IN_COMPANY = 0.78  # in a game there are more fingers, and each takes its share
_LARGEST_CROWD = 4


class _Kind(NamedTuple):
    name: str
    and_back: bool  # the others then lift, as in a call
    collapse: problems.Problem
    passed: str


_BOTH = _Kind(
    "both pads",
    False,
    problems.BOTH_PADS,
    N_("One person is felt on both pads of a seat: {pads}."),
)
_MANY = _Kind(
    "many fingers",
    True,
    problems.MANY_FINGERS,
    N_("Several fingers at once are told apart: {pads}."),
)


class Trials:
    """Every method may raise OSError."""

    def __init__(
        self, walk: Walk, presses: Mapping[Pad, Press], rests: Mapping[Electrode, Rest]
    ) -> None:
        """`presses` are of whole seats, with no faulty pad."""
        self._walk, self._presses, self._rests = walk, presses, rests

    def findings(self) -> Iterator[Finding]:
        seats = sorted({seat_of(pad) for pad in self._presses})
        yield from self._series(_BOTH, [pads_of(seat) for seat in seats])
        yield from self._series(_MANY, _crowds([pad for pad in self._presses if is_right(pad)]))

    def _series(self, kind: _Kind, groups: Sequence[Sequence[Pad]]) -> Iterator[Finding]:
        """It stops at the first refusal, whose remedy is usually the whole table's."""
        passed: list[Pad] = []
        for index, group in enumerate(groups):
            finding = self._try(kind, group)
            if not (finding and finding.ok):  # a hand may fumble once
                for guide in self._walk.guides:
                    guide.again()
                finding = self._try(kind, group)
            if finding is None:
                left = [pad for each in groups[index:] for pad in each]
                finding = problems.NOT_TRIED.found(kind.name, left)
            if finding.status is not Status.GOOD:
                yield finding
                return
            passed += finding.pads
        yield Finding(kind.name, Status.GOOD, _(kind.passed).format(pads=", ".join(passed)))

    def _try(self, kind: _Kind, group: Sequence[Pad]) -> Finding | None:
        walk, presses = self._walk, {pad: self._presses[pad] for pad in group}
        together = Together(walk.chips, walk.bare, presses, walk.clock, walk.guides)
        recording = together.record(kind.and_back)
        walk.await_bare([press.electrode for press in presses.values()])
        if recording is None:
            return None
        crowded_out = recording.kept_in_company < _LEAST_KEPT_IN_COMPANY
        if crowded_out or recording.kept < _LEAST_KEPT:
            place = where(presses[pad].electrode for pad in recording.pads)
            percent = round(100 * recording.kept)
            return kind.collapse.found(kind.name, recording.pads, percent=percent, where=place)
        pads = {press.electrode: pad for pad, press in self._presses.items()}
        if wrong := sorted(misread(recording, pads, self._rests)):
            place = where(self._presses[pad].electrode for pad in wrong)
            return problems.MISREAD.found(kind.name, wrong, where=place)
        return Finding(kind.name, Status.GOOD, "", pads=tuple(recording.pads))


def _crowds(pads: Sequence[Pad]) -> list[Sequence[Pad]]:
    """Neighbours, in groups of about the same size."""
    size = ceil(len(pads) / ceil(len(pads) / _LARGEST_CROWD))
    return [pads[start : start + size] for start in range(0, len(pads), size)]
