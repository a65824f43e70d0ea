"""Plays a script with simulated fingers, through the emulated chips and the real driver."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import inf
from random import Random

from msgspec.structs import replace

from doigt.errors import BadInput, DeviceError
from doigt.files.script_steps import NamedSeat, Script, ScriptedCall, SensorFault, replay
from doigt.game import Game
from doigt.language import _
from doigt.referee.pads import ALL_PADS, Pad, seat_of
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS
from doigt.runtime.ports import Output
from doigt.table import events, inputs, stages
from doigt.table.match import AnyMatch, Call
from doigt.table.options import CardMode, Options
from doigt.table.view import Phase
from doigt_sim import faults
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from doigt_sim.tables import BUTTONS, FEINT_ODDS, TABLES

_PATIENCE_SECONDS = 90.0  # longer than any fault that a script can end
_DATING_MS = 6
_TRIES = 10
_THINKING_SECONDS = 0.8
_TAP_MS = 120  # on the pad, or off it

Moves = Mapping[Pad, Sequence[int]]  # ms from the instant: off, back, off again …


def play_script(script: Script, seed: int = 0) -> AnyMatch:
    """Raises BadInput for a call that cannot be made, and DeviceError if a fault ends play."""
    return replay(script) if script.measured else ScriptPlayer(script, seed).play()


class ScriptPlayer:
    def __init__(
        self,
        script: Script,
        seed: int = 0,
        outputs: Iterable[Output] = (),
        options: Options | None = None,
        seat_bots: bool = False,
    ) -> None:
        """Without `seat_bots` the script moves every finger, whoever had the seat."""
        self._script, setup = script, script.setup
        self._attempt = 0  # moves planned for an earlier count-in are dropped
        self._random = Random(f"feints {seed}")
        table = script.table.choice([*TABLES, BUTTONS]) if script.table else "ideal"
        self._rig = Rig(seed=seed, table=table, seats=[player.seat for player in setup.players])
        for fault in script.sensor:
            _inject(self._rig, fault)
        players = tuple(each if seat_bots else replace(each, bot=None) for each in setup.players)
        self.bots = {player.seat for player in players if player.bot}
        self.peoples_pads = [pad for pad in ALL_PADS if seat_of(pad) not in self.bots]
        options = replace(options or Options(), timing=setup.timing, start=setup.timing.start)
        self.simulation = Simulation(options, rig=self._rig, outputs=outputs)
        if self.bots:
            self._seat_bots(seed)
        cards: CardMode = "box" if script.box else "device"
        self.simulation.post(inputs.Start(players, setup.first, setup.deck, cards, scripted=True))

    def _seat_bots(self, seed: int) -> None:
        from doigt_sim.bots.playing import PlayingBots

        loop, rig = self.simulation.loop, self._rig
        # The virtual clock stands still while a user's bot thinks, so that a seed repeats a game.
        loop.attach(PlayingBots(loop.post, loop.now, rig.move, seed, rig.feint, wait=inf))

    @property
    def match(self) -> AnyMatch:
        return self.simulation.table.game

    @property
    def _game(self) -> Game | None:
        match = self.simulation.table.match
        return match.game if match else None

    def play(self) -> AnyMatch:
        for call in self._script.calls:
            self._check_faults(call)
        self._leave(self._script.leave)
        for call in self._script.calls:
            self.play_call(call)
        return self.match

    def play_call(self, call: ScriptedCall) -> Call:
        self._check_faults(call)
        try:
            self._play(call)
        except TimeoutError:
            raise self._stuck(call) from None
        self._check_bots()
        if call.ruling:
            self.simulation.post(inputs.Do(call.ruling))
        played = self.simulation.view.last
        assert played
        for returning in call.rejoin:
            returning.check_away(self.match)
            self.simulation.post(inputs.ComeBack(returning.seat))
        self._leave(call.leave)
        return played

    def _check_faults(self, call: ScriptedCall) -> None:
        """Tries each fault on a spare rig, so that a wrong one is refused before play begins."""
        for fault in call.sensor:
            if fault.kind.lookup(faults.KINDS).at_start:
                cause = _("this fault only shows at power-on. Move it above the first call.")
                raise fault.kind.error(cause)
            _inject(Rig(self._rig.wiring), fault)

    def _check_bots(self) -> None:
        """At a table the game goes on without a bot that fails, but a test should not pass."""
        for event in self.simulation.events if self.bots else ():
            if isinstance(event, events.Notice) and "bot" in event.values:
                raise BadInput(_(event.message).format(**event.values))

    def _leave(self, leavers: tuple[NamedSeat, ...]) -> None:
        for leaving in leavers:
            if self._game:
                leaving.check(self._game)
            leaving.check_among(self.simulation.table.seats)
            self.simulation.post(inputs.Do("leave", leaving.seat))

    def _play(self, call: ScriptedCall) -> None:
        simulation, game, before = self.simulation, self._game, self.simulation.view.last
        layout = call.layout(game) if game else call.box_layout(simulation.table.seats)
        pads = [pad for card in layout for pad in card if pad in self.peoples_pads]
        caller = [game.announcer] if game and call.number is not None else []
        if taken := self.bots.intersection([*caller, *map(seat_of, call.moves)]):
            cause = _("a bot plays seat {seat}. Leave its fingers and its number to it.")
            raise call.place.error(cause.format(seat=min(taken)))
        chosen = {"start": call.timing.start, "timing": call.timing}
        simulation.post(inputs.Choose(chosen, "unchosen"))
        for attempt in range(_TRIES):
            ready = self._get_ready(call, pads)
            if isinstance(ready, events.CountIn):
                beat, moves = ready.beat, _inside_the_limit(call.moves, attempt)
                self._rig.tabletop.count_in(simulation.clock.now(), call.timing.ticks(beat), beat)
            else:
                beat, moves = self._strike(call, ready, len(layout[0]))
            for fault in call.sensor if attempt == 0 else ():
                simulation.clock.at(beat + fault.at_ms / 1000, partial(_inject, self._rig, fault))
            self._move(moves, beat, last_ms=call.timing.ends + BOUNCE_MS + _DATING_MS)
            for pad in pads:
                if pad not in moves and self._random.random() < FEINT_ODDS:
                    self._rig.feint(pad, beat)
            self._say(call)
            self._attempt += 1
            if simulation.view.last is not before:
                return
        raise _no_call(call) if call.timing.start == "caller" and not call.sensor else TimeoutError

    def _get_ready(self, call: ScriptedCall, pads: list[Pad]) -> events.CountIn | events.Armed:
        simulation = self.simulation
        leaving = [p for p in self.peoples_pads if p not in pads and self._rig.pads[p].down]
        # With no count-in, a finger that changes pads as the table arms would make the call.
        crowded = isinstance(stage := simulation.view.stage, stages.Waiting) and stage.crowded
        paused = leaving and call.timing.start == "caller" and not crowded
        simulation.skip_events()
        if paused:
            simulation.post(inputs.Do("pause"))
        simulation.lift(*leaving)
        simulation.put(*pads)
        if paused:
            simulation.run(_THINKING_SECONDS)
            simulation.post(inputs.Do("resume"))
        deadline = simulation.clock.now() + _PATIENCE_SECONDS
        while True:
            if self._game and _keyed(call):
                simulation.post(inputs.Key(self._game.announcer, call.number))
            # A key is ignored while the sensor pauses the game, so it is sent at each wait.
            within = deadline - simulation.clock.now()
            event = simulation.next(events.CountIn, events.Armed, events.Waiting, within=within)
            if isinstance(event, events.CountIn | events.Armed):
                return event

    def _strike(self, call: ScriptedCall, armed: events.Armed, fingers: int) -> tuple[float, Moves]:
        """With no count-in: the time that the script counts from, and the moves to make."""
        simulation, caller = self.simulation, armed.announcer
        if caller in self.bots:
            simulation.loop.run(done=lambda: simulation.view.phase is not Phase.ARMED)
            return simulation.clock.now(), call.moves
        first_at = simulation.clock.now() + _THINKING_SECONDS
        beat = first_at - min(0, _first_ms(call)) / 1000
        if _keyed(call):
            strike = partial(simulation.loop.post, inputs.Do("strike", caller))
            simulation.clock.at(first_at, strike)
        elif not call.moves:  # everyone stays, so the caller taps: once for a miss, twice for a hit
            if caller is None:
                raise _no_call(call)
            pad = next(pad for pad in armed.pads if seat_of(pad) == caller)
            taps = 1 + (call.number == fingers and call.source == "claim" and not self.bots)
            return beat, {pad: [_TAP_MS * step for step in range(2 * taps)]}
        return beat, call.moves

    def _move(self, moves: Moves, beat: float, last_ms: int) -> None:
        notice = self._rig.tabletop.hands.notice  # a finger starts to move before its time
        for pad, times in moves.items():
            for number, ms in enumerate(times):
                if ms <= last_ms:
                    at = beat + ms / 1000
                    move = partial(self._move_now, self._attempt, pad, number % 2 == 1, at)
                    self.simulation.clock.at(at - notice, move)

    def _move_now(self, attempt: int, pad: Pad, down: bool, at: float) -> None:
        if attempt == self._attempt:
            self._rig.move(pad, down, at)

    def _say(self, call: ScriptedCall) -> None:
        """Lets the table know the number, and runs until the call is judged or broken off."""
        simulation = self.simulation
        beat = simulation.next(events.Beat, events.Stopped)
        if not isinstance(beat, events.Beat):
            return
        struck = call.timing.start == "caller"
        if call.source == "voice":
            onset = call.onset_ms
            if struck and onset is not None:
                onset -= _first_ms(call)
            simulation.post(inputs.Heard(beat.at, call.number, onset))
        count = simulation.next(events.Count, events.Stopped)
        if isinstance(count, events.Count) and simulation.view.phase is Phase.CLAIM:
            tapped = struck and not call.moves and not self.bots
            if call.number in count.counts and not tapped:
                simulation.tap(f"{simulation.view.announcer}R", times=2)
            simulation.next(events.Verdict)

    def _stuck(self, call: ScriptedCall) -> DeviceError:
        view = self.simulation.view
        waiting = view.stage if isinstance(view.stage, stages.Waiting) else stages.Waiting()
        seats = [str(seat) for seat in (*waiting.missing, *waiting.crowded)]
        cause = _(
            "the table cannot go on, as it cannot read these pads or seats: {pads}. "
            "To mend a sensor fault, give it seconds = …"
        )
        pads = ", ".join(view.out or seats or view.pads)
        return DeviceError(str(call.place.error(cause.format(pads=pads))))


def _inside_the_limit(moves: Moves, attempt: int) -> Moves:
    """A lift at the earliest time allowed may be dated before it, so each try is a little later."""
    earliest_ms = COMMITTED_MS + min(2 * attempt, _DATING_MS)
    return {pad: [max(ms, earliest_ms) for ms in times] for pad, times in moves.items()}


def _keyed(call: ScriptedCall) -> bool:
    return call.source == "key" and call.number is not None


def _first_ms(call: ScriptedCall) -> int:
    return min((times[0] for times in call.moves.values() if times), default=0)


def _no_call(call: ScriptedCall) -> BadInput:
    cause = _("with no count-in, the table sees no call here. Lift a finger, and keep it up.")
    return call.place.error(cause)


def _inject(rig: Rig, fault: SensorFault) -> None:
    kind = fault.kind.choice(faults.KINDS)
    try:
        faults.inject(rig, kind, pad=fault.pad, address=fault.address, seconds=fault.seconds)
    except BadInput as error:
        raise fault.kind.error(str(error)) from None
