"""A fault does to the Pi's own code path what it does on the virtual clock."""

import errno
import json
import time

import pytest

from doigt.errors import BadInput
from doigt_sim.stand_in import client, protocol
from doigt_sim.stand_in.control import StandIn
from tests.checks.test_doctor import MISTAKES
from tests.cli.playing import doigt

CONFIGURATION = b"\x5d"  # reads 0x24 after a reset
ONE_OF_EACH_SORT = ("11", "12", "14", "15", "21", "22", "23", "27")


@pytest.fixture
def board(monkeypatch):
    with StandIn() as board:
        monkeypatch.setenv(protocol.SOCKET_VARIABLE, board.environment[protocol.SOCKET_VARIABLE])
        yield board


def readings(bus):
    def read():
        try:
            return bus.read_i2c_block_data(0x5A, CONFIGURATION, 1)
        except OSError as error:
            return error.errno

    return {read() for _ in range(100)}


def test_faults_of_the_bus_act(board):
    bus = client.SMBus(1)
    assert readings(bus) == {b"\x24"}
    board.inject("all_ones")
    assert readings(bus) == {b"\x24", b"\xff"}
    board.inject("sda_grounded")
    assert readings(bus) == {b"\x00", b"\xff"}
    board.inject("no_power")
    assert readings(bus) == {errno.EREMOTEIO}
    board.inject("scl_grounded")
    assert readings(bus) == {errno.ETIMEDOUT}


def test_faults_of_the_system_act(board):
    board.inject("i2c_forbidden")
    with pytest.raises(PermissionError):
        client.SMBus(1)
    board.inject("no_gpio_library")
    with pytest.raises(ImportError):
        client.Gpio("GPIO").setmode(client.Gpio.BCM)
    board.inject("chip_on_display_bus")
    board.inject("stall", seconds=0.2)
    began = time.monotonic()
    assert client.SMBus(3).read_i2c_block_data(0x5A, CONFIGURATION, 1) == b"\x24"
    assert time.monotonic() - began >= 0.2


def test_a_fault_that_could_do_nothing_is_refused_and_the_board_lives_on(board):
    bus = client.SMBus(1)
    with pytest.raises(BadInput, match="Did you mean no_power"):
        board.inject("nopower")
    with pytest.raises(BadInput, match="before you start"):
        board.inject("i2c_disabled")
    assert readings(bus) == {b"\x24"}


@pytest.mark.slow
@pytest.mark.parametrize(("code", "kind"), [(c, k) for c, k in MISTAKES if c in ONE_OF_EACH_SORT])
def test_the_doctor_finds_a_mistake_through_the_stand_in(code, kind, home):
    home.mkdir()
    (home / "settings.toml").write_text("[parts]\nmicrophone = false")
    with StandIn() as board:
        board.inject(kind)
        result = doigt("doctor", "--board", "pi", "--json", env=board.environment)
    assert int(code) in [check["code"] for check in json.loads(result.stdout)["checks"]]
