"""The speaker: the score's tunes and the spoken lines, placed by when they are heard."""

from collections import deque
from collections.abc import Callable
from math import inf

from doigt.board.parts.speaker import Clip, Speaker, tone
from doigt.board.parts.speech import Speech
from doigt.errors import DeviceError
from doigt.game import Outcome
from doigt.language import N_, Language
from doigt.runtime.failures import part_failed
from doigt.runtime.ports import Output, Post
from doigt.show.long_wait import LongWait
from doigt.show.screen import Screen
from doigt.show.spoken_lines import SpokenLines, repertoire
from doigt.show.trouble import Told
from doigt.show.tunes import CUTTING, Score, Tune
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Busy, Lead
from doigt.table.view import Phase, View

SPEECH = N_("speech")

# By volume. The loudest stays well inside what a Pi's supply can give the amplifier.
_GAINS = (0.0, 0.08, 0.18, 0.36, 0.6)
_TONE_SHARE = 0.5  # a pure tone sounds much louder than speech that peaks as high
_HANDOVER_SECONDS = 0.04  # for an event to get here and its notes to be made
_BREATH_SECONDS = 0.15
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
    ) -> None:
        self._speaker = speaker
        self._speech = speech
        self._post = post
        self._sleep = sleep
        self._score = Score(pip_the_count=False)
        self._lines = SpokenLines(has_display)
        self._long_wait = LongWait()
        self._told = Told()
        self._view: View | None = None
        self._prepared: set[Language] = set()
        self._can_speak = True
        self._requested = False
        self._to_say: deque[str] = deque()
        self._called: str | None = None
        self._making_since: float | None = None
        self._speaks_until = self._busy_until = -inf
        self._holds_until = -inf
        self._lead = 0.0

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
            self._score.cut()
            self._to_say.clear()
        if isinstance(event, CUTTING):
            self._to_say.clear()
        self._score.handle(event, view)
        lines = self._lines.lines(event, view)
        if isinstance(event, events.Beat):
            self._called = lines[0] if lines else None
        elif not (isinstance(event, events.BothDown) and self._speaking()):
            self._to_say += lines

    def tick(self, now: float) -> float | None:
        view = self._view
        if view is None:
            return None
        if self._speaker.delay + _HANDOVER_SECONDS / 2 > self._lead:
            self._lead = self._speaker.delay + _HANDOVER_SECONDS
            self._post(Lead(self._lead))
        if self._long_wait.update(view, now):
            self._to_say += self._lines.long_wait(view)
        gain = _GAINS[view.options.volume]
        stale, notes = self._score.take(self._speaker.earliest())
        if stale:
            self._speaker.cut()
            self._speaks_until, self._making_since = -inf, None
        if self._requested or (self._speaks_until < now and self._making_since is None):
            longest = _REQUESTED_HOLD_SECONDS if self._requested else _HOLD_SECONDS
            self._holds_until, self._requested = now + longest, False
        self._speaker.play(tones(notes, self._speaker.rate, gain))
        retry = self._speak(view, gain, now)
        self._hold_the_table(now, retry)
        dues = [due for due in (retry, self._score.due, self._long_wait.due) if due is not None]
        return min(dues, default=None)

    def close(self) -> None:
        try:
            if self._view and self._view.phase is Phase.OFF:
                self._finish_goodbye()
        finally:
            self._speech.close()
            self._speaker.close()

    def _speaking(self) -> bool:
        return bool(self._to_say) or self._speaks_until > self._speaker.earliest()

    def _speak(self, view: View, gain: float, now: float) -> float | None:
        """Says when to try again, if something is left to say."""
        if self._can_speak and gain:
            try:
                return self._say_what_is_due(view, gain, now)
            except DeviceError as error:
                self._can_speak, self._score.pip_the_count = False, True
                self._post(part_failed(SPEECH, error))
        self._to_say.clear()
        return None

    def _say_what_is_due(self, view: View, gain: float, now: float) -> float | None:
        language = view.options.lang
        if language not in self._prepared:
            self._prepared.add(language)
            self._speech.prepare(language, repertoire(view))
        called, self._called = self._called, None
        if called and (clip := self._speech.clip(language, called)):
            self._speaker.play([(now, clip, gain)])
        if view.secret:
            return None
        if self._to_say and view.cue is None and now < self._score.hushed_until:
            return self._score.hushed_until
        while self._to_say:
            clip = self._speech.clip(language, self._to_say[0])
            if clip is None:
                self._making_since = self._making_since or now
                if now < self._making_since + _MAKING_SECONDS:
                    return now + _RETRY_SECONDS
            else:
                self._place(clip, view, gain)
            self._to_say.popleft()
            self._making_since = None
        return None

    def _place(self, clip: Clip, view: View, gain: float) -> None:
        at = max(self._speaker.earliest(), self._speaks_until + _BREATH_SECONDS)
        if view.cue is None:
            at = max(at, self._score.free_at)
        elif at + clip.seconds > view.cue.beat - 2 * view.options.timing.tempo / 1000:
            return  # the microphone must hear the last ticks clearly
        self._speaker.play([(at, clip, gain)])
        self._speaks_until = at + clip.seconds

    def _hold_the_table(self, now: float, retry: float | None) -> None:
        until = max(self._speaks_until, retry + _BREATH_SECONDS if retry else -inf)
        until = min(until, self._holds_until)
        if until != self._busy_until and max(until, self._busy_until) > now:
            self._post(Busy(max(until, now)))
        self._busy_until = until

    def _finish_goodbye(self) -> None:
        self.tick(self._speaker.earliest())
        left = max(self._speaks_until, self._score.free_at) - self._speaker.earliest()
        self._sleep(min(_GOODBYE_SECONDS, max(0.0, left) + self._speaker.delay))


def _interrupts(event: Event, before: View, view: View) -> bool:
    """Whether the players have moved on from whatever is being said."""
    if before is view:
        return False  # it came along with the last event
    if isinstance(event, events.Verdict):
        claimed = view.last is not None and view.last.source == "claim"
        return bool(event.ruling) or (claimed and event.outcome is Outcome.HIT)
    left_menu = before.phase is Phase.MENU and view.phase is not Phase.MENU
    return left_menu or isinstance(event, _INTERRUPTING)
