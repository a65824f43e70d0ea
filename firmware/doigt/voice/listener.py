"""Follows a game with the microphone open: hears calls and counts, and learns from claims."""

from collections import deque
from dataclasses import dataclass

from doigt.errors import DeviceError
from doigt.language import N_, _
from doigt.runtime.ports import Post
from doigt.table import events, stages
from doigt.table.inputs import Heard, Tell
from doigt.table.match import Ruling
from doigt.table.view import SeatView, View
from doigt.voice.call import LOOK_BACK_S, Call, Spoken
from doigt.voice.count_in import Echo
from doigt.voice.embedding import Embedder
from doigt.voice.enroller import Enroller
from doigt.voice.enrolment import Count
from doigt.voice.microphone import Microphone, samples_of, suit_gain
from doigt.voice.profiles import ProfileStore
from doigt.voice.spectrum import Floats
from doigt.voice.voiceprint import Takes, Voiceprint, voice_from_count
from doigt.voice.voices import Voices

_POLL_S = 0.02
_COUNT_POLL_S = 0.05
_DEAF_S = 3.0


@dataclass
class _Turn:
    call: Call
    player: SeatView
    voiceprint: Voiceprint
    highest: int


@dataclass
class _Example:
    player: SeatView
    language: str  # the table's
    spoken: Spoken
    known: bool  # whether the player had a voice then
    number: int | None = None
    corrected: bool = False


@dataclass
class _Counted:
    player: SeatView
    words: dict[int, Spoken]  # still to be learnt
    takes: Takes


