"""How a call is judged, and how people change that verdict."""

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.table import events
from doigt.table.call import Disputed, Judged, Ruled
from doigt.table.match import AnyMatch, Match, Ruling
from doigt.table.state import State

# Time to take in a verdict, and to begin to object.
_BREATH_SECONDS = 2.0
_UNCLAIMED_BREATH_SECONDS = 0.05  # the count has been on show all through the claim
_RULING_BREATH_SECONDS = 4.0
_BOX_BREATH_SECONDS = 4.0  # real cards have to be moved


def judge(state: State, judged: Judged) -> None:
    state.open_until = min(state.open_until, state.now)
    _announce(state, state.match, judged)
    state.last = judged


def rule(state: State, ruled: Ruled, number: int | None = None, voted: bool = False) -> None:
    """Takes the place of the last verdict. Unless it was voted, others may object."""
    if first := state.judged:
        standing = Judged(first.call.ruled(ruled.ruling, number), state.now)
        _announce(state, state.match.previous, standing, ruled)
        state.last = Disputed(standing, ruled, None if voted else first)
        state.breathe(_BREATH_SECONDS if voted else _RULING_BREATH_SECONDS)


def grant_slow_claim(state: State, missed: Judged) -> None:
    """It is a claim like any other, which people may object to."""
    claimed = Judged(missed.call.ruled(Ruling.GRANT), state.now)
    _announce(state, state.match.previous, claimed, Ruled(Ruling.GRANT, None))
    state.last = claimed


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
) -> None:
    assert before  # only a match that holds its cards has verdicts to change
    call = judged.call
    after = before.then(call)
    state.turn_to(after)
    if not (isinstance(before, Match) and isinstance(after, Match)):
        state.breathe(_BREATH_SECONDS if state.start.practice else _BOX_BREATH_SECONDS)
        return
    unclaimed = call.number is None and call.outcome is Outcome.MISS and not ruled
    state.breathe(_UNCLAIMED_BREATH_SECONDS if unclaimed else _BREATH_SECONDS)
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
        )
    )
    if hit:
        state.announce_round()
