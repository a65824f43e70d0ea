"""Which output to play on. Card numbers follow the order of detection, so they say nothing."""

import re
from contextlib import suppress
from typing import Any

from doigt.board.parts.sound_system import Audio

_CARD = re.compile(r" \(hw:(\d+),\d+\)$")  # ends the name of each of ALSA's real devices
_AMPLIFIER = "max98357"
_SERVERS = {"pulse", "pipewire"}


def name_of(device: Any) -> str:
    """Its name without the card's number, which changes with the socket."""
    return _CARD.sub("", device["name"])


def card_of(device: Any) -> int | None:
    """ALSA's number for its card. None for an alias, such as "default" or a desktop's server."""
    found = _CARD.search(device["name"])
    return int(found[1]) if found else None


def without_amplifier(devices: list[Any]) -> list[Any]:
    """Leaves out the amplifier, and aliases such as "default" that may lead to it."""
    others = [device for device in devices if _AMPLIFIER not in device["name"].casefold()]
    return devices if others == devices else [each for each in others if card_of(each) is not None]


def best_first(audio: Audio, wanted: str | None = None) -> list[Any]:
    """The outputs, in order of preference. `wanted` is part of a name."""
    devices = [device for device in audio.query_devices() if device["max_output_channels"]]
    chosen = _chosen_by_user(audio, [device["name"] for device in devices])

    def merits(device: Any) -> tuple[bool, ...]:
        name = device["name"].casefold()
        return (
            name_of(device).casefold() == (wanted or "").casefold(),
            bool(wanted and wanted.casefold() in name),
            _AMPLIFIER in name,
            "hdmi" not in name,
            device["index"] == chosen,
            "usb" in name and not device["max_input_channels"],  # not a microphone's socket
            "usb" in name,
            bool(_CARD.search(name)),  # an alias such as "default" may be HDMI
        )

    return sorted(devices, key=merits, reverse=True)


def _chosen_by_user(audio: Audio, names: list[str]) -> int | None:
    """A desktop's default output. That of bare ALSA is ignored, since it is just card 0."""
    if _SERVERS.intersection(names) or not any(map(_CARD.search, names)):
        with suppress(audio.PortAudioError):
            return int(audio.query_devices(kind="output")["index"])
    return None
