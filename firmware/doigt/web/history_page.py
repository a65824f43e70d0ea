"""The history page: past games, players' figures, and each game as a script."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from doigt.errors import BadInput, DoigtError
from doigt.language import N_, Language, catalogue
from doigt.runtime.loop import PlayLoop
from doigt.store.location import journal_path
from doigt.table.inputs import Do, Restore
from doigt.web.rights import in_play
from doigt.web.site import Site, asked_language, json_response, saved_as

FIRST_GAMES = 20
MOST_GAMES = 1000

_GAME = "/history/{game:[0-9]{1,18}}"
_IN_PLAY = N_("A game is being played. Pause it first.")
_Answer = Callable[[Path, web.Request, Language], web.Response]


def install(site: Site, home: Path, loop: PlayLoop, forget: Callable[[], None]) -> None:
    def in_a_thread(answer: _Answer) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            journal, language = journal_path(home), asked_language(request)
            try:
                return await asyncio.to_thread(answer, journal, request, language)
            except DoigtError as error:
                status = 404 if isinstance(error, BadInput) else 503
                return web.Response(status=status, text=str(error))

        return handle

    async def forget_everyone(request: web.Request) -> web.Response:
        if in_play(loop.view):
            raise web.HTTPConflict(text=catalogue(asked_language(request)).gettext(_IN_PLAY))
        forget()
        return web.Response(status=204)

    site.router.add_get("/history.json", in_a_thread(_history))
    site.router.add_get(f"{_GAME}.toml", in_a_thread(_script))
    site.router.add_post(f"{_GAME}/resume", in_a_thread(partial(_resume, loop)))
    site.router.add_post("/history/forget", forget_everyone)
    site.pages["/static/history/index.html"] = N_("History")


def _history(journal: Path, request: web.Request, language: Language) -> web.Response:
    from doigt.store.history import read_history
    from doigt.store.wording import Wording

    last = MOST_GAMES if "more" in request.query else FIRST_GAMES
    history, wording = read_history(journal, last, language), Wording(language)
    return json_response(
        games=wording.games(history),
        players=wording.players(history),
        scripts=[game.id if game.state == "finished" else None for game in history.games],
        resumable=[game.id if game.state != "finished" else None for game in history.games],
        more=len(history.games) < min(history.total, MOST_GAMES),
    )


def _resume(
    loop: PlayLoop, journal: Path, request: web.Request, language: Language
) -> web.Response:
    from doigt.store.history import read_game

    _ = catalogue(language).gettext
    game = read_game(journal, int(request.match_info["game"]), language)
    if game.standing.winners or game.match is None:
        raise web.HTTPConflict(text=_("That game is over, or had other rules."))
    current = loop.table.match
    if current and (current.setup, current.entries) == (game.match.setup, game.match.entries):
        loop.post(Do("resume"))
    elif in_play(loop.view):
        raise web.HTTPConflict(text=_(_IN_PLAY))
    else:
        loop.post(Restore(game.match))
    return web.Response(status=204)


def _script(journal: Path, request: web.Request, language: Language) -> web.Response:
    from doigt.store.export import exported
    from doigt.store.history import read_game

    _, number = catalogue(language).gettext, int(request.match_info["game"])
    game = read_game(journal, number, language)
    if not game.standing.winners:
        refusal = _("This game is not over, and its script shows the deck. Use `doigt export`.")
        raise web.HTTPForbidden(text=refusal)
    headers = saved_as(f"doigt-game-{number}.toml")
    return web.Response(text=exported(game, language), headers=headers)
