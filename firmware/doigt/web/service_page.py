"""Pad signals: each electrode, live, against its baseline and thresholds, and what is wrong."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import msgspec
from aiohttp import web

from doigt.board.sensors.levels import Level, Levels
from doigt.board.wiring import hexadecimal
from doigt.checks.problems import PROBLEMS
from doigt.language import N_, Language, catalogue
from doigt.referee.pads import ALL_PADS, Pad
from doigt.referee.signals import PadsOut
from doigt.runtime.ports import Post
from doigt.runtime.sensor_gate import SensorGate
from doigt.show.trouble import pad_trouble
from doigt.table.events import PadTrouble
from doigt.table.inputs import Tell
from doigt.web.site import Site, asked_language, json_response, now

_STALE_SECONDS = 0.6
_GROUNDED = 100  # counts; a sound pad rests near 700
_TESTING = N_("While Pad signals is open, fingers on the pads start no game.")


class _Fault(msgspec.Struct):
    cause: str
    pads: Sequence[Pad]
    detail: str
    remedy: str = ""


def install(
    site: Site,
    levels: Callable[[], Levels],
    test: SensorGate,
    post: Post,
    rest_on: Callable[[Collection[Pad]], None] | None = None,
) -> None:
    """`rest_on` puts the page's own fingers on emulated pads."""

    async def testing(request: web.Request) -> web.Response:
        was_on = test.on
        test.renew()
        if test.on and not was_on:
            post(Tell(_TESTING))
        if rest_on and test.on:
            rest_on([pad for pad in request.query.getall("down", ()) if pad in ALL_PADS])
        latest = levels()
        pads = latest.pads if now() - latest.at < _STALE_SECONDS else ()
        faults = list(_faults(test.outages, pads, asked_language(request)))
        return json_response(
            readings=pads, faults=faults, in_game=not test.on, emulated=bool(rest_on)
        )

    site.router.add_post("/service/test", testing)
    site.pages["/static/service/index.html"] = N_("Pad signals")


def _faults(
    outages: Mapping[Pad, PadsOut], levels: Sequence[Level], language: Language
) -> Iterator[_Fault]:
    _ = catalogue(language).gettext
    grounded = [each for each in levels if each.address and each.level < _GROUNDED]
    for each in grounded:
        place = _("electrode {number} of {address}")
        where = place.format(number=each.electrode, address=hexadecimal(each.address))
        detail, remedy = _(PROBLEMS["shorted"].detail), _(PROBLEMS["shorted"].remedy)
        yield _Fault(
            "shorted", [each.pad], detail.format(pads=each.pad), remedy.format(where=where)
        )
    others = sorted(outages.keys() - {each.pad for each in grounded})
    for cause, sensor in dict.fromkeys((outages[pad].cause, outages[pad].sensor) for pad in others):
        pads = tuple(p for p in others if (outages[p].cause, outages[p].sensor) == (cause, sensor))
        if cause != "absent":
            yield _Fault(cause, pads, *pad_trouble(PadTrouble(pads, cause, sensor), language))
        elif sensor:  # as on any table of up to six seats
            absent = _("No chip at {address}, so these pads cannot play: {pads}.")
            yield _Fault(cause, (), absent.format(address=sensor, pads=", ".join(pads)))
        else:
            unknown = _("{pads} are not in use. If you have built them, test them in Set-up.")
            yield _Fault(cause, (), unknown.format(pads=", ".join(pads)))
