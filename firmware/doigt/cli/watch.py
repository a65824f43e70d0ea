"""`doigt watch`. `doigt.web.watchers` is the table's end."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from doigt.cli.json_output import print_json
from doigt.errors import DeviceError
from doigt.home import home
from doigt.language import _
from doigt.show.terminal import harmless
from doigt.web.address import LOOPBACK, MOST_WATCHERS, WATCH_FILE

_RETRY_SECONDS = 0.25
_ANSWER_SECONDS = 20.0  # a table that has just started may still be loading its server


class Line(msgspec.Struct):
    event: msgspec.Raw  # as `play --json` prints it
    words: list[str]


def watch(
    json: Annotated[bool, Option("--json", help=_("Print events as lines of JSON."))] = False,
    wait: Annotated[
        bool, Option("--wait", help=_("Wait for a table, and again whenever it stops."))
    ] = False,
) -> None:
    if not wait:
        _print_events(json)
        return
    print(_("Waiting for a table. Ctrl-C ends it."), file=sys.stderr)
    while True:
        with suppress(DeviceError):
            _print_events(json)
        time.sleep(_RETRY_SECONDS)


def _print_events(json: bool) -> None:
    for number, line in enumerate(follow(home())):
        if number == 0 and not json:
            print(_("Following the table. Ctrl-C ends it."), file=sys.stderr)
        if json:
            print_json(line.event)
        elif words := " ".join(filter(None, line.words)):
            print(harmless(words), flush=True)


def follow(home: Path) -> Iterator[Line]:
    """The events of the table in this folder, until it stops. Raises DeviceError."""
    try:
        port, path = (home / WATCH_FILE).read_text(encoding="ascii").split()
        table = HTTPConnection(LOOPBACK, int(port), _ANSWER_SECONDS)
        table.request("GET", path)
        connection, lines = table.sock, table.getresponse()
        if lines.status != HTTPStatus.OK:
            raise ConnectionRefusedError
    except (OSError, HTTPException, ValueError, OverflowError):
        message = _(
            "No table answers in {folder}, or it has {most} watchers already. Start "
            "`doigt play` first, or name the table's folder with DOIGT_HOME."
        )
        raise DeviceError(message.format(folder=home, most=MOST_WATCHERS)) from None
    with closing(table), suppress(OSError, HTTPException, msgspec.DecodeError):
        connection.settimeout(None)
        for line in lines:
            if line == b"\n":
                return
            yield msgspec.json.decode(line, type=Line)
    raise DeviceError(
        _("The table has gone, or its events were not read in time. Run `doigt watch` again.")
    )
