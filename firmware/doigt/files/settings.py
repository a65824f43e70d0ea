"""The settings in force."""

from pathlib import Path
from typing import Any

from msgspec import Struct, field

from doigt.board.wiring import Wiring
from doigt.game import MAX_PLAYERS
from doigt.language import Language


class Parts(Struct, frozen=True, kw_only=True):
    """A part that is on is tried, and play goes on without it if it is not there."""

    piezo: bool = True
    leds: bool = True
    seat_leds: bool = False  # a pin driven high would be shorted by a button wired to it
    display: bool = True
    speaker: bool = True
    microphone: bool = True


class Voice(Struct, frozen=True, kw_only=True):
    model_folder: Path | None = None
    microphone: str | None = None  # part of its name


class Settings(Struct, frozen=True, kw_only=True):
    """None is a key that is not set."""

    choices: dict[str, Any] = {}  # the options that the file sets, by their names in `Options`
    port: int | None = None
    kit: str | None = None  # one of `board.kits.KITS`
    sound_output: str | None = None  # part of its name
    deck: Path | None = None
    parts: Parts = Parts()
    voice: Voice = Voice()
    wiring: Wiring = field(default_factory=Wiring)
    seats: int = MAX_PLAYERS  # how many were built
    maps_pads: bool = False  # the file has a [pads] table, which no calibration overrides

    @property
    def language(self) -> Language | None:
        return self.choices.get("lang")


def settings_path(home: Path) -> Path:
    return home / "settings.toml"


def calibration_path(home: Path) -> Path:
    return home / "calibration.toml"
