"""Who counts aloud: whoever asks in the lobby, and whoever could not be heard otherwise."""

from doigt.language import N_
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.inputs import Cue, EndCues, KnownVoices, Request, Tell
from doigt.table.view import CUED_FROM, Phase, SeatView, View
from doigt.voice.enrolment import ORDER, PACE_S, Count, beeps_from
from doigt.voice.voices import Voices

_TRIES = 3
_SILENT_TRIES = 2
_SILENT = N_("No voice was heard from seat {seat}, so nothing was learnt.")
_UNCLEAR = N_("The count of seat {seat} was unclear, or the room too loud, so nothing was learnt.")


class Enroller:
    def __init__(self, voices: Voices, post: Post, view: View) -> None:
        self.player: SeatView | None = None
        self.beeps: tuple[float, ...] = ()  # of the count under way
        self._voices = voices
        self._post = post
        self._tries = self._shown = 0
        self._in_game = view.begun
        self._considered: set[tuple[int, str]] = set()  # seats, with the table's language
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
        if view.phase not in CUED_FROM:
            self.beeps = ()  # A pause or the menu breaks off a count, which is asked for again.

    def tick(self, now: float, view: View) -> None:
        if view.phase is Phase.LOBBY:
            self._report_voices(view)
        if view.phase not in CUED_FROM or view.box or view.practice:
            return
        if self.player is None and self._in_game:
            self._begin(self._newcomer(view))
        if self.player and not self.beeps:
            self.beeps, self._shown = beeps_from(now), 0
            self._cue(self.player.seat)
        elif self.player and any(now >= at - PACE_S / 3 for at in self.beeps[self._shown + 1 :]):
            self._cue(self.player.seat)

    def _cue(self, seat: int) -> None:
        """Shows the next beep's number. The last stays up for someone who began late."""
        done = min(self._shown, len(ORDER) - 1)
        self._shown += 1
        beat = self.beeps[self._shown]
        self._post(Cue(seat, ORDER[done], beat, done, len(ORDER), self._tries > 0, self.beeps))

    def counted(self, count: Count) -> None:
        assert self.player
        self.beeps = ()
        self._tries += 1
        if count.words:
            self.stop()
        elif self._tries >= (_SILENT_TRIES if count.silent else _TRIES):
            self._post(Tell(_SILENT if count.silent else _UNCLEAR, {"seat": str(self.player.seat)}))
            self.stop()

    def stop(self) -> None:
        if self.player:
            self._post(EndCues())
        self.player, self.beeps = None, ()

    def _begin(self, player: SeatView | None) -> None:
        if player:
            self.player, self._tries = player, 0

    def _answer(self, asked: events.VoiceAsked, view: View) -> None:
        player = next((each for each in _people(view) if each.seat == asked.seat), None)
        if asked.action == "enrol":
            self._begin(player)
        elif player:
            self._voices.forget(player)
            self._reported = None

    def _newcomer(self, view: View) -> SeatView | None:
        language = view.options.lang
        for player in _people(view):
            if (player.seat, language) not in self._considered:
                self._considered.add((player.seat, language))
                if self._voices.voiceprint(player, language) is None:
                    return player
        return None

    def _report_voices(self, view: View) -> None:
        if (people := _people(view)) != self._reported:
            self._reported = people
            self._post(KnownVoices(tuple(each.seat for each in people if self._voices.voice(each))))


def _people(view: View) -> list[SeatView]:
    return [player for player in view.seats if not player.bot]
