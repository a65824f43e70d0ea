"""What mends the system. An installed table has a Python and a user of its own."""

from doigt.board.system import is_installed
from doigt.language import _


def join_groups() -> str:
    return _installer() or _("Run `sudo usermod -aG i2c,gpio,spi $USER`, then log in again.")


def install_lgpio() -> str:
    return _installer() or _(
        "Put rpi-lgpio in place of RPi.GPIO. In the doigt folder, run `pip uninstall RPi.GPIO`, "
        "then `pip install --force-reinstall --no-deps -r hardware/install/files/gpio.txt`."
    )


def install_gpiod() -> str:
    return _installer() or _('Install gpiod. In the doigt folder, run `pip install ".[pi]"`.')


def _installer() -> str | None:
    if not is_installed():
        return None
    return _("In the doigt folder, run `sudo hardware/install/install.sh` again, then reboot.")
