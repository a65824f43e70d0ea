"""People who play whole games, through the emulated chips and the driver."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from doigt.referee.pads import pads_of
from doigt.table import events, inputs
from doigt.table.options import Player
from doigt.table.view import Phase
from doigt_sim.bots.reflexes import Reflexes
from doigt_sim.simulation import Simulation
from tests.bench.soak_truth import outcome
from tests.bench.touch.truth import Played, Tally

_LEFT_HANDED = 0.25
_DECIDES_SECONDS = 0.75  # before the beat
_JOIN_SECONDS = (0.3, 2.5)
_COME_BACK_SECONDS = (0.3, 1.3)
_CLAIM_SECONDS = (0.4, 1.2)
_TAP_SECONDS = (0.1, 0.18)  # on the pad, and off it
_PATIENCE_SECONDS = 10
_STALLS_TO_GIVE_UP = 3


class Party:
    def __init__(self, rig, options, seats, seed):
        self.tally = Tally()
        self._sim, self._rig, self._seats = Simulation(options, rig=rig, seed=seed), rig, seats
        self._random = random = Random(f"party {seed}")
        self._reflexes = {seat: Reflexes(random) for seat in seats}
        self._usual = {seat: pads_of(seat)[random.random() > _LEFT_HANDED] for seat in seats}
        self._down = set()
        self._free_at = defaultdict(float)  # each pad's last move
        self._number = None
        self._sim.run(0.5)
        self._join()

    def play(self, calls):
        counts, stalls = self.tally.counts, 0
        calls += counts["calls"]
        while counts["calls"] < calls and stalls < _STALLS_TO_GIVE_UP:
            if count_in := self._get_ready():
                stalls = 0
                self._call(count_in.beat)
            else:
                stalls += 1
                self._stall()
        counts["never played"] += calls - counts["calls"]
        return self.tally

    def deaf_pads(self):
        """Those of the seats that do not feel a finger land and leave."""
        sim, deaf = self._sim, []
        self._rest_on((), _COME_BACK_SECONDS)
        sim.run(2)
        for pad in (pad for seat in self._seats for pad in pads_of(seat)):
            felt = []
            for down in (True, False):
                self._rig.move(pad, down)
                sim.run(1)
                felt.append(sim.view.down)
            if felt != [(pad,), ()]:
                deaf.append(pad)
        return deaf

    def _join(self):
        self._rest_on(self._usual.values(), _JOIN_SECONDS)
        started = self._next(events.Started)
        if not started or started.seats != self._seats:
            self._complain("stalls", f"the lobby seated {started and started.seats}")
            self._sim.forget_events()
            self._sim.post(inputs.Start(tuple(map(Player, self._seats))))

    def _new_game(self):
        self._rest_on((), _COME_BACK_SECONDS)
        self._sim.run(2)
        self._sim.forget_events()
        self._sim.post(inputs.Do("new_game"))
        self._join()

    def _get_ready(self):
        deadline = self._rig.clock.now() + _PATIENCE_SECONDS
        while True:
            within = deadline - self._rig.clock.now()
            event = self._next(events.Waiting, events.CountIn, events.GameOver, within=within)
            if isinstance(event, events.Waiting):
                self._take_places()
            elif isinstance(event, events.GameOver):
                self.tally.counts["games"] += 1
                self._new_game()
                deadline = self._rig.clock.now() + _PATIENCE_SECONDS
            else:
                return event

    def _take_places(self):
        view = self._sim.view
        self._rest_on([pad for card in self._layout(view) for pad in card], _COME_BACK_SECONDS)
        if not view.keyed:
            self._number = self._random.getrandbits(view.highest_call).bit_count()
            if view.options.calls == "key":
                self._sim.post(inputs.Key(view.announcer, self._number))

    def _layout(self, view):
        if view.second is not None:
            return tuple(zip(*map(pads_of, self._seats), strict=True))
        if len(self._seats) == 2:
            return (tuple(pad for seat in self._seats for pad in pads_of(seat)),)
        return (tuple(self._usual.values()),)

    def _stall(self):
        view = self._sim.view
        seen = f"fingers on {sorted(self._down)}, seen on {list(view.down)}, out {view.out}"
        self._complain("stalls", f"no call starts in {view.phase}: {seen}")
        if view.phase in (Phase.LOBBY, Phase.OVER):
            self._new_game()
        else:
            self._rest_on((), _COME_BACK_SECONDS)
            self._start_again()

    def _start_again(self):
        """The game is paused while the fingers finish what they began."""
        sim = self._sim
        sim.post(inputs.Do("pause"))
        sim.run(max(self._rig.clock.now(), *self._free_at.values()) - self._rig.clock.now() + 0.5)
        sim.post(inputs.Do("pause"))  # again, in case their moves were taken for taps
        sim.forget_events()
        for _menu_then_pause in range(2):
            if sim.view.phase in (Phase.MENU, Phase.VOTE, Phase.PAUSED):
                sim.post(inputs.Do("resume"))

    def _call(self, beat):
        counts, view = self.tally.counts, self._sim.view
        counts["calls"] += 1
        counts["doubles"] += view.second is not None
        self._rig.tabletop.count_in(self._rig.clock.now(), view.options.timing.ticks(beat), beat)
        stopped = self._next(events.Stopped, within=beat - _DECIDES_SECONDS - self._rig.clock.now())
        if not stopped:
            played = self._move_fingers(view, beat)
            count = self._next(events.Count, events.Stopped)
            if isinstance(count, events.Count):
                return self._conclude(view, played, count)
            if count is None:
                self._complain("stalls", "the count never came")
        counts["replayed"] += 1
        counts["stopped"] += self._rig.clock.now() < beat
        return self._start_again()

    def _move_fingers(self, view, beat):
        timing, layout = view.options.timing, self._layout(view)
        played = Played.at_random(layout, timing, beat, self._reflexes, self._random)
        for move in played.timed_moves():
            self._move(*move)
        for pad, ms in played.feints.items():
            self._rig.feint(pad, beat + ms / 1000)
        return played

    def _conclude(self, view, played, count):
        matches, by_claim = self._number in count.counts, view.options.calls == "claim"
        if matches and by_claim:
            self._claim(view.announcer)
        verdict = self._next(events.Verdict)
        if verdict is None:
            self._complain("stalls", "the verdict never came")
        elif verdict.doubtful:
            self.tally.counts["replayed"] += 1
        elif (last := self._sim.view.last) is None:
            self.tally.counts["taken back"] += 1  # by chance, no finger moved in two calls
            self._sim.post(inputs.Do("resume"))
        else:
            reading = last.reading
            self.tally.samples["error"] += played.errors(reading).values()
            expected = outcome(matches, view.announcer, played.seen(reading))
            if complaint := played.misjudged(reading):
                self._complain("wrong", complaint)
            elif by_claim and matches != (last.number is not None):
                kind = "claims lost" if matches else "claims invented"
                self._complain(kind, f"on {self._usual[view.announcer]}")
            elif verdict.outcome != expected:
                self._complain("wrong", f"a {verdict.outcome} for a {expected}")

    def _claim(self, seat):
        self.tally.counts["claims"] += 1
        pad = self._usual[seat]
        at = max(self._rig.clock.now(), self._free_at[pad] - 0.2) + self._random.uniform(
            *_CLAIM_SECONDS
        )
        for down in [False] * (pad in self._down) + [True, False] * 2:
            self._move(pad, down, at)
            at += self._random.uniform(*_TAP_SECONDS)

    def _rest_on(self, pads, delays):
        for pad in sorted(self._down.symmetric_difference(pads)):
            at = self._rig.clock.now() + self._random.uniform(*delays)
            self._move(pad, pad not in self._down, max(at, self._free_at[pad] + 0.2))

    def _move(self, pad, down, at):
        (self._down.add if down else self._down.discard)(pad)
        self._free_at[pad] = at
        self._rig.move(pad, down, at)

    def _next(self, *kinds, within=_PATIENCE_SECONDS):
        with suppress(TimeoutError):
            return self._sim.next(*kinds, within=within)
        return None

    def _complain(self, kind, details):
        where = f"call {self.tally.counts['calls']} at {self._rig.clock.now():.2f} s"
        self.tally.complain(kind, f"{where}: {details}")
