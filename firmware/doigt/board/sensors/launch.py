"""Starts the sensing process. It imports next to nothing, so that this can be done first of all."""

import socket
import subprocess
import sys

Launched = tuple["subprocess.Popen[bytes]", socket.socket]

_early: list[Launched] = []


def launch_early() -> None:
    """The process loads its driver meanwhile. It touches no chip until told, and ends with us."""
    _early.append(launch())


def launch() -> Launched:
    if _early:
        return _early.pop()
    near_end, far_end = socket.socketpair()
    with far_end:
        # -P: a file in the working directory must not stand in for a library.
        command = [sys.executable, "-P", "-m", "doigt.board.sensors.process", str(far_end.fileno())]
        nowhere = subprocess.DEVNULL
        # A group of its own, since Ctrl-C is ours to deal with.
        process = subprocess.Popen(
            command, pass_fds=[far_end.fileno()], stdin=nowhere, stdout=nowhere, process_group=0
        )
    return process, near_end
