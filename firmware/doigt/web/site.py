"""The pages and their routes, all behind one guard."""

import asyncio
from pathlib import Path

import msgspec
from aiohttp import web

from doigt.language import Language, catalogue, closest_language, languages
from doigt.web.code_form import code_form
from doigt.web.guard import Guard
from doigt.web.wording import shared_words

STATIC = Path(__file__).parent / "static"
LARGEST_MESSAGE = 4096  # bytes, in a request or on a WebSocket
CLOSE_SECONDS = 0.5  # the longest that a client may hold up its own disconnection


class Site:
    def __init__(self, code: str | None = None, language: Language | None = None) -> None:
        """With no language, each browser gets its own."""
        self.language = language
        self.front_page: str | None = None  # in place of the table
        # Untranslated titles, by path: the menu's links, and the modules that it can show beside
        # the table. Such a module has `mount(element)`, which returns a function to unmount it.
        self.pages: dict[str, str] = {}
        self.panels: dict[str, str] = {}
        self._files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}
        self.app = web.Application(client_max_size=LARGEST_MESSAGE)
        self.guard = Guard(self.app, code, lambda asked: code_form(asked, self._language(asked)))
        self.router = self.app.router
        self.router.add_get("/", self._index)
        self.router.add_get("/catalogue/{language}.json", self._catalogue)
        self.router.add_get("/static/{name:.+}", self._static)

    def _language(self, request: web.Request, wanted: str = "") -> Language:
        accepted = request.headers.get("Accept-Language", "").split(",")  # the best comes first
        return closest_language(wanted, self.language or "", *accepted)

    async def _index(self, request: web.Request) -> web.FileResponse:
        if self.front_page:
            raise web.HTTPFound(self.front_page)
        return web.FileResponse(STATIC / "index.html")

    async def _static(self, request: web.Request) -> web.FileResponse:
        """Looked up in a list, so that no name from a client reaches the file system."""
        if path := self._files.get(request.match_info["name"]):
            return web.FileResponse(path)
        raise web.HTTPNotFound

    async def _catalogue(self, request: web.Request) -> web.Response:
        language = self._language(request, request.match_info["language"])
        response = json_response(
            language=language,
            languages={code: each.name for code, each in languages().items()},
            words=shared_words(language, self.pages),
            **catalogue(language).for_page(),
        )
        response.enable_compression()
        return response


def now() -> float:
    """The table's time, in the server's thread."""
    return asyncio.get_running_loop().time()


def new_websocket() -> web.WebSocketResponse:
    return web.WebSocketResponse(
        max_msg_size=LARGEST_MESSAGE, compress=False, heartbeat=10, timeout=CLOSE_SECONDS
    )


def asked_language(request: web.Request) -> Language:
    return closest_language(request.query.get("language", ""))


def json_response(**fields: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(fields), content_type="application/json")


def saved_as(name: str) -> dict[str, str]:
    """The header that makes a response a download."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}
