"""The pages and their routes, all behind one guard."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from aiohttp import web

from doigt.language import Language, catalogue, closest_language, languages
from doigt.web.guard import Guard
from doigt.web.wording import shared_words

STATIC = Path(__file__).parent / "static"
_LARGEST_REQUEST = 4096


class Link(msgspec.Struct, frozen=True):
    title: str  # marked with N_(); the page translates it
    path: str


class Site:
    """Any request but GET and HEAD takes the table's code, if there is one."""

    def __init__(self, code: str | None = None, language: Language | None = None) -> None:
        """With no language, each browser gets its own."""
        self.guard = Guard(code)
        self.language = language
        self.front_page: str | None = None  # in place of the table
        self.pages: list[Link] = []
        self.panels: list[Link] = []
        self.app = web.Application(client_max_size=_LARGEST_REQUEST)
        self.guard.install(self.app)
        self.add_routes(
            [
                web.get("/", self._index),
                web.get("/catalogue/{language}.json", self._catalogue),
                web.static("/static", STATIC),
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

    async def _catalogue(self, request: web.Request) -> web.Response:
        # Browsers list their languages best first.
        accepted = request.headers.get("Accept-Language", "").split(",")
        language = closest_language(request.match_info["language"], self.language or "", *accepted)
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
