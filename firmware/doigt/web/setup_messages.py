"""What the set-up page asks for, and what it is shown."""

from typing import Annotated

from msgspec import Meta, Struct

from doigt.checks.finding import Finding
from doigt.checks.guide import GuideStep
from doigt.files.setup_progress import Seats
from doigt.game import HIGHEST_BACK, Kind
from doigt.referee.pads import Pad


class _Command(Struct, frozen=True, kw_only=True, tag_field="command", tag=str.lower):
    language: str = ""  # of the page that gave it


class Enter(_Command, frozen=True):
    """Leave play for set-up."""


class Go(_Command, frozen=True):
    step: str


class Build(_Command, frozen=True):
    kit: str | None = None
    seats: Seats | None = None


class Fit(_Command, frozen=True):
    part: str  # its key under [parts] in the settings
    fitted: bool


class Play(_Command, frozen=True):
    pass


class Try(_Command, frozen=True):
    pass


class Stop(_Command, frozen=True):
    """Like any command, it ends the test that is running."""


class Sound(_Command, frozen=True):
    output: str  # empty for the table's own choice


class Deck(_Command, frozen=True):
    name: str  # empty for the usual one


class Copies(Struct, frozen=True, array_like=True):
    kind: Kind
    back: Annotated[int, Meta(ge=0, le=HIGHEST_BACK)] | None
    count: Annotated[int, Meta(ge=0)]


class Box(_Command, frozen=True):
    cards: list[Copies]
    then: Go | Play | None = None  # unless the cards are refused


class Report(_Command, frozen=True):
    pass


class Record(_Command, frozen=True):
    """Records a trace, until the next command."""


class Off(_Command, frozen=True):
    pass


Command = Enter | Go | Build | Fit | Try | Stop | Sound | Deck | Box | Report | Record | Off | Play


class Choices(Struct, frozen=True, kw_only=True):
    kit: str | None = None
    seats: int = 0
    most_seats: int = 0
    parts: dict[str, bool] = {}  # whether each part of the kit is fitted
    output: str = ""
    deck: str = ""
    in_deck: str = ""  # its cards, in a sentence
    decks: list[str] = []
    box: list[Copies] = []
    players: int | None = None  # the most that the deck is enough for
    calibrated: bool = False


class SetUpState(Struct, frozen=True, kw_only=True):
    """All that the page shows. The findings and the prompt are in `language`."""

    language: str = ""
    mistakes: list[str] = []  # in the memory card's file
    warnings: list[Finding] = []  # that hold on every step
    steps: list[GuideStep] = []
    numbered: list[str] = []  # the steps of the printed guide, in its order
    step: str = ""
    choices: Choices = Choices()
    outputs: list[str] = []
    live: list[Finding] | None = None  # None until the step has been looked at
    tried: list[Finding] | None = None
    busy: str | None = None  # "trying", "recording", "reporting" or "starting"
    prompt: str = ""
    pads: dict[Pad, str] = {}  # each is "", "wanted", "felt" or "missed"
    refusal: str = ""
    reported: list[Finding] | None = None  # what the bug report says, once it is made
    may_record: bool = False
    trace: list[str] | None = None  # what the recorded trace holds, in sentences
    may_switch_off: bool = False
    off: bool = False
