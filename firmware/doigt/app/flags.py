"""What a command was asked for: its flags, and the settings under them."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from doigt.files.settings import Settings
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import Language, set_terminal_language
from doigt.table.options import CallMode, CardMode

BoardName = Literal["pi", "sim"]


class PlayFlags(Struct, frozen=True, kw_only=True):
    """None is a flag that was not given."""

    board: BoardName = "sim"
    table: str = "ideal"  # of the simulator
    players: int | None = None
    bots: int = 0
    bot_level: str = "mix"
    deck: Path | None = None
    seed: int | None = None
    timing: str | None = None
    calls: CallMode | None = None
    cards: CardMode | None = None
    lang: Language | None = None
    resume: bool = False
    once: bool = False
    port: int | None = None
    browser: bool = True
    lan: bool = False
    json: bool = False


def settings_in_force(language: Language | None, calibrated: bool = True) -> Settings:
    """The terminal speaks `language` from here on, or else theirs. Raises BadInput."""
    settings = load_settings(home(), calibrated)
    set_terminal_language(language or settings.language)
    return settings
