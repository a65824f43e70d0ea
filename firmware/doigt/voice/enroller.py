"""Has a player count aloud, if they ask in the lobby or could not be understood otherwise."""

from doigt.language import N_
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.inputs import Cue, EndCues, KnownVoices, Request, Tell
from doigt.table.view import CUED_FROM, Phase, SeatView, View
from doigt.voice.count import ORDER, PACE_S, SpokenCount, beeps_from
from doigt.voice.embedding import Embedder
from doigt.voice.recogniser import profile_from_count
from doigt.voice.voices import Voices

_TRIES = 3
_SILENT_TRIES = 2
_SILENT = N_("No voice was heard from seat {seat}, so nothing was learnt.")
_UNCLEAR = N_("The count of seat {seat} was unclear, or the room too loud, so nothing was learnt.")


class Enroller:
    def __init__(
        self, voices: Voices, embedder: Embedder, rate: int, post: Post, view: View
    ) -> None:
        self.player: SeatView | None = None
        self.count: SpokenCount | None = None  # under way. The listener gives it sound.
        self._voices, self._embedder, self._rate, self._post = voices, embedder, rate, post
        self._tries = self._cued = 0
        self._in_game = view.begun
        self._considered: set[tuple[int, str]] = set()  # seats, with the table's language
        self._reported: list[SeatView] | None = None  # the lobby, as last told of its voices

    def handle(self, event: events.Event, view: View) -> None:
        match event:
            case events.VoiceAsked() if not self.player:
                player = next((each for each in _people(view) if each.seat == event.seat), None)
                if event.action == "enrol":
                    self.player = player
                elif player:
                    self._voices.forget(player)
                    self._reported = None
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
            self.count = None  # A pause or the menu breaks off a count, which is asked for again.

    def tick(self, now: float, view: View) -> None:
        if self.player and self.count and self.count.over:
            self._learn(self.player, self.count)
        if view.phase is Phase.LOBBY:
            self._report_voices(view)
        if view.phase not in CUED_FROM or view.box or view.practice:
            return
        if self.player is None and self._in_game:
            self.player = self._newcomer(view)
        if self.player:
            self._cue(self.player, now)

    def stop(self) -> None:
        if self.player:
            self._post(EndCues())
        self.player, self.count, self._tries = None, None, 0

    def _cue(self, player: SeatView, now: float) -> None:
        """Shows the next beep's number. The last stays up for someone who began late."""
        if self.count is None:
            self.count, self._cued = SpokenCount(beeps_from(now), self._rate), 0
        elif not any(now >= at - PACE_S / 3 for at in self.count.beeps[self._cued + 1 :]):
            return
        beeps, done = self.count.beeps, min(self._cued, len(ORDER) - 1)
        self._cued += 1
        beat, again = beeps[self._cued], self._tries > 0
        self._post(Cue(player.seat, ORDER[done], beat, done, len(ORDER), again, beeps))

    def _learn(self, player: SeatView, count: SpokenCount) -> None:
        self.count = None
        self._tries += 1
        if count.words:
            takes = {n: [self._embedder.embed_take(word)] for n, word in count.words.items()}
            self._voices.keep(player, profile_from_count(self._voices.prototypes, takes))
            self.stop()
        elif self._tries >= (_SILENT_TRIES if count.silent else _TRIES):
            self._post(Tell(_SILENT if count.silent else _UNCLEAR, {"seat": str(player.seat)}))
            self.stop()

    def _newcomer(self, view: View) -> SeatView | None:
        language = view.options.lang
        for player in _people(view):
            if (player.seat, language) not in self._considered:
                self._considered.add((player.seat, language))
                if self._voices.recogniser(player, language) is None:
                    return player
        return None

    def _report_voices(self, view: View) -> None:
        if (people := _people(view)) != self._reported:
            self._reported = people
            known = tuple(each.seat for each in people if self._voices.profile(each))
            self._post(KnownVoices(known))


def _people(view: View) -> list[SeatView]:
    return [player for player in view.seats if not player.bot]
