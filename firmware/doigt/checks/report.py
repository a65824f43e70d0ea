"""The findings as JSON, and as one file to attach to a bug report. It names no player."""

import platform
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec

from doigt.board.wiring import hexadecimal
from doigt.checks.examination import Examination
from doigt.checks.finding import Finding, all_ok
from doigt.files.settings import Settings
from doigt.home import home
from doigt.referee.pads import Pad
from doigt.store.traces import stored_traces

_LIBRARIES = (
    *("doigt", "adafruit-blinka", "adafruit-circuitpython-mpr121", "rpi-lgpio", "RPi.GPIO"),
    *("lgpio", "adafruit-circuitpython-dotstar", "luma.oled", "sounddevice", "safetensors"),
    *("huggingface_hub", "gpiod"),
)
_BOOT_CONFIG = Path("/boot/firmware/config.txt")

Depths = dict[Pad, dict[str, int]]  # of each finger, in counts, by the electrodes that felt it


def summary(findings: Sequence[Finding]) -> dict[str, object]:
    checks = [{**msgspec.structs.asdict(finding), "ok": finding.ok} for finding in findings]
    return {"ok": all_ok(findings), "checks": checks}


def depths(examination: Examination) -> Depths:
    return {
        pad: {f"{hexadecimal(e.address)}/{e.number}": d for e, d in press.depths.items()}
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
        "libraries": _libraries(),
        "platform": examination.platform,
        "boot_config": _boot_config(),
        "wiring": settings.wiring(),
        "parts": settings.parts,
        "electrodes": {
            f"{hexadecimal(e.address)}/{e.number}": rest for e, rest in examination.rests.items()
        },
        "presses": presses,
        "traces": stored_traces(home()),
    }
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"


def _libraries() -> dict[str, str]:
    versions = {}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


def _boot_config() -> list[str] | None:
    try:
        lines = _BOOT_CONFIG.read_text(errors="replace").splitlines()
    except OSError:
        return None
    return [line for line in map(str.strip, lines) if line and not line.startswith("#")]
