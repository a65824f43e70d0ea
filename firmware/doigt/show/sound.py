"""The speaker: the soundtrack and the spoken lines, placed by when they are heard."""

import threading
from collections import deque
from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from doigt.board.parts.speaker import Clip, Speaker, tone
from doigt.board.parts.speech import Speech
from doigt.errors import DeviceError
from doigt.language import N_
from doigt.runtime.failures import part_failed
from doigt.runtime.ports import Output, Post, soonest
from doigt.show.canvas import drawable
from doigt.show.messages import Manner, Message
from doigt.show.narration import Narrator
from doigt.show.repertoire import repertoire
from doigt.show.screen import Screen
from doigt.show.soundtrack import BusySignal, Soundtrack
from doigt.show.trouble import RepeatFilter
from doigt.show.tunes import Tune
from doigt.show.words import renamed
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
_TYPING_SECONDS = 3.0  # a name must have stayed this long before its sentences are made
_MAKING_SECONDS = 2.0  # a sentence that takes longer to make is no longer worth saying
_RETRY_SECONDS = 0.05
_GOODBYE_SECONDS = 2.0
# Speech holds the table this long at most; then a call may begin over it.
_HOLD_SECONDS = 20.0
_REQUESTED_HOLD_SECONDS = 90.0  # the rules, when the players ask for them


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
        has_lights: bool = True,
    ) -> None:
        """`has_voice` is kept set while this can talk."""
        has_voice.set()
        self._speaker, self._speech, self._has_voice = speaker, speech, has_voice
        self._post, self._sleep = post, sleep
        self._tunes = Soundtrack()
        self._busy = BusySignal(post)
        self._narrator = Narrator(has_display, has_lights)
        self._repeats = RepeatFilter()
        self._view: View | None = None
        self._prepared: object = None  # what the repertoire was last made for
        self._names: object = None
        self._prepare_at: float | None = None
        self._requested = False  # the players asked for what is being said
        self._to_say: deque[Message] = deque()
        self._called: str | None = None  # a keyed number, said on the beat
        self._making_since: float | None = None
        self._speaks_until = self._firm_until = self._hold_limit = -inf
        self._last_manner: Manner | None = None
        self._reminded: stages.Stage | None = None  # as it was at the last reminder
        self._lead = 0.0

    def handle(self, event: Event, view: View) -> None:
        if self._view is None and isinstance(event, events.Changed):
            if view.phase in (Phase.LOBBY, Phase.MENU):
                self._tunes.handle(events.Ready(None), view)
            event = _opening(view)
        self._view, event = view, self._repeats.filtered(event)
        self._requested |= isinstance(event, events.Requested)
        if isinstance(event, events.Notice) and event.values.get("part") == Screen.name:
            self._narrator.commentator.has_display = False
        if isinstance(event, events.Score):
            scored = renamed(replace(view, seats=event.seats), _speakable)
            event = replace(event, seats=scored.seats)
        elif isinstance(event, events.TooLate):
            event = replace(event, name=_speakable(event.name))
        lines = [m for m in self._narrator.messages(event, renamed(view, _speakable)) if m.manner]
        reminds = bool(lines) and lines[0].manner is Manner.REMINDER
        acted_on = _acted_on(self._reminded, view.stage)
        if lines or acted_on:
            self._to_say = deque(m for m in self._to_say if m.manner is not Manner.REMINDER)
        speaking = self._speaks_until > self._speaker.earliest()
        reminding = speaking and self._last_manner is Manner.REMINDER
        if reminding and (acted_on or (lines and not reminds)):
            self._tunes.interrupt()
            self._last_manner = None
        if self._tunes.handle(event, view):
            self._to_say.clear()
        if reminds:
            self._reminded = view.stage
        if isinstance(event, events.Beat):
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
        stale, notes = self._tunes.take(self._speaker.earliest())
        ends_in_time = view.phase is Phase.COUNT_IN and self._speaks_until <= _quiet_from(view)
        if stale and not ends_in_time:
            self._speaker.cut()
            self._speaks_until = self._firm_until = -inf
            self._making_since = self._last_manner = None
        if self._requested or (self._firm_until < now and self._making_since is None):
            longest = _REQUESTED_HOLD_SECONDS if self._requested else _HOLD_SECONDS
            self._hold_limit, self._requested = now + longest, False
        self._speaker.play(tones(notes, self._speaker.rate, gain))
        retry = self._speak(view, gain, now)
        self._hold_the_table(now, retry)
        return soonest(retry, self._tunes.due, self._prepare_at)

    def close(self) -> None:
        self._has_voice.clear()
        try:
            if self._view and self._view.phase is Phase.OFF:
                self.tick(self._speaker.earliest())
                left = max(self._speaks_until, self._tunes.free_at) - self._speaker.earliest()
                self._sleep(min(_GOODBYE_SECONDS, max(0.0, left) + self._speaker.delay))
        finally:
            self._speech.close()
            self._speaker.close()

    def _speak(self, view: View, gain: float, now: float) -> float | None:
        """Says when to try again, if something is left to say."""
        if gain and not self._tunes.wordless:
            try:
                return self._say_what_is_due(view, gain, now)
            except DeviceError as error:
                self._tunes.wordless = True
                self._has_voice.clear()
                self._post(part_failed(SPEECH, error))
        self._to_say.clear()
        self._prepare_at = None
        return None

    def _say_what_is_due(self, view: View, gain: float, now: float) -> float | None:
        language = view.options.lang
        self._prepare(view, now)
        called, self._called = self._called, None
        if called and (clip := self._speech.clip(language, called)):
            self._speaker.play([(now, clip, gain)])
        if view.phase is Phase.HOLD:
            return None
        if self._to_say and _quiet_from(view) == inf and now < self._tunes.hushed_until:
            return self._tunes.hushed_until
        while self._to_say:
            if self._to_say[0].manner is Manner.REMINDER:  # it waits here, where it can be dropped
                wait = self._speaks_until - self._speaker.earliest()
                if wait > _RETRY_SECONDS:
                    return now + wait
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

    def _prepare(self, view: View, now: float) -> None:
        names = [seat.name for seat in view.seats]
        seats = [seat.seat for seat in view.seats if view.begun]
        wanted = view.options.lang, view.options.calls, view.options.start, seats
        if wanted != self._prepared:
            self._prepare_at = now
        elif names != self._names:
            self._prepare_at = now + _TYPING_SECONDS
        self._prepared, self._names = wanted, names
        if self._prepare_at is not None and self._prepare_at <= now:
            self._prepare_at = None
            self._speech.prepare(view.options.lang, repertoire(renamed(view, _speakable)))

    def _place(self, clip: Clip, manner: Manner | None, view: View, gain: float) -> None:
        at = max(self._speaker.earliest(), self._speaks_until + _BREATH_SECONDS)
        if _quiet_from(view) == inf:
            at = max(at, self._tunes.free_at)
        elif at + clip.seconds > _quiet_from(view):
            return
        self._speaker.play([(at, clip, gain)])
        self._speaks_until, self._last_manner = at + clip.seconds, manner
        if manner is Manner.FIRM:
            self._firm_until = self._speaks_until - _under_the_ticks(view)
        elif view.phase is Phase.CLAIM:
            self._post(Busy(self._speaks_until, holds=False))  # the time to claim runs from here

    def _hold_the_table(self, now: float, retry: float | None) -> None:
        awaited = any(line.manner is Manner.FIRM for line in self._to_say)
        making = retry + _BREATH_SECONDS if retry and awaited else -inf
        until = min(max(self._firm_until, making), self._hold_limit)
        self._busy.until(max(until, self._tunes.holds_until), now)


