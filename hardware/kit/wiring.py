"""Wiring diagrams, through WireViz, and pin tables."""

import json
import re
import subprocess
from typing import Any

from .description import Kit, Terminal, pad_names
from .header import SIGNALS
from .markdown import table

# WireViz's codes. The first four are the colours of a STEMMA QT cable.
COLOURS = {"GND": "BK", "3V3": "RD", "SDA": "BU", "SCL": "YE", "5V": "OG"}
OTHER_COLOUR = "GN"
COLOUR_NAMES = {
    "BK": "black",
    "RD": "red",
    "BU": "blue",
    "YE": "yellow",
    "OG": "orange",
    "GN": "green",
}

Wire = tuple[Terminal, Terminal]


def colour(kit: Kit, build: str, wire: Wire) -> str:
    net = next(name for name, ends in kit.nets(build).items() if wire[1] in ends)
    return COLOURS.get(net) or COLOURS.get(wire[1][1], OTHER_COLOUR)


def _pad_wires(kit: Kit, build: str) -> list[Wire]:
    if kit.builds[build].sensor == "buttons":
        return []
    chips = {kit.modules[name].address: name for name in kit.builds[build].modules}
    return [
        ((chips[kit.pads[pad][0]], f"E{kit.pads[pad][1]}"), (f"pads_{kit.clip(pad)[0]}", pad))
        for pad in pad_names(kit.builds[build].seats)
    ]


def _title(kit: Kit, name: str) -> str:
    if name in kit.modules:
        return kit.modules[name].title
    return "Raspberry Pi" if name == "pi" else name.replace("pads_", "Pads ")


def _pin(kit: Kit, name: str, pin: str) -> str:
    if name == "pi":
        return f"pin {pin} ({SIGNALS[int(pin)]})"
    legs = kit.modules[name].legs if name in kit.modules else []
    return f"leg {legs.index(pin) + 1} ({pin})" if pin in legs else pin


def harness(kit: Kit, build: str) -> dict[str, Any]:
    """The build in WireViz's terms. A link between two pins of one module becomes a note."""
    wires = kit.wires(build)
    links = [wire for wire in wires if wire[0][0] == wire[1][0]]
    between = [wire for wire in wires if wire not in links] + _pad_wires(kit, build)
    pins: dict[str, list[str]] = {}
    bundles: dict[tuple[str, str], list[Wire]] = {}
    for wire in between:
        bundles.setdefault((wire[0][0], wire[1][0]), []).append(wire)
        for name, pin in wire:
            if pin not in pins.setdefault(name, []):
                pins[name].append(pin)

    connectors = {}
    for name, used in pins.items():
        notes = [kit.modules[name].note] if name in kit.modules else []
        notes += [f"link {_pin(kit, *b)} to {_pin(kit, *a)}" for a, b in links if a[0] == name]
        connector = {"pins": [_pin(kit, name, pin) for pin in used], "show_pincount": False}
        connectors[_title(kit, name)] = connector | {
            "notes": "\n".join(filter(None, notes)) or None
        }

    cables, connections = {}, []
    for n, ((source, target), bundle) in enumerate(bundles.items(), start=1):
        to_pads = target.startswith("pads")
        colours = ["GY" if to_pads else colour(kit, build, wire) for wire in bundle]
        cables[f"W{n}"] = {
            "colors": colours,
            "category": "bundle",
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append(
            [
                {_title(kit, source): [_pin(kit, *wire[0]) for wire in bundle]},
                {f"W{n}": list(range(1, len(bundle) + 1))},
                {_title(kit, target): [_pin(kit, *wire[1]) for wire in bundle]},
            ]
        )
    options = {"fontname": "DejaVu Sans", "color_mode": "full"}
    return {
        "options": options,
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }


def source(kit: Kit, build: str) -> bytes:
    """JSON is YAML too, so the `wireviz` command reads this."""
    return (json.dumps(harness(kit, build), indent=1, ensure_ascii=False) + "\n").encode()


def diagram(kit: Kit, build: str) -> bytes:
    from wireviz import wireviz

    graph = wireviz.parse(harness(kit, build), return_types="harness").graph.source
    drawn = subprocess.run(["dot", "-Tsvg"], input=graph.encode(), capture_output=True, check=True)
    return re.sub(rb"<!--.*?-->\n|<!DOCTYPE.*?>\n", b"", drawn.stdout, flags=re.DOTALL)


def pin_table(kit: Kit, build: str) -> str:
    def end(terminal: Terminal) -> list[str]:
        return [_title(kit, terminal[0]), _pin(kit, *terminal)]

    wires = [
        [*end(wire[0]), *end(wire[1]), COLOUR_NAMES[colour(kit, build, wire)]]
        for wire in kit.wires(build)
    ]
    modules = [kit.modules[name] for name in kit.builds[build].modules]
    notes = [f"- {module.title}: {module.note}." for module in modules if module.note]
    pads = [
        [str(seat), kit.clip(f"{seat}L"), kit.clip(f"{seat}R")]
        for seat in range(1, kit.builds[build].seats + 1)
    ]
    electrodes = [
        "## Pads",
        "A0 is electrode 0 of touch board A (address 0x5A). Board B is at 0x5B.",
        table(["Seat", "L: the turned card", "R: the second card"], pads),
    ]
    load = kit.milliamps(build)
    budget = [[s.pi, s.draw, load, s.draw + load, s.milliamps] for s in kit.supplies]
    sections = [
        f"# {kit.builds[build].title}",
        f"Follow [the steps](../steps/{build}-en.md), or [the wiring diagram]({build}.svg).",
        "## Wires",
        "Pin numbers are positions on the Pi's header. Unplug the Pi before moving a wire.",
        table(["From", "Pin", "To", "Pin", "Colour"], wires),
        "\n".join(notes),
        *(electrodes if _pad_wires(kit, build) else ()),
        "## Current, in mA",
        "Calculated, not measured: every part at its most, all at once.",
        table(["Pi", "The Pi", "The kit", "In all", "Supply needed"], budget),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"
