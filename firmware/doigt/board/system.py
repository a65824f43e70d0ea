"""What the table asks of the operating system: to be watched, and to be switched off.

The installer's `doigt.service` is the other half of both.
"""

import _thread
import contextlib
import math
import os
import re
import socket
import subprocess
from collections.abc import Callable

from doigt.errors import DeviceError
from doigt.language import _

_FEED_SECONDS = 2  # the service's WatchdogSec is 30
_POWER_OFF_SECONDS = 15


def signal_handler(action: Callable[[], object]) -> Callable[..., object]:
    """Runs `action` in a new thread, since the interrupted one may hold a lock that it needs."""
    return lambda *_signal: _thread.start_new_thread(action, ())


class Watchdog:
    """Tells systemd that the play loop is turning. Does nothing outside systemd."""

    def __init__(self) -> None:
        self._address = re.sub("^@", "\0", os.environ.get("NOTIFY_SOCKET", ""))
        self._due = -math.inf

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self, now: float) -> None:
        """Cheap enough for every turn of the loop. `now` is in seconds, on any steady clock."""
        if now >= self._due:
            self._due = now + _FEED_SECONDS
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        # A busy or absent listener must never hold up a game; the next feed makes up for it.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message, self._address)


def is_watched() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def is_installed() -> bool:
    """Whether this is the installer's service or command: nothing else sets the variable."""
    return os.environ.get("DOIGT_MAY_POWER_OFF") == "1"


def is_ready_card() -> bool:
    """Whether this card came from `doigt workshop`. It has no login, so no command can be typed."""
    return os.environ.get("DOIGT_READY_CARD") == "1"


def configured_buses() -> frozenset[str] | None:
    """Those of "screen" and "amplifier" that the installer put in config.txt, if it ran."""
    listed = os.environ.get("DOIGT_BUSES")
    return None if listed is None else frozenset(filter(None, listed.split(",")))


def power_off() -> None:
    """Starts an orderly shutdown and returns; systemd then stops this process with SIGTERM."""
    if not is_installed():  # a gesture in the simulator must not switch off a laptop
        raise DeviceError(
            _(
                "Only an installed table may switch its computer off. Run `sudo poweroff`, "
                "or set up the Pi with `sudo hardware/install/install.sh`."
            )
        )
    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_POWER_OFF_SECONDS)
        if done.returncode:
            raise OSError(" ".join(done.stderr.decode(errors="replace").split()) or done.returncode)
    except (OSError, subprocess.TimeoutExpired) as error:
        if is_ready_card():
            message = _("The system refused to switch off ({reason}). Pull its plug instead.")
        else:
            message = _(
                "The system refused to switch off ({reason}). Run `sudo poweroff`; to allow it "
                "next time, run `sudo hardware/install/install.sh` again."
            )
        raise DeviceError(message.format(reason=error)) from error
