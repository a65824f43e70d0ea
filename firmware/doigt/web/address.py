"""Where the page is, and the code that lets a phone in."""

import errno
import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path

from doigt.errors import BadInput, DeviceError
from doigt.files.atomic import write_atomically
from doigt.files.text import read_text
from doigt.language import _

DEFAULT_PORT = 8080
LOOPBACK = "127.0.0.1"
CODE_FILE = "table-code"
WATCH_FILE = "watch-address"  # holds the port, and the path that `doigt watch` asks for
MOST_WATCHERS = 16
CODE_PATTERN = "[A-Z0-9]{6,16}"

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another


def listen(port: int | None, lan: bool) -> socket.socket:
    """Opens the port. With none named, it takes the default, or else any free one."""
    host = "0.0.0.0" if lan else LOOPBACK
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, DEFAULT_PORT))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is in use. Stop the program that holds it, perhaps another doigt, "
                "or choose another with --port (0 picks a free one)."
            )
        else:
            message = _("Port {port} cannot be opened ({error}). Choose another with --port.")
        cause = os.strerror(error.errno or 0)
        raise DeviceError(message.format(port=port or 0, error=cause)) from error


def lan_address() -> str | None:
    """This computer's address for phones: on Wi-Fi first, then on a cable, then any other."""
    import ifaddr

    found = [
        (not adapter.name.startswith("wl"), not adapter.name.startswith(("en", "eth")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else None


def with_code(url: str, code: str) -> str:
    """The code goes in the fragment, which no server is sent or can log."""
    return f"{url}#code={code}"


def plain_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def table_code(home: Path) -> str:
    """The stored code, which is made the first time. Raises BadInput."""
    path = home / CODE_FILE
    code = plain_code(read_text(path)) if os.path.isfile(path) else ""
    if not code:
        code = new_code()
        with suppress(OSError):  # on a read-only disk it lasts for this run
            write_atomically(path, f"{code}\n".encode(), 0o600)
    elif not re.fullmatch(CODE_PATTERN, code):
        message = _("{file}: a code is 6 to 16 letters or digits. Delete the file for a new one.")
        raise BadInput(message.format(file=path))
    return code


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _letter in range(length))
