"""The settings in force."""

from pathlib import Path

from msgspec import Struct, field

from doigt.board.wiring import Wiring
from doigt.game import MAX_PLAYERS
from doigt.language import Language
from doigt.referee.timing import Timing
from doigt.table.options import CallMode, CardMode, Commentary, Length, Pace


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
    """None is an option that is not set."""

    language: Language | None = None
    timing: Timing | None = None
    calls: CallMode | None = None
    cards: CardMode | None = None
    volume: int | None = None
    pace: Pace | None = None
    length: Length | None = None
    commentary: Commentary | None = None
    names: tuple[str, ...] = ()  # by seat
    port: int | None = None
    kit: str | None = None  # one of `board.kits.KITS`
    sound_output: str | None = None  # part of its name
    deck: Path | None = None
    parts: Parts = Parts()
    voice: Voice = Voice()
    wired: Wiring = field(default_factory=Wiring)
    seats: int = MAX_PLAYERS  # how many were built
    maps_pads: bool = False  # the file has a [pads] table, which no calibration overrides

    def wiring(self) -> Wiring:
        return self.wired


def settings_path(home: Path) -> Path:
    return home / "settings.toml"


def calibration_path(home: Path) -> Path:
    return home / "calibration.toml"
