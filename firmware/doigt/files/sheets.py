"""What spreadsheets add to the files that they save, for the readers of decks and traces."""

import csv
import re

from doigt.text import folded

# Begins a note, unless it begins a formula's error, such as #DIV/0!, which stands for a value.
NOTE = re.compile(r"#(?!N/A\b|[A-Z/0]+[!?](?![ \w]))")

SEPARATORS = ";\t,|"
_REMARKS = re.compile("(note|comment|remark|description|commentaire|remarque)s?")


def cells_in(line: str, separator: str) -> list[str]:
    """Parses one line alone, so that a stray quote cannot swallow the rest of the file."""
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True), [])


def heads_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(folded(heading).strip(" .:")))
