"""The command line: flags in, text out."""

import sys
from contextlib import suppress

from doigt.app.log import start_log
from doigt.cli.commands import build_app
from doigt.errors import DoigtError
from doigt.files.streams import guard_streams
from doigt.language import _

_INTERRUPTED = 130


def main() -> None:
    output_failures = guard_streams()
    code: int | str | None = 0
    words = [word for word in sys.argv[1:] if word != "--verbose"]
    start_log(verbose="--verbose" in sys.argv)
    try:
        build_app(words)(words, prog_name="doigt")
    except SystemExit as end:
        code = end.code
    except DoigtError as error:
        print(error, file=sys.stderr)
        code = error.exit_code
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except OSError as error:
        if error not in output_failures:
            raise
    with suppress(OSError):  # it is kept in output_failures
        sys.stdout.flush()
    # A reader that stops early, such as `head`, is no failure.
    if output_failures and not isinstance(output_failures[0], BrokenPipeError):
        message = _(
            "The output cannot be written ({error}). Free some space, or send it elsewhere."
        )
        print(message.format(error=output_failures[0].strerror), file=sys.stderr)
        code = code or 1
    sys.exit(code)
