"""The pads of one chip: frames of levels in, dated edges and doubts out.

    levels -> strays -> common_mode -> bare -> leaks -> finger -> edges

Each frame goes down that chain. All that is slow, such as depth, noise, drift and leaks, is learnt
into the `model` from slices of a tenth of a second, in which tremor and hum cancel out.
"""

from collections import deque
from collections.abc import Collection, Sequence
from math import inf
from operator import gt, lt

from doigt.referee.pads import Pad, other_pad
from doigt.referee.signals import Edge, PadsBack, PadsOut, Signal
from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.common_mode import CommonMode
from doigt.touch.history import History, Slice
from doigt.touch.input import Input
from doigt.touch.leaks import Leaks
from doigt.touch.model import SLOW_FADING, ChipModel, PadModel
from doigt.touch.strays import Levels, StrayFilter

_SLICE_FRAMES = 4  # at least
_SHORTED_HALF_LIFE = 1.0  # seconds
_LEAST_LAG = 0.008  # seconds: two frames, by which a move can show late


class Bank:
    def __init__(
        self,
        pads: Sequence[Pad | None],
        bare: Sequence[float] | None = None,
        name: str = "",
        model: ChipModel | None = None,
    ) -> None:
        """`pads` are in the order of their leads, with None for a spare input that has none.

        `bare` gives their levels with no finger, if those are known, and `model` all that was
        learnt of them before. `name` is the sensor's.
        """
        self.between_calls = False  # landings are then wanted quickly, rather than well dated
        self.warm = False  # it has had time to look at the pads
        self.model = model or ChipModel()
        self.inputs: dict[int, Input] = {}  # by lead
        self._name, self._bare_is_known = name, bool(bare or model)
        self._told: list[Signal] = []
        self._history = History(sum(map(bool, pads)))
        for lead, pad in enumerate(pads):
            if pad:
                self._add_input(lead, pad, bare[lead] if bare else 0.0)
        self._inputs = [*self.inputs.values()]
        channels = {each.pad: each.channel for each in self._inputs}
        for pad, channel in channels.items():
            channel.partner = channels.get(other_pad(pad))
        self._strays = StrayFilter()
        self._common_mode = CommonMode(self.inputs, self.model)
        self._leaks = Leaks(channels)
        self._changing = False
        self._now = self._move_began_at = -inf
        self._sliced_at = deque([-inf], maxlen=4)
        self._unsliced = 0
        self._gather_limits()

    @property
    def touched(self) -> bool:
        return any(each.down for each in self._inputs)

    @property
    def settled(self) -> float:
        """Every move before this time has been reported."""
        return min([each.settled(self._now) for each in self._inputs]) - _LEAST_LAG

    @property
    def busy(self) -> bool:
        """Something is undecided, so the next frame is wanted soon."""
        return self._changing or self._now < self._suspect_until

    def seat(self, pads: Collection[Pad]) -> None:
        """Those on which fingers may well land all at once."""
        self._common_mode.seated = pads

    def feed(self, at: float, levels: Levels) -> list[Signal]:
        """`at` is the middle of the frame's measurement, in seconds. A finger lowers a level."""
        strays = self._strays
        middle_at, as_read = strays.at, strays.levels
        if not (filtered := strays.feed(at, levels)):
            self._begin(at, levels)
            return []
        self._take(middle_at, as_read, filtered)
        if self.between_calls and not self._changing:
            # The filter shows a landing only at its second frame, so call for that.
            drops = [filtered[lead] - levels[lead] for lead in self.inputs]
            self._changing = any(map(gt, drops, self._first_signs))
        return self._tell() if self._told else []

    def finish(self) -> list[Signal]:
        """What is still undecided when the frames end."""
        if levels := self._strays.levels:
            self._take(self._strays.at, levels, levels)
        for each in self._inputs:
            each.finger.finish(self._now)
        return self._tell()

    def let_go(self) -> list[Signal]:
        """The frames end here, and nothing more will be known of the fingers that rest."""
        return [Edge(each.pad, False, self._now) for each in self._inputs if each.down]

    def resume(self) -> list[Signal]:
        """After an outage of the whole sensor. The fingers that stayed are soon found again."""
        self._strays = StrayFilter()
        self._give_all_back()
        for each in self._inputs:
            if each.outage:
                self._told.append(PadsOut((each.pad,), each.outage, self._name))
        return self._tell()

    def relearn(self, lead: int) -> None:
        """This input's scale has changed, so its bare level is taken afresh."""
        self._strays = StrayFilter()
        each = self.inputs[lead]
        each.model.bare = 0.0
        each.bare.doubt(self._now)

    def _add_input(self, lead: int, pad: Pad, bare: float) -> None:
        model = self.model.pads.setdefault(pad, PadModel(bare))
        channel = Channel(self._history, lead, len(self.inputs), model, self.model)
        self.inputs[lead] = Input(pad, channel, self._name, self._told.append)

    def _tell(self) -> list[Signal]:
        told = self._told[:]
        self._told.clear()
        return told

    def _begin(self, at: float, levels: Levels) -> None:
        for lead, each in self.inputs.items():
            if not each.model.bare:
                each.model.bare = max(levels[lead], 1)
        self._begin_a_slice(at)

    def _begin_a_slice(self, at: float) -> None:
        self._sliced_at.append(at)
        self._unsliced = 0
        self._gather_limits()

    def _gather_limits(self) -> None:
        """What each frame is set against, as plain lists, which keeps a quiet frame cheap."""
        inputs = self._inputs
        self._bare = [each.model.bare for each in inputs]
        self._lows, self._highs = map(list, zip(*[each.band for each in inputs], strict=True))
        self._shorted_below = q.SHORTED * max(self._bare)
        self._faintest = min([each.model.faintest for each in inputs])
        self._suspect_until = max([each.suspect_until for each in inputs])
        self._first_signs = [
            inf if each.down else each.model.bare * max(each.model.faintest, high / 3)
            for each, high in zip(inputs, self._highs, strict=True)
        ]

    def _take(self, at: float, as_read: Levels, filtered: Levels) -> None:
        previous, self._now = self._now, at
        self._common_mode.frames.append((at, filtered))
        if self._common_mode.moving:
            self._wait_until_stable()
            return
        levels = [filtered[lead] for lead in self.inputs]
        loads = [bare / (level or 1) - 1 for bare, level in zip(self._bare, levels, strict=True)]
        if min(levels) < self._shorted_below:
            self._hide_shorts(previous, levels, loads)
        loads = self._leaks.take_off(loads)
        self._history.add(at, as_read, loads)
        self._changing = any(map(lt, loads, self._lows)) or any(map(gt, loads, self._highs))
        if self._changing and (self.warm or self._bare_is_known):
            self._step(previous, loads)
        self._unsliced += 1
        if at - self._sliced_at[-1] >= 0.97 * q.SLICE and self._unsliced >= _SLICE_FRAMES:
            self._slice()

    def _hide_shorts(self, previous: float, levels: list[float], loads: list[float]) -> None:
        for i, each in enumerate(self._inputs):
            if levels[i] < self._shorted_below:
                each.short(self._now, previous)
                # A finger may still be there, and leak, but it will not stay for long.
                last = self._history.loads[-1][i] if self._history.loads else 0.0
                fading = 0.5 ** ((self._now - previous) / _SHORTED_HALF_LIFE)
                loads[i] = self._leaks.leaked[i] + fading * last

    def _step(self, previous: float, loads: list[float]) -> None:
        lows, highs = self._lows, self._highs
        outside = [i for i, load in enumerate(loads) if not lows[i] <= load <= highs[i]]
        if any(lows[i] < inf for i in outside):  # a pad that was quiet
            self._move_began_at = self._now
        # Inputs that move as one do so at once, so there is no need to go on looking.
        if self._now - self._move_began_at < 2 * q.HUM and self._common_mode.look(self._faintest):
            pads = tuple(sorted(each.pad for each in self._inputs))
            self._told.append(PadsOut(pads, "jolted", self._name))
            self._unsliced = 0
            return
        for i in outside:
            each = self._inputs[i]
            each.step(self._now, previous, loads[i], self.between_calls)
            (lows[i], highs[i]), self._bare[i] = each.band, each.model.bare

    def _wait_until_stable(self) -> None:
        self._changing = False
        self._common_mode.look(self._faintest / 2)
        if self._common_mode.settle():
            self._give_all_back()

    def _give_all_back(self) -> None:
        self._told.append(PadsBack(tuple(sorted(e.pad for e in self._inputs if not e.outage))))
        for each in self._inputs:
            each.bare.begin_again(self._now)
            each.tell_if_down(self._now)
        self._leaks.forget()
        self._begin_a_slice(self._now)

    def _slice(self) -> None:
        slices = self._history.slice(self._unsliced)
        if self.warm:
            self._learn(slices)
        else:
            self._take_a_first_look(slices)
        unsure = [each.model.bare_is != "known" or each.outage == "dead" for each in self._inputs]
        self._leaks.distrust(unsure)
        self._begin_a_slice(self._now)

    def _take_a_first_look(self, slices: Sequence[Slice]) -> None:
        """A pad that is far less still than the quieter ones may have a finger on it."""
        quiet = sorted(each.spread for each in slices)[len(slices) // 4]
        for each, first in zip(self._inputs, slices, strict=True):
            each.model.learn_noise(each.model.noise or min(first.spread, 1.5 * quiet))
            if not self._bare_is_known:
                if first.spread < 2 * quiet + q.FAINTEST / 4:
                    each.bare.shift(first.mean)
                else:
                    each.bare.doubt(self._now - q.SLICE)
        self.warm = True

    def _learn(self, slices: Sequence[Slice]) -> None:
        inputs = self._inputs
        untouched = [each.untouched(self._sliced_at[0]) for each in inputs]
        leaks = self._leaks.learn(self._history.means[-1], untouched)
        for each, latest, leaked in zip(inputs, slices, leaks, strict=True):
            each.slice(self._now, latest, leaked)
        self.model.hidden *= SLOW_FADING
        if all(untouched):
            self.model.expected *= SLOW_FADING
