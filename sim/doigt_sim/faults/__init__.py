"""Breaks a rig: the faults met in the field, and the mistakes that builders make.

    inject(rig, "no_chip", address=0x5A, seconds=3)

A fault acts on the emulated bus, chips and pads, so the firmware has to find it out for itself.
"""

from collections.abc import Callable
from difflib import get_close_matches
from math import inf
from typing import NamedTuple

from doigt.board.wiring import hexadecimal
from doigt.errors import BadInput
from doigt.language import _
from doigt.referee.pads import ALL_PADS, Pad
from doigt_sim.faults import building, buttons, in_play, on_the_pads, poor_signal
from doigt_sim.faults.target import Target
from doigt_sim.rig import Rig


class FaultKind(NamedTuple):
    apply: Callable[[Target], None]
    seconds: float = inf  # how long it lasts, unless `seconds` is given
    at_start: bool = False  # it only shows if it is there before the firmware starts


KINDS: dict[str, FaultKind] = {
    "lead_clipped": FaultKind(in_play.lead_clipped),
    "writes_dropped": FaultKind(in_play.writes_dropped, 1.0),
    "stock_write": FaultKind(in_play.stock_write),
    "long_hold": FaultKind(in_play.long_hold, 60.0),
    "slow_press": FaultKind(in_play.slow_press),
    "pad_shorted": FaultKind(in_play.pad_shorted),
    "pad_dies": FaultKind(building.pad_unplugged),
    "chip_jolt": FaultKind(in_play.every_input_drops, 0.15),
    "chip_stuck_on": FaultKind(in_play.every_input_drops),
    "finger_at_start": FaultKind(in_play.finger_at_start, 2.0, at_start=True),
    "all_ones": FaultKind(in_play.all_ones),
    "all_zeros": FaultKind(in_play.all_zeros),
    "bit_flips": FaultKind(in_play.bit_flips),
    "bus_errors": FaultKind(in_play.bus_errors),
    "bus_lost": FaultKind(in_play.bus_lost),
    "reset": FaultKind(in_play.reset),
    "overcurrent": FaultKind(in_play.overcurrent),
    "no_chip": FaultKind(in_play.no_chip),
    "no_edge_detection": FaultKind(in_play.no_edge_detection, at_start=True),
    "unwritable_directory": FaultKind(in_play.unwritable_directory, at_start=True),
    "noise": FaultKind(in_play.noise),
    "drift": FaultKind(in_play.drift, 300.0),
    "stall": FaultKind(in_play.stall, 0.1),
    "button_chatters": FaultKind(in_play.button_chatters),
    "deep_touch": FaultKind(on_the_pads.deep_touch, 2.0),
    "earthed_hand": FaultKind(on_the_pads.earthed_hand, 5.0),
    "levels_jump": FaultKind(on_the_pads.levels_jump),
    "phone_put_down": FaultKind(on_the_pads.phone_put_down, 8.0),
    "damp_film": FaultKind(on_the_pads.damp_film, 30.0),
    "floating_board": FaultKind(on_the_pads.floating_board),
    "leaky_pads": FaultKind(on_the_pads.leaky_pads),
    # Building mistakes.
    "i2c_disabled": FaultKind(building.i2c_disabled, at_start=True),
    "i2c_forbidden": FaultKind(building.i2c_forbidden, at_start=True),
    "slow_bus": FaultKind(building.slow_bus),
    "idle_core": FaultKind(building.idle_core),
    "fast_bus": FaultKind(building.fast_bus),
    "no_gpio_library": FaultKind(building.no_gpio_library, at_start=True),
    "gpio_forbidden": FaultKind(building.gpio_forbidden, at_start=True),
    "no_power": FaultKind(building.nothing_answers),
    "sda_scl_swapped": FaultKind(building.nothing_answers),
    "sda_grounded": FaultKind(building.sda_grounded),
    "scl_grounded": FaultKind(building.scl_grounded),
    "chip_on_display_bus": FaultKind(building.chip_on_display_bus),
    "display_on_touch_bus": FaultKind(building.display_on_touch_bus),
    "addr_to_3vo": FaultKind(building.addr_to_3vo),
    "addr_to_sda": FaultKind(building.addr_to_sda),
    "addr_to_scl": FaultKind(building.addr_to_scl),
    "same_address": FaultKind(building.same_address),
    "wrong_chip": FaultKind(building.wrong_chip),
    "loose_power": FaultKind(building.loose_power),
    "rext_shorted": FaultKind(building.rext_shorted),
    "irq_unplugged": FaultKind(building.irq_unplugged),
    "irq_wrong_pin": FaultKind(building.irq_wrong_pin),
    "irqs_swapped": FaultKind(building.irqs_swapped),
    "irq_grounded": FaultKind(building.irq_grounded),
    "noisy_supply": FaultKind(building.noisy_supply),
    "long_lead": FaultKind(building.long_lead),
    "pad_unplugged": FaultKind(building.pad_unplugged),
    "thick_overlay": FaultKind(building.thick_overlay),
    "damp_pad": FaultKind(building.damp_pad),
    "bundled_leads": FaultKind(poor_signal.bundled_leads),
    "faint_and_noisy": FaultKind(poor_signal.faint_and_noisy),
    "bare_copper": FaultKind(poor_signal.bare_copper),
    "on_a_battery": FaultKind(poor_signal.on_a_battery),
    "loose_tape": FaultKind(poor_signal.loose_tape),
    "pads_bridged": FaultKind(building.pads_bridged),
    "pads_swapped": FaultKind(building.pads_swapped),
    "pads_reversed": FaultKind(building.pads_reversed),
}

