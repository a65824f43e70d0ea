"""Who plays, and how.

An option is written once, as a field of `Options` annotated with a `Choice`. That makes it a key
of the settings, lets the page set it, gives it its words and its flag, and has it saved.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, convert
from msgspec.structs import force_setattr, replace

from doigt.game import MAX_PLAYERS
from doigt.marker import N_
from doigt.referee.timing import DEFAULT_TIMING, TIMINGS, StartMode, Timing
from doigt.table.names import LONGEST_NAME as LONGEST_NAME
from doigt.table.names import plain_name

CallMode = Literal["claim", "key", "voice"]
CardMode = Literal["device", "box"]
# How long a change lasts. A player's choice is saved, or holds for the evening (until switch-off).
# A flag or a fallback is unchosen, so "Keep these settings" does not save it.
Lasting = Literal["saved", "evening", "unchosen"]

BOT_LEVELS = ("random", "mix", "learner")
LOUDEST = 4


class Player(Struct, frozen=True):
    seat: int
    name: str = ""  # empty: known by the seat
    bot: str | None = None  # its level

    def __post_init__(self) -> None:
        force_setattr(self, "name", plain_name(self.name))


class Choice(Struct, frozen=True):
    """An option that people choose. Its words are untranslated."""

    label: str = ""
    values: dict[Any, str] = {}  # those that menus offer, in order, each with its name
    flag: str = ""  # the help of its flag, if `doigt play` has one
    key: str = ""  # in the settings; by default, the option's name
    type: Any = None  # filled in from the annotation


class _TimingParts:
    """`Options.timing` is chosen in three parts."""

    timing: Annotated[
        Literal["family", "strict", "expert"],
        Choice(
            N_("Timing"),
            {"family": N_("Family"), "strict": N_("Strict"), "expert": N_("Expert")},
            flag=N_("How exact a lift must be."),
        ),
    ]
    tempo: Annotated[
        int,
        Meta(ge=300, le=1500),
        Choice(N_("Tempo"), {750: N_("Gentle"), 600: N_("Medium"), 500: N_("Quick")}),
    ]
    wide: Annotated[tuple[Annotated[int, Meta(ge=1, le=MAX_PLAYERS)], ...], Choice(key="more_time")]


class Options(Struct, frozen=True, kw_only=True):
    lang: Annotated[str, Meta(max_length=32), Choice(N_("Language"), key="language")] = "en"
    timing: Timing = DEFAULT_TIMING
    start: Annotated[
        StartMode,
        Choice(
            N_("Count-in"),
            {"beat": N_("Three ticks"), "caller": N_("No count-in")},
            flag=N_("With caller, there is no count-in: the caller picks the instant."),
        ),
    ] = "beat"
    calls: Annotated[
        CallMode,
        Choice(
            N_("Calls"),
            {"key": N_("In secret"), "claim": N_("Aloud"), "voice": N_("Microphone")},
            flag=N_("How the table learns the call."),
        ),
    ] = "claim"
    cards: Annotated[  # takes effect at the next game
        CardMode,
        Choice(
            N_("Cards"),
            {"device": N_("In the device"), "box": N_("From the box")},
            flag=N_("With box, you keep your own cards."),
        ),
    ] = "device"
    volume: Annotated[int, Meta(ge=0, le=LOUDEST), Choice(N_("Volume"))] = 3
    pace: Annotated[  # as the draw pile shrinks
        Literal["steady", "faster"],
        Choice(N_("Pace of a game"), {"steady": N_("Steady"), "faster": N_("Faster and faster")}),
    ] = "steady"
    length: Annotated[  # takes effect at the next game
        Literal["full", "short"],
        Choice(N_("Length of a game"), {"full": N_("Whole deck"), "short": N_("Short")}),
    ] = "full"
    commentary: Annotated[
        Literal["full", "brief", "off"],
        Choice(N_("Commentary"), {"full": N_("Chatty"), "brief": N_("Brief"), "off": N_("None")}),
    ] = "full"
    # The name that was last given at each seat, from seat 1.
    names: Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_NAME)], ...], Choice()] = ()

    languages: tuple[str, ...] = ("en", "fr")  # those that the menu offers
    teach: bool = False  # the next game begun by touch teaches
    untested: bool = False  # a real board whose pads have never been tested
    chosen: dict[str, Any] = {}  # what people have chosen since the table started
    saved: dict[str, Any] = {}  # what they have asked to be kept for next time

    def __post_init__(self) -> None:
        force_setattr(self, "names", tuple(plain_name(name)[:LONGEST_NAME] for name in self.names))

    def value(self, name: str) -> Any:
        if name == "timing":
            return self.timing.name
        return getattr(self.timing if name in _TimingParts.__annotations__ else self, name)

    def offered(self, name: str) -> list[Any]:
        """The values that the touch menu goes through."""
        # Never down to silence, from which a table with no display could not find its way back.
        others = {"lang": self.languages, "volume": range(1, LOUDEST + 1)}
        return [*others.get(name, CHOICES[name].values)]

    def following(self, name: str) -> Any:
        """The value that comes next in the touch menu."""
        offered, current = self.offered(name), self.value(name)
        return offered[(offered.index(current) + 1) % len(offered) if current in offered else 0]

    def changed(self, changes: Mapping[str, Any], lasting: Lasting = "unchosen") -> "Options":
        """`timing` is a name, which keeps the tempo and the wide seats, or a whole `Timing`."""
        fields = dict(changes)
        timing = fields.pop("timing", self.timing)
        if isinstance(timing, str):
            timing = replace(TIMINGS[timing], tempo=self.timing.tempo, wide=self.timing.wide)
        parts = {part: fields.pop(part) for part in _TimingParts.__annotations__ if part in fields}
        options = replace(self, timing=replace(timing, **parts), **fields)
        if lasting == "unchosen":
            return options
        choices = {name: options.value(name) for name in changes if name in CHOICES}
        saved = self.saved | choices if lasting == "saved" else self.saved
        return replace(options, chosen=self.chosen | choices, saved=saved)

    @property
    def unsaved(self) -> tuple[str, ...]:
        """The choices that hold only until switch-off."""
        return tuple(name for name, value in self.chosen.items() if self.saved.get(name) != value)

    def saving_all(self) -> "Options":
        return replace(self, saved=self.chosen)


CHOICES = {
    name: replace(mark, key=mark.key or name, type=annotation)
    for name, annotation in (Options.__annotations__ | _TimingParts.__annotations__).items()
    for mark in get_args(annotation)
    if isinstance(mark, Choice)
}


def checked(choices: Mapping[str, object]) -> dict[str, Any]:
    """Checks and converts choices that come from a page or a script. Raises ValueError."""
    if unknown := choices.keys() - CHOICES.keys():
        raise ValueError(f"not options: {sorted(unknown)}")
    return {name: convert(value, CHOICES[name].type) for name, value in choices.items()}
