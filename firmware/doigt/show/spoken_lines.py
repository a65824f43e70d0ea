"""What the device says aloud."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from doigt.game import Kind, Outcome
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.show import sentences
from doigt.show.canvas import drawable
from doigt.show.commentary import Commentator, Remark
from doigt.show.narration import (
    fingers_wanted,
    hint,
    prompt,
    proof_question,
    proof_step,
    tell,
    turn,
    why_doubted,
)
from doigt.show.score import NEW_TURN, first_cue
from doigt.show.sentences import Variety, Wordings
from doigt.show.trouble import in_brief
from doigt.show.words import PLAYER, UNFELT_HINT, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import Phase, View

_CLAIM_LESSONS, _CLAIM_LESSONS_IN_TEACHING = 2, 5
_LONGEST_CUED_NAME = 10
_MOST_NAMED = 3  # of those awaited; more are "everyone"
_REMINDERS = {
    "alone": sentences.ALONE,
    "starting": sentences.STARTING,
    "rematch": sentences.REMATCH,
    "stored": sentences.STORED,
    "still": sentences.STILL,
}
_REMINDERS_BY_NAME = {
    "finger": sentences.AWAITED,
    "crowded": sentences.CROWDED,
    "restless": sentences.RESTLESS,
    "key": sentences.SECRET_CALL_AWAITED,
    "absent": sentences.ABSENT,
    "menu": sentences.MENU_IS_OPEN,
}
# After these the card has changed, or its telling may have been cut short.
_CARD_IN_DOUBT = (
    events.Round,
    events.Undone,
    events.Started,
    events.Paused,
    events.Left,
    events.VoteOpened,
    events.MenuMoved,
    events.HoldAsked,
)
_TOLD_AS_WRITTEN = (
    events.Started,
    events.ShortDeck,
    events.Undone,
    events.Practised,
    events.ProofEnded,
    events.Left,
    events.VoteClosed,
    events.Requested,
)


class Manner(Enum):
    FIRM = auto()  # the table waits for its end
    LEAD_IN = auto()  # it may run on under the first tick
    ASIDE = auto()  # the table does not wait
    REMINDER = auto()  # nor for this, which also gives way to any news


class Line(NamedTuple):
    text: str
    manner: Manner = Manner.FIRM


def in_passing(event: Event, view: View) -> bool:
    """Worth saying only into silence."""
    gathering = isinstance(event, events.Joined) and view.phase in (Phase.LOBBY, Phase.OVER)
    return gathering or isinstance(event, events.Awaited | events.BothDown | events.TooLate)


def speakable(view: View) -> View:
    """A name that a voice would spell out or choke on gives way to the seat's number."""

    def spoken(name: str) -> str:
        plain = " ".join("".join(c if c.isalnum() or c in "'’-" else " " for c in name).split())
        return plain if any(map(str.isalpha, plain)) and drawable(plain) else ""

    seats, departed = (
        tuple(replace(seat, name=spoken(seat.name)) for seat in each)
        for each in (view.seats, view.departed)
    )
    return replace(view, seats=seats, departed=departed)


