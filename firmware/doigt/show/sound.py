"""The speaker: the score's tunes and the spoken lines, placed by when they are heard."""

import threading
from collections import deque
from collections.abc import Callable
from math import inf

from doigt.board.parts.speaker import Clip, Speaker, tone
from doigt.board.parts.speech import Speech
from doigt.errors import DeviceError
from doigt.language import N_
from doigt.runtime.failures import part_failed
from doigt.runtime.ports import Output, Post
from doigt.show.hold import Hold
from doigt.show.long_wait import LongWait
from doigt.show.repertoire import repertoire
from doigt.show.score import Score, answers_the_caller, cuts
from doigt.show.screen import Screen
from doigt.show.spoken_lines import Line, Manner, SpokenLines, in_passing
from doigt.show.trouble import Told
from doigt.show.tunes import Tune
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.inputs import Busy, Lead
from doigt.table.view import Phase, View

SPEECH = N_("speech")

# By volume. The loudest stays well inside what a Pi's supply can give the amplifier.
_GAINS = (0.0, 0.08, 0.18, 0.36, 0.6)
_TONE_SHARE = 0.5  # a pure tone sounds much louder than speech that peaks as high
_HANDOVER_SECONDS = 0.04  # for an event to get here and its notes to be made
_BREATH_SECONDS = 0.15
_TICKS_UNDER_A_TURN = 1.4  # a long name may brush the second tick
_MAKING_SECONDS = 2.0  # a sentence that takes longer to make is no longer worth saying
_RETRY_SECONDS = 0.05
_GOODBYE_SECONDS = 2.0
# Speech holds the table this long at most; then a count-in may cut it short. With no display, a
# verdict, a thief and eight top cards take nearly as long.
_HOLD_SECONDS = 20.0
_REQUESTED_HOLD_SECONDS = 90.0  # the rules, when the players ask for them
_INTERRUPTING = (
    events.Started,
    events.Lobby,
    events.Paused,
    events.VoteOpened,
    events.VoteClosed,
    events.Undone,
    events.Left,
    events.Requested,
    events.ProofEnded,
)


def tones(notes: Tune, rate: int, gain: float) -> list[tuple[float, Clip, float]]:
    """As `Speaker.play` takes them."""
    return [
        (note.at, tone(note.hertz, round(note.seconds, 3), rate), note.level * gain * _TONE_SHARE)
        for note in notes
    ]


