"""The [wiring], [pads] and [buttons] tables of the settings."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec.structs import replace

from doigt.board.kits import Kit
from doigt.board.wiring import (
    ELECTRODES,
    Electrode,
    Sensor,
    Wiring,
    default_button_pins,
    default_pads,
    hexadecimal,
)
from doigt.files.settings import Parts
from doigt.files.toml_reader import Node
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import N_, _
from doigt.referee.pads import ALL_PADS, seat_of

TOUCH_ADDRESSES = (0x5A, 0x5B, 0x5C, 0x5D)

_DISPLAY_ADDRESSES = (0x3C, 0x3D)
_GPIO = (2, 27)
_NUMBERS = {
    "touch_bus": (0, 255),
    "piezo_pin": _GPIO,
    "display_bus": (0, 255),
    "leds_per_seat": (1, 16),
}
WIRING_KEYS = (
    "sensor",
    "seats",
    "addresses",
    "irq_pins",
    "seat_led_pins",
    "display_addresses",
    *_NUMBERS,
)
_PINS_OF_BUS = {1: (2, 3), 3: (23, 24)}  # bus 3 as the installer sets it up
_LED_PINS = (10, 11)


def read_sensor(table: Node | None, kit: Kit) -> Sensor:
    node = table.fields(*WIRING_KEYS).get("sensor") if table else None
    return node.choice(get_args(Sensor)) if node else kit.sensor


def read_wiring(tables: dict[str, Node], parts: Parts, kit: Kit) -> tuple[Wiring, int]:
    """With how many seats were built."""
    fields = tables["wiring"].fields(*WIRING_KEYS) if "wiring" in tables else {}
    buttons = tables["buttons"].fields(*ALL_PADS) if "buttons" in tables else {}
    switches = tables["parts"].entries() if "parts" in tables else {}
    seats = fields["seats"].integer(MIN_PLAYERS, MAX_PLAYERS) if "seats" in fields else kit.seats
    numbers = {key: fields[key].integer(*_NUMBERS[key]) for key in _NUMBERS if key in fields}
    wiring = replace(Wiring(sensor=kit.sensor), **numbers)
    for key, known in (("addresses", TOUCH_ADDRESSES), ("display_addresses", _DISPLAY_ADDRESSES)):
        if key in fields:
            wiring = replace(wiring, **{key: _addresses(fields[key], known)})
    wiring = replace(
        wiring,
        irq_pins=_irq_pins(fields.get("irq_pins"), wiring),
        button_pins=_button_pins(buttons, seats),
        seat_led_pins=_seat_led_pins(fields.get("seat_led_pins"), seats),
    )
    _check_buses(fields, wiring, parts)
    _check_pins(fields | buttons | switches, wiring, parts)
    return replace(wiring, pads=_pads(tables.get("pads"), wiring.addresses, seats)), seats


def address(node: Node, known: Sequence[int]) -> int:
    """0x5A, 90, "0x5A", or "5a" as i2cdetect shows it."""
    written = str(node.value).strip().lower() if isinstance(node.value, int | str) else ""
    for each in known:
        if written in (f"{each}", f"{each:x}", f"{each:#x}"):
            return each
    shown = replace(node, value=_Hex(node.value)) if type(node.value) is int else node
    raise shown.not_among(map(_Hex, known))


def check_each_electrode_once(pads: Iterable[tuple[str, Electrode, Node]]) -> None:
    users: dict[Electrode, str] = {}
    for pad, electrode, node in pads:
        if (other := users.setdefault(electrode, pad)) != pad:
            raise node.error(_taken(electrode, other) + " " + _("Give each pad its own."))


class _Hex(int):
    def __str__(self) -> str:
        return hexadecimal(self)


def _addresses(node: Node, known: Sequence[int]) -> tuple[int, ...]:
    addresses: list[int] = []
    for item in node.one_or_more():
        if (found := address(item, known)) in addresses:
            raise item.error(_("this address is there twice. Keep one."))
        addresses.append(found)
    if not addresses:
        raise node.error(_("this list is empty. Give at least one address."))
    return tuple(addresses)


def _irq_pins(node: Node | None, wiring: Wiring) -> tuple[int, ...]:
    if node is None:
        return wiring.irq_pins[: len(wiring.addresses)]
    pins = tuple(item.integer(*_GPIO) for item in node.one_or_more())
    if len(pins) > len(wiring.addresses):
        raise node.error(_("there are more pins than touch chips. Give one for each address."))
    return pins


def _check_buses(fields: dict[str, Node], wiring: Wiring, parts: Parts) -> None:
    if parts.display and wiring.sensor == "mpr121" and wiring.display_bus == wiring.touch_bus:
        cause = _(
            "the screen would hold up the touch chips on their bus. Give it another "
            "display_bus, or set display = false under [parts]."
        )
        raise (fields.get("display_bus") or fields["touch_bus"]).error(cause)


def _check_pins(fields: dict[str, Node], wiring: Wiring, parts: Parts) -> None:
    """`fields` has the keys of [wiring], [parts] and [buttons], to lay a clash at one of them."""
    chips = wiring.sensor == "mpr121"
    screen = _PINS_OF_BUS.get(wiring.display_bus, ())
    buttons = {} if chips else wiring.button_pins
    seat_leds = wiring.seat_led_pins if parts.seat_leds else ()
    uses: list[tuple[Sequence[int], str, str]] = [
        (_PINS_OF_BUS.get(wiring.touch_bus, ()) if chips else (), N_("the touch chips' bus"), ""),
        (_LED_PINS if parts.leds else (), N_("the LED strip"), ""),
        (wiring.irq_pins if chips else (), N_("an IRQ wire"), "irq_pins"),
        ([wiring.piezo_pin] if parts.piezo else (), N_("the piezo"), "piezo_pin"),
        *(([pin], N_("a button"), pad) for pad, pin in buttons.items()),
        (screen if parts.display else (), N_("the screen's bus"), ""),
        (seat_leds, N_("a seat's LED"), "seat_led_pins"),
    ]
    users: dict[int, str] = {}
    # Defaults first, so that a clash is laid at a line of the file.
    for pins, user, key in sorted(uses, key=lambda use: use[2] in fields):
        for pin in pins:
            if pin in users and key in fields:
                cause = _("GPIO{pin} is already taken by {part}. Choose another pin.")
                raise fields[key].error(cause.format(pin=pin, part=_(users[pin])))
            if pin in users and (switch := fields.get("seat_leds" if key else "display")):
                cause = _("this part needs GPIO{pin}, which {part} has. Turn it off, or move one.")
                raise switch.error(cause.format(pin=pin, part=_(users[pin])))
            users[pin] = user


def _seat_led_pins(node: Node | None, seats: int) -> tuple[int, ...]:
    if node is None:
        return Wiring().seat_led_pins[:seats]
    pins = tuple(item.integer(*_GPIO) for item in node.one_or_more())
    if len(pins) > seats:
        raise node.error(_("there are more pins than seats. Give one for each seat."))
    return pins


def _button_pins(nodes: dict[str, Node], seats: int) -> dict[str, int]:
    _check_built(nodes, seats)
    usual = {pad: pin for pad, pin in default_button_pins().items() if seat_of(pad) <= seats}
    return usual | {pad: node.integer(*_GPIO) for pad, node in nodes.items()}


def _check_built(pads: dict[str, Node], seats: int) -> None:
    for pad, node in pads.items():
        if seat_of(pad) > seats:
            raise node.error(_("this seat is not built. Raise seats under [wiring]."))


def _pads(table: Node | None, addresses: tuple[int, ...], seats: int) -> dict[str, Electrode]:
    usual = default_pads(addresses)
    nodes = table.fields(*ALL_PADS) if table else {}
    given = {
        pad: _electrode(node, addresses, usual[pad].address if pad in usual else addresses[0])
        for pad, node in nodes.items()
    }
    check_each_electrode_once((pad, given[pad], node) for pad, node in nodes.items())
    others = {usual[pad]: pad for pad in usual if pad not in given and seat_of(pad) <= seats}
    _check_built(nodes, seats)
    for pad, node in nodes.items():
        if other := others.get(given[pad]):
            remedy = _("Give {pad} another here, or leave its seat out with seats under [wiring].")
            raise node.error(_taken(given[pad], other) + " " + remedy.format(pad=other))
    return dict(sorted(({pad: e for e, pad in others.items()} | given).items()))


def _electrode(node: Node, addresses: tuple[int, ...], usual_chip: int) -> Electrode:
    if not isinstance(node.value, dict):
        return Electrode(usual_chip, node.integer(0, ELECTRODES - 1))
    fields = node.fields("chip", "electrode", required=["electrode"])
    chip = address(fields["chip"], addresses) if "chip" in fields else usual_chip
    return Electrode(chip, fields["electrode"].integer(0, ELECTRODES - 1))


def _taken(electrode: Electrode, pad: str) -> str:
    cause = _("electrode {number} of the chip at {address} already belongs to {pad}.")
    return cause.format(number=electrode.number, address=_Hex(electrode.address), pad=pad)
