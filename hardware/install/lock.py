"""python -m hardware.install.lock: renews the list of Python packages that a table installs.

It takes the newest versions that setup.cfg allows. Run it after changing a dependency there, then
run `pytest tests/workshop/real_card_checks.py`.
"""

import hashlib
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import parse_wheel_filename

from doigt.workshop.pack import locks
from doigt.workshop.systems import SYSTEMS, System
from doigt.workshop.wheels import fetch_wheels

SETUP = Path(__file__).parents[2] / "setup.cfg"
GPIO = Path(__file__).parent / "files/gpio.txt"
HEADING = "# Written by: python -m hardware.install.lock\n"


def requirements(*extras: str) -> str:
    setup = ConfigParser()
    setup.read(SETUP, encoding="utf-8")
    wanted = [setup["options.extras_require"][extra] for extra in extras]
    return "\n".join([setup["options"]["install_requires"], *wanted])


def resolve(system: System, wanted: str, *options: str) -> str:
    """By uv, since pip would follow the conditions of this computer in place of the Pi's."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-config"]
    command += ["--no-cache", "--system-certs", "--no-header", "--no-annotate"]
    command += ["--only-binary=:all:", f"--python={sys.executable}"]
    command += [f"--python-version={system.python}", "--python-platform=aarch64-manylinux_2_36"]
    return subprocess.check_output([*command, *options], input=wanted, text=True)


def renew(system: System, scratch: Path) -> None:
    everything, folder = scratch / "everything.txt", scratch / "wheels"
    gpio = GPIO.read_text(encoding="utf-8")
    everything.write_text(
        resolve(system, requirements("pi", "voice"), "--generate-hashes")
        + resolve(system, gpio, "--generate-hashes", "--no-deps")
    )
    # The index lists a hash for every platform. Only that of the Pi's own wheel is kept.
    list(fetch_wheels(system, [everything], folder))
    lines = {}
    for wheel in folder.iterdir():
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lines[f"{name}=={version}"] = f"{name}=={version} --hash=sha256:{digest}\n"

    base = resolve(system, requirements("pi"), f"--constraint={everything}").split()
    base += resolve(system, gpio, "--no-deps").split()
    for lock, pins in zip(locks(system, voice=True), (base, lines.keys() - base), strict=True):
        lock.write_bytes((HEADING + "".join(lines[pin] for pin in sorted(pins))).encode())
        print(f"{lock.name}: {len(pins)} packages")


if __name__ == "__main__":
    for each in SYSTEMS.values():
        with TemporaryDirectory() as temporary:
            renew(each, Path(temporary))
