"""Who is let in. Without the table's code, a client gets the form for it and nothing else."""

import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from math import ceil
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from doigt.web.address import plain_code

GUESSES = 5  # wrong ones from one address, within GUESS_SECONDS
GUESSES_IN_ALL = 100  # past this each address has one guess, which is all that a QR code needs
GUESS_SECONDS = 60.0

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(
        self,
        code: str | None,
        form: Callable[[web.Request], web.Response],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """With no code, the table is on loopback and whoever reaches it is let in."""
        self.code = code
        self._form = form
        self._now = now
        self._ticket = secrets.token_urlsafe()
        self._wrong: list[tuple[float, str | None]] = []

    def install(self, app: web.Application) -> None:
        app.middlewares.append(self._check)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_post("/code", self._unlock)

    def admits(self, request: web.Request) -> bool:
        ticket = request.cookies.get(_cookie_name(request), "")
        return self.code is None or _same(ticket, self._ticket)

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._is_ours(host):
            raise web.HTTPForbidden(text="Open the table by the address that doigt prints.")
        if request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="Another site may not use this table.")
        if self.admits(request) or (request.method, request.path) == ("POST", "/code"):
            return await handler(request)
        if request.method == "GET" and (request.path == "/" or request.path.endswith(".html")):
            refusal = self._form(request)
        else:
            refusal = web.Response(status=403, text="This takes the table's code.")
        refusal.force_close()
        return refusal

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Safari 15 does not take 'self' to cover a WebSocket.
        host = request.headers.get("Host", "")
        named = f"; connect-src 'self' ws://{host}" if self._is_ours(host) else ""
        for name, value in (*_HEADERS.items(), ("Content-Security-Policy", _POLICY + named)):
            response.headers.setdefault(name, value)

    def _is_ours(self, host: str) -> bool:
        """Any other name could be a stranger's, made to point here."""
        try:
            parts = urlsplit(f"//{host}")
            name, _port = parts.hostname or "", parts.port
        except ValueError:
            return False
        if parts.netloc != host or "@" in host:
            return False
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.code is not None
        machine = socket.gethostname().lower().partition(".")[0]
        on_lan = (machine, f"{machine}.local") if self.code else ()
        return name in ("localhost", *on_lan)

    async def _unlock(self, request: web.Request) -> web.Response:
        typed = plain_code((await request.read()).decode(errors="replace"))
        # No await from here on: guesses sent together must be counted one by one.
        if wait := self._wait(request.remote):
            raise web.HTTPTooManyRequests(headers={"Retry-After": str(ceil(wait))})
        if self.code is not None and not _same(typed, self.code):
            self._wrong.append((self._now(), request.remote))
            raise web.HTTPForbidden(text="Wrong code.")
        response = web.Response(status=204)
        name = _cookie_name(request)
        response.set_cookie(name, self._ticket, httponly=True, samesite="Strict")
        return response

    def _wait(self, address: str | None) -> float:
        since = self._now() - GUESS_SECONDS
        self._wrong = [guess for guess in self._wrong if guess[0] > since]
        own = [at for at, guesser in self._wrong if guesser == address]
        allowed = GUESSES if len(self._wrong) < GUESSES_IN_ALL else 1
        return own[-allowed] - since if len(own) >= allowed else 0


def _cookie_name(request: web.Request) -> str:
    """Cookies ignore ports, so two tables on one machine need two names."""
    return f"doigt-{request.url.port}"


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
