"""Decks as people have them."""

import pytest

from doigt.errors import BadInput
from doigt.files.deck import describe_deck, parse_deck, read_deck
from doigt.language import set_terminal_language

DECK = ["red 2", "red 2", "red 2", "red +", "thief 0", "double 1"]
SHEET = "Carte;Dos;Quantité\nRouge;2;3\nRouge;+;1\nVoleur;0;1\nAu poil !;1;1\n"
FORMS = {
    "a card a line": "red 2\nred 2\nred 2\nred +\nthief 0\ndouble 1",
    "commas": "red 2, red 2,red 2, red max,\nthief 0, double 1.\n",
    "semicolons": "3 x rouge deux ; rouge plus ; voleur zéro ; Au poil ! 1",
    "a title and notes": "Our box\n\n3 x red 2  # worn\nred +\n# the rest\nthief 0\ndouble 1\n",
    "a title with a year": "Le Jeu du Doigt, 2019 edition\n3 x red 2\nred +\nthief 0\ndouble 1",
    "sections": "Red cards:\n3 x red 2\nred +\n\nThieves:\nthief 0\n\nDoubles:\ndouble 1\n",
    "bullets": "- 3 × red 2\n- red +\n* thief 0\n• double 1",
    "a numbered list": "1. red 2\n2. red 2\n3. red 2\n4) red +\n5) thief 0\n6) double 1",
    "two columns": "red,2\nred,2\nred,2\nred,+\nthief,0\ndouble,1\n",
    "TOML": 'deck = ["3 x red 2", "red max", "thief 0", "double 1"]',
    "JSON": '[\n  "3 x red 2",\n  "red +",\n  "thief 0",\n  "double 1"\n]',
    "a sheet": SHEET,
    "a sheet with a title and a total": f"Ma boîte, 6 cartes;;\n;;\n{SHEET};;\nTotal;;6\n",
    "Excel's separator line": f"sep=;\n{SHEET}",
    "tabs": SHEET.replace(";", "\t"),
    "bars": SHEET.replace(";", "|"),
    "a sheet set off from the edge": "".join(f";{line}\n" for line in SHEET.splitlines()),
    "decimals": "kind;back;qty\nred;2,0;3,00E+00\nred;'+;1\nthief;0.0;1\ndouble;1;1\nred;5;0",
    "quantities first": 'Qty,Card,Notes\n3,red 2,"old, worn"\n1,red +\n1,thief 0,\n1,double 1,',
    "a number for the back": "Type,Number,Count\nred,2,3\nred,max,1\nthief,0,1\ndouble,1,1",
    "a number for how many": "Carte,Nombre\nrouge 2,3\nrouge +,1\nvoleur 0,1\ndouble 1,1",
    "numbered rows": "No,kind,back,qty\n1,red,2,3\n2,red,+,1\n3,thief,0,1\n4,double,1,1",
    "one heading": "Cards\n3 x red 2\nred +\nthief 0\ndouble 1",
    "the set-up page's grid": "Back,Red,Thief,Double\n2,3,,\n+,1,0,\n0,,1,\n1,,,1\nTotal,4,1,1",
    "a grid in another order": "Red,Thief,Double,Back,Notes\n3,,,2,worn\n1,,,+\n,1,,0\n,,1,1",
    "a grid on its side": ";2;+;0;1;Total\nRouge;3;1;;;4\nVoleur;;;1;;1\nAu poil;;;;1;1",
}


def cards(text):
    return [str(card) for card in parse_deck(text, "box.txt")]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_deck(form):
    assert cards(FORMS[form]) == DECK


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "mac-roman", "cp850"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_sheet_reads_alike_however_it_was_saved(encoding, line_end, tmp_path):
    (path := tmp_path / "box.csv").write_bytes(SHEET.replace("\n", line_end).encode(encoding))
    assert [str(card) for card in read_deck(path)] == DECK


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("red 2", ["red-2", "red: 2", "RED2", "rouge deux", "Red card (2)", "le bouton 2"]),
        ("red +", ["red max", "rouge plus", "red+", "Carte rouge : +"]),
        ("double 1", ["Au poil ! 1", "Au\xa0poil\u202f! un", "double one"]),
        ("thief 6", ["thief six", "Sploch 6", "voleur – 6"]),
    ],
)
def test_a_card_has_many_spellings(card, spellings):
    for spelling in spellings:
        assert cards(f"{spelling}\n" * 4) == [card] * 4


