"""`play`, `history` and `export` as processes, on one home."""

import json
import os

import pytest

from doigt.table.inputs import Do
from tests.cli.playing import doigt, playing

SIM = ("--board", "sim")


@pytest.fixture
def cut_short(power_on):
    party = power_on()
    party.start(8)
    party.call(hit=True)
    party.journal.close()
    return party.match


def test_a_game_goes_on_at_once_with_resume_and_can_be_read_meanwhile(cut_short):
    with playing(*SIM, "--resume", "--players", 2) as play:
        assert play.next("started")["resumed"]
        assert play.next("waiting")["announcer"] == cut_short.game.announcer
        (game,) = json.loads(doigt("history", "--json").stdout)["games"]
        second = doigt("play", *SIM, "--no-browser")
    assert tuple(player["cards"] for player in game["players"]) == cut_short.game.sizes
    assert (second.returncode, second.stdout) == (1, "")
    assert "already playing" in second.stderr


def test_a_game_cut_short_is_offered(cut_short):
    with playing(*SIM) as play:
        assert play.next("menu_moved", "waiting")["event"] == "menu_moved"


@pytest.mark.slow
@pytest.mark.parametrize("flags", [("--players", 2), ()])
def test_there_is_no_offer_with_players_given_or_once_abandoned(power_on, home, flags):
    party = power_on()
    party.start(3)
    if not flags:
        party.post(Do("new_game"))
    party.journal.close()
    # The warning that this brings comes later than any offer would.
    (home / "settings.toml").write_text("calls = 'voice'\n[parts]\nmicrophone = false")
    with playing(*SIM, *flags, "--bots", 1) as play:
        play.next("notice")
    assert play.events[0]["event"] == "ready"
    assert not any(event.get("resumed") for event in play.events)


def test_with_nothing_to_resume_it_says_so_and_plays():
    with playing(*SIM, "--resume", "--players", 2) as play:
        assert "no stored game" in play.next("notice")["message"]
        assert not play.next("started")["resumed"]


@pytest.mark.slow
def test_a_verdict_of_a_real_table_outlives_a_kill_and_replays(tmp_path):
    with playing(*SIM, "--players", 3, "--bots", 3, "--seed", 1) as play:
        count, verdict = play.next("count"), play.next("verdict")
        play.process.kill()
    (tmp_path / "game.toml").write_text(doigt("export").stdout)
    calls = json.loads(doigt("sim", "run", tmp_path / "game.toml", "--json").stdout)["calls"]
    call = calls[sum(event["event"] == "verdict" for event in play.events) - 1]
    assert (call["outcome"], call["lifts"]) == (verdict["outcome"], count["lifts"])
    with playing(*SIM, "--resume") as play:
        assert play.next("started")["resumed"]
        play.next("verdict")


def test_the_history_shows_names_as_typed_in_the_language_of_the_settings(cut_short, home):
    (home / "settings.toml").write_text('language = "fr"')
    printed = doigt("history", env=os.environ | {"COLUMNS": "200"}).stdout
    assert all(text in printed for text in ("Inachevée", "[bold]", "<b>Blue</b>", "Joueur 3"))


def test_export_with_no_game_is_bad_input_and_makes_nothing(home):
    result = doigt("export")
    assert (result.returncode, result.stdout, home.exists()) == (2, "", False)
    assert "No game" in result.stderr
