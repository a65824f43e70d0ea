"""A deck saved from a spreadsheet. Each column is read by its heading, which has one meaning.

A grid is such a sheet too: a column headed by a kind or a back holds quantities of that.
"""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest

from doigt.files.card_words import is_back, is_kind
from doigt.files.refusals import quoted, refusal
from doigt.files.sheets import NOTE, SEPARATORS, cells_in, heads_remarks
from doigt.language import _
from doigt.text import folded

Entry = tuple[int, str, int]  # the line, a card as written, and how many times

_HEADINGS = {
    "kind": "kind|type|card|card type|name|colou?r|deck|face|front|"
    "carte|type de carte|nom|couleur|sorte|genre|paquet|recto",
    "back": "back|value|digit|number|back number|back of the card|"
    "dos|dos de la carte|verso|valeur|chiffre|num.ro|num.ro au dos",
    # A dot stands for an accented letter, which an old Mac or DOS saves as another sign.
    "quantity": "quantit.|quantities|qt.|count|copies|how many|amount|number of cards|"
    "nb|nombre|exemplaire|combien|(nombre|nb) de carte|(nombre|nb) d.exemplaire",
}
_TOTAL = re.compile(r"(grand )?(total|sum|somme)\b")
_QUANTITY = re.compile(r"[x×]? ?([0-9]{1,9}) ?[x×]?")
_FORMATTED = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?(e\+?0?[0-9])?", re.I)


def separator_of_headings(line: str) -> str | None:
    """What separates the cells, if this line is a sheet's headings."""
    for separator in SEPARATORS:
        cells = cells_in(line, separator)
        roles = [_role(cell) for cell in cells]
        names_the_rows = "kind" in roles or "back" in roles or roles[:1] == ["blank"]
        is_grid = names_the_rows and any(map(is_kind, cells)) != any(map(is_back, cells))
        named = len(roles) - roles.count("blank")
        if named > 1 and ("kind" in roles or is_grid) and not NOTE.match(line):
            return separator
    return None


def sheet_entries(lines: list[str], top: int, separator: str, name: str) -> Iterator[Entry]:
    """`lines` begin with the headings, which are on line `top` of the file."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    headings = next(reader)
    roles = _roles(headings, top, name)
    for cells in reader:
        line = top + reader.line_num - 1
        text = folded(" ".join(cells))
        if not text or cells == headings or _TOTAL.match(text) or NOTE.match(cells[0]):
            continue
        row: dict[str, str] = {}
        grid: dict[int, str] = {}
        for column, (role, cell) in enumerate(zip_longest(roles, cells, fillvalue="")):
            if role == "grid":
                grid[column] = cell
            elif role not in ("", "blank"):
                row[role] = _plain(cell.strip())
            elif folded(cell):
                cause = _("a column has no heading. Use the headings kind, back and quantity.")
                raise refusal(name, line, cause)
        card = f"{row.get('kind', '')} {row.get('back', '')}".strip()
        if not grid:
            yield line, card, _quantity(row.get("quantity", "1"), line, name)
        for column, cell in grid.items():
            heading = _plain(headings[column])
            if folded(cell):
                written = f"{heading} {card}" if is_kind(heading) else f"{card} {heading}"
                yield line, written, _quantity(cell, line, name)


def _role(heading: str) -> str:
    written = folded(heading).strip(" .:")
    if not written:
        return "blank"
    if is_kind(heading) or is_back(_plain(heading)):
        return "grid"
    if written == "id" or heads_remarks(heading):
        return "remark"
    if _TOTAL.match(written):
        return "total"
    known = (role for role, words in _HEADINGS.items() if re.fullmatch(f"({words})s?", written))
    return next(known, "unknown")


def _roles(headings: list[str], line: int, name: str) -> list[str]:
    roles = [_role(heading) for heading in headings]
    if "grid" in roles and "kind" not in roles and "back" not in roles:
        roles[roles.index("grid") - 1] = "kind"  # the grid's empty corner
    if "quantity" in roles:
        # Only now can unknown columns be skipped, since none of them holds the quantities.
        roles = ["remark" if role in ("unknown", "blank") else role for role in roles]
    elif "grid" not in roles:
        roles = ["unknown" if role == "total" else role for role in roles]
    for heading, role in zip(headings, roles, strict=True):
        if role == "unknown" or (role in _HEADINGS and roles.count(role) > 1):
            cause = _("the column {heading} is unclear. Use the headings kind, back and quantity.")
            raise refusal(name, line, cause.format(heading=quoted(heading.strip())))
    return roles


def _plain(cell: str) -> str:
    """A whole number, without the decimals or the exponent of its column's format."""
    if _FORMATTED.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return cell


def _quantity(cell: str, line: int, name: str) -> int:
    if not (times := _QUANTITY.fullmatch(_plain(folded(cell)))):
        cause = _("found {found}, expected a quantity such as 3, or 0 for none.")
        raise refusal(name, line, cause.format(found=quoted(cell)))
    return int(times[1])
