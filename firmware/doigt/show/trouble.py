"""Faults of the device, in words: what happened, then what to do."""

import re
from collections import deque

from doigt.language import N_, Language, catalogue
from doigt.table.events import Changed, Event, Lobby, Notice, PadTrouble, Requested, Started

_REMEMBERED = 100
NO_READING = N_("No reading from {pads}.")
PAD_TROUBLE = {
    "lost": (
        N_("The touch chip at {address} has stopped answering (pads {pads})."),
        N_("Check its four wires. Play goes on when it is back."),
    ),
    "reset": (
        N_("The touch chip at {address} has restarted (pads {pads})."),
        N_("Lift all fingers for a second. If it happens again, check the chip's power wire."),
    ),
    "overcurrent": (
        N_("The touch chip at {address} reports a short circuit (pads {pads})."),
        N_("Look for metal or liquid on its board."),
    ),
    "dead": (
        NO_READING,
        N_("Check that the pad's wire is in place and touches nothing else."),
    ),
    "noisy": (
        N_("Flickering on {pads}."),
        N_("Dry the pad, and move its wire away from the others."),
    ),
    "jolted": (
        N_("The touch chip at {address} feels all its pads at once."),
        N_("Take every hand off. If that is not it, dry the chip and check its power wires."),
    ),
    "stuck": (
        N_("A very long touch on {pads}."),
        N_("If that is no finger, clear the pad and choose “Reset the pads” in the menu."),
    ),
    "unstable": (
        N_("The touch chip at {address} keeps failing (pads {pads})."),
        N_("Shorten its wires and push them home."),
    ),
    "no_irq": (
        N_("The IRQ line of the touch chip at {address} cannot be watched, so it is polled."),
        N_("Play is not affected. Set-up, in the page's menu, says how to mend it."),
    ),
}


class RepeatFilter:
    """Lets a recurring fault through once a game, and once more after each request."""

    def __init__(self) -> None:
        self._faults: deque[Event] = deque(maxlen=_REMEMBERED)

    def filtered(self, event: Event) -> Event:
        if isinstance(event, Started | Lobby | Requested):
            self._faults.clear()
        elif isinstance(event, Notice | PadTrouble):
            if event in self._faults:
                return Changed()
            self._faults.append(event)
        return event


def pad_trouble(trouble: PadTrouble, language: Language) -> tuple[str, str]:
    """The fault and its remedy."""
    _ = catalogue(language).gettext
    fault, remedy = PAD_TROUBLE[trouble.cause]
    pads = ", ".join(trouble.pads)
    return _(fault).format(address=trouble.sensor, pads=pads), _(remedy)


def notice(event: Notice, language: Language) -> str:
    _ = catalogue(language).gettext
    parts = ("part", "returned")
    values = {key: _(value) if key in parts else value for key, value in event.values.items()}
    return _(event.message).format(**values) if values else _(event.message)


def in_brief(event: Notice | PadTrouble, language: Language) -> list[str]:
    """For the display and the voice, which are no place for commands to type."""
    if isinstance(event, PadTrouble):
        return [] if event.cause == "no_irq" else list(pad_trouble(event, language))
    _ = catalogue(language).gettext
    if "part" in event.values:
        return [_("Play goes on without {part}.").format(part=_(event.values["part"]))]
    sentences = re.split(r"(?<=\.) +(?=[A-ZÀ-Ý])", notice(event, language))
    return list(dict.fromkeys([sentences[0], sentences[-1]]))
