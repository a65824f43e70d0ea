"""A script once it is read, and the checks that need the game as it stands."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, field

from doigt.files.toml_reader import Place
from doigt.files.wiring_file import ChipAddress, PadName
from doigt.game import Game
from doigt.language import _
from doigt.referee.fingers import debounced
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.readiness import Stance, readiness
from doigt.referee.reading import Layout, read
from doigt.referee.timing import Timing
from doigt.table.match import AnyMatch, Call, Departure, Match, Return, Ruling, Setup, stance_of
from doigt.table.options import CallMode

VERSION = 1


def usual_source(number: int | None) -> CallMode:
    return "claim" if number is None else "key"


class SensorFault(Struct, frozen=True):
    kind: Place = field(name="fault")  # only the simulator knows the kinds
    pad: PadName | None = None
    address: ChipAddress | None = None
    seconds: Annotated[float, Meta(ge=0.001, le=60)] | None = None  # None is for good


class TimedFault(SensorFault, frozen=True):
    at_ms: Annotated[int, Meta(ge=-10_000, le=2000)] = field(default=0, name="at")


class NamedSeat(Struct, frozen=True):
    """A seat, and where the script names it."""

    seat: int
    place: Place

    def check(self, game: Game) -> None:
        _check_not_over(game.over, self.place)
        self.check_among(game.seats)

    def check_away(self, match: AnyMatch) -> None:
        _check_not_over(match.over, self.place)
        comings_and_goings = (entry for entry in match.entries if not isinstance(entry, Call))
        if sum(entry.seat == self.seat for entry in comings_and_goings) % 2 == 0:
            raise self.place.error(_("this seat has not left, so it cannot rejoin. Remove it."))

    def check_among(self, seats: Collection[int]) -> None:
        if self.seat not in seats:
            raise self.place.not_among(seats)


class ScriptedCall(Struct, frozen=True):
    number: int | None
    source: CallMode
    timing: Timing
    moves: dict[Pad, tuple[int, ...]]  # ms from the beat: off, back, off again …
    left: tuple[NamedSeat, ...]  # seats whose one finger rests on the L pad
    onset_ms: int | None
    spoilt: bool
    ruling: Ruling | None
    double: bool  # with the box's cards: everyone rests both fingers
    sensor: tuple[TimedFault, ...]
    leave: tuple[NamedSeat, ...]  # after the call
    rejoin: tuple[NamedSeat, ...]  # after the call too, but before anyone leaves
    place: Place

    def layout(self, game: Game) -> Layout:
        """Where the fingers rest. Raises BadInput if the call cannot be made in this game."""
        _check_not_over(game.over, self.place)
        if self.number is not None and self.number > game.highest_call:
            expected = _("a whole number from {lowest} to {highest}")
            raise self.place["call"].unexpected(
                expected.format(lowest=0, highest=game.highest_call)
            )
        return self._layout(game.seats, stance_of(game))

    def box_layout(self, seats: tuple[int, ...]) -> Layout:
        """The same with the box's cards, where two players always rest both fingers."""
        both = self.double or len(seats) == 2
        return self._layout(seats, Stance.TWO_CARDS if both else Stance.ONE_FINGER)

    def _layout(self, seats: tuple[int, ...], stance: Stance) -> Layout:
        for each in self.left:
            each.check_among(seats)
        left = [each.seat for each in self.left]
        ready = readiness(seats, stance, [pads_of(seat)[0] for seat in left])
        for pad in self.moves:
            if pad not in ready.pads:
                cause = _("pad {pad} is not in play in this round. Expected one of: {pads}.")
                cause = cause.format(pad=pad, pads=", ".join(ready.pads))
                if seat_of(pad) in seats and seat_of(pad) not in left:
                    hint = _("To rest this finger on the L pad, add left = [{seat}].")
                    cause += " " + hint.format(seat=seat_of(pad))
                key = "moves" if pad in self.place["moves"] else "lift"
                raise self.place[key][pad].error(cause)
        return ready.layout

    def judged(self, game: Game) -> Call:
        """The call as the referee judges it, taking its times as exact."""
        moves = {pad: debounced(times) for pad, times in self.moves.items()}
        reading = read(self.layout(game), moves, self.timing)
        call = Call(
            game.announcer,
            self.number,
            self.source,
            self.timing,
            None if self.spoilt else reading,
            self.onset_ms,
        )
        if self.ruling in (Ruling.REJECT, Ruling.GRANT) and self.ruling not in call.rulings:
            return call  # as at the table
        return call.ruled(self.ruling) if self.ruling else call


class Script(Struct, frozen=True):
    setup: Setup
    calls: tuple[ScriptedCall, ...]
    measured: bool
    sensor: tuple[SensorFault, ...]  # present at power-on
    leave: tuple[NamedSeat, ...]  # before the first call
    table: Place | None = None  # only the simulator knows the kinds
    box: bool = False  # cards = "box": the deck is empty, and calls have only counts


def replay(script: Script) -> Match:
    """Plays a script with no chips, by taking its times straight to the referee."""
    match = _after(script.leave, Match.of(script.setup))
    for call in script.calls:
        match = match.then(call.judged(match.game))
        for returning in call.rejoin:
            returning.check_away(match)
            match = match.then(Return(returning.seat))
        match = _after(call.leave, match)
    return match


def _after(leavers: tuple[NamedSeat, ...], match: Match) -> Match:
    for leaving in leavers:
        leaving.check(match.game)
        match = match.then(Departure(leaving.seat))
    return match


def _check_not_over(over: bool, place: Place) -> None:
    if over:
        raise place.error(_("the game is already over. Remove this and what follows."))
