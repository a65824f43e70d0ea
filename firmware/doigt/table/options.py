"""Who plays, and how."""

from typing import Literal

from msgspec import Struct

from doigt.referee.timing import DEFAULT_TIMING, Timing

CallMode = Literal["claim", "key", "voice"]
CardMode = Literal["device", "box"]
Pace = Literal["steady", "faster"]  # as the draw pile shrinks
Length = Literal["full", "short"]
Commentary = Literal["full", "brief", "off"]
BOT_LEVELS = ("random", "mix", "learner")
LOUDEST = 4
LONGEST_NAME = 24


class Player(Struct, frozen=True):
    seat: int
    name: str = ""  # empty: known by the seat
    bot: str | None = None  # its level


class Options(Struct, frozen=True, kw_only=True):
    lang: str = "en"
    languages: tuple[str, ...] = ("en", "fr")  # those that the menu offers
    timing: Timing = DEFAULT_TIMING
    calls: CallMode = "claim"
    cards: CardMode = "device"  # takes effect at the next game
    volume: int = 3  # 0 to LOUDEST
    pace: Pace = "steady"
    length: Length = "full"  # takes effect at the next game
    commentary: Commentary = "full"
    names: tuple[str, ...] = ()  # last given at each seat, from seat 1
    teach: bool = False  # the next game begun by touch teaches
    deaf: bool = False  # calls are claimed only because the microphone failed
    untested: bool = False  # a real board whose pads have never been tested
