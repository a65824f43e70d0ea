"""The service page: each electrode, live, against its baseline and thresholds."""

import time
from collections.abc import Callable

import msgspec
from aiohttp import web

from doigt.board.sensors.levels import Levels
from doigt.language import N_
from doigt.web.site import Site

_STALE_SECONDS = 0.6


def install(site: Site, levels: Callable[[], Levels]) -> None:
    async def answer(request: web.Request) -> web.Response:
        site.guard.require_code(request)
        latest = levels()
        pads = latest.pads if time.monotonic() - latest.at < _STALE_SECONDS else ()
        return web.Response(body=msgspec.json.encode(pads), content_type="application/json")

    site.add_routes([web.get("/service.json", answer)])
    site.add_page(N_("Pad signals"), "/static/service/index.html")
