"""Reads kit.toml, and works out what it implies: nets, pad names and currents."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from . import KitError
from .header import RAILS, SIGNALS

SOURCE = Path(__file__).parents[1] / "kit.toml"

Count = Annotated[int, Meta(gt=0)]
Length = Annotated[float, Meta(gt=0, le=1000)]
Terminal = tuple[str, str]  # a module, or "pi", and one of its pins


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Table(Record, frozen=True):
    seats: Annotated[int, Meta(ge=2, le=8)]
    diameter: Length


class Cardboard(Record, frozen=True):
    tables: list[Table]
    tape: Length
    pad: Length
    pad_spacing: Length
    hole: Length
    overlay: Length
    track_cover: Length
    led: Length
    led_pitch: Length
    button: Length


class Supply(Record, frozen=True):
    pi: str
    milliamps: Count
    draw: Count


class Module(Record, frozen=True):
    title: str
    note: str = ""
    address: int | None = None
    milliamps: int = 0
    legs: list[str] = []  # of a bare chip, from leg 1
    outputs: list[str] = []  # other pins that wires may come from
    wires: dict[str, str] = {}

    def has(self, pin: str) -> bool:
        return pin in (*self.legs, *self.outputs, *self.wires)


class Build(Record, frozen=True):
    title: str
    seats: Count
    modules: list[str]
    parts: dict[str, Count]
    sensor: Literal["mpr121", "buttons"] = "mpr121"
    box_depth: Length = 40  # the speaker, or the Pi with its wires standing up


class Part(Record, frozen=True):
    name: str
    price: Annotated[float, Meta(ge=0, le=10_000)]
    number: str = ""
    pack: Count = 1
    spares: Annotated[float, Meta(ge=0, le=1)] = 0
    estimate: bool = False


class Kit(Record, frozen=True):
    led_cap: Count
    led_hands: Literal["RL"]
    pads: dict[str, tuple[int, Annotated[int, Meta(ge=0, le=11)]]]
    cardboard: Cardboard
    supplies: list[Supply]
    modules: dict[str, Module]
    builds: dict[str, Build]
    computer: dict[str, Count]
    microphone: dict[str, Count]
    parts: dict[str, Part]

    def table_of(self, build: str) -> Table:
        return next(t for t in self.cardboard.tables if t.seats == self.builds[build].seats)

    def wires(self, build: str) -> list[tuple[Terminal, Terminal]]:
        """Each wire as (where it comes from, the module's own pin)."""
        return [
            ((source.partition(".")[0], source.partition(".")[2]), (name, pin))
            for name in self.builds[build].modules
            for pin, source in self.modules[name].wires.items()
        ]

    def nets(self, build: str) -> dict[str, list[Terminal]]:
        """Terminals that are joined, by wires or inside the Pi, under the name of their signal."""
        inside_pi = [(("", signal), ("pi", str(pin))) for pin, signal in SIGNALS.items()]
        groups: list[list[Terminal]] = []
        for ends in inside_pi + self.wires(build):
            joined = [group for group in groups if set(group) & set(ends)]
            groups = [group for group in groups if group not in joined]
            groups.append(sorted({*ends, *(end for group in joined for end in group)}))
        nets = {}
        for group in groups:
            signals = [pin for module, pin in group if not module]
            if any(module not in ("", "pi") for module, _ in group):
                name = signals[0] if signals else "_".join(group[-1]).upper()
                nets[name] = [end for end in group if end[0]]
        return dict(sorted(nets.items(), key=lambda net: (net[0] not in RAILS, net[0])))

    def milliamps(self, build: str) -> int:
        """The most that a build takes from the Pi's supply, the Pi itself left out."""
        names = self.builds[build].modules
        lit = self.led_cap if "leds" in names else 0
        return lit + sum(self.modules[name].milliamps for name in names)

    def header_pin(self, module: str, pin: str) -> int:
        """Where a wire that comes straight from the Pi is plugged."""
        return int(self.modules[module].wires[pin].removeprefix("pi."))

    def clip(self, pad: str) -> str:
        """The chip's letter and the electrode, as printed where a pad's lead is clipped: A0."""
        address, electrode = self.pads[pad]
        return f"{'ABCD'[address - 0x5A]}{electrode}"


def pad_names(seats: int) -> list[str]:
    return [f"{seat}{hand}" for seat in range(1, seats + 1) for hand in "LR"]


def load(path: Path = SOURCE) -> Kit:
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), Kit)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise KitError(f"{path.name} cannot be read: {error}. Correct it and retry.") from error
