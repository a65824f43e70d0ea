"""The command line. It wires the parts together, and alone loads the simulator."""

import os
import sys

from doigt.errors import DoigtError

_INTERRUPTED = 130


def main() -> None:
    only_play = sys.argv[1:2] == ["play"]
    try:
        if only_play and {"pi", "--board=pi"} & set(sys.argv) and os.name == "posix":
            from doigt.board.sensors.launch import launch_early

            launch_early()
        from doigt.cli.app import build_app

        build_app(only_play)(prog_name="doigt")
    except DoigtError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # Whoever was reading has had enough; Python must not try to flush to them again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
