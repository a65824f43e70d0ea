"""Chooses what the display shows, and draws only when that changes."""

from collections import deque
from functools import cached_property
from math import inf
from typing import NamedTuple

from doigt.board.parts.display import Display
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.show import frames, sentences
from doigt.show.canvas import wrap
from doigt.show.commentary import Commentator, Remark
from doigt.show.long_wait import LongWait
from doigt.show.narration import (
    fingers_wanted,
    hint,
    prompt,
    proof_question,
    proof_step,
    tell,
    turn,
)
from doigt.show.trouble import Told, in_brief
from doigt.show.words import CREDIT, MENU_HINT, UNFELT_HINT, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import Phase, View

PAGE_SECONDS = 4.0

_COUNT_SECONDS = 1.5  # then the cards must be back, for the next caller to think
_NEWS_SECONDS = 2.0
_STATUS_SECONDS = 2.0
_REMARK_SECONDS = 1.5
_END_READING = (events.MenuMoved, events.Joined, events.Started, events.CountIn, events.Cued)
_END_REMARKS = (*_END_READING, events.Count, events.Verdict, events.Undone, events.GameOver)
_NEWS = (events.Undone, events.Left, events.VoteClosed, events.Agreed, events.ProofEnded)


class Invitation(NamedTuple):
    """How a phone joins."""

    url: str
    code: str
    link: str  # both in one, for the QR code


