"""Which of a bank's inputs can be believed, and all that the bank has to tell."""

from collections.abc import Iterable, Sequence
from math import inf
from statistics import median

from doigt.referee.signals import Edge, Gap, Outage, PadsBack, PadsOut, Signal
from doigt.touch.bare_level import BareLevel, Found, mean_step
from doigt.touch.burst import had_a_burst
from doigt.touch.contact import is_blurred
from doigt.touch.finger import Move
from doigt.touch.history import TREMOR_SECONDS
from doigt.touch.input import SHORTED_BELOW, Input

_LOOSE_DATE = 0.03
_FLURRY_SECONDS = 0.6  # between two moves of a blurred finger: there may have been others
_MOST_LEAK = 0.8  # of a held pad's swing, which is measured from no bare level and so seems less


class Health:
    def __init__(self, inputs: Sequence[Input], sensor: str) -> None:
        self.told: list[Signal] = []
        self._inputs, self._sensor = inputs, sensor
        self._moved_at = [-inf] * len(inputs)

    def tell(self, each: Input, moves: Iterable[Move]) -> None:
        if each.outage:
            return
        for down, at, slack, doubtful in moves:
            before, self._moved_at[each.column] = self._moved_at[each.column], at
            if at - before < _FLURRY_SECONDS and is_blurred(each.channel.roughness):
                self.told.append(Gap((each.pad,), before, at))
            self.told.append(Edge(each.pad, down, at, slack, doubtful or slack > _LOOSE_DATE))

    def tell_out(self, inputs: Iterable[Input], cause: Outage) -> None:
        if pads := tuple(sorted(each.pad for each in inputs)):
            self.told.append(PadsOut(pads, cause, self._sensor))

    def give_back(self, inputs: Sequence[Input], now: float) -> None:
        if inputs:
            self.told.append(PadsBack(tuple(sorted(each.pad for each in inputs))))
        for each in inputs:
            each.outage = None
            if each.down:
                each.finger.moved_at = now
                self.tell(each, [Move(True, now)])

    def past_its_limits(self, each: Input, now: float, shorted: bool) -> None:
        """A level that rises is a lead off, unless the "bare" pad may have held a finger."""
        if shorted or each.proven:
            each.finger.clear(now)
            self._put_out([each], "dead")
        else:
            each.seek(now)

    def review(self, now: float, usual_depth: float) -> None:
        """At each slice."""
        inputs = self._inputs
        for each in inputs:
            if is_blurred(each.channel.roughness) and each.finger.glimpsed and not each.outage:
                self.told.append(Gap((each.pad,), now - 2 * TREMOR_SECONDS, now))
            each.note_a_slice(now)
            if each.level_was_a_finger_s:
                self.tell(each, [] if each.down else [Move(True, now, doubtful=True)])
                each.seek(now, held=True)
            for source in each.channel.leak.sources if each.held else ():
                inputs[source].level_doubt.note_a_hand(now)
        usual_noise = sorted([each.background.noise for each in inputs])[(len(inputs) - 1) // 2]
        for each in inputs:
            each.note_the_noise(usual_depth, usual_noise)
        noisy = [each for each in inputs if each.noisy]
        self._put_out(noisy, "noisy")
        out = [each for each in inputs if each.outage]
        calm = [each for each in out if each.outage == "noisy" and each not in noisy]
        self.give_back(calm + [each for each in out if each.mended(now)], now)

    def look_for_bursts(self, now: float, frames: Sequence[Sequence[float]]) -> None:
        """A burst may have begun in the slice before, and may go on unseen in the next."""
        since, until = now - 2 * TREMOR_SECONDS, now + 2 * TREMOR_SECONDS
        for each, levels in zip(self._inputs, zip(*frames, strict=True), strict=True):
            if each.judged and not each.outage and had_a_burst(each, levels):
                each.channel.burst_until = until
                self.told.append(Gap((each.pad,), since, until))
                if (contact := each.finger.contact) and contact.landed_at > since:
                    each.finger.clear(now)
                    self.tell(each, [Move(False, now, doubtful=True)])

    def look_for_bare_levels(self, times: list[float], frames: list[list[float]]) -> None:
        columns = [list(column) for column in zip(*frames, strict=True)]
        usual_step = median(map(mean_step, columns))
        for each in self._inputs:
            if (search := each.search) is None:
                continue
            bare = search.look(times, columns[each.column], usual_step, each.held)
            each.background.settle_at(bare.level if bare else search.highest)
            if each.background.level < SHORTED_BELOW * max(frames[-1]):
                self._put_out([each], "dead")
            elif bare:
                self._found(each, search, bare, times[-1])
            elif search.restless and not each.held:
                self._hold_or_take(each, search, times[-1])

    def _hold_or_take(self, each: Input, search: BareLevel, now: float) -> None:
        """A restless pad has a finger on it, unless that is only its neighbours' leak."""
        sources = [self._inputs[source] for source in each.channel.leak.sources]
        beside = max((source.channel.swing(now) for source in sources), default=0)
        if each.channel.swing(now) > _MOST_LEAK * beside:
            each.held = True
            self.tell(each, [Move(True, search.since)])
        elif not search.eager:
            bare = search.as_it_is
            each.background.settle_at(bare.level)
            self._found(each, search, bare, now)
            each.level_doubt.note_a_hand(now)

    def _found(self, each: Input, search: BareLevel, bare: Found, now: float) -> None:
        each.search = None
        each.background.take_noise(bare.noise)
        each.finger.clear(now if each.held else search.since)
        each.finger.forget_depth()  # it was measured from a wrong level
        if each.held:
            each.held = False
            each.level_doubt.note_a_hand(now, on_the_pad=True)
            self.tell(each, [Move(False, max(search.since, search.rose_at), doubtful=True)])
        if each.outage:
            self.give_back([each], now)

    def _put_out(self, inputs: list[Input], cause: Outage) -> None:
        self.tell_out([each for each in inputs if each.outage != cause], cause)
        for each in inputs:
            each.outage = cause
