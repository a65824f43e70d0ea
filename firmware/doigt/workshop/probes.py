"""Port 80 of the hotspot: leads browsers to the table, and tells phones that the network works.

Redirecting a phone's probe would open its sign-in window, in which the page cannot play.
"""

import socket
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from doigt.web.connections import LimitedListener

HOTSPOT = "10.42.0.1"
PAGE = f"http://{HOTSPOT}:8080/"

_CONNECTIONS = 32  # a thread each, of the 64 that the service may have

_SUCCESS = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_FIREFOX = (
    b'<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
)
# What each system expects of a working network. Hosts vary with the maker, so only paths count.
_ONLINE = {
    "/generate_204": b"",  # Android
    "/gen_204": b"",
    "/hotspot-detect.html": _SUCCESS,  # Apple
    "/library/test/success.html": _SUCCESS,
    "/connecttest.txt": b"Microsoft Connect Test",  # Windows
    "/ncsi.txt": b"Microsoft NCSI",
    "/canonical.html": _FIREFOX,
    "/success.txt": b"success\n",
}


class _Answers(BaseHTTPRequestHandler):
    timeout = 5

    def handle(self) -> None:
        with suppress(OSError):  # the phone has gone
            super().handle()

    def do_GET(self) -> None:
        body = _ONLINE.get(self.path.partition("?")[0])
        if body is not None:
            self.send_response(HTTPStatus.OK if body else HTTPStatus.NO_CONTENT)
            self.send_header("Content-Type", "text/html" if body[:1] == b"<" else "text/plain")
        elif "text/html" in self.headers.get("Accept", ""):  # a browser, and not an unknown probe
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", PAGE)
        else:
            self.send_response(HTTPStatus.NOT_FOUND)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if body and self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since the addresses that phones ask for are private."""


if __name__ == "__main__":
    server = ThreadingHTTPServer((HOTSPOT, 80), _Answers, bind_and_activate=False)
    # systemd opens the port, and hands it over as standard input.
    server.socket = LimitedListener(socket.socket(fileno=sys.stdin.fileno()), _CONNECTIONS)
    server.serve_forever()
