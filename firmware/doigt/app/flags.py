"""What a command was asked for: its flags, and the settings under them."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from doigt.files.settings import Settings, calibration_path
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import N_, Language, languages, set_terminal_language, terminal_language
from doigt.table.options import BOT_LEVELS, Options

BoardName = Literal["pi", "sim"]
BOT_CHOICES = (*BOT_LEVELS, "FILE.py")


class Flag(NamedTuple):
    """Makes a field of `PlayFlags` a flag of `doigt play`."""

    help: str
    metavar: str | None = None


class PlayFlags(Struct, frozen=True, kw_only=True):
    """None is a flag that was not given. Fields with no `Flag` are shared with other commands."""

    board: BoardName = "sim"
    table: str = "ideal"  # of the simulator
    deck: Path | None = None
    lang: Language | None = None
    choices: dict[str, str] = {}  # the options that have a flag of their own, by name
    players: Annotated[int | None, Flag(N_("Seat this many players, and skip the lobby."), "N")] = (
        None
    )
    bots: Annotated[int, Flag(N_("Give the last seats to bots."), "N")] = 0
    bot_level: Annotated[str, Flag(N_("How well the bots play."), "|".join(BOT_CHOICES))] = "mix"
    seed: Annotated[int | None, Flag(N_("The same seed gives the same shuffle."), "N")] = None
    resume: Annotated[bool, Flag(N_("Go on with the last game."))] = False
    once: Annotated[bool, Flag(N_("Exit after one game."))] = False
    port: Annotated[int | None, Flag(N_("The page's port; 0 picks a free one."), "N")] = None
    browser: Annotated[bool, Flag(N_("Do not open the page."))] = True
    lan: Annotated[bool, Flag(N_("Let phones on the network in."))] = False
    json: Annotated[bool, Flag(N_("Print events as lines of JSON."))] = False


def settings_in_force(language: Language | None, calibrated: bool = True) -> Settings:
    """Loads the settings. The terminal then speaks `language`, or else theirs. Raises BadInput."""
    settings = load_settings(home(), calibrated)
    set_terminal_language(language or settings.language)
    return settings


def starting_options(flags: PlayFlags, settings: Settings) -> Options:
    """Flags come first, then the settings, then the defaults that suit this table."""
    aloud = flags.board == "pi" or (flags.players or 0) - flags.bots > 1  # one screen for several
    usual = Options(
        languages=tuple(languages()),
        calls="claim" if aloud else "key",
        untested=flags.board == "pi" and not calibration_path(home()).exists(),
    )
    return usual.changed(settings.choices).changed(flags.choices | {"lang": terminal_language()})
