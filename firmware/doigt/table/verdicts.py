"""How a call is judged, and how people change that verdict."""

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.referee.signals import Doubt
from doigt.table import events
from doigt.table.call import Disputed, Judged, Ruled
from doigt.table.match import AnyMatch, Match, Ruling
from doigt.table.pace import nobody_played
from doigt.table.state import State


def judge(state: State, judged: Judged) -> None:
    state.open_until = min(state.open_until, state.now)
    unanswered = judged.call.reading and judged.call.number is None
    if unanswered and judged.counted and nobody_played(state, judged.counted):
        last = state.judged
        running = last.still if last and last.counted and nobody_played(state, last.counted) else 0
        judged = replace(judged, still=running + 1)
    _announce(state, state.match, judged)
    state.last = judged


def rule(state: State, ruled: Ruled, number: int | None = None, voted: bool = False) -> None:
    """Takes the place of the last verdict. Unless it was voted, others may object."""
    if first := state.judged:
        standing = Judged(first.call.ruled(ruled.ruling, number), state.now)
        _announce(state, state.match.previous, standing, ruled)
        state.last = Disputed(standing, ruled, None if voted else first)


def grant_slow_claim(state: State, missed: Judged) -> None:
    """It is a claim like any other, which people may object to."""
    claimed = Judged(missed.call.ruled(Ruling.GRANT), state.now)
    _announce(state, state.match.previous, claimed, Ruled(Ruling.GRANT, None), late=True)
    state.last = claimed


def spoil(state: State, judged: Judged, doubt: Doubt) -> None:
    """News has come, after the verdict, that a finger was not watched."""
    state.last = spoilt = Judged(replace(judged.call, reading=None), state.now, doubt)
    if state.match.previous:
        _announce(state, state.match.previous, spoilt)
        state.last = spoilt


def take_back(state: State, entries: int = 1) -> None:
    match = state.match
    for _entry in range(entries):
        match = match.previous or match
    state.turn_to(match)
    if isinstance(match, Match):
        state.emit(events.Undone(match.game.sizes))


def uphold(state: State) -> None:
    """A vote has changed nothing, and there is no second one."""
    if isinstance(state.last, Disputed):
        state.last = replace(state.last, overruled=None)
    elif state.last:
        state.last = Disputed(state.last)


def overturn(state: State) -> None:
    if isinstance(state.last, Disputed) and (first := state.last.overruled):
        _announce(state, state.match.previous, first, state.last.ruled, overturned=True)
        state.last = Disputed(first)


def _announce(
    state: State,
    before: AnyMatch | None,
    judged: Judged,
    ruled: Ruled | None = None,
    overturned: bool = False,
    late: bool = False,
) -> None:
    assert before  # only a match that holds its cards has verdicts to change
    call = judged.call
    after = before.then(call)
    state.turn_to(after)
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
            ruling=ruled.ruling if ruled else None,
            doubtful=call.reading is None,
            doubt=judged.doubt,
            by=ruled.by if ruled else None,
            overturned=overturned,
            late=late,
        )
    )
    if hit:
        state.announce_round()
