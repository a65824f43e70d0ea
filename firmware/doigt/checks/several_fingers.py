"""Tests what lone fingers cannot show: one person on both pads of a seat, and many at once.

One finger stays down throughout, so that it is compared with itself and not with another press.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from doigt.checks import prompts
from doigt.checks.finding import Finding, Status
from doigt.checks.probe import where
from doigt.checks.problems import PROBLEMS
from doigt.checks.rehearsal import SteadySpan, misread
from doigt.checks.walk import FAINT_SECONDS, LIFT_SECONDS, LIFTED, PATIENCE_SECONDS, Press, Walk
from doigt.language import _
from doigt.referee.pads import Pad, is_right, pads_of, seat_of

_LARGEST_GROUP = 4
_BARE_SECONDS, _SETTLE_SECONDS = 0.8, 0.3
_HOLD_SECONDS = 2.0  # long enough for a wandering pressure to come near its peak
_LATE_FINGERS_SECONDS = 5.0
_FIRM, _FAINT = 0.45, 0.1  # of the pad's load under a lone finger
_LET_GO = 0.7  # of its peak: where fingers weaken each other, a hovering one is not far below
_LEAST_LOAD = 0.001
_LEAK_ROUNDS = 3
# What the finger that stays must keep of its load.
_LEAST_KEPT = 0.7  # play takes a finger that falls much further for one that may have lifted
_LEAST_KEPT_IN_COMPANY = 0.78  # in a game there are more fingers, and each takes its share


def check_several_fingers(walk: Walk, presses: Mapping[Pad, Press]) -> Iterator[Finding]:
    """`presses` are those of whole seats, with no faulty pad. May raise OSError."""
    seats = [pads_of(seat) for seat in sorted(set(map(seat_of, presses)))]
    passed = _("One person is felt on both pads of a seat: {pads}.")
    yield _check_groups("both pads", walk, presses, seats, passed)

    right = [pad for pad in presses if is_right(pad)]
    size = ceil(len(right) / ceil(len(right) / _LARGEST_GROUP))  # so that the groups are even
    neighbours = [right[start : start + size] for start in range(0, len(right), size)]
    passed = _("Several fingers at once are told apart: {pads}.")
    yield _check_groups("many fingers", walk, presses, neighbours, passed)


def _check_groups(
    name: str,
    walk: Walk,
    presses: Mapping[Pad, Press],
    groups: Sequence[Sequence[Pad]],
    passed: str,
) -> Finding:
    """Tries each group of pads. It stops at the first fault, which the others usually share."""
    tried: list[Pad] = []
    for index, group in enumerate(groups):
        finding = _Attempt(name, walk, presses, group).run()
        if not (finding and finding.ok):  # a hand may fumble once
            walk.ask(prompts.Prompt(_("Once more, to be sure.")))
            finding = _Attempt(name, walk, presses, group).run()
        if finding is None:
            return PROBLEMS["not_tried"].found(name, [p for left in groups[index:] for p in left])
        if not finding.ok:
            return finding
        tried += finding.pads
    return Finding(name, Status.GOOD, passed.format(pads=", ".join(tried)))


class _Attempt:
    """Asks for a finger on the first pad of a group, and then on the others too."""

    def __init__(
        self, name: str, walk: Walk, presses: Mapping[Pad, Press], group: Sequence[Pad]
    ) -> None:
        self._name, self._walk, self._presses, self._group = name, walk, presses, group
        self._one_seat = len(set(map(seat_of, group))) == 1

    def run(self) -> Finding | None:
        """The result, or None if the builder did not do what was asked."""
        walk = self._walk
        walk.frames = []
        walk.watch(_BARE_SECONDS)
        holds = self._ask_for_holds()
        walk.ask(prompts.lift_all(self._group, felt=bool(holds)))
        done = bool(holds) and self._wait_for_lift(holds[-1].peaks)
        walk.watch(_BARE_SECONDS)
        frames, walk.frames = walk.frames, None
        walk.wait_until_bare([self._presses[pad].electrode for pad in self._group])
        if not done:
            return None

        pads = list(holds[1].peaks)
        alone, together, *again = peaks = [hold.peaks[pads[0]] for hold in holds]
        kept = min(peaks) / max(peaks)
        if kept < _LEAST_KEPT or together / min([alone, *again]) < _LEAST_KEPT_IN_COMPANY:
            problem = PROBLEMS["both_pads"] if self._one_seat else PROBLEMS["many_fingers"]
            return problem.found(self._name, pads, percent=round(100 * kept))
        electrodes = {pad: press.electrode for pad, press in self._presses.items()}
        if wrong := sorted(misread(holds, frames, electrodes, walk.rests)):
            place = where(*(electrodes[pad] for pad in wrong))
            return PROBLEMS["misread"].found(self._name, wrong, where=place)
        return Finding(self._name, Status.GOOD, "", pads=tuple(pads))

    def _ask_for_holds(self) -> list[SteadySpan]:
        """The first finger alone, then all together. Empty if the builder did something else."""
        first, *others = self._group
        self._walk.ask(prompts.touch(first))
        if not self._wait_for_landing([first]):
            return []
        alone = self._hold([first])
        self._walk.ask(prompts.add_fingers(first, others))
        if not (others := self._wait_for_landing(others)):
            return []
        together = self._hold([first, *others])
        # If the others are at full strength and the first is not, it was lifted and hovers.
        if together.peaks[first] / alone.peaks[first] < LIFTED * max(self._shares(others)):
            return []
        if self._one_seat:
            return [alone, together]

        # Several players' fingers then lift around one that stays, as in a call.
        self._walk.ask(prompts.lift_others(first, others))
        if not self._wait_for_lift({pad: together.peaks[pad] for pad in others}):
            return []
        again = self._hold([first])
        stayed = again.peaks[first] >= LIFTED * min(alone.peaks[first], together.peaks[first])
        return [alone, together, again] if stayed else []

    def _wait_for_landing(self, pads: Sequence[Pad]) -> list[Pad]:
        """Returns the pads that the builder could reach."""
        if not self._walk.watch(PATIENCE_SECONDS, lambda: max(self._shares(pads)) >= _FAINT):
            return []
        wait = _LATE_FINGERS_SECONDS if len(pads) > 1 else FAINT_SECONDS
        self._walk.watch(wait, until=lambda: min(self._shares(pads)) >= _FIRM)
        # Beside a finger that has landed, a faint one is only the same hand hovering.
        shares = self._shares(pads)
        least = max(_FAINT, LIFTED * min(1, max(shares)))
        return [pad for pad, share in zip(pads, shares, strict=True) if share >= least]

    def _wait_for_lift(self, peaks: Mapping[Pad, float]) -> bool:
        limits = {p: min(_FIRM * self._presses[p].load, _LET_GO * peaks[p]) for p in peaks}
        return self._walk.watch(
            LIFT_SECONDS, until=lambda: all(self._loads()[pad] < limits[pad] for pad in limits)
        )

    def _hold(self, pads: Sequence[Pad]) -> SteadySpan:
        peaks = dict.fromkeys(pads, _LEAST_LOAD)

        def note_peaks() -> None:
            loads = self._loads()
            peaks.update({pad: max(peaks[pad], loads[pad]) for pad in pads})

        self._walk.watch(_SETTLE_SECONDS)
        since = self._walk.clock.now()
        self._walk.watch(_HOLD_SECONDS, until=note_peaks)
        return SteadySpan(since, self._walk.clock.now(), peaks)

    def _shares(self, pads: Sequence[Pad]) -> list[float]:
        """Each finger's load, as a share of what it gave alone."""
        loads = self._loads()
        return [loads[pad] / self._presses[pad].load for pad in pads]

    def _loads(self) -> dict[Pad, float]:
        """Each finger's own load, without what leaks into its electrode from the others."""
        felt = {pad: self._walk.load(self._presses[pad].electrode) for pad in self._group}
        loads = dict(felt)
        for pad in [*self._group] * _LEAK_ROUNDS:
            into = self._presses[pad].electrode
            leaks = (loads[p] * self._presses[p].leak_into(into) for p in loads if p != pad)
            loads[pad] = felt[pad] - sum(leaks)
        return loads
