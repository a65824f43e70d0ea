"""Remedies for faults of the system, which depend on how doigt was installed.

An installed table has a Python and a user of its own, and a ready card has no login at all.
"""

import shlex
import subprocess
import sys
from pathlib import Path

from doigt.board.system import is_installed, is_ready_card
from doigt.language import N_, _

_PROJECT = Path(__file__).parents[3]  # if this is a checkout

REINSTALL = N_(
    "Switch off, and put the memory card in a computer. Delete doigt-log.txt, put the card back "
    "and switch on: the table installs itself again."
)


def for_the_system(by_hand: str) -> str:
    """`by_hand`, which needs a terminal, or on a ready card the advice to reinstall."""
    return _(REINSTALL) if is_ready_card() else by_hand


def prepare_for(kit: str) -> str:
    """How to give a kit its pins. The screen's bus and the amplifier take theirs at boot."""
    if is_ready_card():
        return _(
            "Switch off, and put the memory card in a computer. In doigt.txt, write kit = {kit}. "
            "Put the card back and switch on."
        ).format(kit=kit)
    options = " --buttons --no-amplifier" if kit == "buttons" else " --no-buttons --amplifier"
    return _run_installer(options)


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
    if is_ready_card():
        return _("Have the memory card prepared again, with hearing (the option --voice).")
    return _installer(" --voice") or install_extra("voice")


def install_extra(extra: str) -> str:
    """The command that installs an extra. A checkout stays editable, as `./run` made it."""
    checkout = (_PROJECT / "setup.cfg").is_file()
    wanted = ["-e", f"{_PROJECT}[{extra}]"] if checkout else [f"doigt[{extra}]"]
    return _("Run `{command}`.").format(command=_pip("install", *wanted))


def _pip(*words: str) -> str:
    """The command for this Python's pip. Under `./run`, a bare `pip` would be another one."""
    command = [sys.executable, "-m", "pip", *words]
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def _installer(option: str = "") -> str | None:
    return for_the_system(_run_installer(option)) if is_installed() else None


def _run_installer(options: str) -> str:
    again = _("In the doigt folder, run `{command}` again, then reboot.")
    return again.format(command=f"sudo hardware/install/install.sh{options}")
