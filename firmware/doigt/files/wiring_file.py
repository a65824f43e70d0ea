"""The [wiring], [pads] and [buttons] tables of the settings."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from doigt.board.kits import Kit
from doigt.board.wiring import ELECTRODES, Electrode, Sensor, Wiring, default_pads, hexadecimal
from doigt.files.settings import Parts
from doigt.files.setup_progress import Seats
from doigt.files.toml_reader import OneOf, Place
from doigt.language import N_, _
from doigt.referee.pads import ALL_PADS, Pad, seat_of

_PINS_OF_BUS = {1: (2, 3), 3: (23, 24)}  # bus 3 as the installer sets it up
_LED_PINS = (10, 11)


class _Hex(int):
    def __str__(self) -> str:
        return hexadecimal(self)


def _address_among(*known: int) -> Callable[[Place], int]:
    """Reads 0x5A, 90, "0x5A", or "5a" as i2cdetect shows it."""

    def read(place: Place) -> int:
        for each in known:
            if str(place.value).strip().lower() in (f"{each}", f"{each:x}", f"{each:#x}"):
                return each
        shown = replace(place, value=_Hex(place.value)) if type(place.value) is int else place
        raise shown.not_among(map(_Hex, known))

    return read


PadName = Annotated[Pad, OneOf(ALL_PADS)]
Pin = Annotated[int, Meta(ge=2, le=27)]
ChipAddress = Annotated[int, _address_among(0x5A, 0x5B, 0x5C, 0x5D)]
ElectrodeNumber = Annotated[int, Meta(ge=0, le=ELECTRODES - 1)]
_Bus = Annotated[int, Meta(ge=0, le=255)]


class WiringTable(Struct, frozen=True):
    """None leaves a key to the kit, or to `Wiring`."""

    sensor: Sensor | None = None
    seats: Seats | None = None
    touch_bus: _Bus | None = None
    addresses: tuple[ChipAddress, ...] | None = None
    irq_pins: tuple[Pin, ...] | None = None
    seat_led_pins: tuple[Pin, ...] | None = None
    piezo_pin: Pin | None = None
    display_bus: _Bus | None = None
    display_addresses: tuple[Annotated[int, _address_among(0x3C, 0x3D)], ...] | None = None
    leds_per_seat: Annotated[int, Meta(ge=1, le=16)] | None = None


class PadEntry(Struct, frozen=True):
    electrode: ElectrodeNumber
    chip: ChipAddress | None = None  # by default, the pad's usual one


class WiringTables(Struct, frozen=True, kw_only=True):
    wiring: WiringTable = WiringTable()
    pads: dict[PadName, ElectrodeNumber | PadEntry] = {}
    buttons: dict[PadName, Pin] = {}


def wiring_in(tables: WiringTables, root: Place, kit: Kit, parts: Parts) -> Wiring:
    """`kit` already has the file's sensor and seats."""
    for table, pads in (("pads", tables.pads), ("buttons", tables.buttons)):
        if pad := next((pad for pad in pads if seat_of(pad) > kit.seats), None):
            raise root[table][pad].error(_("this seat is not built. Raise seats under [wiring]."))
    given = {key: value for key, value in asdict(tables.wiring).items() if value is not None}
    given.pop("seats", None)
    usual = Wiring(sensor=kit.sensor)
    usual = replace(
        usual,
        irq_pins=usual.irq_pins[: len(given.get("addresses", usual.addresses))],
        seat_led_pins=usual.seat_led_pins[: kit.seats],
    )
    buttons = {pad: pin for pad, pin in usual.button_pins.items() if seat_of(pad) <= kit.seats}
    wiring = replace(usual, **given, button_pins=buttons | tables.buttons)
    _check_lists(root["wiring"], wiring, kit.seats)
    _check_bus(root["wiring"], wiring, parts)
    _check_pins(root, wiring, parts)
    return replace(wiring, pads=_pads(tables.pads, root["pads"], wiring.addresses, kit.seats))


def check_each_electrode_once(pads: Mapping[Pad, Electrode], table: Place) -> None:
    users: dict[Electrode, Pad] = {}
    for pad, electrode in pads.items():
        if (other := users.setdefault(electrode, pad)) != pad:
            raise table[pad].error(_taken(electrode, other) + " " + _("Give each pad its own."))


