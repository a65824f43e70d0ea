"""`doigt sim run`, and the files that it reads."""

import json
from pathlib import Path

import pytest

from doigt.cli.sim_report import game_report
from doigt.errors import BadInput, DeviceError
from doigt.files.deck import read_deck
from doigt.files.script_reader import read_script
from doigt_sim.result import result_of
from doigt_sim.script_player import play_script
from tests.cli.playing import doigt
from tests.files.scripts import script_in

EXAMPLE = Path(__file__).parents[2] / "docs/examples/first-game.toml"
DEAL = """players = ["Red", "Green", "Blue"]
deck = ["red 0", "thief +", "red 1", "thief 1", "double 2", "red 2"]
timing = "strict"
"""
FIRST = "[[calls]]\ncall = 1\nlift = { 1R = -35, 2R = 20 }\n"
SECOND = """[[calls]]
call = 2
lift = { 3L = 210, 1R = -10 }
back = { 1R = 300 }
ruling = "validate"
"""


def played(text):
    return result_of(play_script(script_in(text)))


def test_the_json_keeps_its_contract(tmp_path):
    (tmp_path / "game.toml").write_text(DEAL + FIRST)
    result = json.loads(doigt("sim", "run", tmp_path / "game.toml", "--json").stdout)
    [call] = result.pop("calls")
    assert call.pop("lifts") == pytest.approx({"1R": -35, "2R": 20}, abs=6)
    assert call == {"announcer": 1, "call": 1, "counts": [1], "outcome": "hit", "faults": []}
    assert result == {
        "finished": False,
        "winners": [],
        "piles": [["red 1", "thief 1", "red 0"], ["thief +"], []],
        "draw_pile": [],
        "in_play": ["double 2", "red 2"],
        "seats": [1, 2, 3],
        "set_aside": [],
    }


def test_faults_and_a_ruling():
    result = played(DEAL + FIRST + SECOND)
    call = result.calls[1]
    assert (call.counts, call.outcome, result.winners) == ([3, 2], "hit", [1, 2])
    assert [(fault.pad, fault.kind) for fault in call.faults] == [
        ("1R", "returned"),
        ("3L", "late"),
    ]
    assert [fault.ms for fault in call.faults] == pytest.approx([-10, 210], abs=6)


def test_the_example_plays_as_its_comments_say():
    match = play_script(read_script(EXAMPLE))
    outcomes = [call.outcome for call in result_of(match).calls]
    assert outcomes == ["hit", "miss", "replay", "hit", "hit", "miss", "hit"]
    assert "Winner: Red" in game_report(match)


def test_an_export_replays_exactly_with_gaps_departures_and_a_spoilt_call(doigt_table):
    table = doigt_table(['Zo"é', "b\\", "c", "d"], seats=[2, 3, 5, 8], deck=["red 8"] * 9, first=3)
    table.call(3, lift={"2L": -400}, back={"2L": 100}, left=[2], leave=[5])
    assert table.call(3, sensor={"fault": "reset", "at": 50}).outcome == "replay"
    table.call(3, ruling="void")
    table.call(2, lift={"8R": 0}, source="voice", onset=700, timing="expert")
    table.call(3, source="claim")
    outcomes = [call.outcome for call in table.result.calls]
    assert outcomes == ["replay", "replay", "replay", "miss", "hit"]
    assert played(table.export()) == table.result


def test_a_sensor_that_never_comes_back_ends_the_script_clearly():
    with pytest.raises(DeviceError, match="seconds = "):
        played(DEAL + FIRST + 'sensor = { fault = "no_chip" }\n' + FIRST)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \r\n").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.lower().replace(' "', ' "  ').encode(),
        lambda text: text.replace("red ", "Rouge").replace("thief", "voleur").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path, doigt_table):
    script, deck = tmp_path / "game.toml", tmp_path / "deck.toml"
    script.write_bytes(saved(DEAL + FIRST + SECOND))
    assert doigt_table.run(script) == played(DEAL + FIRST + SECOND)
    deck.write_bytes(saved('deck = [ "red 0", "thief +", "red 1", "double 8"]\n'))
    assert list(map(str, read_deck(deck))) == ["red 0", "thief +", "red 1", "double 8"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (DEAL + "[[calls]]\ncall = 4", r"line 5.*4.*0 to 3"),
        (DEAL + "[[calls]]\nlift = { 1R = -601 }", r"line 5.*-600"),
        (DEAL + "[[calls]]\nlift = { 4R = 0 }", "4R is not in play"),
        (DEAL + "[[calls]]\nlift = { 1L = 0 }", r"left = \[1\]"),
        (DEAL + "[[calls]]\nback = { 1R = 0 }", "never lifts"),
        (DEAL + "[[calls]]\nlfit = { 1R = 0 }", 'Did you mean "lift"'),
        (DEAL + "[[calls]]\ncall = true", "whole number"),
        (DEAL + FIRST + SECOND + FIRST, "already over"),
        (DEAL + FIRST + 'sensor = { fault = "rest" }', 'Did you mean "reset"'),
        (DEAL.replace("thief +", "theif +"), 'line 2.*Did you mean "thief"'),
        (DEAL.replace("red 0", "red 9"), r"0 to 8 or \+"),
        (DEAL.replace('"red 0", "thief +", ', ""), "3 players need at least 5 cards"),
        (DEAL.replace("deck = [", "deck = [" + '"red 0", ' * 495), "limit is 500"),
        (DEAL + "[[calls]]\n" * 10_001, "limit is 10000"),
        (DEAL + "version = 2", "newer doigt"),
        (DEAL + "first = ", "line 4.*not valid TOML"),
        ("", "players"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_wrong_script_is_told_where_and_what_was_expected(text, said):
    with pytest.raises(BadInput, match=said):
        played(text)


@pytest.mark.parametrize("content", [b"#" * 1_100_000, b"\x89PNG\0\0\xff", b"deck = 3"], ids=len)
def test_bad_input_exits_2_and_names_the_file(content, tmp_path):
    (tmp_path / "game.toml").write_bytes(content)
    result = doigt("sim", "run", tmp_path / "game.toml", "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert "game.toml" in result.stderr and len(result.stderr.splitlines()) == 1
