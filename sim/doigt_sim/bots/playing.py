"""Plays every seat that the view gives to a bot. It sees only what a player may see."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random

from doigt.language import N_
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.runtime.ports import Output, Post
from doigt.table import events, stages
from doigt.table.inputs import Do, Key
from doigt.table.match import Call
from doigt.table.view import Phase, View
from doigt_sim.bots import seated
from doigt_sim.bots.reflexes import Reflexes
from doigt_sim.bots.situation import Fingers, Situation, Stakes, in_view
from doigt_sim.bots.user import Failures, UserBot, turn_in_view
from doigt_sim.tables import FEINT_ODDS, NOTICE_SECONDS

MoveFinger = Callable[[Pad, bool, float], None]
CountIn = Callable[[float, Sequence[float], float], None]

_SETTLE_SECONDS = (0.15, 0.4)  # from taking the hands off to putting them back
_PRESS_AGAIN_SECONDS = 0.6
_STRIKE_SECONDS = (0.6, 1.2)  # with no count-in, from when the table is armed
_PATIENCE_SECONDS = 60.0  # then they lift, or their pads would be reported as stuck
_THINKING_SECONDS = 0.01
# The bots also keep still while the table sleeps, since any finger would wake it.
_HANDS_STILL = (Phase.COUNT_IN, Phase.ARMED, Phase.HOLD, Phase.ASLEEP, Phase.OFF)


class _Player:
    def __init__(self, seat: int, level: str, random: Random, failures: Failures) -> None:
        self.level = level
        self.random = random
        self.bot = seated(level, seat, random, failures)
        self.reflexes = Reflexes(random)
        self.settled_at = inf
        self.planned: tuple[Situation, Fingers] | None = None  # its move, chosen with its call

    def lifted_pads(self, situation: Situation, pads: list[Pad]) -> list[Pad]:
        if self.planned and self.planned[0] == situation:
            fingers = self.planned[1]
        else:
            fingers = self.bot.respond(situation)
        if situation.stakes.double:
            return [pad for pad, stays in zip(pads, fingers, strict=True) if not stays]
        return sorted(pads, key=lambda _: self.random.random())[fingers[0] :]


def _lift_ms(reflexes: Reflexes, view: View, seat: int) -> float:
    if view.timing.start == "beat":
        return reflexes.next_lift_ms()
    if seat == view.announcer:
        return abs(reflexes.next_lift_ms())
    return reflexes.next_reaction_ms(view.timing.closes)


class PlayingBots(Output):
    name = N_("the bots")

    def __init__(
        self,
        post: Post,
        now: Callable[[], float],
        move: MoveFinger | None = None,
        seed: int | None = None,
        feint: Callable[[Pad, float], None] | None = None,
        count_in: CountIn | None = None,
        wait: float = _THINKING_SECONDS,
    ) -> None:
        """`move` works a simulated finger. Without it, bots post their edges to the table.

        The play loop waits for a user's bot for `wait` real seconds at a time.
        """
        self._wait = wait
        self._post, self._now, self._move_finger = post, now, move
        self._random = Random(None if seed is None else f"bots {seed}")
        self._failures = Failures(post)
        self._feint, self._count_in = feint, count_in
        self._feints = Random(None if seed is None else f"feints {seed}")
        self._players: dict[int, _Player] = {}
        self._view: View | None = None
        self._down: set[Pad] = set()
        self._waiting_since: float | None = None
        self._to_key = self._claiming = False
        self._strike_at = inf
        self._situation: Situation | None = None  # of the call under way
        self._lifts: list[tuple[float, float, Pad]] = []  # when each begins, and its time

    def handle(self, event: events.Event, view: View) -> None:
        self._view = view
        if isinstance(event, events.Verdict) and not event.ruling and view.last:
            self._learn(view.last)
        self._seat(view, afresh=isinstance(event, events.Lobby))
        match event, view.stage:
            case events.CountIn(), stages.CountIn(beat, ticks):
                self._choose(view, beat)
                if self._count_in:
                    self._count_in(self._now(), ticks, beat)
            case events.Armed(announcer), stages.Armed() if announcer in self._players:
                self._strike_at = self._now() + self._random.uniform(*_STRIKE_SECONDS)
            case events.Beat(), stages.Hold(beat, ()):
                self._choose(view, beat)
            case events.Awaited("finger", seats), _:  # the sensor may have missed a landing
                for seat in self._players.keys() & seats:
                    self._players[seat].settled_at = self._now() + _PRESS_AGAIN_SECONDS
            case events.Count(), stages.Claim():
                self._settle()
        if not view.secret:
            self._lifts.clear()
            self._strike_at = inf
        if view.phase is not Phase.WAITING:
            self._waiting_since = None
        elif isinstance(event, events.Waiting) or self._waiting_since is None:
            self._start_waiting(view)
        if not isinstance(event, events.Verdict):  # the `Waiting` after it needs the old value
            self._claiming = view.phase is Phase.CLAIM
        if isinstance(event, events.PadTrouble):
            # The table has forgotten these fingers.
            self._down.difference_update(set(event.pads) & set(view.out))

    def tick(self, now: float) -> float | None:
        view = self._view
        while self._lifts and self._lifts[0][0] <= now:
            _begins, at, pad = self._lifts.pop(0)
            self._move(pad, False, at)
            if self._move_finger and at < now:  # it learnt of the instant too late to be on time
                self._post(Edge(pad, False, at))
        if view and self._strike_at <= now:
            self._strike_at = inf
            self._post(Do("strike", view.announcer))
        if view is None or view.phase in _HANDS_STILL:
            due = min(self._strike_at, self._lifts[0][0] if self._lifts else inf)
            return None if due == inf else due
        if view.phase is Phase.CLAIM:
            return self._come_back(view, now)
        if self._waiting_since is None:
            self._rest_on(set())
            return None
        settled = [seat for seat, player in self._players.items() if player.settled_at <= now]
        thinking = [seat for seat in settled if not self._has_chosen(seat, view)]
        settled = [seat for seat in settled if seat not in thinking]
        if self._to_key and view.announcer in settled:
            self._key(view, view.announcer)
        tired_at = self._waiting_since + _PATIENCE_SECONDS
        resting = settled if now < tired_at or self._people_ready(view) else []
        self._rest_on({pad for seat in resting for pad in self._pads_for(seat, view)})
        if thinking:
            return now + _THINKING_SECONDS
        times = (tired_at, *(player.settled_at for player in self._players.values()))
        return min((time for time in times if time > now), default=None)

    def close(self) -> None:
        self._rest_on(set())  # bots that take over must find the pads bare
        for player in self._players.values():
            player.bot.close()

    def _come_back(self, view: View, now: float) -> float | None:
        """Puts fingers back during a claim. A user's bot has yet to think, so it keeps off."""
        ready = {s: p for s, p in self._players.items() if not isinstance(p.bot, UserBot)}
        back = [seat for seat, player in ready.items() if player.settled_at <= now]
        stayed = {pad for pad in self._down if seat_of(pad) in ready}
        self._rest_on(stayed | {pad for seat in back for pad in self._pads_for(seat, view)})
        return min((p.settled_at for p in ready.values() if p.settled_at > now), default=None)

    def _settle(self) -> None:
        for player in self._players.values():
            player.settled_at = self._now() + player.random.uniform(*_SETTLE_SECONDS)

    def _has_chosen(self, seat: int, view: View) -> bool:
        """A bot keeps its finger up until it has chosen, as a person who is thinking does."""
        bot = self._players[seat].bot
        if not isinstance(bot, UserBot):
            return True
        double = len(self._pads_for(seat, view)) == 2 if view.box else view.second is not None
        turn = turn_in_view(view, seat, Stakes(len(view.seats) - 1, double))
        return bot.think(turn, self._wait)

    def _seat(self, view: View, afresh: bool) -> None:
        """A bot remembers its opponents through a rematch, but not through the lobby."""
        known, self._players = self._players, {}
        for seat in view.seats:
            if not afresh and seat.seat in known and known[seat.seat].level == seat.bot:
                self._players[seat.seat] = known.pop(seat.seat)
            elif seat.bot:
                random = Random(self._random.random())
                self._players[seat.seat] = _Player(seat.seat, seat.bot, random, self._failures)
        for player in known.values():
            player.bot.close()

    def _start_waiting(self, view: View) -> None:
        self._waiting_since = now = self._now()
        self._to_key = not view.keyed
        # The seat's last player may have left a pad that the table still thinks is down.
        for pad in view.down:
            if seat_of(pad) in self._players and pad not in self._down:
                self._post(Edge(pad, False, now))
        if not self._claiming:  # during a claim, their fingers came back already
            self._rest_on(set())
            self._settle()
        for player in self._players.values():
            if isinstance(player.bot, UserBot):
                player.bot.new_call()

    def _key(self, view: View, seat: int) -> None:
        self._to_key = False
        player, situation = self._players[seat], in_view(view)
        call, fingers = player.bot.announce(situation)
        player.planned = situation, fingers
        self._post(Key(seat, call))

    def _people_ready(self, view: View) -> bool:
        if not isinstance(stage := view.stage, stages.Waiting):
            return False
        unready = {*stage.missing, *stage.crowded} if not view.box else set(stage.missing)
        thinking = view.options.calls == "key" and not view.box and not view.keyed
        return unready <= self._players.keys() and not thinking

    def _pads_for(self, seat: int, view: View) -> tuple[Pad, ...]:
        """With the box's cards, only the people's fingers show that the round is a double."""
        people = [other.seat for other in view.seats if not other.bot]
        both = all(pad in view.down for other in people for pad in pads_of(other))
        double = both and bool(people) if view.box else view.second is not None
        return pads_of(seat) if double or len(view.seats) == 2 else pads_of(seat)[1:]

    def _choose(self, view: View, beat: float) -> None:
        self._situation = situation = in_view(view)
        self._lifts.clear()
        for seat, player in self._players.items():
            pads = [pad for pad in pads_of(seat) if pad in view.pads]
            at = beat + _lift_ms(player.reflexes, view, seat) / 1000
            lifted = player.lifted_pads(situation, pads)
            notice = NOTICE_SECONDS if self._move_finger else 0
            self._lifts += [(at - notice * (pad not in view.out), at, pad) for pad in lifted]
            for pad in pads:
                if self._feint and pad not in lifted and self._feints.random() < FEINT_ODDS:
                    self._feint(pad, at)
        self._lifts.sort()

    def _learn(self, call: Call) -> None:
        situation, self._situation = self._situation, None
        if situation is None or call.reading is None:
            return
        down, layout = set(call.reading.down), call.reading.layout
        moves = {
            seat: tuple(len(down.intersection(card, pads_of(seat))) for card in layout)
            for seat in map(seat_of, layout[0])
        }
        # With claims, only the calls that hit are known, which would bias what is learnt.
        number = None if call.source == "claim" else call.number
        for player in self._players.values():
            player.bot.observe(situation, number, moves)

    def _rest_on(self, pads: set[Pad]) -> None:
        for pad in sorted(pads ^ self._down):
            self._move(pad, pad in pads, self._now())

    def _move(self, pad: Pad, down: bool, at: float) -> None:
        (self._down.add if down else self._down.discard)(pad)
        if self._move_finger:
            self._move_finger(pad, down, at)
        if not self._move_finger or (self._view and pad in self._view.out):
            self._post(Edge(pad, down, at))
