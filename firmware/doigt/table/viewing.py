"""Makes the view's common part from the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from doigt.table.call import Disputed
from doigt.table.match import AnyMatch, Match
from doigt.table.options import Player
from doigt.table.pace import timing_now
from doigt.table.stages import Stage
from doigt.table.state import State
from doigt.table.view import STRUCK, SeatView, View


def seat_views(players: Iterable[Player]) -> tuple[SeatView, ...]:
    """The players, without their cards."""
    return tuple(SeatView(player.seat, player.name, player.bot) for player in players)


def scores_of(match: AnyMatch) -> tuple[SeatView, ...]:
    seats = seat_views(match.players)
    if not isinstance(match, Match):
        return seats
    return tuple(
        replace(seat, cards=len(pile), top=pile[0].label if pile else None)
        for seat, pile in zip(seats, match.game.piles, strict=True)
    )


def view_of(state: State, stage: Stage) -> View:
    match, start, judged = state.match, state.start, state.judged
    view = View(
        stage=stage,
        options=state.options,
        timing=timing_now(state),
        seats=scores_of(match),
        departed=seat_views(p for p in start.players if p.seat not in state.seats),
        down=tuple(sorted(state.fingers.down)),
        out=tuple(sorted(state.sensed.out)),
        begun=bool(state.seats),
        practice=start.practice,
        teaching=start.teaching,
        drill=max(0, start.drill - match.length),
        one_finger=state.one_finger,
        last=judged.call if judged else None,
        said=judged.call.said if judged else None,
        doubt=judged.doubt if judged else None,
        ruled=state.last.ruled if isinstance(state.last, Disputed) else None,
        can_object=state.can_object and stage.phase not in STRUCK,
        can_undo=state.can_undo,
    )
    if not isinstance(match, Match):
        return replace(view, box=view.begun)
    game = match.game
    return replace(
        view,
        card=match.card,
        second=game.in_play[1].label if game.double else None,
        draw_size=len(game.draw_pile),
        draw_top=game.draw_pile[0].label if game.draw_pile else None,
        announcer=match.announcer,
        highest_call=game.highest_call,
        keyed=state.keyed is not None,
        outcome=judged.call.outcome if judged else None,
    )
