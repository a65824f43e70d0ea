"""What a description must satisfy before anything is generated from it."""

from collections.abc import Iterator

from .description import Kit, pad_names
from .header import I2S_INPUT, MOST_FROM_GPIO, RAILS, RESERVED, SIGNALS


def faults(kit: Kit) -> list[str]:
    found = [*_unknown_names(kit)]
    if found:
        return found
    found += _shared_electrodes(kit)
    for build in kit.builds:
        for rule in (_pin_conflicts, _wrong_rails, _missing_sensors, _overloads):
            found += [f"{build}: {fault}" for fault in rule(kit, build)]
    return found


def _unknown_names(kit: Kit) -> Iterator[str]:
    if sorted(kit.pads) != pad_names(8):
        yield "[pads] must list 1L, 1R … 8R and nothing else"
    for part in sorted((kit.computer | kit.microphone).keys() - kit.parts.keys()):
        yield f"{part} is not under [parts]"
    for name, build in kit.builds.items():
        unknown = [module for module in build.modules if module not in kit.modules]
        unknown += [part for part in build.parts if part not in kit.parts]
        if unknown:
            yield f"{name}: {', '.join(unknown)} is not under [modules] or [parts]"
            continue
        for (source, pin), (module, _) in kit.wires(name):
            on_header = source == "pi" and pin in map(str, SIGNALS)
            if not on_header and not (source in build.modules and kit.modules[source].has(pin)):
                yield f"{name}: {module} is wired to {source}.{pin}, which this build lacks"


def _shared_electrodes(kit: Kit) -> Iterator[str]:
    owners: dict[tuple[int, int], str] = {}
    for pad, electrode in kit.pads.items():
        if owners.setdefault(electrode, pad) != pad:
            yield f"pads {owners[electrode]} and {pad} claim one electrode"


def _pin_conflicts(kit: Kit, build: str) -> Iterator[str]:
    has_i2s = any("BCLK" in kit.modules[name].wires for name in kit.builds[build].modules)
    reserved = RESERVED | ({I2S_INPUT: "I2S"} if has_i2s else {})
    for net, terminals in kit.nets(build).items():
        users = [(module, pin) for module, pin in terminals if module != "pi"]
        names = " and ".join(f"{module}.{pin}" for module, pin in users)
        if net in reserved:
            yield f"{names} claims {net}, which belongs to {reserved[net]}"
        elif net.startswith("GPIO") and len(users) > 1 and not _is_i2c_bus(kit, users):
            yield f"{names} claim one pin, {net}"
    plugged = [pin for (source, pin), _ in kit.wires(build) if source == "pi"]
    for pin in sorted(set(plugged)):
        if plugged.count(pin) > 1 and SIGNALS[int(pin)] in RAILS:
            yield f"two wires claim header pin {pin}; move one to another {SIGNALS[int(pin)]} pin"


def _is_i2c_bus(kit: Kit, users: list[tuple[str, str]]) -> bool:
    addresses = {kit.modules[module].address for module, _ in users} - {None}
    return len(addresses) == len(users) and {pin for _, pin in users} in ({"SDA"}, {"SCL"})


def _wrong_rails(kit: Kit, build: str) -> Iterator[str]:
    for net, terminals in kit.nets(build).items():
        for module, pin in terminals:
            # An I2C board pulls the bus up to its own supply, and 5 V would harm the Pi.
            on_bus = module != "pi" and kit.modules[module].address is not None
            rail = {"GND": "GND", "VCC": "5V", "5V": "5V", "Vin": "3V3" if on_bus else "5V"}.get(
                pin
            )
            if rail and net != rail:
                yield f"{module}.{pin} is on {net} and must be on {rail}"
            if pin in ("NO", "+") and net in RAILS:
                yield f"{module}.{pin} is on {net} and must be on a GPIO pin"


def _missing_sensors(kit: Kit, build: str) -> Iterator[str]:
    addresses = {kit.modules[name].address for name in kit.builds[build].modules}
    for pad in pad_names(min(kit.builds[build].seats, 8)):
        if kit.builds[build].sensor == "buttons":
            if f"button_{pad}" not in kit.builds[build].modules:
                yield f"pad {pad} needs the module button_{pad}"
        elif kit.pads[pad][0] not in addresses:
            yield f"pad {pad} needs a chip at 0x{kit.pads[pad][0]:02X}"


def _overloads(kit: Kit, build: str) -> Iterator[str]:
    modules = [kit.modules[name] for name in kit.builds[build].modules]
    if (driven := sum(m.milliamps for m in modules if "+" in m.wires)) > MOST_FROM_GPIO:
        yield f"it takes {driven} mA from the GPIO pins, which give {MOST_FROM_GPIO}"
    for supply in kit.supplies:
        needed = supply.draw + kit.milliamps(build)
        if needed > supply.milliamps:
            yield f"with a Pi {supply.pi} it needs {needed} mA; the supply gives {supply.milliamps}"
