import os
import socket
import tempfile
from pathlib import Path
from threading import Event, Lock

import pytest

from doigt.board.system import Watchdog, power_off, signal_handler
from doigt.errors import DeviceError


@pytest.fixture(autouse=True)
def outside_systemd(monkeypatch, tmp_path):
    for name in ("NOTIFY_SOCKET", "DOIGT_MAY_POWER_OFF"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))  # the real systemctl is out of reach
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def systemd(monkeypatch):
    # Not tmp_path, which can be too long for a socket's address.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        yield listener


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100))
        except BlockingIOError:
            return messages


def test_ready_is_announced(systemd):
    Watchdog().ready()
    assert heard(systemd) == [b"READY=1"]


def test_a_fast_loop_feeds_at_once_and_then_every_two_seconds(systemd):
    watchdog = Watchdog()
    fed_at = []
    for turn in range(1000):
        watchdog.feed(turn / 100)
        fed_at += [turn / 100 for message in heard(systemd) if message == b"WATCHDOG=1"]
    assert fed_at == [0, 2, 4, 6, 8]


def test_nothing_is_sent_outside_systemd(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed(0)
    assert heard(systemd) == []


def test_a_listener_that_stops_reading_does_not_block_the_loop(systemd):
    watchdog = Watchdog()
    for turn in range(2000):
        watchdog.feed(turn * 10)
    heard(systemd)
    watchdog.feed(1e6)
    assert heard(systemd) == [b"WATCHDOG=1"]


@pytest.mark.skipif(not Path("/proc/net/unix").exists(), reason="abstract sockets are Linux's")
def test_an_abstract_address_is_understood(monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0doigt-test-{os.getpid()}")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@doigt-test-{os.getpid()}")
        Watchdog().ready()
        assert heard(listener) == [b"READY=1"]


def stand_in_systemctl(folder, then=""):
    (folder / "systemctl").write_text(f'#!/bin/sh\necho "$@" > "{folder}/asked"\n{then}\n')
    (folder / "systemctl").chmod(0o755)
    return folder / "asked"


def test_an_installed_table_powers_off_without_asking_for_a_password(tmp_path, monkeypatch):
    asked = stand_in_systemctl(tmp_path)
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    power_off()
    assert asked.read_text() == "--no-ask-password poweroff\n"


def test_a_laptop_is_never_powered_off(tmp_path):
    asked = stand_in_systemctl(tmp_path)
    with pytest.raises(DeviceError, match="Only an installed table"):
        power_off()
    assert not asked.exists()


def test_a_refusal_gives_its_reason_and_the_remedy(tmp_path, monkeypatch):
    stand_in_systemctl(tmp_path, then="echo Access denied >&2; exit 1")
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    with pytest.raises(DeviceError, match=r"Access denied.*install\.sh"):
        power_off()


def test_a_system_without_systemctl_is_a_device_error(monkeypatch):
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    with pytest.raises(DeviceError, match="sudo poweroff"):
        power_off()


def test_a_signal_may_arrive_while_the_lock_that_it_needs_is_held():
    lock, stopped = Lock(), Event()
    handler = signal_handler(lambda: lock.acquire(timeout=20) and stopped.set())
    with lock:
        handler(15, None)
    assert stopped.wait(20)
