import errno
import os

import pytest

from doigt.files.atomic import write_atomically, write_output
from tests.store.cuts.recorder import UNAVAILABLE, run_recorded


def test_a_link_and_the_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    write_atomically(home / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        write_atomically(home / "file", b"new")
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {"file": b"old"}


@pytest.mark.skipif(bool(UNAVAILABLE), reason=str(UNAVAILABLE))
def test_a_power_cut_leaves_settings_and_calibration_old_or_new():
    outcomes = run_recorded("tests.store.cuts.rewrites")
    assert (outcomes[0], outcomes[-1]) == (["old"], ["new"])
    assert not any("spoilt" in found for found in outcomes)


def test_a_users_output_replaces_a_file_but_not_a_pipe_and_makes_no_folder(tmp_path):
    file, pipe = tmp_path / "file", tmp_path / "pipe"
    file.write_bytes(b"old")
    os.mkfifo(pipe)
    with file.open("rb") as old, open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(file, b"new")
        write_output(pipe, b"new")
        assert (old.read(), file.read_bytes(), reader.read()) == (b"old", b"new", b"new")
    with pytest.raises(FileNotFoundError):
        write_output(tmp_path / "misspelt" / "file", b"new")
