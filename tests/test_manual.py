"""The manual's links lead somewhere, and its examples run."""

import re
import runpy
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from doigt.files.deck import parse_deck
from doigt.files.trace_reader import TraceReader
from doigt_sim.script_player import play_script
from tests.files.scripts import script_in

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/**/*.md")]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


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
    names = re.findall(r"^\| `([\w.]+)\.(\w+)`", public, re.M)
    assert names and all(hasattr(import_module(module), name) for module, name in names)