class SpokenLines:
    def __init__(self, has_display: bool) -> None:
        self.has_display = has_display
        self._commentator = Commentator()
        self._variety = Variety()
        self._claims_taught = 0
        self._explained: set[str] = set()  # cards and lessons
        self._turn_told = self._cards_told = self._turn_passed = False
        self._in_menu = self._two_fingers = False
        self._last = ""

    def opening(self, view: View) -> list[Line]:
        """For a speaker that comes on at any moment."""
        firsts: dict[Phase, Event] = {
            Phase.LOBBY: events.Lobby(),
            Phase.MENU: events.MenuMoved(),
            Phase.WAITING: events.Waiting(view.announcer, view.pads),
        }
        return self.lines(firsts.get(view.phase, events.Changed()), view)

    def lines(self, event: Event, view: View) -> list[Line]:
        if isinstance(event, events.Changed):
            self._in_menu &= view.phase is Phase.MENU
            return []
        view = speakable(view)
        if isinstance(event, NEW_TURN):
            self._turn_told = False
            self._turn_passed = isinstance(event, events.Verdict) and event.outcome is Outcome.MISS
        ruled = isinstance(event, events.Verdict) and (event.ruling or event.overturned)
        if ruled or isinstance(event, _CARD_IN_DOUBT):
            self._cards_told = self._turn_told = self._turn_passed = False
        if isinstance(event, events.Started) and not event.again:
            self._explained.discard(sentences.OBJECT)
            if view.teaching:
                self._explained, self._claims_taught = set(), 0
        remarks = self._commentator.remarks(event, view)
        said = self._lines(event, Words(view), remarks)
        lines = self._kept(said, Manner.REMINDER if in_passing(event, view) else Manner.FIRM)
        self._in_menu = view.phase is Phase.MENU and (self._in_menu or bool(lines))
        return lines

    def long_wait(self, view: View) -> list[Line]:
        return self._kept([Words(view).gettext(UNFELT_HINT)], Manner.REMINDER)

    def _once(self, words: Words, *lesson: str) -> list[str]:
        fresh = lesson[0] not in self._explained
        self._explained.add(lesson[0])
        return [words.gettext(sentence) for sentence in lesson if fresh]

    def _teach(self, words: Words, *lesson: str) -> list[str]:
        return self._once(words, *lesson) if words.view.teaching else []

    def _kept(self, lines: Iterable[str | Line], manner: Manner) -> list[Line]:
        kept = [Line(line, manner) if isinstance(line, str) else line for line in lines if line]
        self._last = next((s.text for s in reversed(kept) if s.manner is manner), self._last)
        return kept

    def _to_each(self, words: Words, wordings: Wordings, seats: Iterable[int]) -> list[str]:
        return [self._variety.pick(words, wordings, names=words.name(seat)) for seat in seats]

    def _lines(self, event: Event, words: Words, remarks: list[Remark]) -> Iterable[str | Line]:
        view, stage, remarked = words.view, words.view.stage, [remark.text for remark in remarks]
        match event:
            case events.Lobby():
                test = self._once(words, sentences.TEST_THE_PADS) if view.options.untested else []
                return [Line(text, Manner.ASIDE) for text in (prompt(view), *test, hint(view))]
            case events.Paused(reason="still"):
                return [prompt(view), self._variety.pick(words, sentences.STILL)]
            case events.Paused() | events.VoteOpened():
                return [prompt(view), hint(view)]
            case events.Undone() | events.Verdict() if stage == stages.Paused("still"):
                return []
            case events.HoldAsked() | events.LetGo() if isinstance(
                proof := stage, stages.Confirming
            ):
                opening = isinstance(event, events.HoldAsked) and event.step == 0
                return [proof_question(words, proof) if opening else "", proof_step(words, proof)]
            case events.Awaited():
                return self._awaited(event, words)
            case events.TooLate() if not view.in_a_call:
                return [self._variety.pick(words, sentences.TOO_LATE, name=words.name(event.seat))]
            case events.Count() if view.drill:
                return tell(event, view)
            case events.MenuMoved():
                if self._in_menu:
                    return [prompt(view)]
                if isinstance(stage, stages.Menu) and stage.seat:
                    return [words.gettext(sentences.MENU), prompt(view), hint(view)]
                return [prompt(view), self._variety.pick(words, sentences.STORED)]
            case events.Joined() if in_passing(event, view):
                still = words.gettext(sentences.KEEP_STILL)
                return [still] if prompt(view) == still and still != self._last else []
            case events.Joined():
                return [words.gettext(sentences.DEALT_IN).format(name=words.name(event.seat))]
            case events.Started(again=True):
                return []
            case events.Agreed():
                undecided = isinstance(stage, stages.Waiting) and stage.absent
                return [Line(text, Manner.REMINDER) for text in tell(event, view) if undecided]
            case events.Unheard():
                return [self._variety.pick(words, sentences.UNHEARD)]
            case events.Round():
                return remarked
            case events.Waiting():
                return self._before_a_call(words)
            case events.BothDown():
                return self._awaited(events.Awaited("crowded", event.seats), words)
            case events.Beat(call=int(call)):
                return [str(call)]
            case events.Count() if not (view.last and view.last.source == "voice"):
                count = self._count(words, event.counts, event.total)
                return [count, *self._faults(words, event.faults), *remarked, self._claim(words)]
            case events.Verdict():
                return self._verdict(event, words, remarked)
            case events.GameOver():
                rematch = Line(self._variety.pick(words, sentences.REMATCH), Manner.ASIDE)
                return [*tell(event, view), *_scores(words), *remarked, rematch]
            case events.Cued() if cue := first_cue(event, view):
                if cue.again:
                    return [self._variety.pick(words, sentences.COUNT_AGAIN)]
                # A long name would leave no time for the rest before the first beep.
                name = words.name(event.seat)
                if len(name) > _LONGEST_CUED_NAME:
                    name = words.gettext(PLAYER).format(seat=event.seat)
                return [words.gettext(sentences.COUNT_ALOUD).format(name=name)]
            case events.PadTrouble() if _under_empty_seats(event, view):
                return in_brief(event, view.options.lang)[:1]  # play does not need the remedy
            case events.Notice() | events.PadTrouble():
                return in_brief(event, view.options.lang)
        return tell(event, view) if isinstance(event, _TOLD_AS_WRITTEN) else []

    def _count(self, words: Words, counts: tuple[int, ...], total: int | None = None) -> Line:
        """A claim's two seconds are time enough for it: only which card is which takes longer."""
        view, _ = words.view, words.gettext
        if view.box or len(counts) == 1:
            text = f"{words.count(counts, total)}."
        else:
            both = sentences.SAME_COUNTS if counts[0] == counts[1] else sentences.EITHER_COUNT
            text = _(both).format(left=counts[0], right=counts[1], number=counts[0])
        return Line(text, Manner.ASIDE if view.phase is Phase.CLAIM else Manner.FIRM)

    def _faults(self, words: Words, faults: Iterable[Fault]) -> list[str]:
        return [
            self._variety.pick(words, sentences.AT_FAULT[kind], name=words.name(seat))
            for seat, kind in dict.fromkeys((seat_of(fault.pad), fault.kind) for fault in faults)
        ]

    def _claim(self, words: Words) -> str:
        view = words.view
        if view.phase is not Phase.CLAIM or view.options.calls == "voice":
            return ""
        if any(seat.bot for seat in view.seats if seat.seat == view.announcer):
            return ""
        self._claims_taught += 1
        lessons = _CLAIM_LESSONS_IN_TEACHING if view.teaching else _CLAIM_LESSONS
        taught = self._claims_taught > lessons
        return "" if taught else self._variety.pick(words, sentences.CLAIM)

    def _verdict(
        self, verdict: events.Verdict, words: Words, remarked: list[str]
    ) -> list[str | Line]:
        view, call = words.view, words.view.last
        name, ruled = words.name(verdict.announcer), verdict.ruling or verdict.overturned
        lines: list[str | Line] = []
        if call and call.reading and call.number is not None and not ruled:
            if call.source == "voice":
                heard = words.gettext(sentences.HEARD).format(number=call.number)
                lines += [heard, "" if call.matches else self._count(words, call.reading.counts)]
            if call.source == "voice" or (
                call.source == "claim" and verdict.outcome is Outcome.MISS
            ):
                lines += self._faults(words, call.reading.faults)  # the answer cut them short
        if verdict.doubtful:
            lines.append(self._variety.pick(words, (why_doubted(verdict), sentences.STILL_UNSURE)))
        elif verdict.outcome is Outcome.REPLAY:
            if [self._last] != tell(events.VoteClosed("tie"), view):  # which has said so
                lines.append(self._variety.pick(words, sentences.REPLAYED))
        elif verdict.outcome is Outcome.MISS:
            if ruled or (call and call.matches):
                lines.append(self._variety.pick(words, sentences.MISSED, name=name))
        elif not remarked and (ruled or not self.has_display):
            taken = self._variety.pick(words, sentences.TAKEN, name=name)
            lines.append(taken if len(verdict.won) == 1 else tell(verdict, view)[0])
        return [*lines, *remarked, *self._after_a_verdict(verdict, words)]

    def _after_a_verdict(self, verdict: events.Verdict, words: Words) -> list[str]:
        """What a first game has to learn from it, and how to object."""
        view, hit = words.view, verdict.outcome is Outcome.HIT
        if view.phase is Phase.FINALE:
            return [prompt(view), hint(view)] if view.can_object else []
        call = view.last
        faulty = bool(call and call.reading and call.reading.faults)
        lines = []
        if hit or faulty:
            lines = self._teach(words, sentences.HIT_LESSON if hit else sentences.FAULT_LESSON)
        elif call and call.reading and call.number is None:
            lines = self._teach(words, sentences.NO_CLAIM_LESSON)
        if hit and view.can_object and not lines:
            lines = self._once(words, sentences.OBJECT)
        return lines

    def _before_a_call(self, words: Words) -> list[str | Line]:
        view = words.view
        lines: list[str | Line] = [*self._teach(words, *sentences.FIRST_LESSON)]
        lines += [] if self._cards_told else self._cards(words)
        if view.announcer and not self._turn_told:
            name = sentences.BARE_NAME.format(name=words.name(view.announcer))
            lines.append(Line(name if self._turn_passed else turn(view), Manner.LEAD_IN))
        self._cards_told = self._turn_told = True
        return lines

    def _cards(self, words: Words) -> list[str]:
        view, _ = words.view, words.gettext
        if view.card is None:
            wanted = fingers_wanted(view)
            return [] if view.drill or wanted == self._last else [wanted]
        card = words.card(view.card)
        lines = [_(sentences.SAME_CARD).format(card=card) if card == self._last else card]
        if view.teaching or not self.has_display:
            lines += self._once(
                words, sentences.CARD_LESSONS.get(view.card, view.card.about.effect)
            )
        if not self.has_display:
            lines += _exposed(words, view.card)
        had_two, self._two_fingers = self._two_fingers, len(view.pads) > len(view.seats)
        if (
            view.card.about.double
            or had_two != self._two_fingers
            or (had_two and not view.can_undo)
        ):
            lines.append(fingers_wanted(view))
        return lines

    def _awaited(self, awaited: events.Awaited, words: Words) -> list[str]:
        view, why, seats = words.view, awaited.why, awaited.seats
        if why in _REMINDERS:
            return [self._variety.pick(words, _REMINDERS[why])]
        if why not in _REMINDERS_BY_NAME:
            return [prompt(view), hint(view)]
        everyone = len(seats) > _MOST_NAMED or len(seats) in (0, len(view.seats))
        if (why == "finger" and everyone) or (why == "crowded" and view.box):
            return [words.gettext(sentences.EVERYONE_AWAITED), fingers_wanted(view)]
        if why == "crowded" and everyone:
            one_each = fingers_wanted(view)
            return [one_each if one_each != self._last else words.gettext(sentences.ONLY_ONE)]
        if why == "finger" and len(view.pads) > len(view.seats):
            return self._to_each(words, sentences.AWAITED_ON_BOTH, seats)
        return self._to_each(words, _REMINDERS_BY_NAME[why], seats[:_MOST_NAMED])


