"""The manual's links lead somewhere, and its examples run."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

import pytest
from msgspec import to_builtins
from typer.main import get_command

from doigt.cli.commands import build_app
from doigt.files.deck import parse_deck
from doigt.files.trace_reader import TraceReader
from doigt.game import Outcome, Source
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.options import Player
from doigt.table.stages import PauseReason
from doigt_sim.script_player import play_script
from doigt_sim.simulation import Simulation
from tests.files.scripts import script_in

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/**/*.md")]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def rows(page, heading):
    """The cells of the table whose first column has this heading."""
    table = page.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def quoted(text):
    return re.findall(r"`(.*?)`", text)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)


def test_the_script_example_plays_to_its_end():
    assert play_script(script_in(examples("scripts.md", "toml")[0])).game.over


def test_the_deck_examples_are_read():
    decks = (parse_deck(examples("scripts.md", form)[0], form) for form in ("text", "csv"))
    assert [len(deck) for deck in decks] == [7, 4]


def test_the_fixture_examples_pass_in_someone_elses_project(tmp_path):
    (tmp_path / "test_mine.py").write_text("\n".join(examples("testing.md", "python")))
    command = [sys.executable, "-m", "pytest", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_trace_example_passes_beside_its_trace(tmp_path):
    example = tmp_path / "test_mine.py"
    example.write_text(examples("traces.md", "python")[0])
    shutil.copy(ROOT / "docs/examples/one-call.csv", tmp_path)
    runpy.run_path(str(example))["test_a_finger_that_only_eases_has_not_lifted"]()


def test_the_trace_format_example_is_read(tmp_path):
    (tmp_path / "trace.csv").write_text(examples("traces.md", "csv")[0])
    trace = TraceReader(tmp_path / "trace.csv")
    assert (trace.heading.bare, trace.heading.seats) == ((724, 719, 731, 722), (1, 2))


def test_the_public_names_exist():
    public = (ROOT / "docs/testing.md").read_text().partition("## What is public")[2]
    names = re.findall(r"`(doigt[\w.]+)`", public)
    assert len(names) >= 10 and all(map(resolve_name, names))
    with_fields = re.findall(r"^\| `([\w.]+)` \| With (.*?)(?:, which.*)? \|", public, re.M)
    assert len(with_fields) == 2
    for name, fields in with_fields:
        assert set(quoted(fields)) <= set(dir(resolve_name(name)))


def test_the_commands_and_the_flags_of_play_are_all_listed():
    page = (ROOT / "docs/commands.md").read_text()
    group = get_command(build_app())
    commands = {name: group.get_command(None, name) for name in group.list_commands(None)}
    commands |= {f"sim {name}": each for name, each in commands.pop("sim").commands.items()}
    flags = {
        name: {flag for p in each.params for flag in p.opts} for name, each in commands.items()
    }
    listed = set()
    for names, text in rows(page, "Command"):
        names = [name.removeprefix("doigt ") for name in quoted(names)]
        assert set(re.findall(r"`(--[\w-]+)", text)) <= flags[names[0]]
        listed.update(names)
    assert listed == commands.keys()
    documented = {flag.split()[0] for names, _ in rows(page, "Flag") for flag in quoted(names)}
    assert documented == flags["play"] - {"--verbose"}


def test_the_events_are_sent_as_they_are_documented(doigt_table):
    table = doigt_table(["Ann", "Bob", "Cy"], deck=["red 8"] * 6)
    table.call(0, leave=[3])
    table.call(0, rejoin=[3], start="caller")
    table.call(3, sensor={"fault": "reset"}, start="beat")
    table.call(3)
    table.call(3)
    table.wait(5)
    deserted = Simulation()
    deserted.loop.announce(events.Ready("http://table/"))
    deserted.post(Start((Player(1), Player(2), Player(3))))
    deserted.put("1R", "2R", "3R")
    deserted.next(events.Paused)
    last = {each["event"]: each for each in table.events}
    sent = {each["event"]: each for each in [*table.events, *to_builtins(deserted.events)]}
    meanings = {}
    for names, fields, meaning in rows((ROOT / "docs/commands.md").read_text(), "`event`"):
        for name in quoted(names):
            assert set(quoted(fields)) <= sent[name].keys()
            meanings[name] = set(quoted(meaning))
    assert meanings["paused"] == set(get_args(PauseReason))
    assert meanings["verdict"] >= {*Outcome, *get_args(get_args(Source)[0])}
    assert sent["paused"]["reason"] == "still"
    assert sent["undone"]["cards"] == (1, 1, 1)
    assert [last["verdict"][field] for field in ("card", "won")] == ["red", ["turned"]]
    assert sent["count"]["beat"] == sent["count_in"]["beat"]
    over = sent["game_over"]
    assert over["names"] == [["Ann", "Bob", "Cy"][seat - 1] for seat in over["winners"]]
