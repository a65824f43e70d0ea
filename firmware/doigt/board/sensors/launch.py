"""Starts the sensing process. It imports next to nothing, so that this can be done first of all."""

import socket
import subprocess
import sys

Launched = tuple["subprocess.Popen[bytes]", socket.socket]


def launch() -> Launched:
    """The process touches no chip until it is told to, and ends with us."""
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
