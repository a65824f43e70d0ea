"""What the device says aloud. It calls players by seat, so that all of it can be made ahead."""

from msgspec.structs import replace

from doigt.game import HIGHEST_BACK, MAX_PLAYERS, Kind, Outcome
from doigt.language import N_
from doigt.referee.pads import SEATS, seat_of
from doigt.referee.reading import Fault
from doigt.referee.timing import TIMINGS
from doigt.show.narration import fingers_wanted, hint, prompt, tell, turn
from doigt.show.trouble import in_brief
from doigt.show.words import MENU_HINT, UNFELT_HINT, Words
from doigt.table import events
from doigt.table.actions import ACTIONS, STORED_GAME
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.match import Ruling
from doigt.table.options import LOUDEST
from doigt.table.view import MenuView, Phase, View, VoteView

_CLAIM_LESSONS = 2
_CLAIM = N_("Your number? Tap twice.")
_TOPS = N_("Top cards, by seat:")
_NO_CARD = N_("No card.")
_DRAW_TOP = N_("The draw pile shows {number}.")
_SAY = N_("{name}, say:")
_TOLD_AS_WRITTEN = (
    events.Started,
    events.ShortDeck,
    events.Undone,
    events.Left,
    events.VoteClosed,
    events.Requested,
)
_TURN_OF_EVENTS = (events.Started, events.Verdict, events.Undone, events.Left, events.Paused)


class SpokenLines:
    def __init__(self, has_display: bool) -> None:
        self.has_display = has_display
        self._claims_taught = 0
        self._explained: set[Kind] = set()
        self._turn_told = self._cards_told = False
        self._in_menu = False
        self._pupil: int | None = None

    def opening(self, view: View) -> list[str]:
        """For a speaker that comes on at any moment."""
        firsts: dict[Phase, Event] = {
            Phase.LOBBY: events.Lobby(),
            Phase.MENU: events.MenuMoved(),
            Phase.WAITING: events.Waiting(view.announcer, view.pads),
        }
        return self.lines(firsts.get(view.phase, events.Changed()), view)

    def lines(self, event: Event, view: View) -> list[str]:
        view = _by_seat(view)
        if isinstance(event, (*_TURN_OF_EVENTS, events.MenuMoved)):
            self._turn_told = False
        if isinstance(event, events.Round | events.Undone | events.Started | events.Paused):
            self._cards_told = False
        if view.cue is None:
            self._pupil = None
        lines = self._lines(event, Words(view))
        self._in_menu = view.phase is Phase.MENU and (self._in_menu or bool(lines))
        return [line for line in lines if line]

    def long_wait(self, view: View) -> list[str]:
        words = Words(_by_seat(view))
        awaited = [_awaited(words, seat) for seat in view.missing]
        everyone = len(awaited) == len(view.seats)
        asked = [fingers_wanted(view), *([] if everyone else awaited)] if awaited else []
        return [*asked, words.gettext(UNFELT_HINT)]

    def _lines(self, event: Event, words: Words) -> list[str]:
        view = words.view
        match event:
            case events.Lobby() | events.Paused() | events.VoteOpened():
                return [prompt(view), hint(view)]
            case events.MenuMoved():
                return [prompt(view), "" if self._in_menu else hint(view)]
            case events.Waiting():
                return self._before_a_call(words)
            case events.BothDown():
                return [tell(events.BothDown((seat,)), view)[0] for seat in event.seats]
            case events.Beat(call=int(call)):
                return [str(call)]
            case events.Count():
                return [*tell(event, view), self._claim_lesson(words)]
            case events.Verdict():
                return self._verdict(event, view)
            case events.GameOver():
                return [*tell(event, view), hint(view)]
            case events.Cued():
                newcomer, self._pupil = event.seat != self._pupil, event.seat
                order = words.gettext(_SAY).format(name=words.name(event.seat))
                return [order if newcomer else "", str(event.number)]
            case events.PadTrouble() if _under_empty_seats(event, view):
                return in_brief(event, view.options.lang)[:1]  # play does not need the remedy
            case events.Notice() | events.PadTrouble():
                return in_brief(event, view.options.lang)
        return tell(event, view) if isinstance(event, _TOLD_AS_WRITTEN) else []

    def _claim_lesson(self, words: Words) -> str:
        by_tap = words.view.phase is Phase.CLAIM and words.view.options.calls == "claim"
        if not by_tap or self._claims_taught == _CLAIM_LESSONS:
            return ""
        self._claims_taught += 1
        return words.gettext(_CLAIM)

    def _verdict(self, verdict: events.Verdict, view: View) -> list[str]:
        # The tunes tell a hit from a miss, and the display shows the winnings.
        spoken = verdict.outcome is Outcome.REPLAY or verdict.ruling or not self.has_display
        last_call = [prompt(view)] if view.phase is Phase.FINALE and view.rulings else []
        return [tell(verdict, view)[0] if spoken else "", *last_call]

    def _before_a_call(self, words: Words) -> list[str]:
        view = words.view
        lines = [] if self._cards_told else self._cards(words)
        if not self._turn_told:
            lines.append(turn(view))
        self._cards_told = self._turn_told = True
        return lines

    def _cards(self, words: Words) -> list[str]:
        view, _ = words.view, words.gettext
        if view.card is None:
            return [fingers_wanted(view)]
        lines = [words.card(view.card)]
        if not self.has_display:
            if view.card not in self._explained:
                self._explained.add(view.card)
                lines.append(words.effect(view.card))
            opponents = tuple(seat.seat for seat in view.seats if seat.seat != view.announcer)
            exposed = view.card.about.exposes(opponents)
            if "draw" in exposed and view.draw_top:
                lines.append(_(_DRAW_TOP).format(number=_number(view.draw_top, view)))
            if set(exposed) & set(opponents):
                tops = [_number(s.top, view) if s.top else _(_NO_CARD) for s in view.seats]
                lines += [_(_TOPS), *tops]
        two_fingers = len(view.pads) > len(view.seats)
        if view.card.about.double or (two_fingers and not view.can_undo):
            lines.append(fingers_wanted(view))
        return lines


