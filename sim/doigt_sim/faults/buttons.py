"""The mistakes that can be made with buttons, by the names that they have with pads."""

from collections.abc import Callable

from doigt.referee.pads import Pad, other_pad
from doigt_sim.buttons import ButtonPanel


def pad_unplugged(panel: ButtonPanel, pad: Pad) -> None:
    panel.wires[pad] = set()


def pad_shorted(panel: ButtonPanel, pad: Pad) -> None:
    panel.grounded |= panel.wires[pad]


def pads_bridged(panel: ButtonPanel, pad: Pad) -> None:
    panel.wires[pad] = panel.wires[other_pad(pad)] = panel.wires[pad] | panel.wires[other_pad(pad)]


def pads_swapped(panel: ButtonPanel, pad: Pad) -> None:
    wires, other = panel.wires, other_pad(pad)
    wires[pad], wires[other] = wires[other], wires[pad]


def pads_reversed(panel: ButtonPanel, _pad: Pad) -> None:
    panel.wires = dict(zip(panel.wires, reversed(panel.wires.values()), strict=True))


MISTAKES: dict[str, Callable[[ButtonPanel, Pad], None]] = {
    mistake.__name__: mistake
    for mistake in (pad_unplugged, pad_shorted, pads_bridged, pads_swapped, pads_reversed)
}
