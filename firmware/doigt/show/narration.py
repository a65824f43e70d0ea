"""The one table from events to messages, for the voice, the display, the terminal and the page.

Players read faster than they listen, and the game waits for speech. So each message says whether
it is written, spoken or both, and the voice keeps to what the players cannot see for themselves.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from doigt.game import Kind, Outcome
from doigt.game.rules import CARDS_FOR_A_ROUND
from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.show import sentences
from doigt.show.prompts import PROMPTS, fingers_wanted, hint, needs_both_pads, prompt, turn
from doigt.show.trouble import in_brief, notice, pad_trouble
from doigt.show.words import DOUBTS, PLAYER, UNREAD, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.figures import tally
from doigt.table.inputs import Request
from doigt.table.view import Phase, View

_CLAIM_LESSONS, _CLAIM_LESSONS_IN_TEACHING = 1, 4
_HINTS_GIVEN = 2  # aloud, for each gesture
_LONGEST_CUED_NAME = 10  # a longer one would leave no time for the rest before the first beep
_MOST_NAMED = 3  # more players than this are "everyone"
_FINGERS_AT_A_GLANCE = 4  # as many as people see without counting
_FEW_CARDS = 5
_HITS_BETWEEN_PRAISE, _CALLS_BETWEEN_JOKES = 4, 6
_REMINDERS_SPACED = {"still": 2, "call": 4}  # one in so many is said: people are probably talking

# After these, the players may have lost track of the card and of whose call it is.
INTERRUPTIONS = (
    events.Started,
    events.Undone,
    events.Paused,
    events.Left,
    events.Returned,
    events.VoteOpened,
    events.MenuMoved,
    events.HoldAsked,
)


class Manner(Enum):
    FIRM = auto()  # the table waits for its end
    ASIDE = auto()  # the table does not wait
    REMINDER = auto()  # the table does not wait, and any news cuts it short


class Message(NamedTuple):
    text: str  # an empty one is dropped
    manner: Manner | None = Manner.FIRM  # None if it is not spoken
    written: bool = True
    remark: bool = False  # commentary, which the page leaves out


Messages = Iterator[Message]


def _written(*texts: str) -> Messages:
    return (Message(text, None) for text in texts)


def _spoken(*texts: str, manner: Manner = Manner.FIRM) -> Messages:
    return (Message(text, manner, written=False) for text in texts)


def tell(event: Event, view: View) -> list[str]:
    """What happened, in writing, for a reader who may have missed what came before."""
    return [m.text for m in Narrator().messages(event, view) if m.written and not m.remark]


def is_drill(view: View) -> bool:
    """Whether a count is one of practice. The last of those arrives back in the lobby."""
    return bool(view.drill) or not view.begun


def is_ruled(verdict: events.Verdict) -> bool:
    """To the players, a slow claim is a claim like any other."""
    return verdict.overturned or bool(verdict.ruling and not verdict.late)


def last_faults(view: View) -> tuple[Fault, ...]:
    return view.last.reading.faults if view.last and view.last.reading else ()


class Narrator:
    """Remembers what these players know already. Each presenter has its own, told every event."""

    def __init__(self, has_display: bool = True, has_lights: bool = True) -> None:
        self.has_display, self._has_lights = has_display, has_lights
        self._times = Counter[object]()  # how often each thing has come up
        self._next_joke = 0
        self._in_menu = self._card_known = self._turn_known = False
        self._named: int | None = None  # the last caller whom the players were told of
        self._foretold: list[int] = []  # the seats that were warned of the thief

    def messages(self, event: Event, view: View) -> list[Message]:
        self._in_menu &= view.phase is Phase.MENU
        if isinstance(event, INTERRUPTIONS):
            self._card_known = self._turn_known = False
        return [message for message in self._table(event, Words(view)) if message.text]

    def _table(self, event: Event, words: Words) -> Messages:
        view, stage, _ = words.view, words.view.stage, words.gettext
        match event:
            case events.Lobby():
                test = self._once(words, sentences.TEST_THE_PADS) if view.options.untested else []
                yield from _spoken(prompt(view), *test, manner=Manner.REMINDER)
            case events.Joined():
                yield from _written(words.about(N_("{name} joins."), event.seat))
            case events.TooLate():
                name = event.name or words.name(event.seat)
                yield from _written(_(sentences.TOO_LATE).format(name=name))
                if not view.in_a_call:
                    yield from _spoken(words.about(sentences.TOO_LATE, event.seat))
            case events.Started():
                yield self._new_game(event, words)
            case events.ShortDeck():
                short = _("The deck is too short: {players} players need {needed} cards.")
                yield Message(short.format(players=event.players, needed=event.needed))
            case events.Round():
                self._card_known = False
                yield from _written(words.card_with_effect(event.card))
                yield from self._near_the_end(words)
            case events.Waiting():
                yield from self._before_a_call(words)
            case events.BothDown():
                yield from _written(words.about(sentences.CROWDED[0], *event.seats))
            case events.Awaited():
                yield from _spoken(*self._reminder(event, words), manner=Manner.REMINDER)
            case events.Stopped(seat=int(seat)) if view.timing.start == "beat":
                yield from _written(words.about(N_("{name} lifted, so the count-in stops."), seat))
            case events.Beat(call=int(call)):
                yield from _written(_("The call is {number}.").format(number=call))
                yield from _spoken(str(call))
            case events.Count() if is_drill(view):
                yield from _timings(words, {seat_of(pad): ms for pad, ms in event.lifts.items()})
            case events.Count():
                yield from self._count(event, words)
            case events.Unheard():
                yield from _spoken(_(self._pick(sentences.UNHEARD)))
            case events.Claimed():
                self._times["claims"] += 1
            case events.Verdict():
                yield from self._verdict(event, words)
            case events.Undone():
                nobody_played = stage == stages.Paused("still")
                yield Message(_(sentences.UNDONE), None if nobody_played else Manner.FIRM)
            case events.Left():
                yield Message(words.about(sentences.LEFT, event.seat))
                yield from _spoken(*self._once(words, sentences.TO_COME_BACK))
            case events.Returned():
                yield Message(words.about(sentences.RETURNED, event.seat))
            case events.Score():
                yield from map(Message, _scores(Words(replace(view, seats=event.seats))))
            case events.GameOver():
                yield from self._game_over(event, words)
            case events.Practised():
                yield Message(_(sentences.PRACTISED))
                yield from _timings(words, event.mean_ms)
            case events.Paused():
                yield from _spoken(prompt(view), hint(view))
            case events.VoteOpened():
                self._times[sentences.OBJECT] += 1  # so it need not be taught
                if event.by:
                    yield from _written(words.about(N_("{name} objects."), event.by))
                yield from _spoken(prompt(view), self._hint(view))
            case events.VoteClosed():
                yield Message(_(sentences.VOTES[event.result]))
            case events.MenuMoved() if self._in_menu:
                yield from _spoken(prompt(view))
            case events.MenuMoved() if isinstance(stage, stages.Menu):
                self._in_menu = True
                title = _(sentences.MENU) if stage.seat else ""
                yield from _spoken(title, prompt(view), self._hint(view))
            case events.HoldAsked() if isinstance(stage, stages.Confirming):
                yield from _spoken(words.question(stage.action), _(sentences.HOLD))
            case events.LetGo():
                yield from _spoken(_(sentences.LET_GO))
            case events.ConfirmationEnded(passed=False):
                yield Message(_(sentences.CANCELLED))
            case events.ConfirmationEnded(action="keep"):
                yield Message(_(sentences.SAVED))
            case events.Cued() if isinstance(stage, stages.Enrolling) and stage.cue.done == 0:
                name, again = words.name(event.seat), stage.cue.again
                if len(name) > _LONGEST_CUED_NAME:
                    name = _(PLAYER).format(seat=event.seat)
                cue = self._pick(sentences.COUNT_AGAIN) if again else sentences.COUNT_ALOUD
                yield from _spoken(_(cue).format(name=name))
            case events.Requested(Request.HELP):
                yield from map(Message, words.help_card())
            case events.Requested(Request.RULES):
                yield from map(Message, words.rules())
            case events.Requested(Request.RECALIBRATE):
                yield Message(_(sentences.HANDS_OFF))
            case events.Requested(Request.SHUT_DOWN):
                yield Message(_(PROMPTS[Phase.OFF]))
            case events.PadTrouble():
                seated = {seat.seat for seat in view.seats}.intersection(map(seat_of, event.pads))
                with_remedy = seated or view.phase is Phase.LOBBY
                yield from _written(*pad_trouble(event, view.options.lang))
                yield from _spoken(*in_brief(event, view.options.lang)[: 2 if with_remedy else 1])
            case events.Notice():
                yield from _written(notice(event, view.options.lang))
                yield from _spoken(*in_brief(event, view.options.lang))

    def _came_up(self, thing: object) -> int:
        """Counts this time, and returns how many came before it."""
        self._times[thing] += 1
        return self._times[thing] - 1

    def _pick(self, wordings: tuple[str, ...]) -> str:
        return wordings[self._came_up(wordings) % len(wordings)]

    def _once(self, words: Words, *lesson: str) -> list[str]:
        return [] if self._came_up(lesson[0]) else [*map(words.gettext, lesson)]

    def _teach(self, words: Words, *lesson: str) -> list[str]:
        return self._once(words, *lesson) if words.view.teaching else []

    def _hint(self, view: View) -> str:
        return hint(view) if self._came_up(hint(view)) < _HINTS_GIVEN else ""

    def _new_game(self, started: events.Started, words: Words) -> Message:
        if words.view.drill:
            return Message(words.gettext(sentences.PRACTICE))
        del self._times[sentences.FEW_CARDS]
        if words.view.teaching:
            self._times.clear()
            self._next_joke = 0
        if started.resumed or started.again:
            news = sentences.GOES_ON if started.resumed else sentences.DEALT_AGAIN
            return Message(words.gettext(news))
        return Message(words.gettext(sentences.BEGINS), None)  # its tune says so

    def _before_a_call(self, words: Words) -> Messages:
        view = words.view
        yield from _spoken(*self._teach(words, *sentences.FIRST_LESSONS[view.timing.start]))
        if not (self._card_known or view.drill):
            yield from _spoken(*self._card(words, view.card) if view.card else [])
            ready = view.stage == stages.Waiting() and not view.box
            if not (self._came_up(wanted := fingers_wanted(view)) or ready):
                yield from _spoken(wanted)
        # Play goes round the table, and a light or the display shows where it has got to.
        learning = view.teaching and self._times["calls"] < 2 * len(view.seats)
        unseen = not (self._has_lights or self.has_display)
        if not self._turn_known:
            yield from _spoken(turn(view))
        elif view.announcer and view.announcer != self._named and (learning or unseen):
            manner = Manner.ASIDE if self._card_known and not learning else Manner.FIRM
            yield from _spoken(words.about(sentences.BARE_NAME, view.announcer), manner=manner)
        self._card_known = self._turn_known = True
        self._named = view.announcer

    def _card(self, words: Words, card: Kind) -> list[str]:
        """Once players know a card, its tune and what it can win are enough."""
        at_stake, self._foretold = self._at_stake(words, card)
        if self._came_up(card):
            return [words.card(card)] if card.about.double or self.has_display else at_stake
        lesson = self._teach(words, sentences.CARD_LESSONS.get(card, card.about.effect))
        return [words.card(card), *lesson, *at_stake]

    def _at_stake(self, words: Words, card: Kind | None) -> tuple[list[str], list[int]]:
        """With no display: the best number for winning a further card, and whom it robs."""
        view, most = words.view, words.view.highest_call
        if self.has_display or card is None:
            return [], []
        opponents = {seat.seat: seat for seat in view.seats if seat.seat != view.announcer}
        likely = range(1, most)  # none or all can hit only if everyone does alike
        piles: dict[int, list[int]] = {}  # by the number on top
        for source in card.about.exposes(tuple(opponents)):
            if source == "draw" and view.draw_top in [*map(str, likely)]:
                return [words.gettext(sentences.BONUS_ON).format(number=view.draw_top)], []
            if isinstance(source, int) and (top := opponents[source].top):
                piles.setdefault(most if top == "+" else int(top), []).append(source)
        best = max(
            (number for number in piles if number <= most),
            key=lambda n: (n in likely, len(piles[n]), sum(opponents[s].cards for s in piles[n])),
            default=0,
        )
        robbed = piles.get(best, [])
        return _listing(words, sentences.ROBS, robbed, number=best), robbed

    def _count(self, count: events.Count, words: Words) -> Messages:
        view, _ = words.view, words.gettext
        self._came_up("calls")
        del self._times["still"], self._times["call"]
        yield from _written(f"{words.count(count.counts, count.total)}.")
        yield from _written(*dict.fromkeys(map(words.fault, count.faults)))
        claiming = view.phase is Phase.CLAIM
        if count.total is not None:
            yield from _spoken(str(count.total), _(sentences.IF_A_DOUBLE))
        if not _seen_by_all(count, view):
            left, right = count.counts[0], count.counts[-1]
            either = _(sentences.EITHER_COUNT).format(left=left, right=right)
            manner = Manner.ASIDE if claiming else Manner.FIRM
            yield from _spoken(str(left) if left == right else either, manner=manner)
        if view.box:  # there will be no verdict to name them with
            yield from _spoken(*_faults(words, count.faults))
        lessons = _CLAIM_LESSONS_IN_TEACHING if view.teaching else _CLAIM_LESSONS
        untaught = not self._times["claims"] and self._times[sentences.CLAIM] < lessons
        if claiming and untaught and view.options.calls != "voice":
            yield from _spoken(_(self._pick(sentences.CLAIM)))

    def _verdict(self, verdict: events.Verdict, words: Words) -> Messages:
        view, call, caller, _ = words.view, words.view.last, verdict.announcer, words.gettext
        ruled, faults = is_ruled(verdict), last_faults(view)
        if ruled:
            self._card_known = self._turn_known = False
        elif call and not verdict.late:
            if call.source == "voice":
                yield from _spoken(_(sentences.HEARD).format(number=call.number))
            # A hit needs no excuse, so "somebody was late" would only puzzle.
            nameless = {seat_of(fault.pad) for fault in faults} <= set(view.timing.wide)
            if faults and not (nameless and verdict.outcome is Outcome.HIT):
                lesson = self._teach(words, sentences.FAULT_LESSON)
                yield from _spoken(*_faults(words, faults), *lesson)
        if verdict.doubtful:
            why = DOUBTS.get(verdict.doubt or "", UNREAD)
            yield from _written(_(why))
            yield from _spoken(_(self._pick((why, sentences.STILL_UNSURE))))
        elif verdict.outcome is Outcome.REPLAY:
            yield from _written(_("The call is played again."))
            yield from _spoken(_(self._pick(sentences.REPLAYED)))
        elif verdict.outcome is Outcome.HIT:
            yield from self._hit(verdict, words)
        else:
            yield from _written(words.about(N_("{name} misses."), caller))
            if ruled or (call and call.matches):
                yield from _spoken(words.about(sentences.MISSED, caller))
            elif call and call.number is None and view.phase is Phase.WAITING:
                yield from _spoken(*self._teach(words, sentences.NO_CLAIM_LESSON))
            elif call and not faults and tally([call])[caller, "impossible_calls"]:
                yield from self._joke(words, caller)
        if view.phase is Phase.FINALE and view.can_object:
            yield from _spoken(prompt(view))

    def _hit(self, hit: events.Verdict, words: Words) -> Messages:
        view, caller, level = words.view, hit.announcer, words.view.options.commentary
        robbed = [source for source in hit.won if isinstance(source, int)]
        cards = words.cards(len(hit.won))
        yield from _written(words.about(N_("{name} wins {cards}."), caller, cards=cards))
        if is_ruled(hit):
            yield from _spoken(words.about(sentences.TAKEN, caller))
        # What the next card can win matters more than a remark on the last, and one is enough.
        free = not (is_ruled(hit) or self._at_stake(words, view.card)[0])
        if robbed:
            yield from _written(words.about(sentences.STOLEN, *robbed))
            if level != "off" and set(robbed) != set(self._foretold):
                yield from _spoken(*_listing(words, sentences.STOLEN, robbed))
        elif "draw" in hit.won:
            yield from _written(words.gettext("One comes from the draw pile."))
            if level != "off":
                bonus = words.about(sentences.BONUS, caller)
                yield Message(bonus, Manner.FIRM if free else None, remark=True)
        elif level == "full":
            praise = sentences.BOTH_CARDS if len(hit.won) > 1 else self._pick(sentences.PRAISE)
            aloud = free and self._came_up("praise") % _HITS_BETWEEN_PRAISE == 0
            yield Message(words.about(praise, caller), Manner.FIRM if aloud else None, remark=True)
        if view.phase is Phase.WAITING:
            lesson = self._teach(words, sentences.HIT_LESSON)
            yield from _spoken(*lesson or self._teach(words, sentences.OBJECT))

    def _joke(self, words: Words, caller: int) -> Messages:
        view, calls = words.view, self._times["calls"]
        may_tease = view.options.commentary == "full" and caller not in view.timing.wide
        if may_tease and calls >= self._next_joke:
            self._next_joke = calls + _CALLS_BETWEEN_JOKES
            yield Message(words.gettext(self._pick(sentences.IMPOSSIBLE)), remark=True)

    def _near_the_end(self, words: Words) -> Messages:
        view = words.view
        if view.options.commentary == "off" or not view.can_undo:
            return
        if view.draw_size < CARDS_FOR_A_ROUND:
            yield Message(words.gettext(sentences.LAST_ROUND), remark=True)
        elif view.draw_size <= _FEW_CARDS and not self._came_up(sentences.FEW_CARDS):
            yield Message(words.gettext(sentences.FEW_CARDS), remark=True)
            yield from _spoken(*_scores(words))

    def _game_over(self, over: events.GameOver, words: Words) -> Messages:
        view, _ = words.view, words.gettext
        yield from _written(words.winners(over.winners))
        yield from _spoken(_(sentences.TIE) if len(over.winners) > 1 else "")
        yield from _spoken(*(words.winners([seat]) for seat in over.winners))
        if view.options.commentary != "off":
            yield from _spoken(*_scores(words))
        figures = view.stage.figures if isinstance(view.stage, stages.Over) else ()
        impossible = sum(each.impossible_calls for each in figures)
        if impossible and view.options.commentary == "full":
            percent = round(100 * impossible / sum(each.known_calls for each in figures))
            yield Message(_(sentences.IMPOSSIBLE_RATE).format(percent=percent), remark=True)
            yield Message(_(sentences.RULEBOOK_RATE), remark=True)
        if not self._times[sentences.REMATCH]:
            yield from _spoken(_(self._pick(sentences.REMATCH)), manner=Manner.REMINDER)

    def _reminder(self, awaited: events.Awaited, words: Words) -> list[str]:
        view, seats, _ = words.view, awaited.seats, words.gettext
        everyone = len(seats) > _MOST_NAMED or len(seats) in (0, len(view.seats))
        wordings = sentences.REMINDERS.get(awaited.why)
        match awaited.why:
            case why if why in _REMINDERS_SPACED and self._came_up(why) % _REMINDERS_SPACED[why]:
                return []
            case "call" if not view.keyed and not view.box:
                # Either the caller is thinking, or everyone stayed and the pads felt no call.
                untaught = self._came_up(sentences.STAYED_LESSON) < _HINTS_GIVEN
                return [turn(view), _(sentences.STAYED_LESSON) if untaught else ""]
            case "restless" if set(seats) & set(view.timing.wide):
                wordings = sentences.STARTING
            case "finger" if not self._times["calls"] and self._came_up(sentences.UNFELT) == 1:
                return [_(sentences.UNFELT)]
            case "finger" if everyone:
                return [_(sentences.EVERYONE_AWAITED), fingers_wanted(view)]
            case "finger" if needs_both_pads(view):
                wordings = sentences.AWAITED_ON_BOTH
            case "crowded" if everyone or view.box:
                return [fingers_wanted(view)]
        if wordings is None:
            return [prompt(view), hint(view)]
        if "{" not in wordings[0]:
            return [_(self._pick(wordings))]
        return [words.about(self._pick(wordings), seat) for seat in seats[:_MOST_NAMED]]


def _seen_by_all(count: events.Count, view: View) -> bool:
    """With no count-in the players watch each other's fingers, as they do with the cards."""
    few = len(view.seats) * len(count.counts) <= _FINGERS_AT_A_GLANCE
    surprising = count.faults or view.teaching or any(seat.bot for seat in view.seats)
    return view.timing.start == "caller" and view.phase is Phase.CLAIM and few and not surprising


