"""Follows a game with the microphone open: hears each call, and learns from claims."""

from collections import deque
from dataclasses import dataclass

from doigt.errors import DeviceError
from doigt.language import _
from doigt.runtime.ports import Post
from doigt.table import events, stages
from doigt.table.inputs import Heard
from doigt.table.match import Ruling
from doigt.table.view import SeatView, View
from doigt.voice.call import FIRST_LOOK_S, WordFinder
from doigt.voice.count import SpokenCount
from doigt.voice.count_in import Loopback
from doigt.voice.embedding import Embedder
from doigt.voice.enroller import Enroller
from doigt.voice.microphone import Block, Microphone
from doigt.voice.profiles import ProfileStore
from doigt.voice.recogniser import Recogniser
from doigt.voice.spectrum import Floats
from doigt.voice.voices import Voices

_POLL_S, _COUNT_POLL_S = 0.02, 0.05
_DEAF_S = 3.0
_RECENT_BLOCKS = 400  # With no count-in, a call needs the sound from before its lift.


@dataclass
class _Turn:
    call: WordFinder
    player: SeatView
    language: str  # the table's
    recogniser: Recogniser
    highest: int
    had_a_voice: bool
    embedding: Floats | None = None
    confirmed: int | None = None  # the number that the players vouched for
    corrected: bool = False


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
        self._voices = Voices(profiles, post)
        self._enroller = Enroller(self._voices, embedder, microphone.rate, post, view)
        self._post = post
        self._view = view
        self._loopback = Loopback()
        self._recent: deque[Block] = deque(maxlen=_RECENT_BLOCKS)
        self._turn: _Turn | None = None  # under way
        self._last: _Turn | None = None  # heard, and still open to dispute
        if isinstance(view.stage, stages.CountIn) and not view.keyed:
            self._listen(view.stage)

    def handle(self, event: events.Event, view: View) -> None:
        self._view = view
        match event:
            case events.Stopped():
                self._turn = None
            case events.Verdict() if self._last:
                self._last.confirmed = _confirmed(event, view)
                self._last.corrected = event.ruling is Ruling.CORRECT
            case events.Undone():
                self._last = None
            case events.Beat() | events.GameOver():
                self._learn()
            case events.Lobby() | events.Started():
                self._turn = None
                self._learn()
        # With the box's cards there is no announcer, and the table does not follow the calls.
        spoken = view.announcer is not None and not view.keyed and not self._enroller.player
        if spoken and isinstance(view.stage, stages.Ticking):
            if isinstance(event, events.CountIn if view.stage.ticks else events.Beat):
                self._listen(view.stage)
            if isinstance(event, events.Beat) and not self._turn:
                self._post(Heard(event.at, None))  # so that the tap is asked for at once
        self._enroller.handle(event, view)

    def tick(self, now: float) -> float | None:
        if count := self._enroller.count:
            self._turn = None  # A count breaks off any count-in.
            self._feed(count, now, count.beeps[0])
        elif turn := self._turn:
            self._feed(turn.call, now, turn.call.beat)
            if turn.call.over:
                self._answer(turn)
        self._enroller.tick(now, self._view)
        if self._turn:
            return max(now + _POLL_S, self._turn.call.beat + FIRST_LOOK_S)
        return now + _COUNT_POLL_S if self._enroller.count else None

    def close(self) -> None:
        self._learn()
        self._enroller.stop()

    def _listen(self, stage: stages.Ticking) -> None:
        view, language = self._view, self._view.options.lang
        player = next((each for each in view.seats if each.seat == view.announcer), None)
        if player and (recogniser := self._voices.recogniser(player, language)):
            call = WordFinder(stage.beat, stage.ticks, self._microphone.rate, self._loopback)
            for block in self._recent:
                call.hear(*block)
            had_a_voice = self._voices.profile(player) is not None
            self._turn = _Turn(call, player, language, recogniser, view.highest_call, had_a_voice)

    def _feed(self, ear: WordFinder | SpokenCount, now: float, began: float) -> None:
        for block in self._microphone.read():
            self._recent.append(block)
            ear.hear(*block)
        last_sound = self._recent[-1][0] if self._recent else began
        if not ear.over and now > max(began, last_sound) + _DEAF_S:
            raise DeviceError(_("The microphone has stopped. Check its cable."))

    def _answer(self, turn: _Turn) -> None:
        call = turn.call
        self._turn, self._last, self._loopback = None, turn, call.loopback
        if call.word is None:
            self._post(Heard(call.beat, None))
            return
        turn.embedding = self._embedder.embed(call.word)
        number = turn.recogniser.guess(turn.embedding).number(turn.highest)
        self._post(Heard(call.beat, number, call.onset_ms(call.word)))
        if step := call.sound.gain_step(call.word, understood=number is not None):
            self._microphone.change_gain(step)

    def _learn(self) -> None:
        """Learns the last call's word, now that it can no longer be disputed."""
        turn, self._last = self._last, None
        if turn is None or turn.confirmed is None or turn.embedding is None:
            return
        if turn.had_a_voice and self._voices.profile(turn.player) is None:
            return  # They have asked to be forgotten since.
        latest = self._voices.recogniser(turn.player, turn.language)
        if latest and (taught := latest.taught(turn.confirmed, turn.embedding, turn.corrected)):
            self._voices.keep(turn.player, taught)


def _confirmed(verdict: events.Verdict, view: View) -> int | None:
    """The number that players claimed or corrected. Learning from its own guesses would drift."""
    call = view.last
    if call is None or call.reading is None or call.ruling == "void":
        return None
    if verdict.ruling is Ruling.CORRECT:
        return call.number
    # A claim in a double does not say which of two counts was called.
    return call.number if call.source == "claim" and len(set(call.reading.counts)) == 1 else None