def _check_lists(table: Place, wiring: Wiring, seats: int) -> None:
    for key in ("addresses", "display_addresses"):
        if not (addresses := getattr(wiring, key)):
            raise table[key].error(_("this list is empty. Give at least one address."))
        if len(set(addresses)) < len(addresses):
            raise table[key].error(_("this address is there twice. Keep one."))
    if len(wiring.irq_pins) > len(wiring.addresses):
        cause = _("there are more pins than touch chips. Give one for each address.")
        raise table["irq_pins"].error(cause)
    if len(wiring.seat_led_pins) > seats:
        cause = _("there are more pins than seats. Give one for each seat.")
        raise table["seat_led_pins"].error(cause)


def _check_bus(table: Place, wiring: Wiring, parts: Parts) -> None:
    if parts.display and wiring.sensor == "mpr121" and wiring.display_bus == wiring.touch_bus:
        cause = _(
            "the screen would hold up the touch chips on their bus. Give it another "
            "display_bus, or set display = false under [parts]."
        )
        raise table["display_bus" if "display_bus" in table else "touch_bus"].error(cause)


def _check_pins(root: Place, wiring: Wiring, parts: Parts) -> None:
    """No pin may serve twice. The error names a key that the file sets, not a default."""
    chips = wiring.sensor == "mpr121"
    screen = _PINS_OF_BUS.get(wiring.display_bus, ())
    buttons = {} if chips else wiring.button_pins
    seat_leds = wiring.seat_led_pins if parts.seat_leds else ()
    # The pins, what uses them, and the key that moves them.
    uses: list[tuple[Sequence[int], str, str]] = [
        (_PINS_OF_BUS.get(wiring.touch_bus, ()) if chips else (), N_("the touch chips' bus"), ""),
        (_LED_PINS if parts.leds else (), N_("the LED strip"), ""),
        (wiring.irq_pins if chips else (), N_("an IRQ wire"), "irq_pins"),
        ([wiring.piezo_pin] if parts.piezo else (), N_("the piezo"), "piezo_pin"),
        *(([pin], N_("a button"), pad) for pad, pin in buttons.items()),
        (screen if parts.display else (), N_("the screen's bus"), ""),
        (seat_leds, N_("a seat's LED"), "seat_led_pins"),
    ]
    tables = (root["wiring"], root["buttons"])
    places = {key: table[key] for _pins, _user, key in uses for table in tables if key in table}
    users: dict[int, str] = {}
    for pins, user, key in sorted(uses, key=lambda use: use[2] in places):
        for pin in pins:
            if pin in users and key in places:
                cause = _("GPIO{pin} is already taken by {part}. Choose another pin.")
                raise places[key].error(cause.format(pin=pin, part=_(users[pin])))
            if pin in users and (part := "seat_leds" if key else "display") in root["parts"]:
                cause = _("this part needs GPIO{pin}, which {part} has. Turn it off, or move one.")
                raise root["parts"][part].error(cause.format(pin=pin, part=_(users[pin])))
            users[pin] = user


def _pads(
    entries: Mapping[Pad, int | PadEntry], table: Place, addresses: tuple[int, ...], seats: int
) -> dict[Pad, Electrode]:
    usual = default_pads(addresses)
    given = {}
    for pad, written in entries.items():
        entry = written if isinstance(written, PadEntry) else PadEntry(written)
        if entry.chip:
            _address_among(*addresses)(table[pad]["chip"])
        usual_chip = usual[pad].address if pad in usual else addresses[0]
        given[pad] = Electrode(entry.chip or usual_chip, entry.electrode)
    check_each_electrode_once(given, table)
    others = {usual[pad]: pad for pad in usual if pad not in given and seat_of(pad) <= seats}
    for pad, electrode in given.items():
        if other := others.get(electrode):
            remedy = _("Give {pad} another here, or leave its seat out with seats under [wiring].")
            raise table[pad].error(_taken(electrode, other) + " " + remedy.format(pad=other))
    return dict(sorted(({pad: usual[pad] for pad in others.values()} | given).items()))


def _taken(electrode: Electrode, pad: Pad) -> str:
    cause = _("electrode {number} of the chip at {address} already belongs to {pad}.")
    return cause.format(number=electrode.number, address=hexadecimal(electrode.address), pad=pad)
