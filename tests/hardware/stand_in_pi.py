"""A folder that passes for a Pi. `hardware/install/trial/run` does the same on a real system."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSTALL = ROOT / "firmware/doigt/workshop/installer"
TRIAL = ROOT / "hardware/install/trial"
CONFIG = "boot/firmware/config.txt"
BOARD = "sys/firmware/devicetree/base"
STOCK_CONFIG = (TRIAL / "config.txt").read_text()
STAND_INS = (
    "apt-get chown df doigt dpkg dpkg-query groupadd id journalctl nmcli python3 setpriv sleep "
    "sudo sync systemctl useradd userdel usermod"
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


class Pi:
    def __init__(self, folder, serial="10000000c0ffee01"):
        self.root, self.state, self.project = folder / "root", folder / "state", folder / "project"
        self.installer = self.project / "hardware/install/install.sh"
        self.installer.parent.mkdir(parents=True)
        shutil.copy(TRIAL.parent / "install.sh", self.installer)
        shutil.copytree(INSTALL, self.project / INSTALL.relative_to(ROOT))
        for name in ("setup.cfg", "pyproject.toml", "README.md", "sim"):
            (self.project / name).touch()

        self.state.mkdir()
        (self.state / "calls").touch()
        for name in STAND_INS.split():
            (self.state / name).symlink_to(TRIAL / "stand-in")
        (self.state / "raspi-config").symlink_to(TRIAL / "raspi-config")

        for name in ("var/tmp", "run/systemd/system", "sys/class/net/wlan0"):
            (self.root / name).mkdir(parents=True)
        self.write(f"{BOARD}/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
        self.write(f"{BOARD}/serial-number", f"{serial}\0")
        self.write("etc/os-release", "ID=debian\nVERSION_CODENAME=bookworm\n")
        self.write("etc/rpi-issue", "Raspberry Pi reference\n")
        self.write("usr/share/zoneinfo/iso3166.tab", "FR\tFrance\nGB\tBritain (UK)\n")
        self.write("boot/firmware/cmdline.txt", "rootwait\n")
        self.write(CONFIG, STOCK_CONFIG)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def files(self):
        return {
            str(path.relative_to(self.root)): path.is_file() and path.read_bytes()
            for path in self.root.rglob("*")
        }

    def environment(self, **extra):
        return {
            "PATH": f"{self.state}{os.pathsep}{os.environ['PATH']}",
            "DOIGT_INSTALL_ROOT": str(self.root),
            "STAND_IN": str(self.state),
            **extra,
        }

    def run(self, *words, code=0, script=None, **environment):
        """Runs the installer and returns all that it said; `calls` is then what it ran."""
        (self.state / "calls").write_text("")
        result = subprocess.run(
            ["bash", script or self.installer, *words],
            env=self.environment(**environment),
            cwd=self.root,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == code, result.stdout + result.stderr
        return result.stdout + result.stderr

    @property
    def calls(self):
        return (self.state / "calls").read_text()
