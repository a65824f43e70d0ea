"""`doigt watch`."""

import sys
import time
from contextlib import suppress
from typing import Annotated

from typer import Option

from doigt.app.watchers import follow
from doigt.cli.json_output import print_json
from doigt.errors import DeviceError
from doigt.home import home
from doigt.language import _
from doigt.show.terminal import harmless

_RETRY_SECONDS = 0.25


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
