"""Follows a game with the microphone open: hears calls and counts, and learns from claims."""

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
from doigt.voice.enrolment import Count
from doigt.voice.profiles import ProfileStore
from doigt.voice.voiceprint import Takes, Voiceprint, with_example
from doigt.voice.voices import Voices

_POLL_S = 0.02
_COUNT_POLL_S = 0.05
_DEAF_S = 3.0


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
        self._voices = Voices(profiles, embedder.fingerprint, self._warn)
        self._enroller = Enroller(self._voices, post, view)
        self._post = post
        self._view = view
        self._echo = Echo()
        self._heard_at = 0.0

        self._call: tuple[Call, SeatView, int] | None = None  # with the highest legal number
        self._count: Count | None = None
        self._counted: list[_Counted] = []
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
        match event:
            case events.CountIn() if not view.keyed and not enrolling:
                self._listen(view.announcer)
            case events.Stopped():
                self._call = None
            case events.Verdict() if self._disputable:
                self._disputable.number = _confirmed(event, view)
                self._disputable.corrected = event.ruling is Ruling.CORRECT
            case events.Undone():
                self._disputable = None
            case events.Beat() | events.GameOver():
                self._settle()

    def tick(self, now: float) -> float | None:
        if self._call:
            self._follow(*self._call, now)
        elif self._count and self._count.beeps == self._enroller.beeps:
            self._follow_count(self._count, now)
        self._enroller.tick(now, self._view)
        if beeps := self._enroller.beeps:
            self._call = None  # the cue breaks off any count-in
            if not self._count or self._count.beeps != beeps:
                self._count = Count(beeps, self._microphone.rate, self._echo)
            if self._counted:
                self._learn_a_word()
            return now + _COUNT_POLL_S
        self._count = None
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
                if self._voices.takes(player) is None:
                    self._call = None
                    self._post(Heard(view.beat, None))  # so that the tap is asked for at once

    def _feed(self, ear: Call | Count, now: float, due: float) -> None:
        for at, pcm in self._microphone.read():
            ear.hear(np.frombuffer(pcm, np.int16) / np.float32(32768), at)
            self._heard_at = now
        if not ear.over and now > max(due, self._heard_at) + _DEAF_S:
            raise DeviceError(_("The microphone has stopped. Check its cable."))

    def _follow(self, call: Call, player: SeatView, highest: int, now: float) -> None:
        self._feed(call, now, call.beat)
        if call.over:
            self._call, self._echo = None, call.echo
            self._post(self._recognise(call, player, highest))

    def _follow_count(self, count: Count, now: float) -> None:
        self._feed(count, now, count.beeps[0])
        if count.over:
            self._echo = count.echo
            if count.words and (player := self._enroller.player):
                self._counted.append(_Counted(player, dict(count.words), {}))
            self._enroller.counted(count)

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

    def _learn_a_word(self) -> None:
        """A count is slow to learn, so the next player's goes on between its words."""
        counted = self._counted[0]
        number, said = counted.words.popitem()
        counted.takes[number] = [self._embedder.embed_only_take(said.power, said.word)]
        if not counted.words:
            self._voices.keep(self._counted.pop(0).player, counted.takes)

    def _learn(self) -> None:
        while self._counted:
            self._learn_a_word()
        while self._settled:
            example = self._settled.pop(0)
            if example.number is not None and (takes := self._voices.takes(example.player)):
                take = self._embedder.embed_in_rooms(example.spoken.power, example.spoken.word)
                improved = with_example(takes, example.number, take, example.corrected)
                if improved is not takes:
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