_NEED_NO_CHIP = (
    "button_chatters",
    "no_edge_detection",
    "no_gpio_library",
    "gpio_forbidden",
    "stall",
)


def inject(
    rig: Rig,
    kind: str,
    *,
    pad: Pad | None = None,
    address: int | None = None,
    seconds: float | None = None,
) -> None:
    """The fault begins now, by default on pad 1R or on the pad's chip. Raises BadInput."""
    if kind not in KINDS:
        message = _("There is no fault called {kind}. Did you mean {nearest}?")
        nearest = get_close_matches(kind.lower(), KINDS, 1, 0)[0]
        raise BadInput(message.format(kind=repr(kind), nearest=nearest))
    if pad is not None and pad not in ALL_PADS:
        raise BadInput(_("There is no pad called {pad}: use 1L to 8R.").format(pad=repr(pad)))
    if seconds is not None and not 0 < seconds < inf:
        raise BadInput(_("A fault must last more than 0 seconds, and not for ever."))
    if rig.buttons.wires and kind not in _NEED_NO_CHIP:
        _inject_in_buttons(rig, kind, pad or "1R", seconds)
        return
    if address is None:
        electrode = rig.wiring.pads.get(pad or "")
        address = electrode.address if electrode else rig.wiring.addresses[0]
    if address not in rig.chips and kind not in _NEED_NO_CHIP:
        message = _("This table has no touch chip at {address}.")
        raise BadInput(message.format(address=hexadecimal(address)))
    apply, usual_seconds, _at_start = KINDS[kind]
    apply(Target(rig, pad or "1R", address, seconds or usual_seconds))


def _inject_in_buttons(rig: Rig, kind: str, pad: Pad, seconds: float | None) -> None:
    panel = rig.buttons
    if kind not in buttons.MISTAKES:
        message = _("A table with buttons cannot have the fault {kind}. It can have: {kinds}.")
        kinds = ", ".join([*buttons.MISTAKES, *_NEED_NO_CHIP])
        raise BadInput(message.format(kind=kind, kinds=kinds))
    if pad not in panel.wires:
        raise BadInput(_("Pad {pad} has no button.").format(pad=pad))
    before = dict(panel.wires), set(panel.grounded)

    def mend() -> None:
        panel.wires, panel.grounded = before
        panel.settle()

    buttons.MISTAKES[kind](panel, pad)
    panel.settle()
    if seconds:
        rig.clock.at(rig.clock.now() + seconds, mend)
