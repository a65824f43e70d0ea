"""Finds the cards in a plain list or a spreadsheet. What could be read two ways is refused."""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest

from doigt.errors import BadInput
from doigt.files.card_words import could_be_a_card, is_back, kind_in, names_a_kind
from doigt.files.refusals import refusal
from doigt.files.sheets import NOTE, heads_remarks
from doigt.files.toml_reader import folded, quoted
from doigt.language import _

Row = tuple[int, list[str]]  # with its line
Entry = tuple[int, str, int]  # the line, a card as written, and how many times

_MOST_CELLS = 10_000
_LONGEST_CELL = 500
# A dot stands for an accented letter, which an old Mac or DOS saves as another sign.
_HEADINGS = {
    "kind": "kind|type|card|card type|name|colou?r|deck|face|front|"
    "carte|type de carte|nom|couleur|sorte|genre|paquet|recto",
    "back": "back|value|digit|back number|back of the card|"
    "dos|dos de la carte|verso|valeur|chiffre|num.ro|num.ro au dos",
    "quantity": "quantit.|quantities|qt.|count|copies|how many|amount|number of cards|"
    "nb|exemplaire|combien|(nombre|nb) de carte|(nombre|nb) d.exemplaire",
    "back or quantity": "number|nombre|no|n°",
}
_NOT_A_ROW = re.compile(rf'\s*"?(sep=|{NOTE.pattern})')
_TOTAL = re.compile(r"(grand )?(total|sum|somme)\b")
_QUANTITY = re.compile(r"[x×]? ?([0-9]{1,9}) ?[x×]?")
_FORMATTED = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?(e\+?0?[0-9])?", re.I)
_LIST_MARKS = re.compile(r"^([-*•]|[0-9]{1,3}[.)])\s+|\.$|^[][]$")


def entries_in(text: str, name: str) -> Iterator[Entry]:
    rows = _rows(text, name)
    for place, (line, cells) in enumerate(rows):
        if _heads_a_grid(cells):
            table = _grid(rows[place:], name)
        elif columns := _columns(cells, line, name):
            table = _tabled(rows[place:], columns, name)
        else:
            continue
        # Whatever stands above the headings is a title, unless it is written like cards.
        yield from _listed([row for row in rows[:place] if _ends_like_a_card(row[1])], name)
        yield from table
        return
    titled = bool(rows) and not any(map(could_be_a_card, rows[0][1]))
    yield from _listed(rows[titled:], name)


def _ends_like_a_card(cells: list[str]) -> bool:
    return any(map(names_a_kind, cells)) and is_back(" ".join(cells).split()[-1])


def _rows(text: str, name: str) -> list[Row]:
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff").rstrip("\x1a"))
    lines = ["" if _NOT_A_ROW.match(line) else line for line in lines]
    # The separator that most lines have. A decimal comma may stand beside semicolons.
    separator = max(";\t,|", key=lambda each: sum(each in line.strip() for line in lines))
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    size = 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                size += len(cells)
                if size > _MOST_CELLS or max(map(len, cells)) > _LONGEST_CELL:
                    raise csv.Error
                if any(map(folded, cells)):
                    rows.append((reader.line_num, [cell.strip() for cell in cells]))
    except csv.Error:
        cause = _('this is too long for a deck. Write one card a line, such as "3 x red 2".')
        raise refusal(name, reader.line_num, cause) from None
    return rows


def _heading(cell: str) -> str | None:
    written = folded(cell).strip(" .:")
    if written in ("", "id") or heads_remarks(cell):
        return "remark"
    known = (role for role, words in _HEADINGS.items() if re.fullmatch(f"({words})s?", written))
    return next(known, None)


def _columns(cells: list[str], line: int, name: str) -> dict[str, int]:
    """Where the kind, the back and the quantity are, if this row is the headings."""
    roles = [_heading(cell) for cell in cells]
    if "kind" not in roles or any(names_a_kind(cell) or is_back(cell) for cell in cells):
        return {}
    if "back or quantity" in roles and ("back" in roles) != ("quantity" in roles):
        roles[roles.index("back or quantity")] = "quantity" if "back" in roles else "back"
    columns: dict[str, int] = {}
    for column, role in enumerate(roles):
        # An unknown column may be the quantities, unless those have been found.
        if role == "remark" or (role is None and "quantity" in roles):
            continue
        if role is None or columns.setdefault(role, column) != column:
            raise _unclear(cells[column], line, name)
    return columns


