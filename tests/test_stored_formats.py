"""What users have stored. These files never change: a new format gets a folder of its own."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import asdict

from doigt.board.wiring import Electrode
from doigt.checks.guide import steps_of
from doigt.files.calibration import load_calibration
from doigt.files.deck import read_deck
from doigt.files.own_decks import BOX
from doigt.files.settings_loader import load_settings
from doigt.files.setup_progress import Progress, load_progress
from doigt.files.trace_reader import TraceReader
from doigt.language import catalogue, problems
from doigt.language.template import all_messages
from doigt.referee.timing import Timing
from doigt.store.history import read_game, read_history
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table.options import Options
from doigt.workshop.card_file import read_card
from doigt_sim.replay import replay
from doigt_sim.result import result_of

FIXTURES = Path(__file__).parent / "fixtures"
FIRST_RELEASE = FIXTURES / "first_release"  # as its own code wrote them


@pytest.fixture
def stored(home):
    return shutil.copytree(FIXTURES / "format_1", home)


def test_the_journal_opens_whole_and_goes_on(stored, doigt_table):
    games = read_history(journal_path(stored)).games
    assert [(game.state, game.calls) for game in games] == [
        ("unfinished", 14),
        ("abandoned", 1),
        ("finished", 3),
    ]
    warnings = []
    journal = Journal(stored, warnings.append)
    match = journal.latest().match
    assert match.game.sizes == (3, 0, 4)
    assert result_of(match) == doigt_table.run(stored / "export.toml")
    journal.keep(match.previous)
    journal.close()
    assert (read_game(journal_path(stored)).match.length, warnings) == (match.length - 1, [])


def test_the_settings_and_the_calibration(stored):
    settings = load_settings(stored)
    wiring = settings.wiring
    options = Options().changed(settings.choices)
    assert options.timing == Timing("custom", -250, 120, tempo=500)
    assert (options.lang, options.calls, options.cards) == ("fr", "voice", "box")
    assert (options.volume, settings.port, settings.seats) == (2, 9000, 7)
    assert (settings.parts.leds, settings.voice.microphone) == (False, "USB")
    assert (wiring.irq_pins, wiring.piezo_pin, wiring.leds_per_seat) == ((17, 22), 13, 4)
    assert (wiring.pads["1R"], wiring.pads["6R"]) == (Electrode(0x5A, 0), Electrode(0x5C, 4))
    assert load_calibration(stored).pads["2R"] == Electrode(0x5A, 2)  # beside its thresholds


def test_the_script_and_the_deck(stored, doigt_table):
    result = doigt_table.run(stored / "script.toml")
    assert [call.outcome for call in result.calls] == ["hit", "replay", "hit"]
    assert (result.winners, result.set_aside) == ([3], ["red 2"])
    cards = ", ".join(map(str, read_deck(stored / "deck.toml")))
    assert cards == "red 0, thief +, red 3, thief 8, double 2"


def test_the_box_as_the_set_up_page_saved_it():
    cards = ", ".join(map(str, read_deck(FIRST_RELEASE / BOX)))
    assert cards == "red 2, red 2, red 2, thief +, double 0, double 0"


def test_a_recorded_trace():
    path = FIRST_RELEASE / "traces/recorded.csv"
    trace = TraceReader(path)
    assert (len(trace.heading.pads), trace.heading.bare[:2]) == (16, (733, 721))
    assert len(list(trace)) == 374
    moves = replay(path)
    assert [(move.pad, move.down) for move in moves] == [
        (pad, down) for pad in ("1L", "1R") for down in (True, False)
    ]
    assert [move.ms for move in moves] == pytest.approx([400, 800, 1000, 1400], abs=6)


def test_a_trace_that_the_table_kept():
    path = FIRST_RELEASE / "traces/doubted-0001.csv"
    trace = TraceReader(path)
    assert (trace.heading.seats, len(list(trace))) == ((1, 2, 3, 4), 585)
    *resting, lift = replay(path)
    assert sorted(move.pad for move in resting) == ["1R", "2R", "3R", "4R"]
    assert (lift.pad, lift.down, lift.ms) == ("2R", False, pytest.approx(100, abs=6))


def test_an_added_language(home):
    shutil.copytree(FIRST_RELEASE, home)
    german = catalogue("de")
    assert (problems("de"), len(german.texts)) == ([], 4)
    assert german.texts.keys() <= all_messages().keys()
    assert german.gettext("Volume") == "Lautstärke"
    assert german.ngettext("{count} card", "{count} cards", 2) == "{count} Karten"


def test_set_up_left_half_way():
    progress = load_progress(FIRST_RELEASE)
    assert progress == Progress("seat-leds", seats=4, under_way=True)
    assert progress.step in [step.name for step in steps_of("base")]


def test_the_file_of_a_ready_card():
    card, mistakes = read_card(FIRST_RELEASE / "card")
    assert mistakes == []
    assert asdict(card) == {
        "name": "Équipe 1",
        "language": "fr",
        "country": "FR",
        "kit": "base",
        "password": "k7m2-pq4x-9tzh",
        "code": "K7M2PQ",
    }
