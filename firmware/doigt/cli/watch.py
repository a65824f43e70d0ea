"""`doigt watch`."""

import sys
from typing import Annotated

from typer import Option

from doigt.app.watchers import follow
from doigt.cli.json_output import print_json
from doigt.home import home
from doigt.language import _
from doigt.show.terminal import harmless


def watch(
    json: Annotated[bool, Option("--json", help=_("Print events as lines of JSON."))] = False,
) -> None:
    for number, line in enumerate(follow(home())):
        if number == 0 and not json:
            print(_("Following the table. Ctrl-C ends it."), file=sys.stderr)
        if json:
            print_json(line.event)
        elif words := " ".join(filter(None, line.words)):
            print(harmless(words), flush=True)