class Listener:
    def __init__(
        self,
        microphone: Microphone,
        embedder: Embedder,
        profiles: ProfileStore,
        post: Post,
        view: View,
    ) -> None:
        self._microphone = microphone
        self._embedder = embedder
        self._voices = Voices(profiles, self._warn)
        self._enroller = Enroller(self._voices, post, view)
        self._post = post
        self._view = view
        self._echo = Echo()
        self._heard_at = 0.0
        self._recent: deque[tuple[Floats, float]] = deque()  # blocks of sound, with their dates

        self._turn: _Turn | None = None
        self._count: Count | None = None
        self._counted: list[_Counted] = []
        self._disputable: _Example | None = None
        self._settled: list[_Example] = []
        if isinstance(view.stage, stages.CountIn) and not view.keyed:
            self._listen(view.stage)

    def handle(self, event: events.Event, view: View) -> None:
        self._view = view
        enrolling = self._enroller.player
        if isinstance(event, events.Lobby | events.Started):
            self._turn = None
            self._settle()
            self._learn()  # before the nameless are forgotten
        self._enroller.handle(event, view)
        # With the box's cards there is no announcer, and the table does not follow the calls.
        spoken = view.announcer is not None and not view.keyed and not enrolling
        if spoken and isinstance(view.stage, stages.Ticking):
            # With no count-in, the sound is kept by the microphone until a finger lifts.
            if isinstance(event, events.CountIn if view.stage.ticks else events.Beat):
                self._listen(view.stage)
            if isinstance(event, events.Beat) and not self._turn:
                self._post(Heard(event.at, None))  # so that the tap is asked for at once
        match event:
            case events.Stopped():
                self._turn = None
            case events.Verdict() if self._disputable:
                self._disputable.number = _confirmed(event, view)
                self._disputable.corrected = event.ruling is Ruling.CORRECT
            case events.Undone():
                self._disputable = None
            case events.Beat() | events.GameOver():
                self._settle()

    def tick(self, now: float) -> float | None:
        if self._turn:
            self._follow(self._turn, now)
        elif self._count and self._count.beeps == self._enroller.beeps:
            self._follow_count(self._count, now)
        self._enroller.tick(now, self._view)
        if beeps := self._enroller.beeps:
            self._turn = None  # the cue breaks off any count-in
            if not self._count or self._count.beeps != beeps:
                self._count = Count(beeps, self._microphone.rate, self._echo)
            if self._counted:
                self._learn_a_word()
            return now + _COUNT_POLL_S
        self._count = None
        if self._turn:
            return max(now + _POLL_S, self._turn.call.first_look)
        self._learn()
        return None

    def close(self) -> None:
        self._settle()
        self._learn()
        self._enroller.stop()

    def _listen(self, stage: stages.Ticking) -> None:
        view = self._view
        player = next((each for each in view.seats if each.seat == view.announcer), None)
        voiceprint = self._voices.voiceprint(player, view.options.lang) if player else None
        if player is None or voiceprint is None:
            return
        # The delay is mostly the speaker's, which has no part in a call with no count-in.
        echo = self._echo if stage.ticks else Echo(tone_hz=self._echo.tone_hz)
        call = Call(stage.beat, stage.ticks, self._microphone.rate, echo)
        for block in self._recent:
            call.hear(*block)
        self._turn = _Turn(call, player, voiceprint, view.highest_call)

    def _feed(self, ear: Call | Count, now: float, due: float) -> None:
        for at, pcm in self._microphone.read():
            self._recent.append((samples_of(pcm), at))
            ear.hear(*self._recent[-1])
            self._heard_at = now
        while self._recent and self._recent[0][1] < now - LOOK_BACK_S:
            self._recent.popleft()
        if not ear.over and now > max(due, self._heard_at) + _DEAF_S:
            raise DeviceError(_("The microphone has stopped. Check its cable."))

    def _follow(self, turn: _Turn, now: float) -> None:
        call = turn.call
        self._feed(call, now, call.beat)
        if call.over:
            self._turn, self._echo = None, call.echo
            heard = self._recognise(turn)
            self._post(heard)
            if call.spoken:
                suit_gain(self._microphone, call.peak, understood=heard.number is not None)

    def _follow_count(self, count: Count, now: float) -> None:
        self._feed(count, now, count.beeps[0])
        if count.over:
            self._echo = count.echo
            if count.words and (player := self._enroller.player):
                self._counted.append(_Counted(player, dict(count.words), {}))
            self._enroller.counted(count)

    def _recognise(self, turn: _Turn) -> Heard:
        spoken = turn.call.spoken
        if spoken is None:
            return Heard(turn.call.beat, None)
        match = turn.voiceprint.match(self._embedder.embed(spoken.power, spoken.word))
        known = self._voices.voice(turn.player) is not None
        self._disputable = _Example(turn.player, self._view.options.lang, spoken, known)
        return Heard(turn.call.beat, match.number(turn.highest), spoken.onset_ms)

    def _settle(self) -> None:
        """The last call can no longer be disputed. It is learnt once no call is under way."""
        if self._disputable:
            self._settled.append(self._disputable)
        self._disputable = None

    def _learn_a_word(self) -> None:
        """A count is slow to learn, so the next player's goes on between its words."""
        counted = self._counted[0]
        number, said = counted.words.popitem()
        counted.takes[number] = [self._embedder.embed_take(said.power, said.word)]
        if not counted.words:
            voice = voice_from_count(self._voices.prototypes, counted.takes)
            self._voices.keep(self._counted.pop(0).player, voice)

    def _learn(self) -> None:
        while self._counted:
            self._learn_a_word()
        while self._settled:
            example = self._settled.pop(0)
            forgotten = example.known and self._voices.voice(example.player) is None
            voiceprint = self._voices.voiceprint(example.player, example.language)
            if example.number is not None and voiceprint and not forgotten:
                take = self._embedder.embed_take(example.spoken.power, example.spoken.word)
                if improved := voiceprint.taught(example.number, take, example.corrected):
                    self._voices.keep(example.player, improved)

    def _warn(self, problem: str) -> None:
        self._post(Tell(N_("Voice: {problem}"), {"problem": problem}))


def _confirmed(verdict: events.Verdict, view: View) -> int | None:
    """The number that people vouched for. What the listener heard by itself teaches nothing."""
    call = view.last
    if call is None or call.reading is None or call.ruling == "void":
        return None
    if verdict.ruling is Ruling.CORRECT:
        return call.number
    # A claim in a double does not say which of two counts was called.
    return call.number if call.source == "claim" and len(set(call.reading.counts)) == 1 else None
