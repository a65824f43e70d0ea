"""The form that asks for the table's code: one response, which needs no other file."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from doigt.language import N_, Language, catalogue

_PARTS = Path(__file__).parent / "static" / "code"
_WORDS = {
    "invitation": N_("Scan the table's QR code, or give the code that is shown beside it."),
    "label": N_("The table's code"),
    "join": N_("Join"),
    "wrong": N_("That is not the code."),
    "wait": N_("Too many tries. Wait a minute."),
    "silent": N_("The table does not answer. Check that it is on, then try again."),
}


def code_form(language: Language) -> web.Response:
    page, policy = _built(language)
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-store"}
    return web.Response(text=page, content_type="text/html", headers=headers)


@cache
def _built(language: Language) -> tuple[str, str]:
    html, style, script = (
        (_PARTS / f"form.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    words = {key: escape(catalogue(language).gettext(text)) for key, text in _WORDS.items()}
    page = Template(html).substitute(words, language=escape(language), style=style, script=script)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
    return page, policy


def _digest(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
