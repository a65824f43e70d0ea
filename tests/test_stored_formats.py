"""What users have stored. These files never change: a new format gets a folder of its own."""

import shutil
from pathlib import Path

import pytest

from doigt.board.wiring import Electrode
from doigt.files.calibration import load_calibration
from doigt.files.deck import read_deck
from doigt.files.settings_loader import load_settings
from doigt.referee.timing import Timing
from doigt.store.history import read_game, read_history
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table.options import Options
from doigt_sim.result import result_of


@pytest.fixture
def stored(home):
    return shutil.copytree(Path(__file__).parent / "fixtures/format_1", home)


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
    wiring = settings.wiring()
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
