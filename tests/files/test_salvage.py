"""What the service keeps of files that have a mistake."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from doigt.files.settings import Settings
from doigt.files.settings_edit import set_aside_if_ruined, set_options
from doigt.files.settings_loader import load_settings, safe_settings


def read(home, text, load=safe_settings):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(text.encode())
    settings = load(home)
    assert (home / "settings.toml").read_bytes() == text.encode()
    return settings


@pytest.mark.parametrize(
    ("wrong", "kept"),
    [
        ("\ufefflanguage = fr\r\nkit = 'base'", "language = 'fr'\nkit = 'base'"),
        ('kit = "buttons\nvolume = 1', "kit = 'buttons'\nvolume = 1"),
        ("volume = 9\nkit = 'base'\ntempo = fast", "kit = 'base'"),
        ("volume = 1\nvolume = 2", "volume = 1"),
        ("[pads]\n1L = 1\n1R = 0\n[buttons\n2L = 5\n2R = 4", "[pads]\n1L = 1\n1R = 0"),
        ("[wirng]\nseats = 2\n[parts]\nleds = false", "[parts]\nleds = false"),
        ("names = [\n'Ann'\n'Bo'\n]\nvolume = 1", "names = ['Ann']\nvolume = 1"),
        ("\0" * 4096, ""),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_only_the_wrong_lines_are_lost(home, wrong, kept):
    assert read(home, wrong) == read(home, kept, load_settings)


def test_no_pin_is_lit_when_a_lost_line_may_be_about_the_wiring(home):
    base = read(home, "kit = 'base'")
    assert base.parts.seat_leds
    careful = replace(base, parts=replace(base.parts, seat_leds=False))
    assert read(home, "kit = 'base'\n[wiring]\nsensr = 'buttons'") == careful


PIECES = ["kit", "volume", "pads", "1L", "wiring", "base", "3", *"[]{}=\"',.#\r\0 ", "\n", " = "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_settings(tmp_path_factory, text):
    assert isinstance(read(tmp_path_factory.getbasetemp() / "salvage", text), Settings)


def test_set_up_keeps_ruined_settings_aside_but_not_ones_that_can_be_mended(home):
    read(home, "language = fr")
    set_aside_if_ruined(home)
    assert (home / "settings.toml").exists()
    read(home, "\0" * 64)
    set_aside_if_ruined(home)
    set_options(home, {"kit": "buttons"})
    assert (home / "settings-unread-1.toml").read_bytes() == bytes(64)
    assert load_settings(home).kit == "buttons"