def _exposed(words: Words, card: Kind) -> list[str]:
    """The numbers that would win more, which a display would show."""
    view, _ = words.view, words.gettext
    exposed = card.about.exposes(tuple(seat.seat for seat in view.seats))
    lines = []
    if "draw" in exposed and view.draw_top:
        lines.append(_(sentences.DRAW_TOP).format(number=_number(view.draw_top, view)))
    tops = {_number(seat.top, view) for seat in view.seats if seat.top and seat.seat in exposed}
    return [*lines, _(sentences.TOPS), *sorted(tops)] if tops else lines


def _scores(words: Words) -> list[str]:
    """From the most cards down."""
    if words.view.options.commentary == "off":
        return []
    return [
        line
        for seat in sorted(words.view.seats, key=lambda seat: -seat.cards)
        for line in (
            sentences.BARE_NAME.format(name=words.name(seat.seat)),
            words.gettext(sentences.ONE_CARD) if seat.cards == 1 else f"{words.cards(seat.cards)}.",
        )
    ]


def _under_empty_seats(trouble: events.PadTrouble, view: View) -> bool:
    seated = {seat.seat for seat in view.seats}
    return view.phase is not Phase.LOBBY and seated.isdisjoint(map(seat_of, trouble.pads))


def _number(back: str, view: View) -> str:
    return str(view.highest_call) if back == "+" else back
