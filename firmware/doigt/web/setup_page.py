"""The set-up page's routes. A table that is playing has only the way in."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import msgspec
from aiohttp import web

from doigt.board.kits import KITS
from doigt.checks.guide import GuideStep
from doigt.game import HIGHEST_BACK
from doigt.language import N_, Language, catalogue, closest_language
from doigt.web.setup_messages import Enter, Order, Shown
from doigt.web.site import Site

PATH = "/static/setup/index.html"

_KITS = {
    "base": N_("The base kit: a USB speaker, and an LED for each seat"),
    "minimal": N_("The cheapest kit: a piezo"),
    "eight": N_("Eight seats, with two touch boards"),
    "buttons": N_("Buttons in place of pads"),
    "full": N_("The full kit: a strip of lights and a screen"),
    "board": N_("The printed circuit board"),
}


class SetUp(Protocol):
    shown: Shown
    report: bytes | None
    trace: Path


def install_entrance(site: Site, in_game: Callable[[], bool], enter: Callable[[], None]) -> None:
    def post(order: Order) -> None:
        if not isinstance(order, Enter):
            raise web.HTTPConflict(text="The table is not being set up.")
        enter()

    _install(site, lambda request: {"mode": "play", "in_game": in_game()}, post)


def install(
    site: Site, set_up: SetUp, note_visit: Callable[[Language], None], post: Callable[[Order], None]
) -> None:
    def state(request: web.Request) -> dict[str, object]:
        shown, language = set_up.shown, closest_language(request.query.get("language", ""))
        note_visit(language)
        return {
            **msgspec.structs.asdict(shown),
            "mode": "set_up",
            "steps": [_worded(step, language) for step in shown.steps],
            "kits": {kit: catalogue(language).gettext(_KITS.get(kit, kit)) for kit in KITS},
            "highest_back": HIGHEST_BACK,
        }

    async def report(request: web.Request) -> web.Response:
        if set_up.report is None:
            raise web.HTTPNotFound(text="No report has been made.")
        headers = _saved_as("doigt-report.json")
        return web.Response(body=set_up.report, content_type="application/json", headers=headers)

    async def trace(request: web.Request) -> web.FileResponse:
        if set_up.shown.trace is None:
            raise web.HTTPNotFound(text="No trace has been recorded.")
        return web.FileResponse(set_up.trace, headers=_saved_as("doigt-trace.csv"))

    _install(site, state, post)
    site.add_routes([web.get("/setup/report.json", report), web.get("/setup/trace.csv", trace)])
    site.front_page = PATH


def _install(
    site: Site, state: Callable[[web.Request], dict[str, object]], post: Callable[[Order], None]
) -> None:
    async def show(request: web.Request) -> web.Response:
        return web.Response(
            body=msgspec.json.encode(state(request)), content_type="application/json"
        )

    async def take(request: web.Request) -> web.Response:
        try:
            order = msgspec.json.decode(await request.read(), type=Order)
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        post(order)
        return web.Response(status=204)

    site.add_routes([web.get("/setup.json", show), web.post("/setup", take)])
    site.add_page(N_("Set-up"), PATH)


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _worded(step: GuideStep, language: Language) -> dict[str, object]:
    _ = catalogue(language).gettext
    return {
        "name": step.name,
        "title": _(step.title),
        "text": [_(paragraph) for paragraph in step.paragraphs],
        "picture": step.picture and f"/static/setup/pictures/{step.picture}.svg",
        "checks": step.checks,
        "can_be_tried": step.has_test,
    }
