"""Past games and players' figures. Nothing here makes or changes a journal."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from doigt.errors import BadInput, DoigtError
from doigt.language import N_, Language, catalogue, terminal_language
from doigt.store.database import Database, GameSummary, StoredGame
from doigt.store.location import Damaged, Newer
from doigt.store.schema import Score
from doigt.table.names import plain_name, same_name_key

T = TypeVar("T")
_Who = tuple[str, str | None, int | None]

_DAMAGED = N_(
    "{path} is damaged ({error}). It has not been changed. Put back a copy if you have one, or "
    "move it away to begin a new journal."
)
_NEWER = N_("{path} comes from a newer doigt ({error}). Update doigt to read it.")
_UNUSABLE: dict[type[Exception], str] = {Damaged: _DAMAGED, Newer: _NEWER}
_UNREADABLE = N_("{path} cannot be read ({error}). Check its permissions.")
_NO_GAME = N_("No game has been played yet. Start one with `doigt play`.")
_NO_SUCH_GAME = N_("There is no game {number}. The latest is {latest}: see `doigt history`.")


class PastGame(Struct, frozen=True):
    id: int
    started: str
    state: Literal["finished", "unfinished", "abandoned"]
    calls: int
    winners: tuple[int, ...]
    players: tuple[Score, ...]


class PlayerTotals(Struct):
    """A player is known by name, a bot by its level, and anyone else by their seat.

    Of those who give one name in one game, all but the first are known by their seats too.
    """

    name: str
    bot: str | None
    seat: int | None
    games: int = 0
    wins: int = 0
    calls: int = 0
    hits: int = 0
    known_calls: int = 0
    impossible_calls: int = 0
    lifts: int = 0
    mean_lift_ms: float | None = None
    faults: int = 0


class History(Struct, frozen=True):
    total: int
    games: list[PastGame]  # the last played first
    players: list[PlayerTotals]  # over every game, most wins first


def read_history(
    journal: Path, last: int | None = None, language: Language | None = None
) -> History:
    history = _read(journal, lambda database: _gather(database, last), language)
    return history or History(0, [], [])


def read_game(
    journal: Path, number: int | None = None, language: Language | None = None
) -> StoredGame:
    """The game with this number, or else the one that was played last."""

    def find(database: Database) -> tuple[int, StoredGame | None]:
        latest = database.last_played()
        return latest, database.game(latest if number is None else number)

    latest, stored = _read(journal, find, language) or (0, None)
    if stored is None:
        message = _NO_SUCH_GAME if latest else _NO_GAME
        raise BadInput(_worded(message, language, number=number, latest=latest))
    return stored


def _read(journal: Path, read: Callable[[Database], T], language: Language | None) -> T | None:
    def attempt() -> T:
        with closing(Database.to_read(journal)) as database:
            return read(database)

    try:
        try:
            return attempt()
        except (Damaged, OSError):
            return attempt()  # a table that starts or stops meanwhile can spoil one reading
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (Damaged, Newer, OSError) as error:
        message = _UNUSABLE.get(type(error), _UNREADABLE)
        cause = getattr(error, "strerror", None) or error
        raise DoigtError(_worded(message, language, path=journal, error=cause)) from error


def _worded(message: str, language: Language | None, **values: object) -> str:
    return catalogue(language or terminal_language()).gettext(message).format(**values)


def _gather(database: Database, last: int | None) -> History:
    total = 0
    games: list[PastGame] = []
    players: dict[_Who, PlayerTotals] = {}
    for row in database.rows():
        total += 1
        if last is None or total <= last:
            games.append(_past_game(row))
        played: dict[_Who, bool] = {}  # and won
        for score in row.standing.scores:
            name = "" if score.bot else plain_name(score.name)
            namesake = (same_name_key(name), None, None) in played
            seat = None if score.bot or (name and not namesake) else score.seat
            key = (same_name_key(name), score.bot, seat)
            _add(players.setdefault(key, PlayerTotals(name, score.bot, seat)), score)
            played[key] = played.get(key, False) or score.seat in row.standing.winners
        for key, won in played.items():
            players[key].games += 1
            players[key].wins += won
    for totals in players.values():
        totals.mean_lift_ms = totals.mean_lift_ms and round(totals.mean_lift_ms, 1)
    return History(total, games, sorted(players.values(), key=lambda c: (-c.wins, -c.hits)))


def _past_game(row: GameSummary) -> PastGame:
    standing = row.standing
    return PastGame(
        id=row.id,
        started=row.started,
        state="finished" if standing.winners else "abandoned" if row.abandoned else "unfinished",
        calls=standing.calls,
        winners=standing.winners,
        players=tuple(replace(score, name=plain_name(score.name)) for score in standing.scores),
    )


def _add(totals: PlayerTotals, score: Score) -> None:
    if score.lifts and score.mean_lift_ms is not None:
        summed = (totals.mean_lift_ms or 0) * totals.lifts + score.mean_lift_ms * score.lifts
        totals.lifts += score.lifts
        totals.mean_lift_ms = summed / totals.lifts
    for figure in ("calls", "hits", "known_calls", "impossible_calls", "faults"):
        setattr(totals, figure, getattr(totals, figure) + getattr(score, figure))
