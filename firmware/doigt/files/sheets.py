"""What spreadsheets add to the files that they save, for the readers of decks and traces."""

import re

from doigt.text import folded

# Begins a note, unless it begins a formula's error, such as #DIV/0!, which stands for a value.
NOTE = re.compile(r"#(?!N/A\b|[A-Z/0]+[!?](?![ \w]))")

_REMARKS = re.compile("(note|comment|remark|description|commentaire|remarque)s?")


def heads_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(folded(heading).strip(" .:")))
