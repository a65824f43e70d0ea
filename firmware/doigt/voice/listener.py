"""Follows a game with the microphone open: hears calls and cued takes, and learns from claims."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from doigt.errors import DeviceError
from doigt.language import N_, _
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.inputs import Heard, Tell
from doigt.table.match import Ruling
from doigt.table.view import Phase, SeatView, View
from doigt.voice.call import Call, Spoken
from doigt.voice.count_in import Echo
from doigt.voice.embedding import Embedder
from doigt.voice.enroller import Enroller
from doigt.voice.profiles import ProfileStore
from doigt.voice.spectrum import Floats
from doigt.voice.voiceprint import Voiceprint, with_example
from doigt.voice.voices import Voices

_POLL_S = 0.02
_DEAF_AFTER_BEAT_S = 3.0


class Microphone(Protocol):
    rate: int

    def read(self) -> list[tuple[float, bytes]]:
        """What came in since the last time: blocks of 16-bit mono, dated by their first sample."""

    def close(self) -> None: ...


@dataclass
class _Example:
    player: SeatView
    spoken: Spoken
    number: int | None = None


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
        self._voices = Voices(profiles, embedder.fingerprint, self._warn)
        self._enroller = Enroller(self._voices, post, view)
        self._post = post
        self._view = view
        self._echo = Echo()

        self._call: tuple[Call, SeatView, int] | None = None  # with the highest legal number
        self._disputable: _Example | None = None
        self._settled: list[_Example] = []
        if view.phase is Phase.COUNT_IN and not view.keyed:
            self._listen(view.announcer)

    def handle(self, event: events.Event, view: View) -> None:
        self._view = view
        enrolling = self._enroller.player
        if isinstance(event, events.Lobby | events.Started):
            self._call = None
            self._settle()
            self._learn()  # before the nameless are forgotten
        self._enroller.handle(event, view)
        if enrolling and not self._enroller.cued:
            self._call = None
        match event:
            case events.CountIn() if not view.keyed and not enrolling:
                self._listen(view.announcer)
            case events.Cued() if enrolling and event.seat == enrolling.seat:
                self._listen(event.seat)
            case events.Stopped() if not enrolling:
                self._call = None
            case events.Verdict() if self._disputable:
                self._disputable.number = _confirmed(event, view)
            case events.Undone():
                self._disputable = None
            case events.Beat() | events.GameOver():
                self._settle()

    def tick(self, now: float) -> float | None:
        if self._call:
            self._follow(*self._call, now)
        was_cued = self._enroller.cued
        self._enroller.tick(now, self._view)
        if self._enroller.cued and not was_cued:
            self._call = None  # the cue breaks off any count-in
        if self._call:
            return max(now + _POLL_S, self._call[0].first_look)
        self._learn()
        return None

    def close(self) -> None:
        self._settle()
        self._learn()
        self._enroller.stop()

    def _listen(self, seat: int | None) -> None:
        view = self._view
        for player in view.seats:
            if player.seat == seat and view.beat is not None:
                call = Call(view.beat, view.ticks, self._microphone.rate, self._echo)
                self._call = (call, player, view.highest_call)

    def _follow(self, call: Call, player: SeatView, highest: int, now: float) -> None:
        for at, pcm in self._microphone.read():
            call.hear(np.frombuffer(pcm, np.int16) / np.float32(32768), at)
        if not call.over:
            if now > call.beat + _DEAF_AFTER_BEAT_S:
                raise DeviceError(_("The microphone has stopped. Check its cable."))
            return
        self._call, self._echo = None, call.echo
        if self._enroller.player:
            self._enroller.take(self._embed(call.spoken) if call.spoken else None)
        else:
            self._post(self._recognise(call, player, highest))

    def _recognise(self, call: Call, player: SeatView, highest: int) -> Heard:
        spoken = call.spoken
        if spoken is None:
            return Heard(call.beat, None)
        number = None
        if takes := self._voices.takes(player):
            embedding = self._embedder.embed(spoken.power, spoken.word)
            number = Voiceprint(takes, self._embedder.noises).match(embedding).number(highest)
            self._disputable = _Example(player, spoken)
        return Heard(call.beat, number, spoken.onset_ms)

    def _settle(self) -> None:
        """The last call can no longer be disputed. It is learnt once no call is under way."""
        if self._disputable:
            self._settled.append(self._disputable)
        self._disputable = None

    def _learn(self) -> None:
        while self._settled:
            example = self._settled.pop(0)
            if example.number is not None and (takes := self._voices.takes(example.player)):
                improved = with_example(takes, example.number, self._embed(example.spoken))
                if improved is not takes:
                    self._voices.keep(example.player, improved)

    def _embed(self, spoken: Spoken) -> Floats:
        return self._embedder.embed_in_rooms(spoken.power, spoken.word)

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
