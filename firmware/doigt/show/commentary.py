"""The messages of play itself: the card, the caller, the count, the verdict and the scores."""

from collections.abc import Iterable

from doigt.game import Kind, Outcome
from doigt.game.rules import CARDS_FOR_A_ROUND
from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.referee.reading import Fault
from doigt.show import sentences
from doigt.show.messages import Manner, Memory, Message, Messages, spoken, written
from doigt.show.prompts import fingers_wanted, prompt, turn
from doigt.show.words import DOUBTS, UNREAD, Words
from doigt.table import events, stages
from doigt.table.figures import could_hit
from doigt.table.view import Phase, View

_CLAIM_LESSONS, _CLAIM_LESSONS_IN_TEACHING = 1, 4
_FINGERS_AT_A_GLANCE = 4  # as many as people see without counting
_FEW_CARDS = 5
_HITS_BETWEEN_PRAISE, _CALLS_BETWEEN_JOKES = 4, 6


def is_ruled(verdict: events.Verdict) -> bool:
    """To the players, a slow claim is a claim like any other."""
    return verdict.overturned or bool(verdict.ruling and not verdict.late)


def last_faults(view: View) -> tuple[Fault, ...]:
    return view.last.reading.faults if view.last and view.last.reading else ()


class Commentator:
    def __init__(self, memory: Memory, has_display: bool, has_lights: bool) -> None:
        self._told, self.has_display, self._has_lights = memory, has_display, has_lights
        self._card_known = self._turn_known = False
        self._named: int | None = None  # the last caller whom the players were told of
        self._foretold: list[int] = []  # the seats that were warned of the thief

    def interrupted(self) -> None:
        """The players may have lost track of the card, and of whose call it is."""
        self._card_known = self._turn_known = False

    def before_a_call(self, words: Words) -> Messages:
        view = words.view
        yield from spoken(*self._told.teach(words, *sentences.FIRST_LESSONS[view.timing.start]))
        if not (self._card_known or view.drill):
            yield from spoken(*self._card(words, view.card) if view.card else [])
            ready = view.stage == stages.Waiting() and not view.box
            if not (self._told.came_up(wanted := fingers_wanted(view)) or ready):
                yield from spoken(wanted)
        # Play goes round the table, and a light or the display shows where it has got to.
        learning = view.teaching and self._told.times["calls"] < 2 * len(view.seats)
        unseen = not (self._has_lights or self.has_display)
        if not self._turn_known:
            yield from spoken(turn(view))
        elif view.announcer and view.announcer != self._named and (learning or unseen):
            manner = Manner.ASIDE if self._card_known and not learning else Manner.FIRM
            yield from spoken(words.about(sentences.BARE_NAME, view.announcer), manner=manner)
        self._card_known = self._turn_known = True
        self._named = view.announcer

    def _card(self, words: Words, card: Kind) -> list[str]:
        """Once players know a card, its tune and what it can win are enough."""
        at_stake, self._foretold = self._at_stake(words, card)
        if self._told.came_up(card):
            return [words.card(card)] if card.about.double or self.has_display else at_stake
        lesson = self._told.teach(words, sentences.CARD_LESSONS.get(card, card.about.effect))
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

    def count(self, count: events.Count, words: Words) -> Messages:
        view, _ = words.view, words.gettext
        self._told.came_up("calls")
        del self._told.times["still"], self._told.times["call"]
        yield from written(f"{words.count(count.counts, count.total)}.")
        yield from written(*dict.fromkeys(map(words.fault, count.faults)))
        claiming = view.phase is Phase.CLAIM
        if count.total is not None:
            yield from spoken(str(count.total), _(sentences.IF_A_DOUBLE))
        if not _seen_by_all(count, view):
            left, right = count.counts[0], count.counts[-1]
            either = _(sentences.EITHER_COUNT).format(left=left, right=right)
            manner = Manner.ASIDE if claiming else Manner.FIRM
            yield from spoken(str(left) if left == right else either, manner=manner)
        if view.box:  # there will be no verdict to name them with
            yield from spoken(*_faults(words, count.faults))
        lessons = _CLAIM_LESSONS_IN_TEACHING if view.teaching else _CLAIM_LESSONS
        untaught = not self._told.times["claims"] and self._told.times[sentences.CLAIM] < lessons
        if claiming and untaught and view.options.calls != "voice":
            yield from spoken(_(self._told.pick(sentences.CLAIM)))

    def verdict(self, verdict: events.Verdict, words: Words) -> Messages:
        view, call, caller, _ = words.view, words.view.last, verdict.announcer, words.gettext
        ruled, faults = is_ruled(verdict), last_faults(view)
        if ruled:
            self.interrupted()
        elif call and not verdict.late:
            if call.source == "voice":
                yield from spoken(_(sentences.HEARD).format(number=call.number))
            # A fault that names nobody and changed nothing is not worth saying.
            nameless = {seat_of(fault.pad) for fault in faults} <= set(view.timing.wide)
            if faults and not (nameless and verdict.outcome is Outcome.HIT):
                lesson = self._told.teach(words, sentences.FAULT_LESSON)
                yield from spoken(*_faults(words, faults), *lesson)
        if verdict.doubtful:
            why = DOUBTS.get(verdict.doubt or "", UNREAD)
            yield from written(_(why))
            yield from spoken(
                *self._told.once(words, why) or [_(self._told.pick(sentences.UNSURE))]
            )
        elif verdict.outcome is Outcome.REPLAY:
            yield from written(_("The call is played again."))
            if not self._told.times.pop("tied vote", 0):  # its result has said so
                yield from spoken(_(self._told.pick(sentences.REPLAYED)))
        elif verdict.outcome is Outcome.HIT:
            yield from self._hit(verdict, words)
        else:
            yield from written(words.about(N_("{name} misses."), caller))
            if ruled or (call and call.matches):
                yield from spoken(words.about(sentences.MISSED, caller))
            elif call and call.number is None and view.phase is Phase.WAITING:
                yield from spoken(*self._told.teach(words, sentences.NO_CLAIM_LESSON))
            elif call and not faults and call.source != "claim" and not could_hit(call):
                yield from self._joke(words, caller)
        if view.phase is Phase.FINALE and view.can_object:
            yield from spoken(prompt(view))

    def _hit(self, hit: events.Verdict, words: Words) -> Messages:
        view, caller, level = words.view, hit.announcer, words.view.options.commentary
        robbed = [source for source in hit.won if isinstance(source, int)]
        cards = words.cards(len(hit.won))
        yield from written(words.about(N_("{name} wins {cards}."), caller, cards=cards))
        if is_ruled(hit):
            yield from spoken(words.about(sentences.PRAISE[0], caller))
        # What the next card can win matters more than a remark on the last, and one is enough.
        double = view.card and view.card.about.double
        free = not (is_ruled(hit) or double or self._at_stake(words, view.card)[0])
        if robbed:
            yield from written(words.about(sentences.STOLEN, *robbed))
            if level != "off" and set(robbed) != set(self._foretold):
                yield from spoken(*_listing(words, sentences.STOLEN, robbed))
        elif "draw" in hit.won:
            yield from written(words.gettext("One comes from the draw pile."))
            if level != "off":
                bonus = words.about(sentences.BONUS, caller)
                yield Message(bonus, Manner.FIRM if free else None, remark=True)
        elif level == "full":
            praise = sentences.BOTH_CARDS if len(hit.won) > 1 else self._told.pick(sentences.PRAISE)
            aloud = free and self._told.came_up("praise") % _HITS_BETWEEN_PRAISE == 0
            yield Message(words.about(praise, caller), Manner.FIRM if aloud else None, remark=True)
        if view.phase is Phase.WAITING:
            lesson = self._told.teach(words, sentences.HIT_LESSON)
            yield from spoken(*lesson or self._told.teach(words, sentences.OBJECT))

    def _joke(self, words: Words, caller: int) -> Messages:
        view, times = words.view, self._told.times
        may_tease = view.options.commentary == "full" and caller not in view.timing.wide
        if may_tease and times["calls"] >= times["calls before a joke"]:
            times["calls before a joke"] = times["calls"] + _CALLS_BETWEEN_JOKES
            yield Message(words.gettext(self._told.pick(sentences.IMPOSSIBLE)), remark=True)

    def new_round(self, card: Kind, words: Words) -> Messages:
        view, self._card_known = words.view, False
        yield from written(words.card_with_effect(card))
        if view.options.commentary == "off" or not view.can_undo:
            return
        if view.draw_size < CARDS_FOR_A_ROUND:
            yield Message(words.gettext(sentences.LAST_ROUND), remark=True)
        elif view.draw_size <= _FEW_CARDS and not self._told.came_up(sentences.FEW_CARDS):
            yield Message(words.gettext(sentences.FEW_CARDS), remark=True)
            yield from spoken(*scores(words))

    def game_over(self, over: events.GameOver, words: Words) -> Messages:
        view, _ = words.view, words.gettext
        yield from written(words.winners(over.winners))
        yield from spoken(_(sentences.TIE) if len(over.winners) > 1 else "")
        yield from spoken(*(words.winners([seat]) for seat in over.winners))
        if view.options.commentary != "off":
            yield from spoken(*scores(words))
        figures = view.stage.figures if isinstance(view.stage, stages.Over) else ()
        impossible = sum(each.impossible_calls for each in figures)
        if impossible and view.options.commentary == "full":
            percent = round(100 * impossible / sum(each.known_calls for each in figures))
            yield Message(_(sentences.IMPOSSIBLE_RATE).format(percent=percent), remark=True)
            yield Message(_(sentences.RULEBOOK_RATE), remark=True)
        if not self._told.times[sentences.REMATCH]:
            yield from spoken(_(self._told.pick(sentences.REMATCH)), manner=Manner.REMINDER)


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


def scores(words: Words) -> list[str]:
    ranked = sorted(words.view.seats, key=lambda seat: -seat.cards)
    return [words.about(sentences.SCORE, seat.seat, score=seat.cards) for seat in ranked]
