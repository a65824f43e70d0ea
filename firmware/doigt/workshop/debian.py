"""Makes a small apt repository for a Pi, from Debian's index and without apt.

Versions are those of Debian's stable release on the day. They cannot be locked: Debian deletes a
version once it has been replaced, and a newer Pi image would refuse an older one.
"""

import lzma
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from doigt.errors import DeviceError
from doigt.language import _
from doigt.workshop.download import download

_INDEX = "main/binary-arm64/Packages.xz"
_DOWNLOADS_AT_ONCE = 4


class Package:
    """One paragraph of the index."""

    def __init__(self, paragraph: str) -> None:
        self.paragraph = paragraph

    def field(self, name: str) -> str:
        return f"\n{self.paragraph}".partition(f"\n{name}: ")[2].partition("\n")[0]

    def relations(self, *fields: str) -> list[list[str]]:
        """`a (>= 1) | b:any, c` gives [["a", "b"], ["c"]]."""
        groups = ",".join(map(self.field, fields)).split(",")
        return [re.findall(r"(?:^|\|)\s*([\w.+-]+)", group) for group in groups if group.strip()]

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.field("Filename")).name


def read_index(suite: str) -> list[Package]:
    release = f"{_mirror()}/dists/{suite}"
    hashes = download(f"{release}/InRelease").decode(errors="replace")
    listed = re.search(rf"^ ([0-9a-f]{{64}}) +\d+ {re.escape(_INDEX)}$", hashes, re.MULTILINE)
    if not listed:
        message = _("{url} is not Debian's index. Sign in to the network if it asks you to.")
        raise DeviceError(message.format(url=f"{release}/InRelease"))
    text = lzma.decompress(download(f"{release}/{_INDEX}", listed[1])).decode()
    return [Package(paragraph) for paragraph in text.strip().split("\n\n")]


def with_dependencies(index: Iterable[Package], names: Iterable[str]) -> list[Package]:
    """These packages and all that they need, as if the Pi had nothing installed.

    Version limits are not read: within one release, Debian keeps them all satisfied.
    """
    versions, providers = defaultdict(list), defaultdict(list)
    for package in index:
        name = package.field("Package")
        versions[name].append(package)
        for [virtual] in package.relations("Provides"):
            providers[virtual].append(name)

    chosen: set[str] = set()
    needs = [[name] for name in names]
    while needs:
        # Needs with no alternative come first, since they may settle those that have one.
        needs.sort(key=lambda need: len(need) == 1 and need[0] in versions)
        need = needs.pop()
        real = [name for name in need if name in versions]
        candidates = real or [provider for name in need for provider in providers[name]]
        if not candidates:
            message = _("Debian no longer has the package {name}. Try a newer doigt.")
            raise DeviceError(message.format(name=need[0]))
        if chosen.isdisjoint(candidates):
            chosen.add(candidates[0])
            for package in versions[candidates[0]]:
                needs += package.relations("Pre-Depends", "Depends")
    return [package for name in sorted(chosen) for package in versions[name]]


def fetch_packages(packages: list[Package], folder: Path) -> Iterator[None]:
    """Yields once for each package that has arrived."""

    def fetch(package: Package) -> None:
        content = download(f"{_mirror()}/{package.field('Filename')}", package.field("SHA256"))
        (folder / package.file_name).write_bytes(content)

    folder.mkdir(parents=True)
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        yield from pool.map(fetch, packages)
    paragraphs = [
        package.paragraph.replace(package.field("Filename"), f"./{package.file_name}") + "\n\n"
        for package in packages
    ]
    (folder / "Packages").write_bytes("".join(paragraphs).encode())


def _mirror() -> str:
    # Debian's signature is not checked, so HTTPS is what vouches for the index.
    return os.environ.get("DEBIAN_MIRROR", "https://deb.debian.org/debian").rstrip("/")
