"""Starts the emulated chips, and moves fingers on them."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from doigt.errors import BadInput
from doigt.referee.pads import Pad
from doigt_sim.hands.recorded import read_curves
from doigt_sim.stand_in import protocol
from doigt_sim.stand_in.protocol import ask
from doigt_sim.tables import BUTTONS
from doigt_sim.tabletop import Tabletop

_HOOK = "from doigt_sim.stand_in.client import install\n\ninstall()\n"


class StandIn:
    """Any Python started with `environment` finds these chips on I2C bus 1. Linux only."""

    def __init__(self, parts: bool = False, **build: object) -> None:
        """Takes the keywords of `Rig`: `chips`, `irq`, `oscillators`, `seed`, `table`, `filter`.

        With `parts` there are LEDs and a display too, which only take their time on the wire.
        """
        if (table := str(build.get("table", "ideal"))) != BUTTONS:
            Tabletop(table, seed=0)  # refused here, where the caller can see it
        self._parts = {protocol.PARTS_VARIABLE: "1"} if parts else {}
        self._folder = TemporaryDirectory(prefix="doigt-")
        self._path = str(Path(self._folder.name, "socket"))
        Path(self._folder.name, "sitecustomize.py").write_text(_HOOK)
        self._server = subprocess.Popen(
            [sys.executable, "-m", "doigt_sim.stand_in.server", self._path, json.dumps(build)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._server.stdout
        self._server.stdout.readline()
        self._link = protocol.connect(self._path)

    @property
    def environment(self) -> dict[str, str]:
        search = filter(None, [self._folder.name, os.environ.get("PYTHONPATH")])
        ours = {protocol.SOCKET_VARIABLE: self._path, "PYTHONPATH": os.pathsep.join(search)}
        return {**os.environ, **ours, **self._parts}

    def move(
        self, moves: Iterable[tuple[Pad, bool, float | None]], ramp: float | None = None
    ) -> None:
        """Each is a pad, whether down, and when in `time.monotonic()` seconds (None for now)."""
        ask(self._link, "move", [(*move, ramp) for move in moves])

    def count_in(self, ticks: Iterable[float], beat: float) -> None:
        """Tells the players when the call will be. Physical fingers then bob, ease and roll."""
        ask(self._link, "count_in", list(ticks), beat)

    def play_back(self, trace: str | Path) -> float:
        """The pads play this trace from now, as recorded. Gives its end. Raises BadInput."""
        read_curves(Path(trace))  # refused here, where the caller can see it
        return float(ask(self._link, "play_back", str(Path(trace).resolve())))

    def inject(
        self,
        kind: str,
        *,
        pad: Pad | None = None,
        address: int | None = None,
        seconds: float | None = None,
    ) -> None:
        """As `doigt_sim.faults.inject`. Raises BadInput for a fault that could have no effect."""
        where = {"pad": pad, "address": address, "seconds": seconds}
        if refusal := ask(self._link, "inject", kind, where):
            raise BadInput(refusal)

    def updates(self) -> list[tuple[float, float]]:
        """For each running chip, the time of one update and the period."""
        return [(at, period) for at, period in ask(self._link, "updates")]

    def driven(self) -> set[int]:
        """Every GPIO pin that has been made an output."""
        return set(ask(self._link, "driven"))

    def tones(self) -> list[tuple[float, float]]:
        """The piezo's changes of pitch since this was last asked, as (time, hertz)."""
        return [(at, hertz) for at, hertz in ask(self._link, "tones")]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._link.close()
        self._server.communicate()
        self._folder.cleanup()
