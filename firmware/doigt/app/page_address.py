"""Where the page is. Its port is taken before `ready`."""

import os
import secrets
import socket
import sys
from contextlib import ExitStack, suppress
from threading import Thread
from typing import TYPE_CHECKING

from doigt.app.flags import PlayFlags
from doigt.app.mistakes import IN_CODE, IN_PORT, Mistakes
from doigt.files.atomic import write_atomically
from doigt.files.settings import Settings
from doigt.language import _, terminal_language
from doigt.web import address

if TYPE_CHECKING:
    from doigt.app.session import Session
    from doigt.web.site import Site


class PageAddress:
    """The page's port and code, which stay the same while play and set-up take turns."""

    def __init__(self, mistakes: Mistakes | None = None) -> None:
        self._mistakes = mistakes or Mistakes()
        self.url = ""  # until it is open
        self.code: str | None = None
        self.watch_path = f"/watch/{secrets.token_hex(16)}"
        self._socket: socket.socket
        self._opened = ExitStack()
        self._invited = False

    def open(self, session: "Session") -> None:
        """Opens the port and reads the code, unless that is done already. Raises DoigtError."""
        if self.url:
            return
        flags = session.flags
        named = session.settings.port if flags.port is None else flags.port
        listener = None
        with self._mistakes.tolerated(IN_PORT):
            listener = address.listen(named, flags.lan)
        self._socket = self._opened.enter_context(listener or address.listen(None, flags.lan))
        port = self._socket.getsockname()[1]
        with suppress(OSError):  # a full or read-only disk is reported by the journal
            file = session.home / address.WATCH_FILE
            write_atomically(file, f"{port} {self.watch_path}".encode())
            self._opened.callback(file.unlink, missing_ok=True)
        host = (address.lan_address() if flags.lan else None) or address.LOOPBACK
        self.url = f"http://{host}:{port}/"
        if flags.lan:
            with self._mistakes.tolerated(IN_CODE):
                self.code = address.table_code(session.home)
            self.code = self.code or address.new_code()
        if named is None and port != address.DEFAULT_PORT:
            moved = _("Port {port} is in use, so the page is at {url}")
            print(moved.format(port=address.DEFAULT_PORT, url=self.url), file=sys.stderr)

    def site(self, flags: PlayFlags, settings: Settings) -> "Site":
        from doigt.web.site import Site

        return Site(self.code, terminal_language() if flags.lang or settings.language else None)

    def listener(self) -> socket.socket:
        """A copy of the socket, for a server that will close it."""
        return self._socket.dup()

    def invite(self, flags: PlayFlags) -> None:
        """Prints the QR code and opens the browser, the first time that it is called."""
        invited, self._invited = self._invited, True
        if self.code and not invited:
            _invite_phones(self.url, self.code)
        if flags.browser and flags.board == "sim" and not invited:
            url = f"http://{address.LOOPBACK}:{self._socket.getsockname()[1]}/"
            url = address.with_code(url, self.code) if self.code else url
            Thread(target=_open_browser, args=(url,), daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            self._opened.close()


def _invite_phones(url: str, code: str) -> None:
    if sys.stderr.isatty():
        import segno

        segno.make_qr(address.with_code(url, code)).terminal(sys.stderr, compact=True)
    invitation = _("Phones: open {url} and give the table's code, {code}.")
    print(invitation.format(url=url, code=code), file=sys.stderr)


def _open_browser(url: str) -> None:
    """From another process, so that what a browser prints is not mixed with the events."""
    import subprocess

    graphical = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if sys.platform == "linux" and not graphical:
        return  # a text browser would be started, with no terminal
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
