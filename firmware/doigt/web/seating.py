"""The lobby's list of players, as several pages edit it at once, and the seat for a newcomer."""

from collections.abc import Collection, Iterable, Mapping

from doigt.game import MIN_PLAYERS
from doigt.referee.pads import SEATS, pads_of
from doigt.runtime.ports import Post
from doigt.table.inputs import Roster
from doigt.table.options import BOT_LEVELS, Player
from doigt.table.view import View
from doigt.web.messages import Entrant
from doigt.web.site import now

BOT_NAMES = ("Zou", "Bip", "Bop", "Zap", "Tic", "Toc", "Pif", "Paf")

_ECHO_SECONDS = 2.0


def players_of(view: View) -> dict[int, Player]:
    return {seat.seat: Player(seat.seat, seat.name, seat.bot) for seat in view.seats}


class Seating:
    """An edit counts before the table has confirmed it, so that the next does not undo it."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._echoed: dict[int, Player] = {}
        self._edits: dict[int, tuple[Player | None, float]] = {}
        self._suggested: set[int] = set()

    @property
    def players(self) -> dict[int, Player]:
        """During a game, as the lobby last had them."""
        since = now() - _ECHO_SECONDS
        recent = {seat: player for seat, (player, at) in self._edits.items() if at > since}
        return {seat: player for seat, player in sorted((self._echoed | recent).items()) if player}

    def follow(self, view: View) -> None:
        if not view.begun:
            self._echoed = players_of(view)
        elif not view.practice:  # whoever has played is real
            self._suggested -= {seat.seat for seat in view.seats if not seat.bot}

    def place(self, edits: Mapping[int, Player | None]) -> None:
        """None frees a seat."""
        if edits:
            self._suggested -= edits.keys()
            self._edits |= {seat: (player, now()) for seat, player in edits.items()}
            self._post(Roster(tuple(self.players.values())))

    def suggest(self, players: Iterable[Player]) -> None:
        """Players whom nobody asked for, so that a lobby with no people has a game ready."""
        if all(player.bot for player in self.players.values()):
            added = {player.seat: player for player in players if player.seat not in self.players}
            self.place(added)
            self._suggested |= added.keys()

    def withdraw_suggestions(self) -> None:
        self.place(dict.fromkeys(self._suggested))


def vetted(entrant: Entrant, view: View) -> Player:
    """A page may keep a user's bot that is at the table, but never name a file to run."""
    known = {None, *BOT_LEVELS, *(seat.bot for seat in view.seats)}
    return Player(entrant.seat, entrant.name, entrant.bot if entrant.bot in known else "mix")


def vacancy(
    name: str, players: Mapping[int, Player], held: Collection[int], view: View, had: int | None
) -> int | None:
    """An empty seat, or else a bot's. `had` is the one that this person last had."""
    departed = {seat.seat for seat in view.departed}
    remembered = dict(zip(SEATS, view.options.names, strict=False))

    def rank(seat: int) -> tuple[bool, ...]:
        # A phone brings its own pads, so it leaves the board's to the others.
        has_pads = pads_of(seat)[0] not in view.out
        return seat in departed, seat != had, has_pads, remembered.get(seat) != name

    empty = sorted((seat for seat in SEATS if seat not in players), key=rank)
    bots = [seat for seat, player in reversed(list(players.items())) if player.bot]
    return next((seat for seat in empty + bots if seat not in held), None)


def with_opponents(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Whoever is alone gets two bots, in the seats that follow."""
    if len(players) != MIN_PLAYERS - 1:
        return players
    seats = (SEATS[(players[0].seat + step) % len(SEATS)] for step in (0, 1))
    return (*players, *(Player(seat, BOT_NAMES[seat - 1], "mix") for seat in seats))