class Sound(Output):
    name = N_("the speaker")

    def __init__(
        self,
        speaker: Speaker,
        speech: Speech,
        post: Post,
        sleep: Callable[[float], None],
        has_display: bool,
        has_voice: threading.Event,
    ) -> None:
        """`has_voice` is kept set while this can talk."""
        self._has_voice = has_voice
        has_voice.set()
        self._speaker = speaker
        self._speech = speech
        self._post = post
        self._sleep = sleep
        self._score = Score()
        self._hold = Hold(post)
        self._lines = SpokenLines(has_display)
        self._long_wait = LongWait()
        self._told = Told()
        self._view: View | None = None
        self._prepared: object = None
        self._requested = False
        self._to_say: deque[Line] = deque()
        self._called: str | None = None
        self._making_since: float | None = None
        self._speaks_until = self._needs_until = -inf
        self._last_manner: Manner | None = None
        self._holds_until = -inf
        self._lead = self._tempo = 0.0

    def handle(self, event: Event, view: View) -> None:
        before, self._view = self._view, view
        event = self._told.unless_told(event)
        self._requested |= isinstance(event, events.Requested)
        if isinstance(event, events.Notice) and event.values.get("part") == Screen.name:
            self._lines.has_display = False
        if before is None:
            if view.phase in (Phase.LOBBY, Phase.MENU):
                self._score.handle(events.Ready(None), view)
            self._to_say += self._lines.opening(view)
        elif _interrupts(event, before, view):
            self._hush()
        if isinstance(event, events.CountIn):
            self._tempo = event.tempo_ms / 1000
            self._to_say = deque(line for line in self._to_say if line.manner is Manner.LEAD_IN)
        elif cuts(event, view):
            self._to_say.clear()
        # Words in passing would pile up. The reason for a wait may follow what is being said.
        reason = isinstance(event, events.Awaited)
        unwanted = in_passing(event, view) and (bool(self._to_say) if reason else self._speaking())
        lines = [] if unwanted else self._lines.lines(event, view)
        if lines and self._last_manner is Manner.REMINDER and not reason:
            self._hush()
        self._score.handle(event, view)
        if isinstance(event, events.Beat):
            self._to_say.clear()
            self._called = lines[0].text if lines else None
        else:
            self._to_say += lines

    def tick(self, now: float) -> float | None:
        view = self._view
        if view is None:
            return None
        if self._speaker.delay + _HANDOVER_SECONDS / 2 > self._lead:
            self._lead = self._speaker.delay + _HANDOVER_SECONDS
            self._post(Lead(self._lead))
        gain = _GAINS[view.options.volume]
        stale, notes = self._score.take(self._speaker.earliest())
        if stale and not self._leading_in(view):
            self._speaker.cut()
            self._speaks_until = self._needs_until = -inf
            self._making_since = self._last_manner = None
        if self._requested or (self._needs_until < now and self._making_since is None):
            longest = _REQUESTED_HOLD_SECONDS if self._requested else _HOLD_SECONDS
            self._holds_until, self._requested = now + longest, False
        self._speaker.play(tones(notes, self._speaker.rate, gain))
        if self._long_wait.update(view, now):
            self._to_say += self._lines.long_wait(view)
        retry = self._speak(view, gain, now)
        self._hold_the_table(now, retry)
        dues = (retry, self._score.due, self._long_wait.due)
        return min((due for due in dues if due is not None), default=None)

    def close(self) -> None:
        self._has_voice.clear()
        try:
            if self._view and self._view.phase is Phase.OFF:
                self._finish_goodbye()
        finally:
            self._speech.close()
            self._speaker.close()

    def _speaking(self) -> bool:
        return bool(self._to_say) or self._speaks_until > self._speaker.earliest()

    def _hush(self) -> None:
        self._score.cut()
        self._to_say.clear()
        self._last_manner = None

    def _leading_in(self, view: View) -> bool:
        """Whose call it is may be said to its end, under the first tick."""
        turn = view.phase is Phase.COUNT_IN and self._last_manner is Manner.LEAD_IN
        return turn and self._speaks_until <= _quiet_from(view)

    def _speak(self, view: View, gain: float, now: float) -> float | None:
        """Says when to try again, if something is left to say."""
        if gain and not self._score.wordless:
            try:
                return self._say_what_is_due(view, gain, now)
            except DeviceError as error:
                self._score.wordless = True
                self._has_voice.clear()
                self._post(part_failed(SPEECH, error))
        self._to_say.clear()
        return None

    def _say_what_is_due(self, view: View, gain: float, now: float) -> float | None:
        language = view.options.lang
        self._prepare(view)
        called, self._called = self._called, None
        if called and (clip := self._speech.clip(language, called)):
            self._speaker.play([(now, clip, gain)])
        if view.phase is Phase.HOLD:
            return None
        if self._to_say and _quiet_from(view) == inf and now < self._score.hushed_until:
            return self._score.hushed_until
        while self._to_say:
            clip = self._speech.clip(language, self._to_say[0].text)
            if clip is None:
                self._making_since = self._making_since or now
                if now < self._making_since + _MAKING_SECONDS:
                    return now + _RETRY_SECONDS
            else:
                self._place(clip, self._to_say[0].manner, view, gain)
            self._to_say.popleft()
            self._making_since = None
        return None

    def _prepare(self, view: View) -> None:
        players = [(seat.seat, seat.name) for seat in view.seats if view.begun or seat.name]
        wanted = (
            view.options.lang,
            view.options.calls,
            players,
            view.begun,
            view.box,
            bool(view.drill),
        )
        if wanted != self._prepared:
            self._prepared = wanted
            self._speech.prepare(view.options.lang, repertoire(view))

    def _place(self, clip: Clip, manner: Manner, view: View, gain: float) -> None:
        at = max(self._speaker.earliest(), self._speaks_until + _BREATH_SECONDS)
        if _quiet_from(view) == inf:
            at = max(at, self._score.free_at)
        elif at + clip.seconds > _quiet_from(view):
            return
        self._speaker.play([(at, clip, gain)])
        self._speaks_until, self._last_manner = at + clip.seconds, manner
        if manner is Manner.FIRM:
            self._needs_until = self._speaks_until
        elif manner is Manner.LEAD_IN:
            ticks = 1 if view.options.calls == "voice" else _TICKS_UNDER_A_TURN
            overlap = self._lead + ticks * self._tempo - _HANDOVER_SECONDS
            self._needs_until = max(self._needs_until, self._speaks_until - overlap)
        elif view.phase is Phase.CLAIM:
            self._post(Busy(self._speaks_until, holds=False))  # the time to claim runs from here

    def _hold_the_table(self, now: float, retry: float | None) -> None:
        awaited = any(line.manner in (Manner.FIRM, Manner.LEAD_IN) for line in self._to_say)
        making = retry + _BREATH_SECONDS if retry and awaited else -inf
        until = min(max(self._needs_until, making), self._holds_until)
        self._hold.until(max(until, self._score.holds_until), now)

    def _finish_goodbye(self) -> None:
        self.tick(self._speaker.earliest())
        left = max(self._speaks_until, self._score.free_at) - self._speaker.earliest()
        self._sleep(min(_GOODBYE_SECONDS, max(0.0, left) + self._speaker.delay))


def _quiet_from(view: View) -> float:
    """Players need the last tick clear of speech, and a microphone the last two."""
    match view.stage:
        case stages.Enrolling(cue):
            return min(cue.ticks, default=cue.beat)  # or the table's voice would be learnt
        case stages.CountIn(ticks=ticks) | stages.Hold(ticks=ticks) if ticks:
            return ticks[-2 if view.options.calls == "voice" else -1]
    return inf


def _interrupts(event: Event, before: View, view: View) -> bool:
    """Whether the players have moved on from whatever is being said."""
    if before is view:
        return False  # it came along with the last event
    if isinstance(event, events.Verdict):
        return answers_the_caller(event, view)
    left_menu = before.phase is Phase.MENU and view.phase is not Phase.MENU
    return left_menu or isinstance(event, _INTERRUPTING)
