"""Who is enrolled, and when: in the lobby on request, or else before the game's first call."""

from doigt.language import N_
from doigt.referee.timing import COUNT_IN_BEATS
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.inputs import Cue, EndCues, KnownVoices, Request, Tell
from doigt.table.view import CUED_FROM, Phase, SeatView, View
from doigt.voice.enrolment import TOTAL, Enrolment
from doigt.voice.spectrum import Floats
from doigt.voice.voices import Voices

_CUE_NOTICE_S = 0.6
_FIRST_CUE_NOTICE_S = 3.0


class Enroller:
    def __init__(self, voices: Voices, post: Post, view: View) -> None:
        self.player: SeatView | None = None
        self.cued = False  # a take is awaited
        self._voices = voices
        self._post = post
        self._enrolment = Enrolment()
        self._in_game = view.begun
        self._considered: set[int] = set()
        self._reported: list[SeatView] | None = None  # the lobby, as last told of its voices

    def handle(self, event: events.Event, view: View) -> None:
        match event:
            case events.VoiceAsked() if not self.player:
                self._answer(event, view)
            case events.Requested(Request.SKIP_ENROLMENT):
                self.stop()
            case events.Left() if self.player and event.seat == self.player.seat:
                self.stop()
            case events.Lobby() | events.Started():
                self.stop()
                self._considered.clear()
                self._reported = None
                if self._in_game and isinstance(event, events.Lobby):
                    self._voices.clear_seats()
                self._in_game = isinstance(event, events.Started)
        # A pause or the menu breaks off a take, which is asked for again afterwards.
        self.cued &= view.phase in CUED_FROM

    def tick(self, now: float, view: View) -> None:
        if view.phase is Phase.LOBBY:
            self._report_voices(view)
        if view.phase not in CUED_FROM or self.cued or view.box or view.practice:
            return
        under_way = self.player is not None and view.phase is Phase.ENROLLING
        if self.player is None and self._in_game:
            self._begin(self._newcomer(view))
        if self.player:
            notice = _CUE_NOTICE_S if under_way else _FIRST_CUE_NOTICE_S
            beat = now + notice + COUNT_IN_BEATS * view.options.timing.tempo / 1000
            so_far, self.cued = self._enrolment, True
            self._post(Cue(self.player.seat, so_far.number, beat, so_far.done, TOTAL, so_far.again))

    def take(self, word: Floats | None) -> None:
        """None is a cue that went unanswered."""
        assert self.player
        self.cued = False
        self._enrolment.hear(word)
        if self._enrolment.complete:
            self._voices.keep(self.player, self._enrolment.takes)
            self.stop()
        elif self._enrolment.abandoned:
            message = N_("No voice was heard from seat {seat}, who will claim with a double tap.")
            self._post(Tell(message, {"seat": str(self.player.seat)}))
            self.stop()

    def stop(self) -> None:
        if self.player:
            self._post(EndCues())
        self.player, self.cued = None, False

    def _begin(self, player: SeatView | None) -> None:
        if player:
            self.player, self._enrolment = player, Enrolment()

    def _answer(self, asked: events.VoiceAsked, view: View) -> None:
        player = next((each for each in _people(view) if each.seat == asked.seat), None)
        if asked.action == "enrol":
            self._begin(player)
        elif player:
            self._voices.forget(player)
            self._reported = None

    def _newcomer(self, view: View) -> SeatView | None:
        for player in _people(view):
            if player.seat not in self._considered:
                self._considered.add(player.seat)
                if self._voices.takes(player) is None:
                    return player
        return None

    def _report_voices(self, view: View) -> None:
        if (people := _people(view)) != self._reported:
            self._reported = people
            self._post(KnownVoices(tuple(each.seat for each in people if self._voices.takes(each))))


def _people(view: View) -> list[SeatView]:
    return [player for player in view.seats if not player.bot]