def _by_seat(view: View) -> View:
    return replace(view, seats=tuple(replace(seat, name="") for seat in view.seats))


def _under_empty_seats(trouble: events.PadTrouble, view: View) -> bool:
    seated = {seat.seat for seat in view.seats}
    return view.phase is not Phase.LOBBY and seated.isdisjoint(map(seat_of, trouble.pads))


def _number(back: str, view: View) -> str:
    return str(view.highest_call) if back == "+" else back


def _awaited(words: Words, seat: int) -> str:
    return words.gettext("Waiting for {names}.").format(names=words.name(seat))


def repertoire(view: View) -> list[str]:
    """Nearly all that can be said in the view's language, what is needed soonest coming first."""
    view = View(phase=Phase.LOBBY, options=view.options, seats=(), down=(), out=())
    words = Words(view)
    _ = words.gettext
    numbers = range(HIGHEST_BACK + 1)
    stances = [view, replace(view, box=True), replace(view, pads=("1L", "1R"))]
    said = [prompt(view), _(MENU_HINT), _(UNFELT_HINT), *map(str, numbers)]
    said += [*map(words.card, Kind), *map(fingers_wanted, stances), _(_CLAIM)]
    said += [turn(replace(view, announcer=seat)) for seat in SEATS]
    said += [*map(words.effect, Kind), _(_TOPS), _(_NO_CARD)]
    said += [_(_DRAW_TOP).format(number=number) for number in numbers]
    said += [line for event in _every_event() for line in tell(event, view)]
    for other in _every_prompting_view(view):
        said += [prompt(other), hint(other)]
    for seat in SEATS:
        said += [_awaited(words, seat), _(_SAY).format(name=words.name(seat))]
    return [line for line in dict.fromkeys(said) if line]


def _every_event() -> list[Event]:
    numbers = range(MAX_PLAYERS + 1)
    faults = [
        Fault(f"{seat}R", kind, 0) for seat in SEATS for kind in ("early", "late", "returned")
    ]
    miss = events.Verdict(Outcome.MISS, (), 1, None, Kind.RED, ())
    every: list[Event] = [events.Started(()), events.Started((), resumed=True), events.Undone(())]
    every += [events.Count((n,), {}, tuple(faults)) for n in numbers]
    every += [replace(miss, outcome=Outcome.REPLAY), replace(miss, doubtful=True)]
    every += [events.VoteClosed(result) for result in ("yes", "no", "tie")]
    every += [events.Requested(request) for request in Request]
    for seat in SEATS:
        every += [events.BothDown((seat,)), events.Left(seat), events.GameOver((seat,), ())]
        hit = replace(miss, announcer=seat, outcome=Outcome.HIT)
        every += [replace(miss, announcer=seat)]
        every += [replace(hit, won=("turned",) * cards) for cards in range(1, MAX_PLAYERS + 1)]
    for left in numbers:
        every += [events.Count((left, right), {}, ()) for right in numbers]
    every += [events.Count((a, b), {}, (), a + b) for a in range(3) for b in range(3)]
    return every


def _every_prompting_view(view: View) -> list[View]:
    options = view.options
    settings = [replace(options, volume=volume) for volume in range(LOUDEST + 1)]
    settings += [replace(options, timing=timing) for timing in TIMINGS.values()]
    settings += [replace(options, cards="box"), replace(options, cards="device")]
    menus = [MenuView(None, (), item, False) for item in STORED_GAME]
    items = [action.offer for action in ACTIONS.values() if action.offer.by_touch]
    menus += [MenuView(1, (), item, sure) for item in items for sure in (False, True)]
    return [
        replace(view, phase=Phase.FINALE),
        replace(view, phase=Phase.OVER, winners=(1,)),
        replace(view, phase=Phase.PAUSED, paused="players"),
        replace(view, phase=Phase.PAUSED, paused="sensor"),
        *(replace(view, phase=Phase.VOTE, vote=VoteView(ruling, (), {})) for ruling in Ruling),
        *(replace(view, phase=Phase.MENU, options=o, menu=m) for o in settings for m in menus),
    ]