@pytest.mark.parametrize("line", ["4 x red 2", "4x red 2", "red 2 x 4", "red 2 (×4)"])
def test_a_quantity_stands_before_or_after(line):
    assert cards(line) == ["red 2"] * 4


@pytest.mark.parametrize(
    "line",
    [
        *("red", "2 red", "red x2", "red 2 3", "red 9", "red 12", "red -2", "red 1.5", "red 1-3"),
        *("red 2, 3", "red,2,3", "3,red 2", "red thief 2", "rde 2", "rde deux", "blue 2", "7"),
        *("4 red 2", "2 x red 2 x 2", "3 x voluer 2.", "voluer 12", "voluer 2 worn", "rouje;2;3"),
    ],
)
@pytest.mark.parametrize("place", [1, 2])
def test_a_doubtful_line_is_refused_with_a_right_one(line, place):
    lines = ["4 x red 0"]
    lines.insert(place - 1, line)
    with pytest.raises(BadInput, match=rf'box.txt, line {place}: .*"(3 x )?red 2"'):
        cards("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("theif 2", 'line 1.*Did you mean "thief"'),
        ("kind,back,stock\nred,2,4", 'line 1.*"stock" is unclear'),
        ("kind,back,total\nred,2,4", 'line 1.*"total" is unclear'),
        ("kind,back,qty,count\nred,2,4,4", 'line 1.*"qty" is unclear'),
        ("No,kind,back\n1,red,2\n2,red,0\n3,red,1\n4,thief,2", 'line 1.*"No" is unclear'),
        ("Number,kind,back\n1,red,2\n2,red,0\n3,red,1", 'line 1.*"Number" is unclear'),
        ("Card,Number\nred 2,1\nred 0,2\nred 1,3", 'line 2.*"red 2 1"'),
        ("1 red 2\n2 red 0\n3 red 1\n4 thief 1", 'line 1.*write "3 x red 2"'),
        (",kind,back" + "\n3,red,2" * 5, "line 2.*no heading"),
        ("voluer 2\n" + SHEET, 'line 1.*Did you mean "voleur"'),
        ("kind,back\nred,2,4", "line 2.*no heading"),
        (SHEET + "Rouge;3;", "line 6.*a quantity such as 3"),
        (SHEET + "Rouge;3;1,5", "line 6.*a quantity such as 3"),
        (SHEET + "#REF!;3;1", 'line 6.*"#REF! 3"'),
        (SHEET + "Rouge;3;1,000", "line 6.*a quantity such as 3"),
        (SHEET + ";3;1", 'line 6.*"red 2"'),
        ("Back,Red,Blue\n2,4,1", 'line 1.*"Blue" is unclear'),
        ("Back,Red,Thief\n2,4,1,1", "line 2.*no heading"),
        ("3 x red 2", "at least 4 cards, and this deck has 3"),
        ("", "this deck has 0"),
        ("500 x red 2\nred 1", "line 2.*limit is 500"),
        ("999999999 x red 2", "limit is 500"),
        pytest.param("a," * 400_000, "too long for a deck", id="endless line"),
        pytest.param('"' + "red 2\n" * 100_000, "too long for a deck", id="unclosed quote"),
    ],
)
def test_a_wrong_deck_is_told_where_and_why(text, said):
    with pytest.raises(BadInput, match=said):
        cards(text)


def test_the_french_examples_are_cards_too():
    set_terminal_language("fr")
    with pytest.raises(BadInput, match='"3 x rouge 2"'):
        cards("rouge 9")
    assert cards("3 x rouge 2\nrouge 2") == ["red 2"] * 4


def test_a_deck_is_described_by_its_kinds():
    said = describe_deck(parse_deck("3 x red 2, red +, thief 0", "box.txt"))
    assert said == "The deck has 5 cards: Red card × 4, Thief × 1, Double × 0."
