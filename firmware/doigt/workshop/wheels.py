"""The Python packages of a card: the locked ones, which pip fetches, and doigt itself."""

import base64
import hashlib
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from doigt.errors import DeviceError
from doigt.language import _
from doigt.workshop.systems import System

_OWN_PACKAGES = ("doigt", "doigt_sim")
_OLDEST_GLIBC = 17  # the first with arm64 wheels
_LINES_OF_A_FAILURE = 8
_WHEEL = "Wheel-Version: 1.0\nGenerator: doigt\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pip_options(system: System) -> list[str]:
    """The options that make pip choose a Pi's wheels, whatever computer it runs on."""
    glibcs = range(system.glibc, _OLDEST_GLIBC - 1, -1)
    platforms = [*(f"manylinux_2_{minor}" for minor in glibcs), "manylinux2014"]
    return [
        "--no-deps",
        "--only-binary=:all:",
        "--implementation=cp",
        f"--python-version={system.python}",
        f"--abi=cp{system.python.replace('.', '')}",
        *(f"--platform={platform}_aarch64" for platform in platforms),
    ]


def fetch_wheels(system: System, locks: Sequence[Path], folder: Path) -> Iterator[None]:
    """Yields once for each wheel that pip turns to. pip checks it against the lock's hash."""
    command = [sys.executable, "-X", "utf8", "-m", "pip", "download", "--require-hashes"]
    command += ["--disable-pip-version-check", "--progress-bar=off", f"--dest={folder}"]
    command += [*pip_options(system), *(f"--requirement={lock}" for lock in locks)]
    said: list[str] = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            if line.startswith("Collecting "):
                said.clear()
                yield
            said.append(line)
    if pip.returncode:
        message = _("pip could not fetch the Python packages. It said:\n{words}")
        raise DeviceError(message.format(words="".join(said[-_LINES_OF_A_FAILURE:]).rstrip()))


def write_own_wheel(folder: Path) -> Path:
    """Packs the doigt that is running, since an installed package has no source to build from."""
    own = distribution("doigt")
    info = f"doigt-{own.version}.dist-info"
    contents = {}
    for package in _OWN_PACKAGES:
        top = Path(str(files(package)))
        for path in top.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                contents[f"{package}/{path.relative_to(top).as_posix()}"] = path.read_bytes()
    contents = dict(sorted(contents.items()))
    metadata = own.read_text("METADATA") or own.read_text("PKG-INFO")  # the second in a checkout
    contents[f"{info}/METADATA"] = str(metadata).encode()
    contents[f"{info}/entry_points.txt"] = str(own.read_text("entry_points.txt")).encode()
    contents[f"{info}/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in contents.items()]
    contents[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    wheel = folder / f"doigt-{own.version}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for name, data in contents.items():
            # With no date, the same doigt gives the same wheel, which a table need not reinstall.
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return wheel


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
