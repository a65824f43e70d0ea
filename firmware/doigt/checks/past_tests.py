"""Set-up's last pad tests, kept for the bug report: a builder switches off to mend a fault."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from doigt.board.wiring import Electrode
from doigt.checks.finding import Finding
from doigt.checks.report import Depths
from doigt.files.atomic import write_atomically
from doigt.referee.pads import Pad

_FILE = "pad-tests.json"


class PastTest(Struct, frozen=True):
    findings: list[Finding]
    pads: dict[Pad, Electrode]  # as far as it learnt them
    presses: Depths


def past_tests(home: Path) -> list[PastTest]:
    """The last of the whole table, and any of the first seat since then."""
    return list(_load(home).values())


def keep_test(home: Path, test: PastTest, whole: bool) -> None:
    tests = {"whole": test} if whole else _load(home) | {"first seat": test}
    with suppress(OSError):  # a disk that refuses is named when the calibration is written
        write_atomically(home / _FILE, msgspec.json.encode(tests))


def _load(home: Path) -> dict[str, PastTest]:
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=dict[str, PastTest])
    except (OSError, ValueError):
        return {}
