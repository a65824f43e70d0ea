import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doigt.board.wiring import Electrode, Wiring
from doigt.errors import BadInput
from doigt.files.settings import Settings, settings_path
from doigt.files.settings_edit import set_options
from doigt.files.settings_file import settings_in
from doigt.files.settings_loader import load_settings
from doigt.files.toml_reader import parse_toml
from doigt.referee.timing import TIMINGS, Timing
from doigt.table.options import CHOICES, Options

EXAMPLES = re.findall(
    r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs/settings.md").read_text(), re.DOTALL
)


def read(text):
    return settings_in(parse_toml(text, "settings.toml"), Path("/home"))


def options_of(settings):
    return Options().changed(settings.choices)


def test_all_of_it_is_optional(home):
    assert load_settings(home) == read("") == read("[wiring]\n[pads]\n[parts]") == Settings()


def test_with_no_file_no_reader_is_loaded(home):
    code = (
        "import sys, pathlib, doigt.files.settings_loader as s;"
        "s.load_settings(pathlib.Path(sys.argv[1]));"
        "sys.exit('tomllib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, home]).returncode == 0


def test_the_manual_gives_the_real_defaults_and_examples_that_work():
    whole, *others = map(read, EXAMPLES)
    assert (whole.wiring, whole.parts) == (Wiring(), Settings().parts)
    assert options_of(whole) == Options()
    assert {choice.key for choice in CHOICES.values()} <= set(KEYS)
    assert others
    assert Settings() not in others


def test_the_manual_gives_every_value_of_each_option():
    for choice in CHOICES.values():
        [line] = re.findall(rf"^(?:# )?{choice.key} = .*", EXAMPLES[0], re.MULTILINE)
        words = [value for value in choice.values if isinstance(value, str)]
        assert [word for word in words if f'"{word}"' not in line] == []


@pytest.mark.parametrize(
    ("text", "timing"),
    [
        ('timing = "Strict"', TIMINGS["strict"]),
        ("tempo = 700", Timing("family", -300, 250, 700)),
        ("[custom_window]\ncloses = 400", Timing("custom", -300, 400)),
        ('timing = "custom"\ncustom_window.opens = -90', Timing("custom", -90, 250)),
        ('timing = "expert"\ncustom_window.opens = -90', TIMINGS["expert"]),
    ],
)
def test_timing(text, timing):
    assert options_of(read(text)).timing == timing


@pytest.mark.parametrize("written", ["[0x5C]", "0x5c", '"0x5C"', '["5c"]', "92"])
def test_an_address_as_people_write_it(written):
    wiring = read(f"[wiring]\naddresses = {written}").wiring
    assert (wiring.addresses, wiring.irq_pins, len(wiring.pads)) == ((0x5C,), (17,), 12)


def test_pads_that_are_not_named_keep_their_electrodes():
    pads = read("[pads]\n1l = 1\n1R = 0\n7L = 9\n2L = { chip = 0x5B, electrode = 0 }").wiring.pads
    moved = {pad: electrode for pad, electrode in pads.items() if Wiring().pads[pad] != electrode}
    assert moved == {
        "1L": Electrode(0x5A, 1),
        "1R": Electrode(0x5A, 0),
        "2L": Electrode(0x5B, 0),
        "7L": Electrode(0x5B, 9),
    }


def test_only_the_quotes_round_a_text_are_straightened():
    text = 'names = [“L’as”, "Zoé « la – Vive »", « Bo »]  # l’atelier'
    assert read(text).choices == {"names": ("L’as", "Zoé « la – Vive »", "Bo")}


def test_the_pins_of_a_part_that_is_off_are_free():
    assert read("parts.leds = false\nwiring.piezo_pin = 10").wiring.piezo_pin == 10


def test_the_model_folder_is_found_from_the_settings():
    assert read("voice.model_folder = 'Models/a'").voice.model_folder == Path("/home/Models/a")
    assert read("voice.model_folder = '~/a'").voice.model_folder == Path.home() / "a"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nvolme = 2", 'line 2, volme: unknown key.*Did you mean "volume"'),
        ("lang = 'fr'", 'Did you mean "language"'),
        ("[wirring]", 'Did you mean "wiring"'),
        ("[parts]\npeizo = false", 'parts.peizo.*Did you mean "piezo"'),
        ("[parts]\nvolume = 2", "Move it to the top"),
        ("piezo_pin = 13", r"under \[wiring\]"),
        ("[parts]\nleds = 'maybe'", "true or false"),
        ("version = 2\nnew = 1", "newer doigt"),
        ("language = 'de'", "one of: en, fr"),
        ("volume = 5", "0 to 4"),
        ("volume = true", "0 to 4"),
        ("start = 'calller'", 'start: .*one of: beat, caller. Did you mean "caller"'),
        ("more_time = [2, 9]", r"more_time\[2\]: .*1 to 8"),
        (f"names = ['{'a' * 25}']", "at most 24"),
        ("names = [\n'Ann',\n3,\n'Bo'\n]\nport = 1", r"line 3, names\[2\]: .*double quotes"),
        ("port = -1\ndeck = '''\nmine\n'''\nvolume = 1", "line 1, port"),
        ("sound-output = 'a'\nSound_Output = 'b'", "line 2.*twice"),
        pytest.param("names = " + "[" * 5000, "nested too deeply", id="nested"),
        pytest.param("a." * 400_000 + "a = 1", "too long for a key", id="dotted"),
        ("port = 65536", "0 to 65535"),
        ("timing = 'custom'", "Add .custom_window"),
        ("tempo = 0.6", "300 to 1500"),
        ("custom_window.opens = 200", "-550 to -20"),
        ("wiring.addresses = [0x3C]", "found 0x3C, expected one of: 0x5A, 0x5B"),
        ("wiring.addresses = [0x5A, 90]", "twice"),
        ("wiring.addresses = []", "empty"),
        ("wiring.irq_pins = [4, 5, 6]", "more pins than touch chips"),
        ("wiring.irq_pins = [4, 4]", "GPIO4 is already taken by an IRQ wire"),
        ("wiring.irq_pins = [12]", "irq_pins: GPIO12 is already taken by the piezo"),
        ("wiring.piezo_pin = 27", "piezo_pin: GPIO27 is already taken by an IRQ wire"),
        ("wiring.piezo_pin = 3", "the touch chips' bus"),
        ("wiring.piezo_pin = 23", "the screen's bus"),
        ("wiring.piezo_pin = 32", "2 to 27"),
        ("wiring.touch_bus = 3", "another display_bus"),
        ("[pads]\n1L = 5", "electrode 5 of the chip at 0x5A already belongs to 3R"),
        ("[pads]\n1L = 1\n1R = 1", "line 3, pads.1R: .* belongs to 1L"),
        ("[pads]\n9L = 1", "unknown key"),
        ("[pads]\n1L = { chip = 0x5D, electrode = 1 }", r"one of: 0x5A, 0x5B\."),
        ("wiring.seats = 2\n[pads]\n3L = 9", "not built"),
        ('voice.model_folder = "C:\\new"', "backslash"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


KEYS = sorted(set(re.findall(r"^#? ?(\w+) =", "\n".join(EXAMPLES), re.MULTILINE)))
TABLES = ["", "custom_window.", "parts.", "voice.", "wiring.", "pads."]
ATOMS = st.integers(-600, 600).map(str) | st.sampled_from(
    ["0x5A", "0x5b", "true", "nan", "-inf", "1e400", "1979-05-27", "''", "'fr'", "'custom'", "'~x'"]
)
VALUES = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{ chip = {}, electrode = {} }}".format, inner, inner)
    ),
    max_leaves=4,
)
LINES = st.builds("{}{} = {}".format, st.sampled_from(TABLES), st.sampled_from(KEYS), VALUES)


