"""The findings as JSON, and as one file to attach to a bug report. It names no player."""

import platform
from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path

import msgspec
from msgspec import Struct

from doigt.board.wiring import Electrode, hexadecimal
from doigt.checks.examination import Examination
from doigt.checks.finding import Finding, all_ok
from doigt.files.notes import read_note, write_note
from doigt.files.settings import Settings
from doigt.home import home
from doigt.referee.pads import Pad
from doigt.store.traces import stored_traces

_BOOT_CONFIG = Path("/boot/firmware/config.txt")
_PAD_TESTS = "pad-tests.json"

Depths = dict[Pad, dict[str, int]]  # of each finger, in counts, by the electrodes that felt it


class PadTest(Struct, frozen=True):
    """A pad test's result. It is stored, since a builder switches off to mend a fault."""

    findings: list[Finding]
    pads: dict[Pad, Electrode]  # as far as the test learnt them
    presses: Depths


def last_pad_tests() -> dict[str, PadTest]:
    """The last test of the whole table, and any test of the first seat since then."""
    return read_note(home() / _PAD_TESTS, dict[str, PadTest]) or {}


def keep_pad_test(findings: list[Finding], examination: Examination, whole: bool) -> None:
    test = PadTest(findings, examination.learnt.pads, depths(examination))
    tests = {"whole": test} if whole else last_pad_tests() | {"first seat": test}
    write_note(home() / _PAD_TESTS, tests)


def summary(findings: Sequence[Finding]) -> dict[str, object]:
    checks = [{**msgspec.structs.asdict(finding), "ok": finding.ok} for finding in findings]
    return {"ok": all_ok(findings), "checks": checks}


def depths(examination: Examination) -> Depths:
    return {
        pad: {_name(electrode): depth for electrode, depth in press.depths.items()}
        for pad, press in examination.presses.items()
    }


def report(
    findings: Sequence[Finding],
    examination: Examination,
    settings: Settings,
    board: str,
    presses: Depths,
) -> bytes:
    whole = {
        **summary(findings),
        "board": board,
        "system": platform.platform(),
        "python": platform.python_version(),
        "libraries": {each.name: each.version for each in distributions()},
        "platform": examination.platform,
        "boot_config": _boot_config(),
        "wiring": settings.wiring,
        "parts": settings.parts,
        "electrodes": {_name(electrode): rest for electrode, rest in examination.rests.items()},
        "presses": presses,
        "traces": stored_traces(home()),
    }
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"


def _name(electrode: Electrode) -> str:
    return f"{hexadecimal(electrode.address)}/{electrode.number}"


def _boot_config() -> list[str] | None:
    try:
        lines = _BOOT_CONFIG.read_text(errors="replace").splitlines()
    except OSError:
        return None
    return [line for line in map(str.strip, lines) if line and not line.startswith("#")]
