"""The form that asks for the table's code: one response, which needs no other file."""

import secrets
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from doigt.language import Language, catalogue

_PARTS = Path(__file__).parent / "static" / "code"
_HTML, _STYLE, _SCRIPT = (
    (_PARTS / f"form.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
)
_POLICY = (
    "default-src 'none'; style-src 'nonce-{0}'; script-src 'nonce-{0}'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def code_form(request: web.Request, language: Language) -> web.Response:
    """The form. Its status is 403 unless a page was asked for, so no script takes it for data."""
    _, nonce = catalogue(language).gettext, secrets.token_hex()
    words = {
        "language": language,
        "invitation": _("Scan the table's QR code, or give the code that is shown beside it."),
        "label": _("The table's code"),
        "join": _("Join"),
        "wrong": _("That is not the code."),
        "wait": _("Too many tries. Wait a minute."),
        "silent": _("The table does not answer. Check that it is on, then try again."),
    }
    escaped = {key: escape(text) for key, text in words.items()}
    is_page = request.method == "GET" and (request.path == "/" or request.path.endswith(".html"))
    return web.Response(
        status=200 if is_page else 403,
        text=Template(_HTML).substitute(escaped, style=_STYLE, script=_SCRIPT, nonce=nonce),
        content_type="text/html",
        headers={"Content-Security-Policy": _POLICY.format(nonce), "Cache-Control": "no-store"},
    )
