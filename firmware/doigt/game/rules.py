"""The state of a game between two calls, and how a hit, a miss or a departure changes it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from doigt.game.cards import Card, Cards, highest_call
from doigt.game.kinds import Source

MIN_PLAYERS = 2
MAX_PLAYERS = 8
CARDS_FOR_A_ROUND = 2


def cards_needed(players: int) -> int:
    return players + CARDS_FOR_A_ROUND


class Game(Struct, frozen=True):
    seats: tuple[int, ...]  # clockwise
    piles: tuple[Cards, ...]  # one for each seat
    draw_pile: Cards
    in_play: Cards  # the turned card, then a double's second; empty once the game is over
    announcer: int
    set_aside: Cards = ()  # what departed players held

    @property
    def over(self) -> bool:
        return not self.in_play

    @property
    def double(self) -> bool:
        return len(self.in_play) == 2

    @property
    def highest_call(self) -> int:
        return highest_call(len(self.seats), self.double)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.piles))

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        most = max(self.sizes)
        return tuple(s for s, size in zip(self.seats, self.sizes, strict=True) if size == most)

    @property
    def opponents(self) -> tuple[int, ...]:
        """Clockwise from the announcer."""
        position = self.seats.index(self.announcer)
        return self.seats[position + 1 :] + self.seats[:position]

    def pile(self, seat: int) -> Cards:
        if seat not in self.seats:
            raise ValueError(f"seat {seat} is empty, so it has no pile")
        return self.piles[self.seats.index(seat)]

    def winnings(self, call: int) -> list[tuple[Source, Card]]:
        """What a hit on this call would take, in the order in which it lands on the pile."""
        self._check_not_over()
        if call not in range(self.highest_call + 1):
            raise ValueError(f"a call is from 0 to {self.highest_call}, not {call!r}")
        won: list[tuple[Source, Card]] = list(zip(("turned", "second"), self.in_play, strict=False))
        for source in self.in_play[0].kind.about.exposes(self.opponents):
            pile = self.pile(source) if isinstance(source, int) else self.draw_pile
            if pile and pile[0].number(self.highest_call) == call:
                won.append((source, pile[0]))
        return won

    def after_hit(self, call: int) -> "Game":
        piles = dict(zip(self.seats, self.piles, strict=True))
        draw_pile = self.draw_pile
        for source, card in self.winnings(call):
            if source == "draw":
                draw_pile = draw_pile[1:]
            elif isinstance(source, int):
                piles[source] = piles[source][1:]
            piles[self.announcer] = (card, *piles[self.announcer])
        in_play, draw_pile = _turn(draw_pile)
        return replace(
            self.after_miss(), piles=tuple(piles.values()), draw_pile=draw_pile, in_play=in_play
        )

    def after_miss(self) -> "Game":
        self._check_not_over()
        return replace(self, announcer=self.opponents[0])

    def _check_not_over(self) -> None:
        if self.over:
            raise ValueError("the game is over, so there are no more calls")

    def without(self, seat: int) -> "Game":
        """The leaver's cards go out of play. A player left alone has won."""
        game = replace(
            self,
            announcer=self.opponents[0] if seat == self.announcer else self.announcer,
            seats=tuple(other for other in self.seats if other != seat),
            piles=tuple(self.pile(other) for other in self.seats if other != seat),
            set_aside=self.pile(seat) + self.set_aside,
        )
        if len(game.seats) < MIN_PLAYERS:
            return replace(game, in_play=(), draw_pile=game.in_play + game.draw_pile)
        return game

    def rejoined(self, seat: int, pile: Cards) -> "Game":
        """Someone who had left takes back the cards that they held."""
        piles = dict(sorted([*zip(self.seats, self.piles, strict=True), (seat, pile)]))
        set_aside = list(self.set_aside)
        for card in pile:
            set_aside.remove(card)
        return replace(
            self, seats=tuple(piles), piles=tuple(piles.values()), set_aside=tuple(set_aside)
        )


def deal(seats: Iterable[int], deck: Cards, first: int) -> Game:
    """Deals one card to each seat and turns the first round's."""
    seats = tuple(sorted(set(seats)))
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise ValueError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if first not in seats:
        raise ValueError(f"seat {first} is empty and cannot call first")
    if len(deck) < cards_needed(len(seats)):
        raise ValueError(f"{len(seats)} players need {cards_needed(len(seats))} cards")
    in_play, draw_pile = _turn(deck[len(seats) :])
    return Game(seats, tuple((card,) for card in deck[: len(seats)]), draw_pile, in_play, first)


def _turn(draw_pile: Cards) -> tuple[Cards, Cards]:
    if len(draw_pile) < CARDS_FOR_A_ROUND:
        return (), draw_pile
    turned = 2 if draw_pile[0].kind.about.double else 1
    return draw_pile[:turned], draw_pile[turned:]
