"""Cuts the power at every point of a change of settings and calibration: FOLDER."""

import json
import sys
from pathlib import Path
from random import Random

from doigt.board.wiring import Electrode
from doigt.files.calibration import Calibration, save_calibration
from doigt.files.settings_edit import set_options
from tests.store.cuts.disk import Fate, files_after, files_in
from tests.store.cuts.recorder import recording

_TRIES = 30


def _write(home, number):
    set_options(home, {"volume": number})
    save_calibration(home, Calibration({"1L": Electrode(0x5A, number)}))


def _outcomes(home):
    """For each point, which of the files was found old, new or spoilt."""
    _write(home, 1)
    old = files_in(home)
    with recording(home) as calls:
        _write(home, 2)
    new, random = files_in(home), Random(1)
    for point in range(len(calls) + 1):
        disks = [files_after(old, calls[:point], Fate(random)) for _ in range(_TRIES)]
        yield sorted(
            {
                {old[name]: "old", new[name]: "new"}.get(disk.get(name), "spoilt")
                for disk in disks
                for name in old
            }
        )


if __name__ == "__main__":
    print(json.dumps(list(_outcomes(Path(sys.argv[1], "home")))))
