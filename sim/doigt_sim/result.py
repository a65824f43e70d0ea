"""What a script came to, in the shape of `doigt sim run --json`."""

from msgspec import Struct

from doigt.game import Cards, Outcome
from doigt.referee.pads import Pad
from doigt.referee.reading import Fault
from doigt.table.match import AnyMatch, BoxMatch, Call


class CallResult(Struct, frozen=True):
    announcer: int | None
    call: int | None
    counts: list[int]  # empty when the sensor could not be trusted
    outcome: Outcome | None  # None when the players judge, with the box's cards
    lifts: dict[Pad, int]
    faults: list[Fault]


class Result(Struct, frozen=True):
    finished: bool
    winners: list[int]
    piles: list[list[str]]
    draw_pile: list[str]
    in_play: list[str]
    calls: list[CallResult]
    seats: list[int]  # whose piles those are
    set_aside: list[str]  # the cards of those who left


def result_of(match: AnyMatch) -> Result:
    calls = [call_result(entry) for entry in match.entries if isinstance(entry, Call)]
    if isinstance(match, BoxMatch):
        return Result(False, [], [], [], [], calls, [player.seat for player in match.players], [])
    game = match.game
    return Result(
        finished=game.over,
        winners=list(game.winners),
        piles=[_names(pile) for pile in game.piles],
        draw_pile=_names(game.draw_pile),
        in_play=_names(game.in_play),
        calls=calls,
        seats=list(game.seats),
        set_aside=_names(game.set_aside),
    )


def call_result(call: Call) -> CallResult:
    reading = call.reading
    return CallResult(
        announcer=call.announcer,
        call=call.number,
        counts=list(reading.counts) if reading else [],
        outcome=None if reading and call.announcer is None else call.outcome,
        lifts=reading.lifts if reading else {},
        faults=list(reading.faults) if reading else [],
    )


def _names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]
