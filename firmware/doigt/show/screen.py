"""Chooses what the display shows, and draws only when that changes."""

from collections import deque
from math import inf
from typing import NamedTuple

from doigt.board.parts.display import Display
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.show import frames, sentences
from doigt.show.canvas import wrap
from doigt.show.commentary import last_faults
from doigt.show.narration import Narrator
from doigt.show.prompts import fingers_wanted, hint, left_to_the_caller, prompt, turn
from doigt.show.trouble import RepeatFilter, in_brief
from doigt.show.words import CREDIT, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import Phase, View

PAGE_SECONDS = 4.0

_COUNT_SECONDS = 1.5  # then the cards must be back, for the next caller to think
_STATUS_SECONDS = 2.0
_CLEAR_PAGES = (events.MenuMoved, events.Joined, events.Started, events.Count)
_PAGES = (events.Requested, events.ShortDeck, events.Practised)
# The picture of the table shows these already.
_PICTURED = (events.Joined, events.Round, events.BothDown, events.Stopped, events.Beat)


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
        self._repeats = RepeatFilter()
        self._view: View | None = None
        self._happened: list[tuple[Event, View]] = []
        self._drawn = frames.BLANK
        self._now, self._due = 0.0, inf
        self._scene: object = None
        self._since = 0.0  # when the scene began
        self._pages: deque[bytes] = deque()  # to be read, in place of the table
        self._page_until: float | None = None
        self._count_until = -inf
        self._narrator = Narrator()
        self._news: list[str] = []  # until the next count

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        # While a fault stops play, its remedy is worth showing again.
        again = view.stage == stages.Paused("sensor") and not self._pages
        told = self._repeats.filtered(event)
        self._happened.append((event if again else told, view))

    def tick(self, now: float) -> float | None:
        if self._view is None:
            return None
        view = frames.fitted(self._view)
        self._now, self._due = now, inf
        happened, self._happened = self._happened, []
        for event, view_then in happened:
            self._note(event, Words(frames.fitted(view_then)))
        scene = view.secret or view.phase, view.announcer
        if scene != self._scene:
            self._scene, self._since = scene, now
        frame = self._page(view) or self._picture(Words(view))
        if frame != self._drawn:
            self._drawn = frame
            self._display.show(frame)
        return self._due

    def close(self) -> None:
        self._display.close()

    def _note(self, event: Event, words: Words) -> None:
        view = words.view
        messages = [message for message in self._narrator.messages(event, view) if message.written]
        told = [message.text for message in messages if not message.remark]
        if isinstance(event, _CLEAR_PAGES):
            self._pages.clear()
            self._page_until = None
        match event:
            case events.Count() if view.drill:
                self._pages.append(frames.message(" ".join(told)))
            case events.Count():
                self._count_until, self._news = self._now + _COUNT_SECONDS, []
            case events.Claimed():
                self._news = [words.gettext("Claimed!")]
            case events.Verdict():
                self._news = [*dict.fromkeys(map(words.fault, last_faults(view))), *told]
            case events.Started() | events.GameOver():
                self._news = []
            case events.Score():
                self._pages += frames.pages([" ".join(told)])
            case events.Notice() | events.PadTrouble():
                self._pages += frames.pages([" ".join(in_brief(event, view.options.lang))])
            case _ if isinstance(event, _PAGES):
                self._pages += frames.pages(told)
            case _ if told and not isinstance(event, _PICTURED):
                self._news = told
        self._news += [message.text for message in messages if message.remark]

    def _before(self, time: float) -> bool:
        """If so, the display is drawn again at that time."""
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
        if view.secret or view.phase in (Phase.CLAIM, Phase.VOTE, Phase.CONFIRMING, Phase.OFF):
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
            case stages.Menu() if stage.seat or stage.item.name != "resume":
                return frames.menu(words, stage)
            case stages.Vote():
                return frames.vote(words, stage, prompt(view))
            case stages.Enrolling():
                title = _("{name}, say:").format(name=words.name(stage.cue.seat))
                status = self._in_turn(_("One number a beep."), hint(view))
                return frames.number(title, stage.cue.number, status)
            case stages.Hold(called=int(called)):
                return frames.number(turn(view), called, prompt(view))
            case stages.Hold() if not left_to_the_caller(view):
                hold = prompt(view)
                return frames.message(hold) if view.box else frames.table(words, hold)
            case stages.Claim() if reading:
                asked = prompt(view) if stage.listening else _(sentences.CLAIM[0])
                return frames.count(words, reading, self._in_turn(*self._news or [asked]))
            case stages.Waiting() if stage.absent:
                return frames.message(hint(view))
            case stages.Waiting() | stages.Armed() | stages.CountIn() | stages.Hold():
                return self._between_counts(words, self._status(words))
            case stages.Finale():
                return self._between_counts(words, [*self._news, hint(view)])
            case stages.Over():
                result = _(sentences.TIE) if len(stage.winners) > 1 else prompt(view)
                headlines = [result, *self._news]
                headline = headlines[self._turn_of(len(headlines), PAGE_SECONDS)]
                return frames.table(words, self._in_turn(hint(view)), headline)
        return frames.message(prompt(view), self._in_turn(hint(view)))

    def _lobby(self, words: Words, lobby: stages.Lobby) -> bytes:
        view, _ = words.view, words.gettext
        texts, invitation = [prompt(view)], self._invitation
        if lobby.until is None and len(lobby.joined) == 1:
            texts = [_(sentences.ALONE[0])]
        elif lobby.until is None:
            texts += [_(sentences.TEST_THE_PADS)] if view.options.untested else []
            texts += [_(sentences.UNFELT), hint(view), prompt(view), _(CREDIT)]
        if invitation is None or lobby.until is not None:
            return frames.lobby(view, lobby.joined, texts[self._turn_of(len(texts), PAGE_SECONDS)])
        code = _("Code {code}").format(code=invitation.code)
        texts.append(f"{invitation.url} {code.replace(' ', chr(0xA0))}")
        # The QR code stays for two turns: a phone takes time to aim.
        shown = self._turn_of(len(texts) + 2, PAGE_SECONDS)
        if shown < len(texts):
            return frames.lobby(view, lobby.joined, texts[shown])
        return frames.invitation(invitation.link, f"{_('Play from a phone.')} {code}")

    def _between_counts(self, words: Words, status: list[str]) -> bytes:
        view, line = words.view, self._in_turn(*status)
        reading = view.last.reading if view.last else None
        if view.drill:
            return frames.message(words.gettext(sentences.PRACTICE))
        if reading and (view.box or (not view.secret and self._before(self._count_until))):
            return frames.count(words, reading, line)
        return frames.message(prompt(view)) if view.box else frames.table(words, line)

    def _status(self, words: Words) -> list[str]:
        """The last verdict stays until the next call, in turn with whatever holds that up."""
        view, stage = words.view, words.view.stage
        if isinstance(stage, stages.Waiting) and stage.missing and not stage.crowded:
            seats = ", ".join(map(str, stage.missing))
            awaited = words.gettext(sentences.AWAITED[0]).format(names=seats)
            return [*self._news, turn(view), fingers_wanted(view), awaited]
        if view.phase is Phase.COUNT_IN:
            return self._news or [turn(view)]
        return [*self._news, turn(view), prompt(view)]
