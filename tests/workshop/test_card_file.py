import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from doigt.text import straightened
from doigt.workshop.card import PARSERS, BadValue, CardSettings
from doigt.workshop.card_file import AS_PREPARED, card_text, read_card, read_card_file

TEXT = (Path(__file__).parent / "doigt.txt").read_text(encoding="utf-8")
WRITTEN = CardSettings(
    name="Léa's table 3",
    language="fr",
    country="BE",
    kit="minimal",
    password="abcd-efgh-2345",
    code="K7M2PQ",
)
PREPARED = CardSettings(
    name="doigt 1", country="GB", kit="base", password="12345678", code="AAAAAA"
)


@pytest.fixture
def bootfs(tmp_path):
    (tmp_path / "doigt").mkdir()
    (tmp_path / AS_PREPARED).write_text(card_text(PREPARED))
    (tmp_path / "._doigt.txt").write_bytes(b"\0\5\26\7Mac OS X")
    (tmp_path / "doigt-log.txt").write_text("READY")
    return tmp_path


def read(bootfs, content, name="doigt.txt"):
    (bootfs / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_card(bootfs)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_editor_saves_the_same_card(bootfs, encoding, newline):
    mark = "\ufeff" if encoding == "utf-16-be" else ""  # editors write it, but this codec does not
    assert read(bootfs, (mark + TEXT).replace("\n", newline).encode(encoding)) == (WRITTEN, [])


@pytest.mark.parametrize(
    "line",
    [
        "name = “Léa’s table 3”",
        "Nom : «\u00a0Le\u0301a's  table\u00a03\u00a0»",
        "name = ‘Léa’s table 3’  # by the window",
        "\tNAME=Léa's table 3 # by the window",
        "Language = Français",
        "langue = fr_BE",
        "Pays = belgique",
        "country = be#Belgium",
        "kit = Minimal",
        "mot de passe = abcd–efgh—2345",
        "code = k7m 2pq",
    ],
)
def test_a_line_reads_as_it_was_meant(bootfs, line):
    assert read(bootfs, TEXT + line) == (WRITTEN, [])  # a second, different value is a mistake


@settings(max_examples=300)
@given(key=st.sampled_from(["name", "password"]), typed=st.text("ab  #'’–=:\u00a0", min_size=8))
@example(key="name", typed="L’équipe 1")
@example(key="name", typed="'Les As' #1")
@example(key="password", typed="two  spaces")
@example(key="password", typed="'in quotes'")
def test_whatever_a_label_prints_is_read_back_from_its_card(tmp_path_factory, key, typed):
    try:
        card = replace(WRITTEN, **{key: PARSERS[key](straightened(typed).strip())})
    except BadValue:
        assume(False)
    file = tmp_path_factory.getbasetemp() / "doigt.txt"
    file.write_bytes(card_text(card).encode())
    assert read_card_file(file, PREPARED) == (card, [])


def test_a_password_keeps_a_doubled_space(bootfs):
    assert read(bootfs, "mot  de passe =  two  spaces  # mine").card.password == "two  spaces"


def test_a_name_may_hold_a_number_sign(bootfs):
    assert read(bootfs, "name = Table #3").card.name == "Table #3"


@pytest.mark.parametrize("name", ["doigt.txt.txt", "DOIGT.TXT", "Doigt.rtf.txt"])
def test_the_edited_file_is_found_under_another_name_even_beside_the_old_one(bootfs, name):
    assert read(bootfs, TEXT, name) == (WRITTEN, [])
    if not (bootfs / "doigt.txt").exists():
        assert read(bootfs, card_text(PREPARED)) == (WRITTEN, [])


def test_of_two_edited_files_the_newer_is_read_and_the_other_named(bootfs):
    read(bootfs, "country = US")
    os.utime(bootfs / "doigt.txt", (1, 1))
    card, [mistake] = read(bootfs, TEXT, "doigt.txt.txt")
    assert card == WRITTEN
    assert mistake.startswith("doigt.txt: this file is set aside, since doigt.txt.txt is newer")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("kit = bsae", 'Did you mean "base"?'),
        ("contry = FR", 'Did you mean "country"?'),
        ("country = EU", "two letters"),
        ("country =", "two letters"),
        ("language = klingon", "en, fr"),
        ("password = short", "8 to 63"),
        ("password = écrevisse", "without accents"),
        ("name = " + "é" * 17, "counts twice"),
        ("name = a;b", "without ;"),
        ("name = “unclosed", "without ;"),
        ("code = 123", "6 to 16"),
        ("France", "is not a setting"),
    ],
)
def test_a_wrong_line_is_named_and_costs_only_itself(bootfs, line, said):
    card, [mistake] = read(bootfs, f"# mine\n{line}\ncode = ZZZZZZ")
    assert card == replace(PREPARED, code="ZZZZZZ")
    assert mistake.startswith("doigt.txt, line 2: ")
    assert said in mistake


def test_a_second_value_is_a_mistake(bootfs):
    assert read(bootfs, TEXT + "country = FR") == (
        WRITTEN,
        ["doigt.txt, line 11: country is there twice. Keep one."],
    )


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("doigt.txt", rb"{\rtf1\ansi country = FR\par}", "rich text (RTF)"),
        ("doigt.txt.rtf", rb"{\rtf1\ansi country = FR\par}", "Make Plain Text"),
        ("doigt.txt", b"PK\3\4\0\0\xff\x81", "not a text file"),
        ("doigt.txt", b"x\n" * 20_000, "far too long"),
        ("doigt.txt", b"", "holds no setting"),
        ("settings.txt", b"country = FR", "is missing"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_leaves_the_card_as_prepared(bootfs, name, content, said):
    card, [mistake] = read(bootfs, content, name)
    assert card == PREPARED
    assert mistake.startswith("doigt.txt")
    assert said in mistake


def test_every_country_is_one_that_the_system_knows():
    known = Path("/usr/share/zoneinfo/iso3166.tab")
    if not known.exists():
        pytest.skip("this system has no list of countries")
    codes = {line[:2] for line in known.read_text().splitlines() if not line.startswith("#")}
    accepted = set()
    for code in (a + b for a in map(chr, range(65, 91)) for b in map(chr, range(65, 91))):
        with suppress(BadValue):
            accepted.add(PARSERS["country"](code))
    assert accepted <= codes
    assert codes - accepted <= {"BV", "HM"}  # uninhabited
