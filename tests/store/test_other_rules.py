"""Games stored under rules that have since changed."""

import shutil
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from doigt.game import Game, Outcome, rules
from doigt.store.export import exported
from doigt.store.history import read_game, read_history
from doigt.store.location import journal_path
from doigt.table.match import Call
from tests.store.test_bad_disks import sql

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format_1"


def a_hit_takes_nothing(patch, journal):
    patch.setattr(Game, "winnings", lambda game, call: [])


def every_call_is_replayed(patch, journal):
    patch.setattr(Call, "outcome", Outcome.REPLAY)


def the_caller_calls_again(patch, journal):
    patch.setattr(Game, "after_miss", lambda game: replace(game))


def games_end_sooner(patch, journal):
    patch.setattr(rules, "_turn", lambda pile: ((), pile))


def more_players_are_needed(patch, journal):
    patch.setattr(rules, "MIN_PLAYERS", 8)


def a_card_is_unknown(patch, journal):
    sql("""UPDATE games SET deal = replace(deal, '"red ', '"magpie ')""")(journal)


def everything(journal):
    history = read_history(journal)
    return history, [exported(read_game(journal, game.id), "en") for game in history.games]


@pytest.mark.parametrize(
    "change",
    [
        a_hit_takes_nothing,
        every_call_is_replayed,
        the_caller_calls_again,
        games_end_sooner,
        more_players_are_needed,
        a_card_is_unknown,
    ],
)
def test_a_journal_reads_as_it_did_and_play_goes_on_in_it(power_on, home, monkeypatch, change):
    journal = journal_path(shutil.copytree(FORMAT_1, home))
    history, scripts = everything(journal)
    assert tomllib.loads(scripts[0]) == tomllib.loads((FORMAT_1 / "export.toml").read_text("utf-8"))
    calls = [entry for entry in read_game(journal).match.entries if isinstance(entry, Call)]
    outcomes = [call.outcome for call in calls]

    with monkeypatch.context() as patch:
        change(patch, journal)
        changed_history, changed_scripts = everything(journal)
        party = power_on()
    assert changed_history == history
    as_read = [tomllib.loads(script.replace("magpie", "red")) for script in changed_scripts]
    assert as_read == list(map(tomllib.loads, scripts))
    assert changed_scripts[0].startswith("# Played under other rules")
    comments = [line[2:] for line in changed_scripts[0].splitlines() if line.startswith("# out")]
    then = [tomllib.loads(f"then = {{ {comment} }}")["then"] for comment in comments]
    assert [call["outcome"] for call in then] == outcomes
    assert changed_scripts[0].endswith("cards = [3, 0, 4]\n")

    assert party.stored is None
    assert party.notices == [
        "Game 3 was begun under other rules, so it cannot go on. It stays in the history."
    ]
    party.start(3)
    party.call(hit=True)
    assert read_history(journal).games[1:] == history.games
    party = power_on()
    assert (party.stored.id, party.notices, list(home.glob("*damaged*"))) == (4, [], [])


def test_a_finished_game_keeps_its_winner_and_needs_no_warning(power_on, home, monkeypatch):
    party = power_on()
    party.start(3, cards=8)
    party.finish()
    winners = party.match.game.winners
    monkeypatch.setattr(Game, "winners", (9,))
    assert power_on().notices == []
    assert read_history(journal_path(home)).games[0].winners == winners
    assert f"# winners = {list(winners)}" in exported(read_game(journal_path(home)), "fr")
