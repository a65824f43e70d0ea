"""The pages and their routes, all behind one guard."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from aiohttp import web

from doigt.language import Language, catalogue, closest_language, languages
from doigt.web.code_form import code_form
from doigt.web.guard import Guard
from doigt.web.wording import shared_words

STATIC = Path(__file__).parent / "static"
_LARGEST_REQUEST = 4096


class Link(msgspec.Struct, frozen=True):
    title: str  # marked with N_(); the page translates it
    path: str


class Site:
    """Every request takes the table's code, if there is one."""

    def __init__(self, code: str | None = None, language: Language | None = None) -> None:
        """With no language, each browser gets its own."""
        self.guard = Guard(code, lambda request: code_form(self._language_for(request)))
        self.language = language
        self.front_page: str | None = None  # in place of the table
        self.pages: list[Link] = []
        self.panels: list[Link] = []
        self._files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}
        self.app = web.Application(client_max_size=_LARGEST_REQUEST)
        self.guard.install(self.app)
        self.add_routes(
            [
                web.get("/", self._index),
                web.get("/catalogue/{language}.json", self._catalogue),
                web.get("/static/{name:.+}", self._static),
            ]
        )

    def add_routes(self, routes: Iterable[web.AbstractRouteDef]) -> None:
        self.app.add_routes(routes)

    def add_page(self, title: str, path: str) -> None:
        """Gives it a link in the table's menu."""
        self.pages.append(Link(title, path))

    def add_panel(self, title: str, module: str) -> None:
        """Shown beside the table on demand: the module's `mount(element)` returns its undoing."""
        self.panels.append(Link(title, module))

    def _language_for(self, request: web.Request, asked: str = "") -> Language:
        # Browsers list their languages best first.
        accepted = request.headers.get("Accept-Language", "").split(",")
        return closest_language(asked, self.language or "", *accepted)

    async def _static(self, request: web.Request) -> web.FileResponse:
        """Looked up in a list, so that no name from a client reaches the file system."""
        if path := self._files.get(request.match_info["name"]):
            return web.FileResponse(path)
        raise web.HTTPNotFound

    async def _catalogue(self, request: web.Request) -> web.Response:
        language = self._language_for(request, request.match_info["language"])
        answer = {
            "language": language,
            "languages": {code: each.name for code, each in languages().items()},
            "words": shared_words(language, {page.path: page.title for page in self.pages}),
            **catalogue(language).for_page(),
        }
        response = web.Response(body=msgspec.json.encode(answer), content_type="application/json")
        response.enable_compression()
        return response

    async def _index(self, request: web.Request) -> web.FileResponse:
        if self.front_page:
            raise web.HTTPFound(self.front_page)
        return web.FileResponse(STATIC / "index.html")