@settings(max_examples=200)
@given(st.lists(LINES, max_size=2))
def test_any_file_is_refused_or_makes_a_sound_wiring(lines):
    try:
        wiring = read("\n".join(lines)).wiring
    except BadInput as error:
        assert str(error).startswith("settings.toml")
    else:
        assert len(set(wiring.pads.values())) == len(wiring.pads)
        assert {electrode.address for electrode in wiring.pads.values()} <= set(wiring.addresses)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_change_keeps_the_rest_and_is_written_in_utf_8(home, encoding, newline):
    def saved(language, added):
        return (
            f"# L’atelier\n  Language\t= {language}  # pour l’école = oui\n# volume = 4\n{added}\n"
            "[Wiring]\naddresses = [0x5A]  # la puce"
        ).replace("\n", newline)

    home.mkdir()
    settings_path(home).write_bytes(saved("“EN”", "").encode(encoding))
    set_options(home, {"language": "fr", "names": ("Léa 🙂",)})
    assert settings_path(home).read_bytes() == saved('"fr"', 'names = ["Léa 🙂"]\n').encode()
    assert options_of(load_settings(home)).names == ("Léa 🙂",)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "volume = 1\n"),
        ("port = 1", "port = 1\nvolume = 1\n"),
        ("\ufeff[parts]", "volume = 1\n\n[parts]"),
        ("'volume'='3'#x", "'volume'=1#x"),
    ],
)
def test_a_change_lands_above_every_table(home, before, after):
    home.mkdir()
    settings_path(home).write_text(before)
    set_options(home, {"volume": 1})
    assert settings_path(home).read_text() == after


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_change_keeps_all_that_reading_forgives(home, encoding, newline):
    text = (
        "# \x0cà nous\nCalls\xa0=\xa0« Key »\nVOLUME = 3 # fort\n\n"
        "[Custom_Window]\nopens = −90.0\n[parts]\nleds = False\n[wiring]\naddresses = [0X5A]\n"
    ).replace("\n", newline)
    home.mkdir()
    settings_path(home).write_bytes(text.encode(encoding))
    set_options(home, {"volume": 1})
    assert load_settings(home) == read(text.replace("= 3", "= 1"))
    set_options(home, {"calls": "claim", "language": "fr"})
    options = options_of(load_settings(home))
    assert (options.calls, options.lang, options.timing.opens) == ("claim", "fr", -90)


@pytest.mark.parametrize(
    "before",
    ["", "[Parts]\nLEDS = True", "parts.piezo = true\nport = 1", "parts = {}", "[voice]"],
)
def test_a_part_is_turned_off_wherever_its_table_is(home, before):
    home.mkdir()
    settings_path(home).write_text(before)
    set_options(home, {"parts.leds": False, "volume": 1})
    settings = load_settings(home)
    assert (settings.parts.leds, settings.parts.piezo) == (False, True)
    assert settings.choices == {"volume": 1}
    set_options(home, {"parts.leds": None, "parts.display": None})
    assert "leds" not in settings_path(home).read_text().lower()
