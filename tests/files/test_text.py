import pytest
from hypothesis import given
from hypothesis import strategies as st

from doigt.text import decoded

WESTERN = ["Léa", "ÉÉÉ", "Çà", "Œ", "Noël", "’", "« »", "# ", 'names = ["', '"]', "\n", "\r\n"]


@given(st.lists(st.sampled_from([*WESTERN, "🙂", "李雷", "Жора"])).map("".join))
def test_whatever_we_write_reads_back(text):
    assert decoded(text.encode()) == text


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@given(st.lists(st.sampled_from(WESTERN)).map(" ".join))
def test_text_as_windows_saves_it(encoding, text):
    text = "volume = 2\n" + text
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("content", [bytes(64), b"volume = 2\n" + bytes(65), b"volume = \x81"])
def test_zeros_and_damaged_bytes_are_not_text(content):
    assert decoded(content) is None
