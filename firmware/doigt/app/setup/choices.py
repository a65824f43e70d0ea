"""Reads and stores what a builder chooses on the page. Each function may raise DoigtError."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from doigt.board.kits import KITS, Kit
from doigt.board.wiring import ELECTRODES
from doigt.errors import BadInput
from doigt.files.calibration import load_calibration
from doigt.files.deck import describe_deck, parse_deck, read_deck
from doigt.files.own_decks import BOX, own_decks, save_box
from doigt.files.refusals import writing
from doigt.files.settings import Settings, calibration_path, settings_path
from doigt.files.settings_edit import set_aside_if_ruined, set_options
from doigt.files.text import read_text
from doigt.game import MAX_PLAYERS, MIN_PLAYERS, Card, Cards, cards_needed
from doigt.language import _
from doigt.referee.pads import seat_of
from doigt.web.setup_messages import Box, Build, Choices, Copies, Deck, Fit, Sound

ON_ONE_CHIP = ELECTRODES // 2

_OPTIONAL = ("seat_leds", "piezo", "leds", "display")


def choices_in(home: Path, settings: Settings, seats: int | None) -> Choices:
    deck = _deck_name(home, settings)
    cards = _cards(settings.deck) if settings.deck else ()
    kit = KITS.get(settings.kit or "", Kit())
    parts = ["speaker", *(part for part in _OPTIONAL if getattr(kit, part))]
    enough = [n for n in range(MIN_PLAYERS, MAX_PLAYERS + 1) if cards_needed(n) <= len(cards)]
    usual_seats = _tested_seats(home) or (settings.seats if settings.kit else ON_ONE_CHIP)
    return Choices(
        kit=settings.kit,
        seats=min(seats or usual_seats, settings.seats),
        most_seats=settings.seats,
        parts={part: getattr(settings.parts, part) for part in parts},
        output=settings.sound_output or "",
        deck=deck,
        in_deck=describe_deck(cards) if cards else "",
        decks=list(filter(None, dict.fromkeys([*own_decks(home), deck]))),
        box=[Copies(c.kind, c.back, n) for c, n in Counter(_cards(home / BOX)).items()],
        players=max(enough, default=None),
        calibrated=calibration_path(home).exists(),
    )


def choose(home: Path, command: Build | Fit | Sound | Deck | Box) -> None:
    match command:
        case Build(kit=str(kit)) if kit in KITS:
            store(home, "kit", kit)
        case Fit(part, fitted) if part in ("speaker", *_OPTIONAL):
            store(home, f"parts.{part}", None if fitted else False)  # on is the kit's default
        case Sound(output):
            store(home, "sound_output", output)
        case Deck(name):
            if name and name not in own_decks(home):
                raise BadInput(_("That deck is not in the table's folder any more."))
            if name:
                parse_deck(read_text(home / name), name)  # never choose one that cannot be dealt
            store(home, "deck", name)
        case Box(cards):
            save_box(home, {Card(each.kind, each.back): each.count for each in cards})
            choose(home, Deck(BOX))


def store(home: Path, key: str, value: object) -> None:
    with writing(settings_path(home)):
        set_aside_if_ruined(home)
        set_options(home, {key: value})


def _tested_seats(home: Path) -> int | None:
    with suppress(BadInput):
        if calibration := load_calibration(home):
            return max(map(seat_of, [*calibration.pads, *calibration.buttons]), default=None)
    return None


def _deck_name(home: Path, settings: Settings) -> str:
    deck = settings.deck
    if deck is None:
        return ""
    return (deck.relative_to(home) if deck.is_relative_to(home) else deck).as_posix()


def _cards(path: Path) -> Cards:
    with suppress(BadInput):
        return read_deck(path)
    return ()
