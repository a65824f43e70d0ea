"""Serves the page. The server is slow to load, so it comes after `ready`."""

from functools import partial

from doigt.app.page_address import PageAddress
from doigt.app.session import Part, Session
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.runtime.sensor_gate import game_under_way


def page(session: Session, where: PageAddress | None = None) -> Part:
    """The page, as a part to load later. Its port is opened at once. Raises DoigtError."""
    if where is None:
        where = PageAddress()
        session.closing.callback(where.close)
    where.open(session)
    session.url, session.code = where.url, where.code
    return Part(N_("the page"), partial(_serve, where), blocks=False)


def _serve(where: PageAddress, session: Session) -> Output:
    from doigt.web import history_page, service_page, setup_page
    from doigt.web.device_page import DevicePanel
    from doigt.web.hub import Hub
    from doigt.web.live import OpenPages
    from doigt.web.server import Server
    from doigt.web.watchers import Watchers

    loop, url, rig = session.loop, where.url, session.board.rig
    site = where.site(session.flags, session.settings)
    calls_fixed = "calls" in session.flags.choices | session.settings.choices
    live = OpenPages(site, loop.post, loop.view, url, rig is not None, calls_fixed)

    def forget() -> None:
        live.tell_all("forgotten")
        session.stop_for("forget")

    history_page.install(site, session.home, loop, forget)
    rest_on = None
    if rig:
        from doigt.app.emulated_device import EmulatedDevice, EmulatedFingers

        DevicePanel(site, EmulatedDevice(session, rig))
        rest_on = EmulatedFingers(loop, rig.move).rest_on
    service_page.install(site, session.board.sensor.levels, session.gate, loop.post, rest_on)
    enter = partial(session.stop_for, "page")
    setup_page.install_entrance(site, lambda: game_under_way(loop.view), enter)
    loop.attach(Watchers(site, where.watch_path, url, loop.view))
    session.closing.callback(Server(site, where.listener()).close)
    where.invite(session.flags)
    return Hub(live, loop.view)
