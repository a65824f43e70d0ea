"""What the phases of play share."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from doigt.game import Game, Outcome
from doigt.referee.fingers import Fingers
from doigt.referee.pads import Pad, pads_of
from doigt.referee.readiness import Readiness, Stance, readiness
from doigt.table.events import Event, Round, Verdict
from doigt.table.match import Call, Match, Ruling
from doigt.table.options import Options, Player
from doigt.table.view import IN_A_CALL, SECRET, Phase, SeatView, View

# Time to take in a verdict. A claim has already had the count on show.
_BREATH_SECONDS = {"claim": 1.0, "key": 2.0, "voice": 2.0}


def stance_of(game: Game) -> Stance:
    if game.double:
        return Stance.TWO_CARDS
    return Stance.TWO_FINGERS if len(game.seats) == 2 else Stance.ONE_FINGER


class State:
    def __init__(self, options: Options, now: float) -> None:
        self.options = options
        self.now = now
        self.events: list[Event] = []

        self.fingers = Fingers()
        self.out: set[Pad] = set()
        self.watched = inf  # a table with no sensor has nothing to wait for
        self.lead = 0.0
        self.busy_until = now
        self.touched_at = now

        self.roster: tuple[Player, ...] = ()
        self.known_voices: tuple[int, ...] = ()
        self.begin(())

    def begin(
        self, players: tuple[Player, ...], match: Match | None = None, practice: bool = False
    ) -> None:
        """With no players this is the lobby; with no match, the cards are the box's."""
        self.players = players
        self.practice = practice
        self.paused = False
        self.breath_until = self.now
        self.turn_to(match)

    def turn_to(self, match: Match | None, last: Call | None = None) -> None:
        self.match = match
        if match:
            self.players = match.players
        self.last = last
        self.disputable = last is not None
        self.keyed: int | None = None
        self.winner_named = False

    def emit(self, event: Event) -> None:
        self.events.append(event)

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players if not player.bot)

    @property
    def playing(self) -> bool:
        return bool(self.players) and not (self.game and self.game.over)

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return self.last.rulings if self.match and self.last and self.disputable else ()

    @property
    def can_undo(self) -> bool:
        return self.match is not None and self.match.previous is not None

    def readiness(self) -> Readiness:
        return readiness(self.seats, self._stance(), self.fingers.down, self.out)

    def _stance(self) -> Stance:
        if self.game:
            return stance_of(self.game)
        # With the box only the fingers tell a double from a single card.
        both = all(pad in self.fingers.down for seat in self.seats for pad in pads_of(seat))
        return Stance.TWO_CARDS if both or len(self.players) == 2 else Stance.ONE_FINGER

    @property
    def short_of_pads(self) -> bool:
        needed = set(self.readiness().pads) & self.out
        return any(pad in needed for seat in self.people for pad in pads_of(seat))

    def judge(self, call: Call, ruling: Ruling | None = None) -> None:
        """Applies a call. With a ruling it takes the place of the last one."""
        self.breath_until = self.now + _BREATH_SECONDS[call.source if self.match else "key"]
        before = self.match.previous if self.match and ruling else self.match
        if before is None:
            self.last = call
            return
        after = before.then(call)
        self.turn_to(after, call)
        hit = call.outcome is Outcome.HIT
        won = before.game.winnings(call.number) if hit and call.number is not None else []
        self.emit(
            Verdict(
                outcome=call.outcome,
                cards=after.game.sizes,
                announcer=before.game.announcer,
                call=call.number,
                card=before.game.in_play[0].kind,
                won=tuple(source for source, _ in won),
                ruling=ruling,
                doubtful=call.reading is None,
            )
        )
        if hit:
            self.announce_round()

    def announce_round(self) -> None:
        if self.game and not self.game.over:
            self.emit(Round(self.game.in_play[0].kind))

    def seat_views(self, players: Iterable[Player]) -> tuple[SeatView, ...]:
        piles = [(player, self.game.pile(player.seat) if self.game else ()) for player in players]
        return tuple(
            SeatView(p.seat, p.name, p.bot, len(pile), pile[0].label if pile else None)
            for p, pile in piles
        )

    def view(self, phase: Phase) -> View:
        game = self.game
        view = View(
            phase=phase,
            options=self.options,
            seats=self.seat_views(self.players),
            down=tuple(sorted(self.fingers.down)),
            out=tuple(sorted(self.out)),
            box=bool(self.players) and game is None,
            practice=self.practice,
            begun=bool(self.players),
            in_a_call=phase in IN_A_CALL,
            secret=phase in SECRET,
            last=self.last,
            outcome=self.last.outcome if self.last and game else None,
            rulings=self.rulings,
            can_undo=self.can_undo,
        )
        if game is None:
            return view
        return replace(
            view,
            card=None if game.over else game.in_play[0].kind,
            second=game.in_play[1].label if game.double else None,
            draw_size=len(game.draw_pile),
            draw_top=game.draw_pile[0].label if game.draw_pile else None,
            announcer=None if game.over else game.announcer,
            highest_call=game.highest_call,
            keyed=self.keyed is not None,
        )
