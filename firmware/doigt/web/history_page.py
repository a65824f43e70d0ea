"""The history page: past games, players' figures, and each game as a script."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import msgspec
from aiohttp import web

from doigt.errors import BadInput, DoigtError
from doigt.language import N_, Language, catalogue, closest_language
from doigt.runtime.loop import PlayLoop
from doigt.store.location import journal_path
from doigt.table.inputs import Do, Restore
from doigt.web.rights import in_play
from doigt.web.site import Site

FIRST_GAMES = 20
MOST_GAMES = 1000

_IN_PLAY = N_("A game is being played. Pause it first.")


def install(
    site: Site, home: Path, loop: PlayLoop | None = None, forget: Callable[[], None] | None = None
) -> None:
    """With a table, its unfinished games can be resumed, and `forget` makes it forget everyone."""
    journal = journal_path(home)
    one_at_a_time = asyncio.Lock()  # many readers at once would take the processor from the game

    async def history(request: web.Request) -> web.Response:
        last = MOST_GAMES if "more" in request.query else FIRST_GAMES
        resumes = loop is not None
        async with one_at_a_time:
            return await asyncio.to_thread(_history, journal, last, _language(request), resumes)

    async def script(request: web.Request) -> web.Response:
        number = int(request.match_info["game"])
        async with one_at_a_time:
            return await asyncio.to_thread(_script, journal, number, _language(request))

    async def resume(request: web.Request) -> web.Response:
        assert loop
        number = int(request.match_info["game"])
        async with one_at_a_time:
            return await asyncio.to_thread(_resume, journal, number, _language(request), loop)

    async def forget_everyone(request: web.Request) -> web.Response:
        assert loop and forget
        if in_play(loop.view):
            return web.Response(status=409, text=catalogue(_language(request)).gettext(_IN_PLAY))
        forget()
        return web.Response(status=204)

    if loop and forget:
        site.add_routes([web.post("/history/forget", forget_everyone)])
    if loop:
        site.add_routes([web.post("/history/{game:[0-9]{1,18}}/resume", resume)])
    site.add_routes(
        [web.get("/history.json", history), web.get("/history/{game:[0-9]{1,18}}.toml", script)]
    )
    site.add_page(N_("History"), "/static/history/index.html")


def _language(request: web.Request) -> Language:
    return closest_language(request.query.get("language", ""))


def _history(journal: Path, last: int, language: Language, resumes: bool) -> web.Response:
    from doigt.store.history import read_history
    from doigt.store.wording import Wording

    try:
        history = read_history(journal, last, language)
    except DoigtError as error:
        return web.Response(status=503, text=str(error))
    wording = Wording(language)
    answer = {
        "games": wording.games(history),
        "players": wording.players(history),
        "scripts": [game.id if game.state == "finished" else None for game in history.games],
        "resumable": [g.id if resumes and g.state != "finished" else None for g in history.games],
        "more": len(history.games) < min(history.total, MOST_GAMES),
    }
    return web.Response(body=msgspec.json.encode(answer), content_type="application/json")


def _resume(journal: Path, number: int, language: Language, loop: PlayLoop) -> web.Response:
    from doigt.store.history import read_game

    _ = catalogue(language).gettext
    try:
        game = read_game(journal, number, language)
    except DoigtError as error:
        return web.Response(status=404 if isinstance(error, BadInput) else 503, text=str(error))
    if game.standing.winners or game.match is None:
        return web.Response(status=409, text=_("That game is over, or had other rules."))
    current = loop.table.match
    if current and (current.setup, current.entries) == (game.match.setup, game.match.entries):
        loop.post(Do("resume"))
    elif in_play(loop.view):
        return web.Response(status=409, text=_(_IN_PLAY))
    else:
        loop.post(Restore(game.match))
    return web.Response(status=204)


def _script(journal: Path, number: int, language: Language) -> web.Response:
    from doigt.store.export import exported
    from doigt.store.history import read_game

    try:
        game = read_game(journal, number, language)
    except DoigtError as error:
        return web.Response(status=404 if isinstance(error, BadInput) else 503, text=str(error))
    if not game.standing.winners:
        _ = catalogue(language).gettext
        refusal = _("This game is not over, and its script shows the deck. Use `doigt export`.")
        return web.Response(status=403, text=refusal)
    attachment = f'attachment; filename="doigt-game-{number}.toml"'
    return web.Response(text=exported(game, language), headers={"Content-Disposition": attachment})
