"""Starts the sensing process. It imports next to nothing, so that this can be done first of all."""

import os
import runpy
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache

_MODULE = "doigt.board.sensors.process"

Launched = tuple[Callable[[], None], socket.socket]  # what ends it, and the link to it


def launch() -> Launched:
    """The process touches no chip until it is told to, and ends with us."""
    near_end, far_end = socket.socketpair()
    with far_end:
        # -P: a file in the working directory must not stand in for a library.
        command = [sys.executable, "-P", "-m", _MODULE, str(far_end.fileno())]
        nowhere = subprocess.DEVNULL
        # A group of its own, since Ctrl-C is ours to deal with.
        process = subprocess.Popen(
            command, pass_fds=[far_end.fileno()], stdin=nowhere, stdout=nowhere, process_group=0
        )

    def end() -> None:
        process.kill()
        process.wait()

    return end, near_end


def fork() -> Launched:
    """As `launch`, but it inherits our imports. Only on Linux, before any thread or lock exists."""
    near_end, far_end = socket.socketpair()
    if not (pid := os.fork()):
        try:
            near_end.close()
            _become_sensing(far_end.detach())
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(0)  # never back into the parent's code
    far_end.close()

    @cache  # only once: the pid may later belong to another process
    def end() -> None:
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    return end, near_end


def _become_sensing(link: int) -> None:
    os.setpgid(0, 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if not sys.flags.safe_path:
        del sys.path[0]  # as -P does
    sys.argv[1:] = [str(link)]
    runpy.run_module(_MODULE, run_name="__main__")
