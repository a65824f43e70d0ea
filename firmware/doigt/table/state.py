"""What the phases of play share."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from doigt.game import Game, Outcome
from doigt.referee.claim import ClaimWatch
from doigt.referee.fingers import Fingers
from doigt.referee.pads import SEATS, Pad, pads_of, seat_of
from doigt.referee.readiness import Readiness, Stance, one_finger_double, readiness
from doigt.referee.signals import Doubt
from doigt.table.events import Event, Left, PauseReason, Round, Verdict
from doigt.table.inputs import Start
from doigt.table.match import Call, Departure, Match, Ruling
from doigt.table.options import Options, Player
from doigt.table.presence import Presence
from doigt.table.view import IN_A_CALL, SECRET, Phase, Ruled, SeatView, View

# Time to take in a verdict, and to begin to object.
_BREATH_SECONDS = 2.0
_UNCLAIMED_BREATH_SECONDS = 0.05  # the count has been on show all through the claim
_RULING_BREATH_SECONDS = 4.0
_BOX_BREATH_SECONDS = 4.0  # real cards have to be moved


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
        self.presence = Presence(self.fingers)
        self.unread: set[Pad] = set()  # by the sensor
        self.remote: tuple[int, ...] = ()
        self.watched = inf  # a table with no sensor has nothing to wait for
        self.lead = 0.0
        self.busy_until = now
        self.touched_at = now

        self.kept: Options | None = None  # to go back to, while others are tried in the menu
        self.botched_at = -inf  # the last proof that a wrong touch ended
        self.roster: tuple[Player, ...] = ()
        self.known_voices: tuple[int, ...] = ()
        self.players: tuple[Player, ...] = ()
        self.begin(Start(()))

    def begin(self, start: Start, match: Match | None = None, teaching: bool = False) -> None:
        """With no players this is the lobby; with no match, the cards are the box's."""
        self.presence.bots_left((p.seat for p in self.players if p.bot), self.now)
        self.start = start
        self.players = start.players
        self.practice = start.practice
        self.teaching = teaching
        self.drilled: list[dict[Pad, int]] = []  # the lifts of each beat of practice
        self.open_until = inf if start.open else -inf  # to latecomers
        self.offering = False  # the game is only offered, to whoever comes
        self.paused: PauseReason | None = None
        self.one_finger = False
        self.absent: tuple[int, ...] = ()
        self.breath_until = self.now
        self.begun_at = self.now
        self.judged_at = -inf
        self.turn_to(match)

    def turn_to(self, match: Match | None, last: Call | None = None) -> None:
        self.match = match
        if match:
            self.players = match.players
        self.last = last
        self.doubt: Doubt | None = None
        self.disputable = last is not None
        self.objected = False
        self.ruled: Ruled | None = None
        self.unruled: Call | None = None  # what that ruling replaced
        self.late_claim: ClaimWatch | None = None
        self.still_since: float | None = None  # the last call began then, and nothing moved in it
        self.keyed: int | None = None
        self.winner_named = False

    def end_trial(self, keep: bool = False) -> None:
        if self.kept and not keep:
            self.options = self.kept
        elif self.kept:
            self.options = self.options.saving_all()
        self.kept = None

    def emit(self, event: Event) -> None:
        self.events.append(event)

    @property
    def out(self) -> set[Pad]:
        return {pad for pad in self.unread if seat_of(pad) not in self.remote}

    def named(self, seat: int) -> Player:
        """As the roster has it, or else as it was last named."""
        name = dict(zip(SEATS, self.options.names, strict=False)).get(seat, "")
        return next((player for player in self.roster if player.seat == seat), Player(seat, name))

    def remember(self, players: Iterable[Player]) -> None:
        names = dict(zip(SEATS, self.options.names, strict=False))
        names |= {player.seat: player.name for player in players if not player.bot}
        last = max((seat for seat, name in names.items() if name), default=0)
        if (given := tuple(names.get(s, "") for s in SEATS[:last])) != self.options.names:
            self.options = self.options.changed({"names": given}, "saved")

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
    def can_object(self) -> bool:
        return bool(self.rulings) and not self.objected

    @property
    def can_undo(self) -> bool:
        return self.match is not None and self.match.previous is not None

    def readiness(self) -> Readiness:
        if self.one_finger and self.game and self.game.double:
            return one_finger_double(self.seats, self.people, self.fingers.down, self.out)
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

    def judge(self, call: Call, doubt: Doubt | None = None) -> None:
        self.judged_at = self.now
        self.open_until = min(self.open_until, self.now)
        if self.match:
            self._apply(self.match, call, doubt=doubt)
        else:
            self.last, self.doubt, self.still_since = call, doubt, None
            self.breathe(_BREATH_SECONDS if self.practice else _BOX_BREATH_SECONDS)

    def rule(self, ruled: Ruled, number: int | None = None, final: bool = False) -> None:
        """Takes the place of the last verdict. Unless it is final, others may object."""
        if self.match and self.match.previous and (last := self.last):
            self._apply(self.match.previous, last.ruled(ruled.ruling, number), ruled)
            self.ruled, self.unruled, self.objected = ruled, last, final
            self.judged_at = self.now
            self.breathe(_BREATH_SECONDS if final else _RULING_BREATH_SECONDS)

    def grant_late_claim(self) -> None:
        self.rule(Ruled(Ruling.GRANT, None), final=True)
        self.ruled, self.objected = None, False  # it is a claim like any other

    def overturn(self) -> None:
        if self.match and self.match.previous and self.unruled:
            self._apply(self.match.previous, self.unruled, self.ruled, overturned=True)
            self.objected = True

    def breathe(self, seconds: float) -> None:
        self.breath_until = self.now + seconds

    def _apply(
        self,
        before: Match,
        call: Call,
        ruled: Ruled | None = None,
        doubt: Doubt | None = None,
        overturned: bool = False,
    ) -> None:
        after = before.then(call)
        self.turn_to(after, call)
        self.doubt = doubt
        unclaimed = call.number is None and call.outcome is Outcome.MISS and not ruled
        self.breathe(_UNCLAIMED_BREATH_SECONDS if unclaimed else _BREATH_SECONDS)
        hit = call.outcome is Outcome.HIT
        won = before.game.winnings(call.number) if hit and call.number is not None else []
        self.emit(
            Verdict(
                outcome=call.outcome,
                cards=after.game.sizes,
                announcer=before.game.announcer,
                call=call.said,
                card=before.game.in_play[0].kind,
                won=tuple(source for source, _ in won),
                ruling=ruled.ruling if ruled else None,
                doubtful=call.reading is None,
                doubt=doubt,
                by=ruled.by if ruled else None,
                overturned=overturned,
            )
        )
        if hit:
            self.announce_round()

    def leave(self, seat: int) -> None:
        if self.match is None:
            self.players = tuple(player for player in self.players if player.seat != seat)
        elif self.match.game.over:
            return
        else:
            self.turn_to(self.match.then(Departure(seat)))
        self.emit(Left(seat))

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
            said=self.last.said if self.last else None,
            doubt=self.doubt,
            ruled=self.ruled,
            can_object=self.can_object,
            teaching=self.teaching,
            drill=max(0, self.start.drill - len(self.drilled)),
            one_finger=self.one_finger,
            trying=self.kept is not None,
            departed=tuple(
                SeatView(player.seat, player.name, player.bot)
                for player in (self.match.setup if self.match else self.start).players
                if player.seat not in self.seats
            ),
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
