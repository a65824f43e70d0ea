"""Who is let in. Without the table's code, a client gets the form for it and nothing else."""

import asyncio
import secrets
import socket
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

# Safari 15 does not take 'self' to cover a WebSocket, so the host is named too.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self' ws://{host}"
)


class Guard:
    def __init__(
        self, app: web.Application, code: str | None, form: Callable[[web.Request], web.Response]
    ) -> None:
        """With no code, the table is on loopback and whoever reaches it is let in."""
        self.code = code
        self.on_admitted: Callable[[int], None] = lambda descriptor: None
        self.secret_paths: set[str] = set()  # knowing one is as good as the code, for that path
        self._form = form
        self._cookie = secrets.token_urlsafe()
        self._wrong: list[tuple[float, str | None]] = []  # when, and from which address
        app.middlewares.append(self._check)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_post("/code", self._take_code)

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._is_ours(host):
            raise web.HTTPForbidden(text="Open the table by the address that doigt prints.")
        if request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="Another site may not use this table.")
        has_the_code = _same(request.cookies.get(_cookie_name(request), ""), self._cookie)
        has_a_secret = any(_same(request.path, path) for path in self.secret_paths)
        if self.code is None or has_the_code or has_a_secret:
            if connection := request.get_extra_info("socket"):
                self.on_admitted(connection.fileno())
        elif (request.method, request.path) != ("POST", "/code"):
            return self._form(request)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        host = request.headers.get("Host", "")
        policy = _POLICY.format(host=host if self._is_ours(host) else "localhost")
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers.setdefault("Cache-Control", "no-cache")
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"

    def _is_ours(self, host: str) -> bool:
        """Whether `host` names this table. Another could be a DNS rebinding attack."""
        machine = socket.gethostname().lower().partition(".")[0]
        with suppress(ValueError):
            parts = urlsplit(f"//{host}")
            name, _port = parts.hostname or "", parts.port  # which raises if it is no number
            if parts.netloc != host or "@" in host:
                return False
            if name == "localhost" or (self.code and name in (machine, f"{machine}.local")):
                return True
            return ip_address(name).is_loopback or self.code is not None
        return False

    async def _take_code(self, request: web.Request) -> web.Response:
        typed = plain_code((await request.read()).decode(errors="replace"))
        # No await from here on: guesses sent together must be counted one by one.
        now = asyncio.get_running_loop().time()
        self._wrong = [guess for guess in self._wrong if guess[0] > now - GUESS_SECONDS]
        own = [at for at, address in self._wrong if address == request.remote]
        allowed = GUESSES if len(self._wrong) < GUESSES_IN_ALL else 1
        if len(own) >= allowed:
            wait = ceil(own[-allowed] + GUESS_SECONDS - now)
            raise web.HTTPTooManyRequests(headers={"Retry-After": str(wait)})
        if self.code is not None and not _same(typed, self.code):
            self._wrong.append((now, request.remote))
            raise web.HTTPForbidden(text="Wrong code.")
        response = web.Response(status=204)
        response.set_cookie(_cookie_name(request), self._cookie, httponly=True, samesite="Strict")
        return response


def _cookie_name(request: web.Request) -> str:
    """Cookies ignore ports, so two tables on one machine need two names."""
    return f"doigt-{request.url.port}"


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
