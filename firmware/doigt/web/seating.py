"""The lobby's list of players, as several pages edit it at once, and the seat for a newcomer."""

from collections.abc import Collection, Mapping

from doigt.game import MIN_PLAYERS
from doigt.referee.pads import SEATS, pads_of, seat_of
from doigt.runtime.ports import Post
from doigt.table import inputs, stages
from doigt.table.names import same_name_key
from doigt.table.options import BOT_LEVELS, Player
from doigt.table.view import View
from doigt.web import messages
from doigt.web.site import now

BOT_NAMES = ("Zou", "Bip", "Bop", "Zap", "Tic", "Toc", "Pif", "Paf")

_CONFIRMED_WITHIN = 2.0  # seconds


def players_of(view: View) -> dict[int, Player]:
    return {seat.seat: Player(seat.seat, seat.name, seat.bot) for seat in view.seats}


class Seating:
    """Applies each edit at once, before the table confirms it, so that the next one keeps it."""

    def __init__(self, post: Post, view: View) -> None:
        self._post, self._view = post, view
        self._listed = {} if view.begun else players_of(view)
        self._edits: dict[int, tuple[Player | None, float]] = {}
        self._suggested: set[int] = set()  # players whom nobody asked for

    @property
    def players(self) -> dict[int, Player]:
        """The lobby's players. During a game, those that the lobby last had."""
        since = now() - _CONFIRMED_WITHIN
        recent = {seat: player for seat, (player, at) in self._edits.items() if at > since}
        return {seat: player for seat, player in sorted((self._listed | recent).items()) if player}

    def follow(self, view: View) -> None:
        self._view = view
        if not view.begun:
            self._listed = players_of(view)
        elif not view.practice:  # a person who has played is no longer a mere suggestion
            self._suggested -= {seat.seat for seat in view.seats if not seat.bot}

    def place(self, edits: Mapping[int, Player | None]) -> None:
        """None frees a seat."""
        if edits:
            self._suggested -= edits.keys()
            self._edits |= {seat: (player, now()) for seat, player in edits.items()}
            self._post(inputs.Roster(tuple(self.players.values())))

    def edit(self, message: messages.AboutPlayers, on_phones: Collection[int]) -> None:
        view, players = self._view, self.players
        match message:
            case messages.Name(seat, name) if view.begun:
                self._post(inputs.Rename(seat, name))
            case _ if view.begun:
                pass
            case messages.Name(seat, name) if seat in players:
                self.place({seat: Player(seat, name, players[seat].bot)})
            case messages.Place(seat, None):
                self.place({seat: None})
            case messages.Place(_, messages.Entrant() as entrant):
                self.place({entrant.seat: safe_player(entrant, view)})
            case messages.Suggest(new) if not on_phones and all(p.bot for p in players.values()):
                added = {
                    each.seat: safe_player(each, view) for each in new if each.seat not in players
                }
                self.place(added)
                self._suggested |= added.keys()
            case messages.Play():
                padless = set(map(seat_of, view.out)).difference(on_phones)
                playing = tuple(p for p in players.values() if p.bot or p.seat not in padless)
                last = max((player.seat for player in playing if not player.bot), default=None)
                self._post(inputs.Start(with_opponents(playing), first=last))

    def withdraw_suggestions(self) -> None:
        if not self._view.begun:
            self.place(dict.fromkeys(self._suggested))


def safe_player(entrant: messages.Entrant, view: View) -> Player:
    """A page may keep a user's bot that is at the table, but never name a file to run."""
    known = {None, *BOT_LEVELS, *(seat.bot for seat in view.seats)}
    return Player(entrant.seat, entrant.name, entrant.bot if entrant.bot in known else "mix")


def seat_for(
    name: str, had: int | None, players: Mapping[int, Player], held: Collection[int], view: View
) -> int | None:
    """The seat with that name, or else a nameless one, an empty one or a bot's.

    Typing a name gives no seat that is in use, except to come back to the one that it `had`.
    """
    touched = view.stage.joined if isinstance(view.stage, stages.Lobby) else ()
    people = [p for p in players.values() if not p.bot]
    idle = [] if view.begun else [p for p in people if p.seat not in touched]
    key = same_name_key(name)
    own = [p.seat for p in (people if had else idle) if same_name_key(p.name) == key]
    departed = {seat.seat for seat in view.departed}
    remembered = dict(zip(SEATS, view.options.names, strict=False))

    def rank(seat: int) -> tuple[bool, ...]:
        # A phone brings its own pads, so it leaves the board's to the others.
        has_pads = pads_of(seat)[0] not in view.out
        return seat in departed, seat != had, has_pads, remembered.get(seat) != name

    seats = sorted(own, key=lambda seat: seat != had)
    seats += [player.seat for player in idle if not player.name]
    seats += sorted((seat for seat in SEATS if seat not in players), key=rank)
    seats += [seat for seat, player in reversed(list(players.items())) if player.bot]
    return next((seat for seat in seats if seat not in held), None)


def with_opponents(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Adds two bots, in the seats that follow, for a player who is alone."""
    if len(players) != MIN_PLAYERS - 1:
        return players
    seats = (SEATS[(players[0].seat + step) % len(SEATS)] for step in (0, 1))
    return (*players, *(Player(seat, BOT_NAMES[seat - 1], "mix") for seat in seats))
