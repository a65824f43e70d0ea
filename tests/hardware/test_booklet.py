"""The printed guide and the order, read back from the files that a leader prints."""

import re

import pypdfium2
import pytest

from doigt.checks.guide import steps_of
from doigt.language import catalogue
from hardware.kit import description, formats, parts
from hardware.kit.__main__ import main
from hardware.kit.outputs import FOLDER

from . import templates
from .templates import POINT, SCALE

KIT = description.load()
LANGUAGES = ["en", "fr"]


def pages(language, paper="a4"):
    return list(pypdfium2.PdfDocument(FOLDER / f"guide/{language}-{paper}.pdf"))


def plain(text):
    return " ".join(text.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_has_the_base_builds_steps_alone_under_their_numbers(language):
    say = catalogue(language).gettext
    text = "\n".join(page.get_textpage().get_text_range() for page in pages(language))
    steps = steps_of("base")
    assert re.findall(r"^\d\. .*\w", text, re.M) == [
        f"{number}. {say(step.title)}" for number, step in enumerate(steps, 1)
    ]
    for paragraph in (paragraph for step in steps for paragraph in step.paragraphs):
        assert plain(say(paragraph)) in plain(text)
    assert "31 × 31 × 4 cm" in plain(text)


@pytest.mark.parametrize("paper", formats.PAPERS)
def test_nothing_lies_in_a_printers_margins(paper):
    for page in pages("fr", paper):
        ink, margin = templates.printed(page).min(axis=2) < 200, 10 * SCALE
        assert ink[margin:-margin, margin:-margin].sum() == ink.sum()


def test_the_small_pin_guide_is_the_size_of_the_header_and_names_each_wire_beside_its_pin():
    page, places = pages("en")[-1], {}
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage()):
        left, bottom, right, top = (edge * POINT for edge in item.get_bounds())
        if right < 65:
            places[item.extract().strip()] = (left + right) / 2, (bottom + top) / 2
    assert places["1"][1] - places["39"][1] == pytest.approx(19 * 2.54, abs=0.1)
    assert places["1"][0] < places["2"][0]  # with the card at the top, odd pins are on the left
    middle = (places["1"][0] + places["2"][0]) / 2
    for words, pin in {"red": 1, "yellow": 5, "black": 9, "LED 2 +": 22, "LED 6 +": 37}.items():
        assert places[words][1] == pytest.approx(places[str(pin)][1], abs=0.5)
        assert (places[words][0] < middle) == bool(pin % 2)


def test_the_order_for_ten_has_spares_and_the_pis():
    lines = {line.part: line for line in parts.whole_order(KIT, "base", tables=10)}
    for name in ("gator", "clip_leads", "plain_led", "box", "pi", "supply", "memory_card"):
        assert lines[KIT.parts[name]].spare >= 1


@pytest.mark.parametrize(
    ("word", "part"),
    [
        ("box", "box"),
        ("glue", "glue"),
        ("bowl", "bowl"),
        ("strip of copper tape", "tape"),
        ("double-sided", "double_sided"),
        ("corrugated", "corrugated"),
        ("plastic sheet", "overlay"),
        ("Tape the Pi", "sticky_tape"),
    ],
)
def test_a_material_that_a_step_uses_is_in_that_builds_order(word, part):
    users = [kit for kit in KIT.builds if any(word in " ".join(s.text) for s in steps_of(kit))]
    assert users
    assert [kit for kit in users if part not in KIT.builds[kit].parts] == []


def test_a_french_order_suits_a_french_spreadsheet(capsys):
    assert main(["parts", "base", "--lang", "fr", "--csv"]) == 0
    assert "Haut-parleur USB;Adafruit 3369;1;0;1;1;12,50;12,50;relevé\n" in capsys.readouterr().out
