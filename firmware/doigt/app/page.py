"""Serves the page. Its port is taken before `ready`; the server, slow to load, comes after."""

import os
import socket
import sys
from functools import partial
from threading import Thread

from doigt.app.session import Part, Session
from doigt.language import N_, _, terminal_language
from doigt.runtime.ports import Output
from doigt.web import address


def page(session: Session) -> Part:
    """Takes the port at once. Raises DoigtError."""
    flags = session.flags
    named = session.settings.port if flags.port is None else flags.port
    listener = session.closing.enter_context(address.listen(named, flags.lan))
    port = listener.getsockname()[1]
    host = (address.lan_address() if flags.lan else None) or address.LOOPBACK
    session.url = f"http://{host}:{port}/"
    session.code = address.table_code(session.home) if flags.lan else None
    if named is None and port != address.DEFAULT_PORT:
        moved = _("Port {port} is in use, so the page is at {url}")
        print(moved.format(port=address.DEFAULT_PORT, url=session.url), file=sys.stderr)
    return Part(N_("the page"), partial(_serve, listener), blocks=False)


def _serve(listener: socket.socket, session: Session) -> Output:
    from doigt.web import device_page, history_page, service_page
    from doigt.web.hub import Hub
    from doigt.web.server import Server
    from doigt.web.site import Site

    flags, loop, url = session.flags, session.loop, session.url or ""
    rig, code = session.board.rig, session.code
    chosen = flags.lang or session.settings.language
    site = Site(code, terminal_language() if chosen else None)
    hub = Hub(site, loop.post, loop.view, url, simulated=rig is not None)
    history_page.install(site, session.home)
    if rig:
        from doigt.app.emulated_device import EmulatedDevice

        device_page.install(site, EmulatedDevice(session, rig))
    service_page.install(site, session.board.sensor.levels)
    session.closing.callback(Server(site, listener).close)
    if code:
        _invite_phones(url, code)
    if flags.browser and flags.board == "sim":
        url = f"http://{address.LOOPBACK}:{listener.getsockname()[1]}/"
        url = address.with_code(url, code) if code else url
        Thread(target=_open_browser, args=(url,), daemon=True).start()
    return hub


def _invite_phones(url: str, code: str) -> None:
    if sys.stderr.isatty():
        import segno

        segno.make_qr(address.with_code(url, code)).terminal(sys.stderr, compact=True)
    invitation = _("Phones: open {url} and give the table's code, {code}.")
    print(invitation.format(url=url, code=code), file=sys.stderr)


def _open_browser(url: str) -> None:
    """From a process of its own: what a browser prints must not land among the events."""
    import subprocess

    graphical = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if sys.platform == "linux" and not graphical:
        return  # a text browser would be started, with no terminal
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
