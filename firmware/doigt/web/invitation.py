"""The QR code that lets a phone in, as a picture for the page."""

import io

from aiohttp import web

from doigt.web.address import with_code
from doigt.web.site import Site


def install(site: Site, url: str) -> None:
    """`url` is where phones find the table. With no code, none can."""
    code = site.guard.code
    if code is None:
        return

    async def qr_code(request: web.Request) -> web.Response:
        import segno

        picture = io.BytesIO()
        segno.make_qr(with_code(url, code)).save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    site.router.add_get("/qr.svg", qr_code)