def _tabled(rows: list[Row], columns: dict[str, int], name: str) -> Iterator[Entry]:
    if "back or quantity" in columns and "back" not in columns:
        # Beside "red" it is the back, and beside "red 2" how many.
        bare = any(kind_in(cell) for _line, cells in rows for cell in cells)
        columns = {**columns, "back" if bare else "quantity": columns["back or quantity"]}
    if len(rows[0][1]) == 1:
        yield from _listed(list(_body(rows)), name)
        return
    for line, cells in _body(rows):
        _check_headed(cells, rows[0][1], line, name)
        row = {role: "".join(cells[column : column + 1]) for role, column in columns.items()}
        back = _plain(row.get("back", ""))
        yield line, f"{row['kind']} {back}".strip(), _quantity(row.get("quantity", "1"), line, name)


def _heads_a_grid(cells: list[str]) -> bool:
    """Kinds along one side and backs along the other, as in the set-up page."""
    kinds, backs = any(map(kind_in, cells)), any(map(is_back, cells))
    return kinds != backs and _side(cells) is not None and not any(map(_is_whole_card, cells))


def _is_whole_card(cell: str) -> bool:
    return names_a_kind(cell) and not kind_in(cell)


def _side(headings: list[str]) -> int | None:
    """The column that names a grid's rows: by its heading, or else an empty corner."""
    named = (at for at, cell in enumerate(headings) if _heading(cell) not in (None, "remark"))
    return next(named, None if headings[0] else 0)


def _grid(rows: list[Row], name: str) -> Iterator[Entry]:
    top, headings = rows[0]
    side = _side(headings) or 0
    counted = [at for at, heading in enumerate(headings) if kind_in(heading) or is_back(heading)]
    for at, heading in enumerate(headings):
        aside = _heading(heading) == "remark" or _TOTAL.match(folded(heading))
        if at != side and at not in counted and not aside:
            raise _unclear(heading, top, name)
    for line, cells in _body(rows):
        _check_headed(cells, headings, line, name)
        label = _plain("".join(cells[side : side + 1]))
        for at in counted:
            if cell := "".join(cells[at : at + 1]):
                kind, back = (label, headings[at]) if kind_in(label) else (headings[at], label)
                yield line, f"{kind} {back}", _quantity(cell, line, name)


def _body(rows: list[Row]) -> Iterator[Row]:
    """Without the headings, which may come again, or any totals."""
    for line, cells in rows:
        if cells != rows[0][1] and not _TOTAL.match(folded(" ".join(cells))):
            yield line, cells


def _check_headed(cells: list[str], headings: list[str], line: int, name: str) -> None:
    """The first column may be the rows' own numbers."""
    if any(cell and not heading for cell, heading in zip_longest(cells[1:], headings[1:])):
        cause = _("a column has no heading. Use the headings kind, back and quantity.")
        raise refusal(name, line, cause)


def _unclear(heading: str, line: int, name: str) -> BadInput:
    cause = _("the column {heading} is unclear. Use the headings kind, back and quantity.")
    return refusal(name, line, cause.format(heading=quoted(heading)))


def _plain(cell: str) -> str:
    """A whole number, without the decimals or the exponent of its column's format."""
    if _FORMATTED.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return cell


def _quantity(cell: str, line: int, name: str) -> int:
    if not (times := _QUANTITY.fullmatch(folded(_plain(cell)))):
        cause = _("found {found}, expected a quantity such as 3, or 0 for none.")
        raise refusal(name, line, cause.format(found=quoted(cell)))
    return int(times[1])


def _listed(rows: list[Row], name: str) -> Iterator[Entry]:
    for line, row in rows:
        parts = re.split("[,;\t]", NOTE.split(",".join(row))[0])
        cells = [*filter(None, (_LIST_MARKS.sub("", part.strip()) for part in parts))]
        if len(cells) == 1 and cells[0].endswith(":") and kind_in(cells[0]):
            continue  # the heading of a section
        if len(cells) == 2 and kind_in(cells[0]) and not names_a_kind(cells[1]):
            cells = [" ".join(cells)]
        elif len(cells) > 1 and any(map(is_back, cells)):
            cause = _(
                "in {found}, a number could be the back or the quantity. "
                'Write "3 x red 2", or put the headings kind, back and quantity above.'
            )
            raise refusal(name, line, cause.format(found=quoted(", ".join(cells))))
        for cell in cells:
            yield line, cell, 1
