"""The lobby's list of players, as several pages edit it at once, and the seat for a newcomer."""

from collections.abc import Collection

from doigt.game import MIN_PLAYERS
from doigt.referee.pads import SEATS, pads_of
from doigt.table.options import Player
from doigt.table.view import View

BOT_NAMES = ("Zou", "Bip", "Bop", "Zap", "Tic", "Toc", "Pif", "Paf")

_ECHO_SECONDS = 2.0


class Seating:
    """An edit counts before the table has echoed it, so that the next one does not undo it."""

    def __init__(self) -> None:
        self._edits: dict[int, tuple[Player | None, float]] = {}

    def players(self, view: View, now: float) -> dict[int, Player]:
        players = {s.seat: Player(s.seat, s.name, s.bot) for s in view.seats}
        if view.begun:
            return players
        recent = {seat: p for seat, (p, at) in self._edits.items() if now < at + _ECHO_SECONDS}
        return {seat: player for seat, player in sorted((players | recent).items()) if player}

    def place(self, seat: int, player: Player | None, view: View, now: float) -> tuple[Player, ...]:
        self._edits[seat] = player, now
        return tuple(self.players(view, now).values())


def seat_for(
    name: str, players: dict[int, Player], taken: Collection[int], view: View
) -> int | None:
    """Their own seat if the name is known, then a nameless one, an empty one, or a bot's."""
    people = [p for p in players.values() if not p.bot and p.seat not in taken]
    known = [p.seat for p in people if p.name.casefold() == name.casefold()]
    # At a real board, a nameless seat has a finger on it.
    nameless = [p.seat for p in people if not p.name and p.seat not in view.joined]
    if view.begun:
        return next(iter(known), None)
    # A phone brings its own pads, so it leaves the board's to the others.
    empty = sorted(set(SEATS) - players.keys(), key=lambda s: (pads_of(s)[0] not in view.out, s))
    bots = [p.seat for p in reversed(players.values()) if p.bot]
    return next(iter(known + nameless + empty + bots), None)


def with_opponents(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Whoever is alone gets two bots, in the seats that follow."""
    if len(players) != MIN_PLAYERS - 1:
        return players
    seats = (SEATS[(players[0].seat + step) % len(SEATS)] for step in (0, 1))
    return (*players, *(Player(seat, BOT_NAMES[seat - 1], "mix") for seat in seats))
