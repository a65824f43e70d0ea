"""A sound card's own volume controls, through alsa-utils' amixer."""

import logging
import subprocess
from collections.abc import Iterable

_PATIENCE_SECONDS = 5
_PLAYBACK = ("Master", "PCM", "Speaker", "Headphone")  # a card has one or two of these


def set_mixer(card: int, commands: Iterable[str]) -> None:
    """amixer skips the controls that the card lacks. If it fails, the card stays as it was."""
    try:
        subprocess.run(
            ["amixer", "--quiet", "--card", str(card), "--stdin"],
            input="".join(f"{command}\n" for command in commands).encode(),
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        logging.getLogger(__name__).warning("The mixer of card %s was not set: %s", card, error)


def full_volume(output: str) -> list[str]:
    """The commands for the output of this name. Debian starts a new card 20 dB down."""
    # The Pi's headphone jack goes up to +4 dB, and distorts above 0.
    level = "0dB" if "bcm2835 Headphones" in output else "100%"
    return [f"sset {control} playback {level} unmute" for control in _PLAYBACK]
