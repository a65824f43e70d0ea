"""How a call is judged, and how people change the game afterwards."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.referee.signals import Doubt
from doigt.table import events
from doigt.table.call import Disputed, Judged, Ruled
from doigt.table.match import AnyMatch, Call, Departure, Match, Return, Ruling
from doigt.table.pace import nobody_played
from doigt.table.state import State


def judge(state: State, judged: Judged) -> None:
    """Gives a call its first verdict."""
    state.open_until = min(state.open_until, state.now)
    unanswered = judged.call.reading and judged.call.number is None
    if unanswered and judged.counted and nobody_played(state, judged.counted):
        last = state.judged
        running = last.still if last and last.counted and nobody_played(state, last.counted) else 0
        judged = replace(judged, still=running + 1)
    _announce(state, state.match, judged)


def rule(state: State, ruling: Ruling, by: int | None, number: int | None = None) -> None:
    """Takes the place of the last verdict. Others may object."""
    if first := state.judged:
        standing, refused = Judged(first.call.ruled(ruling, number), state.now), state.refused
        _announce(state, state.match.previous, standing, ruling=ruling, by=by)
        state.last = Disputed(state.now, standing, Ruled(ruling, by), first, refused)


def grant_slow_claim(state: State) -> None:
    """The miss was announced while its caller could still claim. People may object as usual."""
    if missed := state.judged:
        state.emit(events.Claimed(missed.call.announcer or 0))
        claimed = Judged(missed.call.ruled(Ruling.GRANT), state.now)
        _announce(state, state.match.previous, claimed, ruling=Ruling.GRANT, late=True)


def replay_after_all(state: State, judged: Judged, doubt: Doubt) -> None:
    """The sensor has reported, after the verdict, that a finger went unwatched in that call."""
    state.last = replayed = Judged(replace(judged.call, reading=None), state.now, doubt)
    if state.match.previous:
        _announce(state, state.match.previous, replayed)


def take_back(state: State, entries: int = 1) -> None:
    match = state.match
    for _entry in range(entries):
        match = match.previous or match
    state.turn_to(match)
    if isinstance(match, Match):
        state.emit(events.Undone(match.game.sizes))


def undo(state: State, by: int | None) -> None:
    """Takes back the last entry. If that was a call, others may object."""
    entry, refused = state.match.entries[-1], state.refused
    take_back(state)
    undone = Judged(entry, state.now) if isinstance(entry, Call) else None
    state.last = Disputed(state.now, None, Ruled("undo", by), undone, refused)


def put_out(state: State, seats: Sequence[int], by: int | None) -> None:
    """If no person would be left, the game is stored as it stands and bots do not play on."""
    if state.people and set(state.people) <= set(seats):
        return state.to_lobby()
    for seat in seats:
        if not state.match.over:
            signed = Disputed(state.now, None, Ruled("leave", by, seat)) if by != seat else None
            state.turn_to(state.match.then(Departure(seat)), signed)
            state.emit(events.Left(seat))
    return None


def bring_back(state: State, seat: int) -> None:
    """If no call has been made since they left, it is as if they had stayed."""
    match = state.match
    departures: list[Departure] = []
    while isinstance(match, Match) and match.previous and isinstance(match.entry, Departure):
        departures.insert(0, match.entry)
        match = match.previous
    if match.over:
        return
    if Departure(seat) not in departures:
        match = match.then(Return(seat))
    for departure in departures:
        match = match if departure.seat == seat else match.then(departure)
    state.turn_to(match)
    state.emit(events.Returned(seat))


def close_vote(state: State, refused: str | None) -> None:
    """There is no second vote, and what was voted down cannot be done again."""
    ruled = state.last.ruled if isinstance(state.last, Disputed) else None
    refusals = (*state.refused, refused) if refused else state.refused
    state.last = Disputed(state.now, state.judged, ruled, None, refusals)


def overturn(state: State) -> None:
    """Brings back the verdict that a ruling or an undo had taken away."""
    if isinstance(last := state.last, Disputed) and last.overruled and last.ruled:
        before, action = state.match.previous if last.standing else state.match, last.ruled.action
        ruling = action if isinstance(action, Ruling) else None
        _announce(state, before, last.overruled, ruling=ruling, by=last.ruled.by, overturned=True)
        state.last = Disputed(state.now, last.overruled, refused=last.refused)


def _announce(state: State, before: AnyMatch | None, judged: Judged, **how: Any) -> None:
    """`how` are the fields of the event that say how the verdict came about."""
    assert before  # only a match that holds its cards has verdicts to change
    call = judged.call
    after = before.then(call)
    state.turn_to(after, judged)
    if not (isinstance(before, Match) and isinstance(after, Match)):
        return
    hit = call.outcome is Outcome.HIT
    won = before.game.winnings(call.number) if hit and call.number is not None else []
    state.emit(
        events.Verdict(
            outcome=call.outcome,
            cards=after.game.sizes,
            announcer=before.game.announcer,
            call=call.said,
            card=before.game.in_play[0].kind,
            won=tuple(source for source, _ in won),
            doubtful=call.reading is None,
            doubt=judged.doubt,
            **how,
        )
    )
    if hit:
        state.announce_round()
