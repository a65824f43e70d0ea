"""Fills the folder that installs a table with no internet: the installer and all its packages."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from rich.progress import track

from doigt.language import _
from doigt.workshop import debian, wheels
from doigt.workshop.systems import System

INSTALLER = Path(__file__).parent / "installer"


def locks(system: System, voice: bool) -> list[Path]:
    """The files of pinned versions, which `python -m hardware.install.lock` writes."""
    names = [system.name, f"{system.name}-voice"] if voice else [system.name]
    return [INSTALLER / "lock" / f"{name}.txt" for name in names]


def debian_packages() -> list[str]:
    lists = (INSTALLER / "files" / name for name in ("packages.txt", "hotspot-packages.txt"))
    return [name for path in lists for name in path.read_text(encoding="utf-8").split()]


def pack(folder: Path, system: System, voice: bool) -> None:
    """Raises DeviceError, or OSError if the folder cannot be written."""
    print(_("Reading Debian's list of packages…"), flush=True)
    debs = debian.with_dependencies(debian.read_index(system.name), debian_packages())
    fetching = debian.fetch_packages(debs, folder / "debs")
    _show_progress(_("Downloading {count} packages from Debian…"), len(debs), fetching)

    locked = locks(system, voice)
    count = sum(lock.read_text(encoding="utf-8").count("--hash") for lock in locked)
    fetching = wheels.fetch_wheels(system, locked, folder / "wheels")
    _show_progress(_("Downloading {count} Python packages…"), count, fetching)
    if voice:
        from doigt.voice.model import fetch_model

        print(_("Downloading the model that hears calls…"), flush=True)
        fetch_model(folder / "model")
    seal(folder, system, voice)


def seal(folder: Path, system: System, voice: bool) -> None:
    """Adds doigt, its installer, and the hashes by which the Pi knows that the copy is whole."""
    shutil.copytree(INSTALLER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    source = _sha256(wheels.write_own_wheel(folder / "wheels"))[:16]
    facts = f"suite={system.name}\nsource={source}\nvoice={'yes' if voice else 'no'}\n"
    (folder / "prepared").write_bytes(facts.encode())
    sums = [
        f"{_sha256(path)}  {path.relative_to(folder).as_posix()}\n"
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    ]
    (folder / "SHA256SUMS").write_bytes("".join(sums).encode())


def _show_progress(title: str, count: int, steps: Iterator[None]) -> None:
    print(title.format(count=count), flush=True)
    for _step in track(steps, description="", total=count, transient=True):
        pass


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
