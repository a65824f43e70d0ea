"""The history as rows of plain text, for the terminal and the page alike."""

from msgspec import Struct

from doigt.language import N_, Language, catalogue
from doigt.store.history import History, PastGame, PlayerTotals
from doigt.store.schema import Score
from doigt.text import printable

_STATES = {"unfinished": N_("Unfinished"), "abandoned": N_("Abandoned")}
BOT_LEVEL_NAMES = {"random": N_("Easy"), "mix": N_("Solid"), "learner": N_("Cunning")}
_NOTHING = "–"


class Sheet(Struct, frozen=True):
    title: str
    columns: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    note: str


class Wording:
    """Names are not escaped: the page and the terminal must each show them as plain text."""

    def __init__(self, language: Language) -> None:
        self._ = catalogue(language).gettext

    def games(self, history: History) -> Sheet:
        _ = self._
        shown = _("The latest {shown} of {total}.")
        return Sheet(
            title=_("Past games"),
            columns=[_("Game"), _("Started"), _("Cards at the end"), _("Calls"), _("Winner")],
            numeric=[True, False, False, True, False],
            rows=[self._game(game) for game in history.games],
            note=shown.format(shown=len(history.games), total=history.total)
            if len(history.games) < history.total
            else "",
        )

    def players(self, history: History) -> Sheet:
        _ = self._
        columns = [_("Games"), _("Wins"), _("Hits"), _("Impossible"), _("Mean lift"), _("Faults")]
        return Sheet(
            title=_("Players"),
            columns=[_("Player"), *columns],
            numeric=[False] + [True] * len(columns),
            rows=[self._totals(totals) for totals in history.players],
            note=_(
                "Hits are out of the calls made. An impossible call is one that the caller's own "
                "fingers ruled out, among those keyed or heard. A lift before the beat is negative."
            ),
        )

    def _game(self, game: PastGame) -> list[str]:
        winners = ", ".join(self._name(p) for p in game.players if p.seat in game.winners)
        return [
            str(game.id),
            game.started[:16].replace("T", " "),
            ", ".join(map(self._score, game.players)),
            str(game.calls),
            winners or self._(_STATES.get(game.state, _NOTHING)),
        ]

    def _score(self, score: Score) -> str:
        _ = self._
        cards = _("left early") if score.cards is None else score.cards
        return f"{self._name(score)} ({cards})"

    def _totals(self, totals: PlayerTotals) -> list[str]:
        lift = totals.mean_lift_ms
        return [
            self._name(totals),
            str(totals.games),
            str(totals.wins),
            _share(totals.hits, totals.calls),
            _share(totals.impossible_calls, totals.known_calls),
            _NOTHING if lift is None else f"{round(lift):+} ms",
            str(totals.faults),
        ]

    def _name(self, player: PlayerTotals | Score) -> str:
        _ = self._
        if name := printable(player.name).strip():
            namesake = isinstance(player, PlayerTotals) and player.seat
            return (
                _("{name} (seat {seat})").format(name=name, seat=player.seat) if namesake else name
            )
        if player.seat is None:
            level = BOT_LEVEL_NAMES.get(player.bot or "")
            return _("Bots ({level})").format(level=_(level) if level else player.bot)
        return (_("Bot {seat}") if player.bot else _("Player {seat}")).format(seat=player.seat)


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole}" if whole else _NOTHING
