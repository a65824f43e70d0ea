import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from doigt.board.parts.synthesisers import find_synthesisers
from doigt.cli.languages import list_languages
from doigt.errors import BadInput
from doigt.files.settings_loader import load_settings
from doigt.language import catalogue, closest_language, languages, problems
from doigt.language.template import all_messages
from doigt.table.options import Options
from tests.show.device import Device

EXAMPLE = Path(__file__).parents[1] / "docs/examples/languages"
POLISH = (EXAMPLE / "pl/play.po").read_text(encoding="utf-8")
EARLY = "{name} lifted early."
CARDS = ("{count} card", "{count} cards")


@pytest.fixture
def save(home):
    def save(content, name="pl/play.po"):
        path = home / "languages" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return save


def test_the_example_is_offered_and_chosen(home):
    shutil.copytree(EXAMPLE, home / "languages")
    (home / "settings.toml").write_text('language = "PL"')
    assert {code: each.name for code, each in languages().items()} == {
        "en": "English",
        "fr": "Français",
        "pl": "Polski",
    }
    assert load_settings(home).language == closest_language("de", " pl-PL;q=0.8", "fr") == "pl"
    assert problems("pl") == []
    assert catalogue("pl").texts.keys() <= all_messages().keys()


def test_it_has_three_plurals_and_english_for_the_rest(save):
    save(POLISH)
    polish = catalogue("pl")
    words = [polish.ngettext(*CARDS, count).split()[1] for count in (0, 1, 2, 5, 12, 22, 201, 1003)]
    assert words == ["kart", "karta", "karty", "kart", "kart", "karty", "kart", "karty"]
    assert (polish.gettext("Hit!"), polish.gettext("Volume")) == ("Trafione!", "Volume")
    assert [polish.ngettext("cat", "cats", count) for count in (0, 1, 2)] == ["cats", "cat", "cats"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_catalogue_is_read_however_it_was_saved(save, encoding):
    text = POLISH.replace("UTF-8", encoding).replace("\n", " \r\n")
    save(text.encode(encoding), "PL/Play.PO")
    save(b"\0\5\26\7", "PL/._Play.po")
    assert (catalogue("pl").gettext("Missed"), problems("pl")) == ("Pudło", [])


@pytest.mark.parametrize("field", ["{imie}", "{name", "{name.x}", "{name:d}", "{}", "{name} }", ""])
def test_a_wrong_field_is_named_and_stays_english(save, field):
    save(POLISH.replace("{name} podnosi", f"{field} podnosi"))
    assert [catalogue("pl").gettext(each) for each in (EARLY, "Hit!")] == [EARLY, "Trafione!"]
    (problem,) = problems("pl")
    assert "play.po, line 16: " in problem
    assert problem.endswith("{name}")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('"Pudło"', '"Pudło', "line 11: expected msgid"),
        ('"Pudło"', '"Pu"dło"', "line 11: expected msgid"),
        ('msgstr "Pudło"', "Pudło", "line 11: expected msgid"),
        ('msgstr[2] "{count} kart"', "", "forms must be 3"),
        ('"Language: pl', '"Plural-Forms: nplurals=3; plural=n/0;', "Plural-Forms is wrong"),
        ('"Language: pl', '"Plural-Forms: nplurals=3; plural=n;', "Plural-Forms is wrong"),
        ("Pudło", "Pud\udcffo", "not a text file"),
        pytest.param("# A", "#" * 1_000_000, "too large", id="large"),
    ],
)
def test_a_broken_catalogue_is_named_and_the_others_serve(save, right, wrong, cause):
    save(POLISH.replace(right, wrong).encode(errors="surrogateescape"))
    save('msgid "Volume"\nmsgstr "Głośność"', "pl/more.po")
    assert catalogue("pl").gettext("Volume") == "Głośność"
    assert catalogue("pl").ngettext(*CARDS, 5) == CARDS[1]
    with pytest.raises(BadInput, match=f"play.po.*{cause}"):
        list_languages()


def test_a_catalogue_may_bring_its_own_rule_or_reword_the_french(save):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=1; plural=0;\\n"\n\n'
    save(f'{header}msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', "qq/x.po")
    save('msgid "Hit!"\nmsgstr "Bravo !"', "fr/x.po")
    assert (languages()["qq"].name, catalogue("qq").ngettext("a", "b", 7)) == ("qq", "c")
    assert [catalogue("fr").gettext(each) for each in ("Hit!", "Language")] == ["Bravo !", "Langue"]


def test_the_translator_gets_each_missing_message_once(save, home, capsys):
    save(POLISH)
    for _again in range(2):
        list_languages(add="PL")
    folder = home / "languages/pl"
    assert sorted(path.name for path in folder.iterdir()) == ["messages.po", "play.po"]
    blank = polib.pofile(str(folder / "messages.po"))
    assert len(blank) == len(all_messages()) - 6
    assert {len(entry.msgstr_plural) for entry in blank} == {0, 3}
    list_languages()
    assert "pl: Polski, 6 of " in capsys.readouterr().out
    with pytest.raises(BadInput, match="not a language's code"):
        list_languages(add="polish")


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize(("code", "voice"), [("pl", "pl"), ("qq", "en-gb")])
def test_speech_takes_its_voice_or_the_english_one(save, home, code, voice):
    save("", f"{code}/x.po")
    assert find_synthesisers(code, home)[-1].arguments[1:3] == ("-v", voice)


def test_english_and_french_do_not_load_babel(save):
    save(POLISH)
    code = (
        "import sys; from doigt.language import _, catalogue;"
        "_('Hit!'); assert 'polib' not in sys.modules;"
        "catalogue('fr'); assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_menu_the_display_and_the_speaker_take_it(save):
    save(POLISH)
    device = Device(Options(lang="fr", languages=tuple(languages())))
    device.start(3)
    device.open_menu(1)
    device.choose(1, "lang")
    device.run(0.2)
    assert device.view.options.lang == "pl"
    assert device.shows("Język")
    assert "Język: Polski" in device.speech.prepared


def test_the_display_stays_in_english_for_a_script_that_it_cannot_write(save):
    save('msgid "Language"\nmsgstr "Язык"', "ru/x.po")
    device = Device(Options(lang="fr", languages=tuple(languages())))
    device.start(3)
    device.open_menu(1)
    device.choose(1, "lang")
    device.run(0.2)
    assert device.view.options.lang == "ru"
    assert device.shows("Language")