def _quiet_from(view: View) -> float:
    match view.stage:
        case stages.Enrolling(cue):
            return min(cue.ticks, default=cue.beat)  # or the table's voice would be learnt
        case stages.CountIn(ticks=ticks) | stages.Hold(ticks=ticks) if ticks:
            return ticks[_first_clear_tick(view)]
    return inf


def _under_the_ticks(view: View) -> float:
    """How long before the end of a sentence a count-in may begin."""
    if view.phase is not Phase.WAITING or view.timing.start == "caller":
        return 0.0
    ticks = view.timing.ticks(0.0)
    return ticks[_first_clear_tick(view)] - ticks[0] - _BREATH_SECONDS


def _first_clear_tick(view: View) -> int:
    """Players need the last tick clear of speech, and a microphone the last two."""
    return -2 if view.options.calls == "voice" else -1


def _speakable(name: str) -> str:
    """Empty for a name that a voice would spell out or choke on."""
    plain = " ".join("".join(c if c.isalnum() or c in "'’-" else " " for c in name).split())
    return plain if any(map(str.isalpha, plain)) and drawable(plain) else ""


def _opening(view: View) -> Event:
    """What a speaker that comes on at this moment has missed."""
    missed: dict[Phase, Event] = {
        Phase.LOBBY: events.Lobby(),
        Phase.MENU: events.MenuMoved(),
        Phase.WAITING: events.Waiting(view.announcer, view.pads),
    }
    return missed.get(view.phase, events.Changed())


def _acted_on(reminded: stages.Stage | None, stage: stages.Stage) -> bool:
    """Whether the players have done what a reminder is still asking for."""
    if isinstance(reminded, stages.Waiting) and isinstance(stage, stages.Waiting):
        return bool(reminded.missing or reminded.crowded) and not (stage.missing or stage.crowded)
    return type(reminded) is not type(stage)
