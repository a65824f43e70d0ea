"""What the downloads make of an index, and of each way to fail. The mirror is a local folder."""

import hashlib
import lzma
import os
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from doigt.errors import DeviceError
from doigt.workshop import debian, wheels
from doigt.workshop.systems import SYSTEMS

PACKAGES = {
    "game": "Pre-Depends: libc (>= 2)\nDepends: old-bus | new-bus, awk, python:any (<< 4), new-bus",
    "libc": "Depends: game",
    "old-bus": "Depends: gone",
    "new-bus": "Recommends: manual",
    "mawk": "Provides: awk (= 1), other",
    "python": "Description: a language\n Depends: only a line of its description",
    "manual": "Section: doc",
}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Mirror(SimpleHTTPRequestHandler):
    def do_GET(self):
        trouble = self.server.troubles.pop() if self.server.troubles else None
        if trouble == "cut":
            self.send_response(200)
            self.send_header("Content-Length", "100")
            self.end_headers()
        elif trouble:
            self.send_error(trouble)
        else:
            super().do_GET()

    def log_message(self, *words):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    top = tmp_path / "mirror"
    (top / "dists/trixie/main/binary-arm64").mkdir(parents=True)
    (top / "pool").mkdir()
    paragraphs = []
    for name, fields in PACKAGES.items():
        (top / f"pool/{name}.deb").write_text(name)
        place = f"Filename: pool/{name}.deb\nSHA256: {sha256(name.encode())}"
        paragraphs.append(f"Package: {name}\n{fields}\n{place}\n\n")
    index = lzma.compress("".join(paragraphs).encode())
    (top / "dists/trixie/main/binary-arm64/Packages.xz").write_bytes(index)
    listed = f"SHA256:\n {sha256(index)} {len(index)} main/binary-arm64/Packages.xz\n"
    (top / "dists/trixie/InRelease").write_bytes(listed.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=top)) as server:
        server.top, server.troubles = top, []
        monkeypatch.setenv("DEBIAN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def fetch(folder, name="game"):
    packages = debian.with_dependencies(debian.read_index("trixie"), [name])
    list(debian.fetch_packages(packages, folder / "debs"))
    return sorted(path.stem for path in folder.glob("debs/*.deb"))


def test_a_package_comes_with_what_it_needs_and_no_more(mirror, tmp_path):
    assert fetch(tmp_path) == ["game", "libc", "mawk", "new-bus", "python"]
    assert "Filename: ./mawk.deb\n" in (tmp_path / "debs/Packages").read_text()


def test_a_dropped_connection_is_tried_again(mirror, tmp_path):
    mirror.troubles = ["cut", 503]
    assert "game" in fetch(tmp_path)


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("pool/libc.deb", "altered", "libc.deb does not match the hash"),
        ("dists/trixie/main/binary-arm64/Packages.xz", "altered", "Packages.xz does not match"),
        ("dists/trixie/InRelease", "<html>Please sign in", "not Debian's index"),
        ("pool/libc.deb", None, "no longer has .*libc.deb"),
    ],
)
def test_a_wrong_or_missing_file_is_named(mirror, tmp_path, file, content, said):
    (mirror.top / file).unlink()
    if content:
        (mirror.top / file).write_text(content)
    with pytest.raises(DeviceError, match=said):
        fetch(tmp_path)


def test_other_failures_are_told_apart(mirror, tmp_path, monkeypatch):
    with pytest.raises(DeviceError, match="no longer has the package gone"):
        fetch(tmp_path, "old-bus")
    mirror.troubles = [403] * 3
    with pytest.raises(DeviceError, match=r"refused a download .*403"):
        fetch(tmp_path)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DEBIAN_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(DeviceError, match=r"connection to 127\.0\.0\.1 failed"):
            fetch(tmp_path)


@pytest.mark.slow
def test_a_wheel_that_is_not_the_locked_one_is_refused(tmp_path, monkeypatch):
    wheel = wheels.write_own_wheel(tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    lock = tmp_path / "lock.txt"
    lock.write_text(f"doigt=={wheel.name.split('-')[1]} --hash=sha256:{sha256(b'another')}")
    with pytest.raises(DeviceError, match="DO NOT MATCH THE HASHES"):
        list(wheels.fetch_wheels(SYSTEMS["trixie"], [lock], tmp_path / "wheels"))
