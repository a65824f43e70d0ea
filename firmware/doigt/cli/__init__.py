"""The command line: flags in, text out."""

import os
import sys

from doigt.cli.commands import build_app
from doigt.errors import DoigtError

_INTERRUPTED = 130


def main() -> None:
    try:
        build_app()(prog_name="doigt")
    except DoigtError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # Whoever was reading has had enough; Python must not try to flush to them again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
