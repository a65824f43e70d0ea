"""Plays a script with simulated fingers, through the emulated chips and the real driver."""

from collections.abc import Iterable
from functools import partial
from random import Random

from doigt.errors import BadInput, DeviceError
from doigt.files.script_steps import Leaving, Script, ScriptedCall, SensorFault, replay
from doigt.game import Game
from doigt.language import _
from doigt.referee.pads import ALL_PADS, Pad
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS
from doigt.runtime.ports import Output
from doigt.table import events, inputs, stages
from doigt.table.match import AnyMatch, Call
from doigt.table.options import CardMode, Options, Player
from doigt.table.view import Phase
from doigt_sim import faults
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from doigt_sim.tables import BUTTONS, FEINT_ODDS, TABLES

_PATIENCE_SECONDS = 90.0  # longer than any fault that a script can end
_DATING_MS = 6
_TRIES = 10


def play_script(script: Script, seed: int = 0) -> AnyMatch:
    """Raises BadInput for a call that cannot be made, and DeviceError if a fault ends play."""
    return replay(script) if script.measured else ScriptPlayer(script, seed).play()


class ScriptPlayer:
    def __init__(self, script: Script, seed: int = 0, outputs: Iterable[Output] = ()) -> None:
        self._script = script
        self._attempt = 0  # moves planned for an earlier count-in are dropped
        self._random = Random(f"feints {seed}")
        table = script.table.choice([*TABLES, BUTTONS]) if script.table else "ideal"
        seats = [player.seat for player in script.setup.players]
        self._rig = Rig(seed=seed, table=table, seats=seats)
        for fault in script.sensor:
            _inject(self._rig, fault)
        setup = script.setup
        self.simulation = Simulation(Options(timing=setup.timing), rig=self._rig, outputs=outputs)
        # The script moves every finger, whoever had the seat.
        players = tuple(Player(player.seat, player.name) for player in setup.players)
        cards: CardMode = "box" if script.box else "device"
        self.simulation.post(inputs.Start(players, setup.first, setup.deck, cards, scripted=True))

    @property
    def match(self) -> AnyMatch:
        return self.simulation.table.game

    @property
    def _game(self) -> Game | None:
        match = self.simulation.table.match
        return match.game if match else None

    def play(self) -> AnyMatch:
        for call in self._script.calls:
            _check_faults(call)
        self._leave(self._script.leave)
        for call in self._script.calls:
            self.play_call(call)
        return self.match

    def play_call(self, call: ScriptedCall) -> Call:
        _check_faults(call)
        try:
            self._play(call)
        except TimeoutError:
            raise self._stuck(call) from None
        if call.ruling:
            self.simulation.post(inputs.Rule(call.ruling))
        played = self.simulation.view.last
        assert played
        self._leave(call.leave)
        return played

    def _leave(self, leavers: tuple[Leaving, ...]) -> None:
        for leaving in leavers:
            if self._game:
                leaving.check(self._game)
            leaving.check_among(self.simulation.table.seats)
            self.simulation.post(inputs.Leave(leaving.seat))

    def _play(self, call: ScriptedCall) -> None:
        simulation, game, before = self.simulation, self._game, self.simulation.view.last
        layout = call.layout(game) if game else call.box_layout(simulation.table.seats)
        pads = [pad for card in layout for pad in card]
        simulation.post(inputs.Choose({"timing": call.timing}, "unchosen"))
        for attempt in range(_TRIES):
            beat = self._count_in(call, pads)
            if attempt == 0:
                for fault in call.sensor:
                    strike = partial(_inject, self._rig, fault)
                    simulation.clock.at(beat + fault.at_ms / 1000, strike)
            self._move(call, beat, earliest_ms=COMMITTED_MS + min(2 * attempt, _DATING_MS))
            for pad in pads:
                if pad not in call.moves and self._random.random() < FEINT_ODDS:
                    self._rig.feint(pad, beat)
            if isinstance(count := simulation.next(events.Count, events.Stopped), events.Count):
                self._say(call, beat, count)
            self._attempt += 1
            if simulation.view.last is not before:
                return
        raise TimeoutError

    def _count_in(self, call: ScriptedCall, pads: list[Pad]) -> float:
        simulation = self.simulation
        simulation.skip_events()
        simulation.lift(*(pad for pad in ALL_PADS if pad not in pads))
        simulation.put(*pads)
        deadline = simulation.clock.now() + _PATIENCE_SECONDS
        while True:
            if self._game and call.source == "key" and call.number is not None:
                simulation.post(inputs.Key(self._game.announcer, call.number))
            # A pause for the sensor takes no key, so it is offered again at each wait.
            within = deadline - simulation.clock.now()
            event = simulation.next(events.CountIn, events.Waiting, within=within)
            if isinstance(event, events.CountIn):
                return event.beat

    def _move(self, call: ScriptedCall, beat: float, earliest_ms: int) -> None:
        """A lift on the very limit may be dated before it, which stops the count-in."""
        last_ms = call.timing.ends + BOUNCE_MS + _DATING_MS
        notice = self._rig.tabletop.hands.notice  # a finger starts to move before its time
        for pad, times in call.moves.items():
            for number, ms in enumerate(times):
                if ms <= last_ms:
                    at = beat + max(ms, earliest_ms) / 1000
                    move = partial(self._move_now, self._attempt, pad, number % 2 == 1, at)
                    self.simulation.clock.at(at - notice, move)

    def _move_now(self, attempt: int, pad: Pad, down: bool, at: float) -> None:
        if attempt == self._attempt:
            self._rig.move(pad, down, at)

    def _say(self, call: ScriptedCall, beat: float, count: events.Count) -> None:
        simulation = self.simulation
        if simulation.view.phase is not Phase.CLAIM:
            return
        if call.source == "voice":
            simulation.post(inputs.Heard(beat, call.number, call.onset_ms))
        elif call.number in count.counts:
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
        return DeviceError(str(call.node.error(cause.format(pads=pads))))


def _check_faults(call: ScriptedCall) -> None:
    """On a spare rig: the real injection happens deep inside the sensing loop."""
    for fault in call.sensor:
        if fault.kind.lookup(faults.KINDS).at_start:
            cause = _("this fault only shows at power-on. Move it above the first call.")
            raise fault.kind.error(cause)
        _inject(Rig(), fault)


def _inject(rig: Rig, fault: SensorFault) -> None:
    kind = fault.kind.choice(faults.KINDS)
    try:
        faults.inject(rig, kind, pad=fault.pad, address=fault.address, seconds=fault.seconds)
    except BadInput as error:
        raise fault.kind.error(str(error)) from None
