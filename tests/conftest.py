import logging
import os
import socket
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from doigt.language import set_terminal_language

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

if sys.platform == "win32":  # these two import modules that only Unix has
    collect_ignore = ["cli/test_terminal.py", "store/test_bad_disks.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The folders with the longest tests go first, so that no worker is left alone at the end."""
    rank = {"web": 0, "board": 1, "checks": 2}
    items.sort(key=lambda item: rank.get(item.path.parent.name, len(rank)))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty home of its own, and speaks English."""
    monkeypatch.setenv("DOIGT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    yield tmp_path / "home"
    set_terminal_language(None)
    for package in ("doigt", "doigt_sim"):  # a command that ran in this process set these
        logging.getLogger(package).setLevel(logging.NOTSET)
    # A doigt that ran as a process plays on round a bug in a part, and leaves it here.
    if os.path.isfile(log := tmp_path / "home/doigt.log"):
        assert "doigt.runtime.failures" not in log.read_text(), log.read_text()


@pytest.fixture
def free_port():
    """For a server in another process. Held on every address, so no other socket is given it."""
    with socket.socket() as holder:
        holder.bind(("0.0.0.0", 0))
        # Lets the server listen on it. Set before the bind, it could give a shared port.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        yield holder.getsockname()[1]


@pytest.fixture(scope="session")
def shared_data():
    def find(name):
        if not (SHARED_DATA / name).exists():
            pytest.skip(f"the {name} data set is not beside the checkout, in ../shared/data")
        return SHARED_DATA / name

    return find