class Screen(Output):
    name = N_("the display")

    def __init__(self, display: Display, invitation: Invitation | None = None) -> None:
        self._display = display
        self._invitation = invitation
        self._long_wait = LongWait()
        self._told = Told()
        self._view: View | None = None
        self._happened: list[Event] = []
        self._drawn = frames.BLANK
        self._now = self._since = 0.0
        self._due = inf
        self._scene: object = None
        self._pages: deque[bytes] = deque()
        self._page_until: float | None = None
        self._count_until = self._news_until = -inf
        self._news = ""
        self._waits_for: events.Awaited | None = None
        self._commentator = Commentator()
        self._remarks: list[Remark] = []
        self._remarks_from = 0.0

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        # While a fault stops play, its remedy is worth showing again.
        again = view.stage == stages.Paused("sensor") and not self._pages
        told = self._told.unless_told(event)
        self._happened.append(event if again else told)

    def tick(self, now: float) -> float | None:
        if self._view is None:
            return None
        view = frames.fit_names(frames.fit_language(self._view))
        self._now, self._due = now, inf
        happened, self._happened = self._happened, []
        for event in happened:
            self._note(event, view)
        scene = view.phase, view.announcer, _seats_in_question(view.stage)
        if scene != self._scene:
            self._scene, self._since, self._waits_for = scene, now, None
        self._long_wait.update(view, now)
        frame = self._page(view) or self._picture(Words(view))
        if frame != self._drawn:
            self._drawn = frame
            self._display.show(frame)
        due = min(self._due, self._long_wait.due or inf)
        return None if due == inf else due

    def close(self) -> None:
        self._display.close()

    def _note(self, event: Event, view: View) -> None:
        if isinstance(event, _END_REMARKS):
            self._remarks, self._remarks_from = [], self._now
        self._remarks += self._commentator.remarks(event, view)
        if isinstance(event, _END_READING):
            self._pages.clear()
            self._page_until = None
        if isinstance(event, events.Count) and view.drill:
            self._pages = deque([frames.message(" ".join(tell(event, view)))])
        elif isinstance(event, events.Count):
            self._count_until = self._now + _COUNT_SECONDS
            self._news_until = -inf
        elif isinstance(event, events.Claimed):
            self._say(Words(view).gettext("Claimed!"))
        elif isinstance(event, events.TooLate):
            self._say(tell(event, view)[0])
        elif isinstance(event, events.Awaited):
            self._waits_for = event
        elif isinstance(event, events.Practised):
            self._pages += frames.pages([" ".join(tell(event, view))])
        elif isinstance(event, events.Verdict):
            words = Words(view)
            self._say(words.labelled(words.name(event.announcer), words.outcome(event.outcome)))
        elif isinstance(event, _NEWS):
            self._say(" ".join(tell(event, view)))
        elif isinstance(event, events.Stopped) and event.seat:
            words = Words(view)
            self._say(words.gettext("{name} lifted.").format(name=words.name(event.seat)))
        elif isinstance(event, events.Notice | events.PadTrouble):
            self._pages += frames.pages([" ".join(in_brief(event, view.options.lang))])
        elif isinstance(event, events.Requested | events.ShortDeck):
            self._pages += frames.pages(tell(event, view))

    def _say(self, news: str) -> None:
        self._news, self._news_until = news, self._now + _NEWS_SECONDS

    def _before(self, time: float) -> bool:
        if self._now < time:
            self._due = min(self._due, time)
        return self._now < time

    def _turn_of(self, count: int, seconds: float) -> int:
        """Which of several things, shown in turn, is on now."""
        turns = int((self._now - self._since) / seconds + 1e-6)
        if count > 1:
            self._before(self._since + (turns + 1) * seconds)
        return turns % count

    def _in_turn(self, *lines: str) -> str:
        """A line too long for the foot of the display comes a part at a time."""
        parts = [part for line in lines for part in wrap(line)] or [""]
        return parts[self._turn_of(len(parts), _STATUS_SECONDS)]

    def _page(self, view: View) -> bytes | None:
        if view.in_a_call or view.phase in (Phase.VOTE, Phase.CONFIRMING, Phase.OFF):
            return None
        if self._page_until is not None and self._now >= self._page_until:
            self._pages.popleft()
            self._page_until = None
        if not self._pages:
            return None
        self._page_until = self._page_until or self._now + PAGE_SECONDS
        self._before(self._page_until)
        return self._pages[0]

    def _picture(self, words: Words) -> bytes:
        view, _ = words.view, words.gettext
        reading = view.last.reading if view.last else None
        match stage := view.stage:
            case stages.Asleep():
                return frames.BLANK
            case stages.Lobby():
                return self._lobby(words, stage)
            case stages.Confirming():
                return frames.proof(proof_question(words, stage), proof_step(words, stage), stage)
            case stages.Menu(seat=None) if stage.item.name == "resume":
                return frames.message(prompt(view), self._in_turn(hint(view)))
            case stages.Menu():
                return frames.menu(words, stage)
            case stages.Vote():
                return frames.vote(words, stage, prompt(view))
            case stages.Enrolling():
                title = _("{name}, say:").format(name=words.name(stage.cue.seat))
                status = self._in_turn(_("One number a beep."), hint(view))
                return frames.number(title, stage.cue.number, status)
            case stages.Hold(called=int(called)):
                return frames.number(turn(view), called, prompt(view))
            case stages.CountIn() | stages.Hold() if not view.box:
                status = turn(view) if view.phase is Phase.COUNT_IN else prompt(view)
                return frames.table(words, status)
            case stages.Claim(listening=True) if reading:
                return frames.count(words, reading, prompt(view))
            case stages.Claim() if reading and self._before(self._news_until):
                return frames.count(words, reading, self._news)
            case stages.Claim() if reading:
                remarks = [remark.text for remark in self._remarks]
                return frames.count(words, reading, self._in_turn(_(sentences.CLAIM[0]), *remarks))
            case stages.Waiting() | stages.Finale():
                return self._between_calls(words)
            case stages.Over():
                headlines = [Remark(prompt(view), stage.winners), *self._remarks]
                headline = headlines[self._turn_of(len(headlines), PAGE_SECONDS)]
                status = self._in_turn(hint(view), _(MENU_HINT))
                return frames.scores(words, headline.text, status, headline.seats)
        return frames.message(prompt(view), self._in_turn(hint(view)))

    def _lobby(self, words: Words, lobby: stages.Lobby) -> bytes:
        view, _ = words.view, words.gettext
        texts = [prompt(view)]
        if lobby.until is None and len(lobby.joined) == 1:
            texts = [_(sentences.ALONE[0])]
        elif lobby.until is None:
            first = [_(UNFELT_HINT)] if self._long_wait.reached else []
            first += [_(sentences.TEST_THE_PADS)] if view.options.untested else []
            texts += [*first, hint(view), prompt(view), _(CREDIT)]
        invitation = self._invitation if lobby.until is None else None
        if invitation is None:
            return frames.lobby(view, lobby.joined, texts[self._turn_of(len(texts), PAGE_SECONDS)])
        code = _("Code {code}").format(code=invitation.code)
        texts.append(f"{invitation.url} {code.replace(' ', chr(0xA0))}")
        # The QR code stays for two turns: a phone takes time to aim.
        shown = self._turn_of(len(texts) + 2, PAGE_SECONDS)
        if shown < len(texts):
            return frames.lobby(view, lobby.joined, texts[shown])
        return frames.invitation(self._qr_code, f"{_('Play from a phone.')} {code}")

    @cached_property
    def _qr_code(self) -> tuple[str, ...]:
        import segno

        assert self._invitation
        matrix = segno.make_qr(self._invitation.link, error="L").matrix
        return tuple("".join(".#"[module] for module in row) for row in matrix)

    def _between_calls(self, words: Words) -> bytes:
        view, _ = words.view, words.gettext
        if self._long_wait.reached and self._turn_of(3, PAGE_SECONDS) == 1:
            return frames.message(_(UNFELT_HINT))
        if isinstance(view.stage, stages.Waiting) and view.stage.absent:
            return frames.message(hint(view))
        if view.drill:
            return frames.message(_(sentences.PRACTICE))
        news = self._news if self._before(self._news_until) else ""
        status = self._in_turn(news) if news else self._in_turn(*self._awaited(words))
        for n, remark in enumerate(() if view.box else self._remarks, 1):
            if self._before(self._remarks_from + n * _REMARK_SECONDS):
                if n == 1 and remark.seats:  # then the cards must be back
                    objection = self._in_turn(_(sentences.OBJECT)) if view.can_object else status
                    return frames.scores(words, remark.text, objection, remark.seats)
                return frames.table(words, wrap(remark.text)[0])
        reading = view.last.reading if view.last else None
        if reading and (view.box or self._before(self._count_until)):
            return frames.count(words, reading, status)
        return frames.message(prompt(view)) if view.box else frames.table(words, status)

    def _awaited(self, words: Words) -> list[str]:
        view, _ = words.view, words.gettext
        menu = _("Menu: hold a pad, tap the other 5 times.")
        if not isinstance(stage := view.stage, stages.Waiting):
            return [hint(view)]
        if self._waits_for and self._waits_for.why == "restless":
            return [_(sentences.RESTLESS[0]).format(names=words.names(self._waits_for.seats))]
        if stage.crowded or not stage.missing:
            return [prompt(view)] if stage.crowded else [turn(view), prompt(view)]
        seats = ", ".join(map(str, stage.missing))
        waiting = _("Waiting for {names}.").format(names=seats)
        return [turn(view), fingers_wanted(view), waiting, menu]


def _seats_in_question(stage: stages.Stage) -> tuple[int, ...]:
    if isinstance(stage, stages.Lobby | stages.Over):
        return stage.joined
    return stage.missing if isinstance(stage, stages.Waiting) else ()