def _faults(words: Words, faults: Iterable[Fault]) -> list[str]:
    """A player who was given more time is not named aloud; their light and the screens show it."""
    kinds, wide = {seat_of(fault.pad): fault.kind for fault in faults}, words.view.timing.wide
    named = [words.about(sentences.AT_FAULT[kinds[s]], s) for s in kinds if s not in wide]
    return named or [words.gettext(sentences.OUT_OF_TIME) if kinds else ""]


def _listing(words: Words, message: str, seats: list[int], **fields: object) -> list[str]:
    """A name to a sentence, since every pair of names could not be made ahead."""
    return [words.about(sentences.AND if n else message, s, **fields) for n, s in enumerate(seats)]


def _scores(words: Words) -> list[str]:
    ranked = sorted(words.view.seats, key=lambda seat: -seat.cards)
    return [words.about(sentences.SCORE, seat.seat, score=seat.cards) for seat in ranked]


def _timings(words: Words, lifts: dict[int, int]) -> Messages:
    """Of each seat's lift in practice, named only if there is more than one player."""
    yield Message("" if lifts else words.gettext(sentences.NOBODY_LIFTED))
    for seat, ms in sorted(lifts.items()):
        if len(words.view.seats) > 1 or len(lifts) > 1:
            yield Message(words.about(sentences.BARE_NAME, seat))
        yield Message(words.timing(ms))
