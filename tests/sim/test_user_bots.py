"""A user's own bot, in `sim games` and at a table."""

import json
from contextlib import closing
from math import inf
from pathlib import Path

import pytest

from doigt.errors import BadInput
from doigt.table import events, inputs
from doigt.table.options import Player
from doigt_sim import bots
from doigt_sim.bots.playing import PlayingBots
from doigt_sim.games import play_games
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from tests.cli.playing import doigt
from tests.table.hands import deck

EXAMPLE = Path(__file__).parents[2] / "docs/examples/my_bot.py"
CARDS = deck("red 1", "red 2", "red +", "double 0", "red 3", "thief 1", "red 0")
MOVE = "def move(turn):\n    return turn.moves[-1]\n"
CALL = "def call(turn, move):\n    return turn.highest_call\n"
FAILURES = {
    "syntax": ("\n\ndef move(:\n", "line 3: SyntaxError"),
    "import": ("\nimport no_such_thing\n", "line 2: ModuleNotFoundError"),
    "hang at load": ("\nwhile True: pass\n", "line 2: no answer"),
    "incomplete": (MOVE, "needs two functions"),
    "move": (CALL + "def move(turn):\n    return {}['thief']\n", "line 4: KeyError: 'thief'"),
    "call": (MOVE + "def call(turn, move):\n    exit()\n", "line 4: SystemExit"),
    "arguments": (MOVE + "def call(turn): pass\n", "line 3: TypeError"),
    "no move": (CALL + "def move(turn): pass\n", "line 3: this function gave None, not one of"),
    "no call": (MOVE + "def call(*_): return 99\n", "line 3: this function gave 99, not one of 0,"),
    "hang": (CALL + "def move(turn):\n    while True: pass\n", "line 4: no answer"),
    "death": (CALL + "def move(turn): __import__('os')._exit(3)\n", "stopped without a word"),
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "_files", {})

    def written(source):
        (tmp_path / "bot.py").write_text(source, encoding="utf-8")
        return str(tmp_path / "bot.py")

    return written


def at_a_table(name):
    table = Simulation(rig=Rig(chips=1))
    playing = PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=1, wait=inf)
    table.loop.attach(playing)
    seats = Player(1, bot=name), Player(2, bot="steady"), Player(3, bot="mix")
    table.post(inputs.Start(seats, first=1, deck=CARDS))
    try:
        table.next(events.GameOver, within=600)
    finally:
        playing.close()
    return table


def notices(table):
    return [e.message.format(**e.values) for e in table.events if isinstance(e, events.Notice)]


@pytest.mark.slow
def test_the_example_plays_and_a_seed_repeats_its_games():
    flags = "sim", "games", "--bots", f"{EXAMPLE},random", "--games", 40, "--seed", 1, "--json"
    first, again = doigt(*flags), doigt(*flags)
    assert (first.returncode, first.stderr, first.stdout) == (0, "", again.stdout)
    mine = json.loads(first.stdout)["seats"][0]
    assert mine["bot"] == "my_bot.py" and mine["win_rate_95"][0] > 0.5


def test_the_example_plays_at_a_table():
    assert notices(at_a_table(bots.load(str(EXAMPLE)))) == []


@pytest.mark.parametrize("table", [False, True])
def test_it_sees_what_a_player_sees_and_its_choices_are_played(write, tmp_path, table):
    log = tmp_path / "seen"
    spy = f"""
import json
def move(turn):
    seen = vars(turn) | {{"random": None, "history": [vars(call) for call in turn.history]}}
    print(json.dumps(seen), file=open({str(log)!r}, "a"), flush=True)
    return turn.moves[0]
def call(turn, move):
    return 2
"""
    name = bots.load(write(spy))
    if table:
        assert notices(at_a_table(name)) == []
    else:
        play_games([name, "steady", "mix"], 1, 1, deck(*["double 3"] * 9), pytest.fail)
    first, *_, last = map(json.loads, log.read_text().splitlines())
    assert first == {
        "seat": 1,
        "announcer": 1,
        "card": "double",
        "second": "3",
        "highest_call": 3,
        "moves": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "draw_size": 2 if table else 4,
        "draw_top": "1" if table else "3",
        "piles": {"1": 1, "2": 1, "3": 1},
        "tops": dict(zip("123", "12+" if table else "333", strict=True)),
        "history": [],
        "random": None,
    }
    opening = last["history"][0]
    assert (opening["announcer"], opening["call"]) == (1, 2)
    assert (opening["moves"]["1"], opening["moves"]["2"]) == ([0, 0], [1, 1])


@pytest.mark.parametrize("table", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_told_once_with_its_line_and_the_game_ends(write, monkeypatch, failure, table):
    source, expected = FAILURES[failure]
    if "hang" in failure:
        monkeypatch.setattr(
            bots.user, "ANSWER_SECONDS" if failure == "hang" else "LOAD_SECONDS", 0.3
        )
    name, tells = bots.load(write(source)), []
    if table:
        told = notices(at_a_table(name))
    else:
        assert play_games([name, name, "mix"], 3, 1, tell=tells.append).calls > 30
        told = [tell.message.format(**tell.values) for tell in tells]
    assert len(told) == 1 and told[0].startswith("bot.py ") and expected in told[0]


def test_the_command_fails_after_the_figures_and_printing_spoils_no_json(write):
    path = write("\ufeff" + CALL + "def move(turn):\n    print('hello')\n    1 / 0\n")
    result = doigt("sim", "games", "--bots", f"{path},mix", "--games", 2, "--json")
    assert (result.returncode, json.loads(result.stdout)["games"]) == (1, 2)
    assert "hello" in result.stderr and "line 5: ZeroDivisionError" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(("rested", "counts"), [(["1R"], (3,)), (["1L", "1R"], (3, 3))])
def test_with_the_box_it_follows_the_peoples_fingers(write, rested, counts):
    name, table = bots.load(write(MOVE + CALL)), Simulation()
    with closing(PlayingBots(table.loop.post, table.clock.now, table.rig.move)) as playing:
        table.loop.attach(playing)
        table.post(inputs.Start((Player(1), Player(2, bot=name), Player(3, bot=name)), cards="box"))
        table.put(*rested)
        for _ in range(2):
            assert table.next(events.Count).counts == counts


def test_only_a_file_that_was_loaded_is_run(write, tmp_path):
    path = write(f"open({str(tmp_path / 'ran')!r}, 'w')")
    at_a_table(path)
    assert not (tmp_path / "ran").exists()


def test_names(write, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/bot.py").touch()
    given = " Mix", write(""), str(tmp_path / "old/bot.py"), write("")
    assert list(map(bots.load, given)) == ["mix", "bot.py", "bot.py (2)", "bot.py"]
    for wrong, cause in (("clever", "is not a bot"), ("gone.py", "no bot's file")):
        with pytest.raises(BadInput, match=cause):
            bots.load(wrong)
