import io

import pytest

from doigt.errors import BadInput
from doigt.files.trace import LARGEST_TRACE, Heading, TraceWriter
from doigt.files.trace_reader import TraceReader

CLEAN = (
    "# bare: 1L=725 2R=731\n# seats: 1 2\nms,1L,2R\n0.00,724,719\n4.05,725,640.5\n1008.1,726,700\n"
)
HEADING = Heading(("1L", "2R"), (725, 731), (1, 2))
ROWS = [(0, [724, 719]), (4.05, [725, 640.5]), (1008.1, [726, 700])]
FRENCH = CLEAN.replace(",", ";").replace(".", ",")

SAVED = {
    "semicolons and decimal commas": FRENCH,
    "thousands set apart": FRENCH.replace("1008", "1\u202f008"),
    "tabs": FRENCH.replace(";", "\t"),
    "semicolons padded with tabs": FRENCH.replace(";", ";\t"),
    "quoted decimal commas": CLEAN.replace("4.05", '"4,05"'),
    "a mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "a title from Windows": ('Essai; "touches 1L, 2R\n2026,été\n' + CLEAN).encode("cp1252"),
    "a title that gives the unit": "unit,ms\n" + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n \n"),
    "case and spaces": CLEAN.replace("ms,1L,2R", " MS , 1l,2 r ").replace("bare", "Bare"),
    "padded by a spreadsheet": FRENCH.replace("\n", ";;\n").replace(
        "# seats: 1 2", '"# seats: 1 2"'
    ),
    "an empty first column": "".join("," + line for line in CLEAN.splitlines(keepends=True)),
    "notes under the header": "ms,1L,2R\n" + CLEAN.replace("ms,1L,2R\n", ""),
    "a column of remarks": CLEAN.replace("2R\n", "2R,Remarks\n").replace("719", '719,"up, late"'),
    "the header again": CLEAN.replace("4.05", "ms,1L,2R\n4.05"),
    "a frame told twice": CLEAN + "1008.1,726,700\n",
    "no last line feed": CLEAN.rstrip(),
    "a short last line": CLEAN + "1012,726\n\n",
    "zeros after a power cut": CLEAN + "1012,726,7" + "\0" * 20_000,
    "cut in mid-character": (CLEAN + "1012,726,70").encode("utf-16")[:-1],
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "trace.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        trace = TraceReader(path)
        return trace.heading, list(trace)

    return read


@pytest.mark.parametrize("how", SAVED)
def test_a_trace_reads_the_same_however_it_was_saved(read, how):
    assert read(SAVED[how]) == (HEADING, ROWS)


@pytest.mark.parametrize(
    ("text", "last"),
    [("ms,1L,2R\n1008,726,998\n", "1012.5,726,1002"), ("1L,ms\n726,1008\n", "726,1012")],
)
def test_a_last_line_cut_anywhere_is_left_out(read, text, last):
    for length in range(len(last)):
        assert read(text + last[:length]) == read(text)
    assert len(read(text + last)[1]) == 2


def test_what_is_written_is_read(read):
    text = io.StringIO()
    writer = TraceWriter(text, HEADING, ["a note"])
    writer.rows([(9 + ms / 1000, levels) for ms, levels in ROWS], zero=9)
    assert text.getvalue().startswith("# doigt trace version 1\n")
    assert read(text.getvalue()) == (HEADING, ROWS)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (CLEAN + "1000,726,700", "line 7: time runs backwards, from 1008.1 to 1000 ms. Sort"),
        (CLEAN.replace(",2R", ",9R"), 'line 3: "9R" is not a pad. Name'),
        (CLEAN.replace(",2R", ",1l"), 'line 3: the column "1L" is there twice'),
        (CLEAN.replace("ms,", "time,"), "line 3: expected a header"),
        (CLEAN.replace("725,", "abc,"), 'line 5: "abc" is not a level of 1L. Give'),
        (CLEAN.replace("725,", ","), 'line 5: "" is not a level of 1L'),
        (CLEAN.replace("725,", "nan,"), 'line 5: "nan" is not a level'),
        (CLEAN.replace("725,", "-3,"), 'line 5: "-3" is not a level'),
        (CLEAN.replace("4.05", "inf"), 'line 5: "inf" is not a time'),
        (CLEAN.replace("4.05", "4,05"), "line 5: found 4 cells, expected 3"),
        (CLEAN.replace("2R\n", "2R,Notes\n").replace("4.05", "4,05"), "line 5: found 4 cells"),
        (CLEAN.replace("4.05", "#DIV/0!"), 'line 5: "#DIV/0!" is not a time'),
        (CLEAN.replace("725,", ""), "line 5: found 2 cells, expected 3"),
        ("# doigt trace version 2\n" + CLEAN, "line 1: this file is for a newer doigt"),
        (FRENCH.replace("726", "1.002"), 'line 6: "1.002" could be read in two ways'),
        ("ms,pad1\n0,700\n", 'line 1: "PAD1" is not a pad'),
        ("ms\n0\n", "line 1: expected a header that names the time and the pads"),
        ("ms,1L\n", "no levels under its header"),
        ("", "expected a header"),
        (b"PK\3\4\x14\0\0\0\x08 and so on", "line 1: this is not a line of a trace"),
        ("7" * 50_000, "line 1: this is not a line of a trace"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_wrong_trace_is_refused_with_its_line(read, content, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(content)


def test_a_trace_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("w") as file:
        file.write(CLEAN)
        file.truncate(LARGEST_TRACE + 1)
    with pytest.raises(BadInput, match="The limit is 200 MB"):
        TraceReader(tmp_path / "big.csv")


@pytest.mark.parametrize(("name", "complaint"), [("none.csv", "no such file"), ("", "a folder")])
def test_what_is_no_file_is_refused(tmp_path, name, complaint):
    with pytest.raises(BadInput, match=complaint):
        TraceReader(tmp_path / name)
