"""The set-up page's routes. A table that is playing has only the way in."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import msgspec
from aiohttp import web

from doigt.checks.guide import KIT_TITLES, GuideStep
from doigt.game import HIGHEST_BACK
from doigt.language import N_, Language, catalogue
from doigt.web.setup_messages import Command, Enter, SetUpState
from doigt.web.site import Site, asked_language, json_response, saved_as

PATH = "/static/setup/index.html"


class SetUp(Protocol):
    shown: SetUpState
    report: bytes | None
    trace: Path


def install_entrance(site: Site, in_game: Callable[[], bool], enter: Callable[[], None]) -> None:
    def post(command: Command) -> None:
        if not isinstance(command, Enter):
            raise web.HTTPConflict(text="The table is not being set up.")
        enter()

    _install(site, lambda request: {"mode": "play", "in_game": in_game()}, post)


def install(
    site: Site,
    set_up: SetUp,
    note_visit: Callable[[Language], None],
    post: Callable[[Command], None],
) -> None:
    def state(request: web.Request) -> dict[str, object]:
        shown, language = set_up.shown, asked_language(request)
        note_visit(language)
        return {
            **msgspec.structs.asdict(shown),
            "mode": "set_up",
            "steps": [_worded(step, language) for step in shown.steps],
            "kits": {kit: catalogue(language).gettext(title) for kit, title in KIT_TITLES.items()},
            "highest_back": HIGHEST_BACK,
        }

    async def report(request: web.Request) -> web.Response:
        if set_up.report is None:
            raise web.HTTPNotFound(text="No report has been made.")
        headers = saved_as("doigt-report.json")
        return web.Response(body=set_up.report, content_type="application/json", headers=headers)

    async def trace(request: web.Request) -> web.FileResponse:
        if set_up.shown.trace is None:
            raise web.HTTPNotFound(text="No trace has been recorded.")
        return web.FileResponse(set_up.trace, headers=saved_as("doigt-trace.csv"))

    _install(site, state, post)
    site.router.add_get("/setup/report.json", report)
    site.router.add_get("/setup/trace.csv", trace)
    site.front_page = PATH


def _install(
    site: Site, state: Callable[[web.Request], dict[str, object]], post: Callable[[Command], None]
) -> None:
    async def show(request: web.Request) -> web.Response:
        return json_response(**state(request))

    async def take(request: web.Request) -> web.Response:
        try:
            command = msgspec.json.decode(await request.read(), type=Command)
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        post(command)
        return web.Response(status=204)

    site.router.add_get("/setup.json", show)
    site.router.add_post("/setup", take)
    site.pages[PATH] = N_("Set-up")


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
