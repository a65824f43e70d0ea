import pytest
from hypothesis import given
from hypothesis import strategies as st

from doigt.table.names import plain_name, same_name_key
from doigt.table.options import Options, Player


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Zoe\u0301", "Zo\u00e9"),
        (" Jean\u00a0\tPaul\n", "Jean Paul"),
        ("\ufeff\u202eAnn\u200b", "Ann"),
        ("cut \ud83d", "cut ?"),
        *((blank, "") for blank in ("\u200b", "\u200d", "\u3164", "\u2800", "\ufe0f", "\u0301")),
        *((kept, kept) for kept in ("👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا", "李")),
    ],
)
def test_a_name_is_cleaned_however_it_comes(typed, name):
    assert Player(1, typed).name == name
    assert Options().changed({"names": (typed,)}).names == (name,)


def test_names_are_alike_whatever_their_case_but_not_their_accents():
    assert same_name_key("ZOE\u0301\u200d") == same_name_key("zoé") != same_name_key("zoe")


AWKWARD = st.sampled_from("e \t\u0301\u00a0\u200b\u200d\u3164\ufe0f\ud83d\u1100\u1161")


@given(st.lists(AWKWARD | st.integers(0, 0x10FFFF).map(chr)).map("".join))
def test_a_clean_name_stays_as_it_is(typed):
    assert plain_name(plain_name(typed)) == plain_name(typed)
