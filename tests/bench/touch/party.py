"""People who play whole games at one table that was never calibrated."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from doigt.referee.pads import pads_of
from doigt.table import events, inputs
from doigt.table.options import Player
from doigt.table.view import Phase
from doigt_sim.bots.reflexes import Reflexes
from doigt_sim.tables import FEINT_ODDS
from tests.bench.soak_truth import outcome
from tests.bench.touch.truth import Played, Tally

_WILD_ODDS, _RETURN_ODDS, _LEFT_HANDED = 0.03, 0.005, 0.25
_EARLIEST_MS = -570
_DECIDES_SECONDS = 0.75  # before the beat
_JOIN_SECONDS = (0.3, 2.5)
_COME_BACK_SECONDS = (0.3, 1.3)
_CLAIM_SECONDS = (0.4, 1.2)
_TAP_SECONDS = (0.1, 0.18)  # on the pad, and off it
_PATIENCE_SECONDS = 10
_STALLS_TO_GIVE_UP = 3


class Party:
    def __init__(self, path, seats, tabletop, rival, seed):
        self.tally = Tally()
        self._path, self._seats, self._top, self._rival = path, seats, tabletop, rival
        self._random = random = Random(f"party {seed}")
        self._reflexes = {seat: Reflexes(random) for seat in seats}
        self._usual = {seat: pads_of(seat)[random.random() > _LEFT_HANDED] for seat in seats}
        self._down = set()
        self._free_at = defaultdict(float)  # each pad's last move
        self._number = None

    def play(self, calls):
        counts, stalls = self.tally.counts, 0
        self._path.run(0.5)
        self._join()
        while counts["calls"] < calls and stalls < _STALLS_TO_GIVE_UP:
            if count_in := self._get_ready():
                stalls = 0
                self._call(count_in.beat)
            else:
                stalls += 1
                self._stall()
        counts["never played"] += calls - counts["calls"]
        self.tally.samples["frame"] += self._path.frame_costs if len(self._seats) == 8 else []
        return self.tally

    def _join(self):
        self._rest_on(self._usual.values(), _JOIN_SECONDS)
        started = self._next(events.Started)
        if not started or started.seats != self._seats:
            self._complain("stalls", f"the lobby seated {started and started.seats}")
            self._path.forget_events()
            self._path.post(inputs.Start(tuple(map(Player, self._seats))))

    def _new_game(self):
        self._rest_on((), _COME_BACK_SECONDS)
        self._path.run(2)
        self._path.forget_events()
        self._path.post(inputs.Do("new_game"))
        self._join()

    def _get_ready(self):
        deadline = self._path.now() + _PATIENCE_SECONDS
        while True:
            within = deadline - self._path.now()
            event = self._next(events.Waiting, events.CountIn, events.GameOver, within=within)
            if isinstance(event, events.Waiting):
                self._take_places()
            elif isinstance(event, events.GameOver):
                self.tally.counts["games"] += 1
                self._new_game()
                deadline = self._path.now() + _PATIENCE_SECONDS
            else:
                return event

    def _take_places(self):
        view = self._path.view
        self._rest_on([pad for card in self._layout(view) for pad in card], _COME_BACK_SECONDS)
        if not view.keyed:
            self._number = self._random.getrandbits(view.highest_call).bit_count()
            if view.options.calls == "key":
                self._path.post(inputs.Key(view.announcer, self._number))

    def _layout(self, view):
        if view.second is not None:
            return tuple(zip(*map(pads_of, self._seats), strict=True))
        if len(self._seats) == 2:
            return (tuple(pad for seat in self._seats for pad in pads_of(seat)),)
        return (tuple(self._usual.values()),)

    def _stall(self):
        view = self._path.view
        seen = f"fingers on {sorted(self._down)}, seen on {list(view.down)}, out {view.out}"
        self._complain("stalls", f"no call starts in {view.phase}: {seen}")
        if view.phase in (Phase.LOBBY, Phase.OVER):
            self._new_game()
        else:
            self._rest_on((), _COME_BACK_SECONDS)
            self._start_again()

    def _start_again(self):
        """The game is paused while the fingers finish what they began."""
        path = self._path
        path.post(inputs.Do("pause"))
        path.run(max(path.now(), *self._free_at.values()) - path.now() + 0.5)
        path.post(inputs.Do("pause"))  # again, in case their moves were taken for taps
        path.forget_events()
        for _menu_then_pause in range(2):
            if path.view.phase in (Phase.MENU, Phase.VOTE, Phase.PAUSED):
                path.post(inputs.Do("resume"))

    def _call(self, beat):
        path, counts, view = self._path, self.tally.counts, self._path.view
        counts["calls"] += 1
        counts["doubles"] += view.second is not None
        stopped = self._next(events.Stopped, within=beat - _DECIDES_SECONDS - path.now())
        if not stopped:
            played = self._move_fingers(view, beat)
            count = self._next(events.Count, events.Stopped)
            self._rival.watch(played)
            if isinstance(count, events.Count):
                return self._conclude(view, played, count)
            if count is None:
                self._complain("stalls", "the count never came")
        counts["replayed"] += 1
        counts["stopped"] += path.now() < beat
        return self._start_again()

    def _move_fingers(self, view, beat):
        random, timing, layout = self._random, view.options.timing, self._layout(view)
        played = Played(layout, timing, beat, {}, [])
        usual = {seat: reflexes.next_lift_ms() for seat, reflexes in self._reflexes.items()}
        for pad in sorted(pad for card in layout for pad in card):
            off, back = usual[int(pad[0])] + random.gauss(0, 10), None
            if random.random() < 0.5:
                played.moves[pad] = None, None
                if random.random() < FEINT_ODDS:
                    played.feints.append(pad)
                    self._path.feint(pad, beat + off / 1000)
                continue
            if random.random() < _WILD_ODDS:
                wild = [(_EARLIEST_MS, timing.opens), (timing.closes, timing.ends + 50)]
                off = random.uniform(*random.choice(wild))
            self._move(pad, False, beat + off / 1000)
            if random.random() < _RETURN_ODDS:
                back = off + random.uniform(100, 500)
                self._move(pad, True, beat + back / 1000)
            played.moves[pad] = off, back
            self.tally.counts["lifts"] += 1
        aside = sum(len(played.tolerated(pad)) > 1 for pad in played.moves)
        self.tally.counts.update({"lifts set aside": aside, "calls set aside": int(aside > 0)})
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
        elif (last := self._path.view.last) is None:
            self.tally.counts["taken back"] += 1  # by chance, no finger moved in two calls
            self._path.post(inputs.Do("resume"))
        else:
            reading = last.reading
            self.tally.date(played.errors(reading), self._top)
            expected = outcome(matches, view.announcer, played.seen(reading))
            if complaint := played.misjudged(reading):
                self._complain("wrong", f"{complaint}, at {played.timing.name}")
            elif by_claim and matches != (last.number is not None):
                kind = "claims lost" if matches else "claims invented"
                self._complain(kind, f"on {self._usual[view.announcer]}")
            elif verdict.outcome != expected:
                self._complain("wrong", f"a {verdict.outcome} for a {expected}")

    def _claim(self, seat):
        self.tally.counts["claims"] += 1
        pad = self._usual[seat]
        at = max(self._path.now(), self._free_at[pad] - 0.2) + self._random.uniform(*_CLAIM_SECONDS)
        for down in [False] * (pad in self._down) + [True, False] * 2:
            self._move(pad, down, at)
            at += self._random.uniform(*_TAP_SECONDS)

    def _rest_on(self, pads, delays):
        for pad in sorted(self._down.symmetric_difference(pads)):
            at = self._path.now() + self._random.uniform(*delays)
            self._move(pad, pad not in self._down, max(at, self._free_at[pad] + 0.2))

    def _move(self, pad, down, at):
        (self._down.add if down else self._down.discard)(pad)
        self._free_at[pad] = at
        self._path.move(pad, down, at)

    def _next(self, *kinds, within=_PATIENCE_SECONDS):
        with suppress(TimeoutError):
            return self._path.next(*kinds, within=within)
        return None

    def _complain(self, kind, details):
        self.tally.counts[kind] += 1
        where = f"call {self.tally.counts['calls']} at {self._path.now():.2f} s"
        self.tally.complaints.append(f"{kind}: {where}: {details}")
