"""Remarks on the game. Each presenter keeps a commentator, and all tell the same story."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from doigt.game import Outcome
from doigt.game.rules import CARDS_FOR_A_ROUND
from doigt.referee.pads import seat_of
from doigt.show import sentences
from doigt.show.sentences import Variety, Wordings
from doigt.show.words import Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.figures import Figures, tally
from doigt.table.view import View

NEAR_MS = 50  # a lift this close to the window is a near miss
TIMING_STEP_MS = 10
WORST_BEST_MS = 200  # a best timing beyond this is no praise

_FEW_CARDS = 5
_CARDS_TO_LEAD = 3  # before that, every hit makes a new leader
_LIFTS_TO_JUDGE = 3
_CALLS_BETWEEN_JOKES = 6
_THEFTS = {1: sentences.THEFT, 2: sentences.DOUBLE_THEFT, 3: sentences.TRIPLE_THEFT}


class Remark(NamedTuple):
    text: str
    seats: tuple[int, ...] = ()  # whom it is about


class Commentator:
    """`brief` keeps to cards that change hands and to the last round; `off` says nothing."""

    def __init__(self) -> None:
        self._variety = Variety()
        self._new_game()

    def _new_game(self) -> None:
        self._leader: int | None = None
        self._last_scorer: int | None = None
        self._few_told = False
        self._calls_since_joke = _CALLS_BETWEEN_JOKES
        self._errors: dict[int, list[int]] = defaultdict(list)

    def remarks(self, event: Event, view: View) -> list[Remark]:
        """To be given every event."""
        words, level = Words(view), view.options.commentary
        news: list[Remark] = []
        colour: list[Remark] = []
        match event:
            case events.Started():
                self._new_game()
            case events.Count() if not view.drill:
                self._calls_since_joke += 1
                for pad, ms in event.lifts.items():
                    self._errors[seat_of(pad)].append(abs(ms))
                colour = self._near_miss(event, words)
            case events.Verdict(outcome=Outcome.HIT):
                news = self._windfall(event, words)
                colour = ([] if news else self._praise(event, words)) + self._lead(event, words)
                self._last_scorer = event.announcer
            case events.Verdict(outcome=Outcome.MISS, ruling=None):
                colour = self._joke(words)
            case events.Round():
                if view.draw_size < CARDS_FOR_A_ROUND:
                    news = [self._remark(words, sentences.LAST_CARD)]
                elif view.draw_size <= _FEW_CARDS and not self._few_told:
                    self._few_told, colour = True, [self._remark(words, sentences.FEW_CARDS)]
            case events.GameOver() if isinstance(view.stage, stages.Over):
                colour = [*self._best_timing(words), *_impossible_rate(words, view.stage.figures)]
        return {"full": news + colour, "brief": news, "off": []}[level]

    def _remark(self, words: Words, wordings: Wordings, *seats: int, **fields: object) -> Remark:
        names = dict(zip(("name", "victim"), map(words.name, seats), strict=False))
        return Remark(self._variety.pick(words, wordings, **names, **fields), seats)

    def _windfall(self, hit: events.Verdict, words: Words) -> list[Remark]:
        if robbed := [source for source in hit.won if isinstance(source, int)]:
            theft = _THEFTS.get(len(robbed), sentences.GREAT_THEFT)
            return [self._remark(words, theft, hit.announcer, *robbed, count=len(robbed))]
        if len(hit.won) > 1:
            extra = sentences.BONUS if "draw" in hit.won else sentences.BOTH_CARDS
            return [self._remark(words, extra, hit.announcer)]
        return []

    def _praise(self, hit: events.Verdict, words: Words) -> list[Remark]:
        again = hit.announcer == self._last_scorer and not hit.ruling
        return [self._remark(words, sentences.STREAK if again else sentences.HIT, hit.announcer)]

    def _lead(self, hit: events.Verdict, words: Words) -> list[Remark]:
        view = words.view
        most = max(seat.cards for seat in view.seats)
        first, *tied = [seat.seat for seat in view.seats if seat.cards == most]
        if tied or first != hit.announcer:
            return []
        if most < _CARDS_TO_LEAD or first == self._leader or view.card is None:
            return []
        self._leader = first
        return [self._remark(words, sentences.NEW_LEADER, first)]

    def _near_miss(self, count: events.Count, words: Words) -> list[Remark]:
        call = words.view.last
        if call is None or len(count.faults) != 1:
            return []
        fault = count.faults[0]
        window = call.timing.of(seat_of(fault.pad))
        beyond = max(window.opens - fault.ms, fault.ms - window.closes)
        if not 0 < beyond <= NEAR_MS:
            return []
        time = words.milliseconds(beyond)
        return [self._remark(words, sentences.NEAR_MISS, seat_of(fault.pad), time=time)]

    def _joke(self, words: Words) -> list[Remark]:
        call = words.view.last
        if call is None or call.announcer is None or self._calls_since_joke < _CALLS_BETWEEN_JOKES:
            return []
        faulty = call.reading is None or call.reading.faults
        if faulty or not tally([call])[call.announcer, "impossible_calls"]:
            return []
        self._calls_since_joke = 0
        return [self._remark(words, sentences.IMPOSSIBLE, call.announcer)]

    def _best_timing(self, words: Words) -> list[Remark]:
        people = [seat.seat for seat in words.view.seats if not seat.bot]
        judged = [seat for seat in people if len(self._errors[seat]) >= _LIFTS_TO_JUDGE]
        if not judged:
            return []
        error, seat = min((fmean(self._errors[seat]), seat) for seat in judged)
        if error > WORST_BEST_MS:
            return []
        time = words.milliseconds(max(1, round(error / TIMING_STEP_MS)) * TIMING_STEP_MS)
        return [
            self._remark(words, (sentences.BEST_TIMING,), seat),
            self._remark(words, (sentences.FROM_THE_BEAT,), seat, time=time),
        ]


def _impossible_rate(words: Words, figures: tuple[Figures, ...]) -> list[Remark]:
    _ = words.gettext
    impossible = sum(each.impossible_calls for each in figures)
    if not impossible:
        return []
    percent = round(100 * impossible / sum(each.known_calls for each in figures))
    rate = _(sentences.IMPOSSIBLE_RATE).format(percent=percent)
    return [Remark(rate), Remark(_(sentences.RULEBOOK_RATE))]
