"""What mends the system. An installed table has a Python and a user of its own."""

import shlex
import subprocess
import sys
from pathlib import Path

from doigt.board.system import is_installed
from doigt.language import _

_PROJECT = Path(__file__).parents[3]  # if this is a checkout


def join_groups() -> str:
    return _installer() or _("Run `sudo usermod -aG i2c,gpio,spi $USER`, then log in again.")


def install_lgpio() -> str:
    return _installer() or _(
        "Put rpi-lgpio in place of RPi.GPIO. In the doigt folder, run `{pip} uninstall RPi.GPIO`, "
        "then `{pip} install --force-reinstall --no-deps -r hardware/install/files/gpio.txt`."
    ).format(pip=_pip())


def install_gpiod() -> str:
    return _installer() or _("Install gpiod.") + " " + install_extra("pi")


def install_voice() -> str:
    return _installer(" --voice") or install_extra("voice")


def install_extra(extra: str) -> str:
    """A checkout stays editable, as `./run` installed it."""
    checkout = (_PROJECT / "setup.cfg").is_file()
    wanted = ["-e", f"{_PROJECT}[{extra}]"] if checkout else [f"doigt[{extra}]"]
    return _("Run `{command}`.").format(command=_pip("install", *wanted))


def _pip(*words: str) -> str:
    """That of this very Python: under `./run`, a bare `pip` is another's, or is not there."""
    command = [sys.executable, "-m", "pip", *words]
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def _installer(option: str = "") -> str | None:
    if not is_installed():
        return None
    again = _("In the doigt folder, run `{command}` again, then reboot.")
    return again.format(command=f"sudo hardware/install/install.sh{option}")
