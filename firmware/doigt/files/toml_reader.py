"""Reads the TOML files that people write, however their editor saved them.

    fields = read_toml(path).fields("volume", "lang")
    volume = fields["volume"].integer(0, 4) if "volume" in fields else 3

Whatever is wrong raises `BadInput` with the file, the place, the cause and what was expected.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, inspect

from doigt.errors import BadInput
from doigt.files.refusals import at_line, refusal
from doigt.files.refusals import quoted as quoted
from doigt.files.refusals import suggestion as suggestion
from doigt.files.text import LARGEST_FILE, read_text, too_large
from doigt.files.toml_syntax import Steps, Unreasonable, line_of, tidied
from doigt.language import _
from doigt.text import folded as folded

T = TypeVar("T")
S = TypeVar("S", bound=str)


class Document(Struct, frozen=True):
    name: str
    text: str

    def __repr__(self) -> str:
        return f"Document({self.name!r})"


class Node(Struct, frozen=True):
    """A value that knows where it stands."""

    value: object
    document: Document
    steps: Steps = ()

    @property
    def place(self) -> str:
        """Such as `game.toml, line 9, calls[2].lift.3L`. Lists count from 1."""
        if not self.steps:
            return self.document.name
        trail = "".join(
            f"[{step + 1}]" if isinstance(step, int) else "." + _shown_key(step)
            for step in self.steps
        )
        line = line_of(self.document.text, self.steps)
        return f"{at_line(self.document.name, line)}, {trail[1:]}"

    def error(self, cause: str) -> BadInput:
        error = refusal(self.place, None, cause)
        error.line = line_of(self.document.text, self.steps) if self.steps else None
        return error

    def unexpected(self, expected: str, hint: str = "") -> BadInput:
        cause = _("found {found}, expected {expected}.")
        return self.error(cause.format(found=quoted(self.value), expected=expected) + hint)

    def not_among(self, choices: Iterable[object], hint: str = "") -> BadInput:
        words = ", ".join(map(str, choices))
        return self.unexpected(_("one of: {words}").format(words=words), hint)

    def check_version(self, known: int) -> None:
        """Comes before any other check: a later format's keys are not spelling mistakes."""
        version = self.entries().get("version")
        if version and version.integer(1, 1_000_000) > known:
            raise version.error(_("this file is for a newer doigt. Update doigt to use it."))

    def entries(self) -> dict[str, "Node"]:
        """A table with any keys. They come back folded."""
        if not isinstance(self.value, dict):
            raise self.unexpected(_("a table, such as {example}").format(example="{ key = 1 }"))
        entries: dict[str, Node] = {}
        for key, value in self.value.items():
            node = Node(value, self.document, (*self.steps, key))
            if entries.setdefault(folded(key), node) is not node:
                raise node.error(_("this key is there twice. Keep one."))
        return entries

    def fields(self, *keys: str, required: Collection[str] = ()) -> dict[str, "Node"]:
        """A table with no keys but these. They come back as they are spelt here."""
        known = {plain_key(key): key for key in keys}
        fields: dict[str, Node] = {}
        for key, node in self.entries().items():
            if plain_key(key) not in known:
                cause = _("unknown key. Expected one of: {keys}.").format(keys=", ".join(keys))
                raise node.error(cause + suggestion(key, keys))
            if fields.setdefault(known[plain_key(key)], node) is not node:
                raise node.error(_("this key is there twice. Keep one."))
        for key in required:
            if key not in fields:
                raise self.error(_("a key is missing. Add {key} = …").format(key=key))
        return fields

    def convert(self, annotation: object) -> Any:
        """To a type that msgspec can describe, within its limits."""
        return self._as(inspect.type_info(annotation))

    def _as(self, kind: inspect.Type) -> object:
        match kind:
            case inspect.BoolType():
                return self.flag()
            case inspect.IntType(ge=int(lowest), le=int(highest)):
                return self.integer(lowest, highest)
            case inspect.StrType(max_length=int(longest)):
                return self.text(longest)
            case inspect.LiteralType(values=words):
                return self.choice([str(word) for word in words])
            case inspect.VarTupleType(item_type=item_kind):
                return tuple(item._as(item_kind) for item in self.one_or_more())
        raise TypeError(f"{kind} cannot be read from a file")

    def items(self) -> list["Node"]:
        if not isinstance(self.value, list):
            raise self.unexpected(_("a list between [ and ]"))
        return [Node(item, self.document, (*self.steps, i)) for i, item in enumerate(self.value)]

    def one_or_more(self) -> list["Node"]:
        """A list, or a lone value in its stead."""
        return self.items() if isinstance(self.value, list) else [self]

    def text(self, longest: int = 1000) -> str:
        if not isinstance(self.value, str):
            raise self.unexpected(_("text between double quotes"))
        if len(text := self.value.strip()) > longest:
            raise self.unexpected(_("at most {count} characters").format(count=longest))
        return text

    def integer(self, lowest: int, highest: int) -> int:
        number = self._number()
        if number is None or not lowest <= number <= highest or number != int(number):
            expected = _("a whole number from {lowest} to {highest}")
            raise self.unexpected(expected.format(lowest=lowest, highest=highest))
        return int(number)

    def number(self, lowest: float, highest: float) -> float:
        number = self._number()
        if number is None or not lowest <= number <= highest:
            expected = _("a number from {lowest} to {highest}")
            raise self.unexpected(expected.format(lowest=lowest, highest=highest))
        return float(number)

    def flag(self) -> bool:
        flag = {"true": True, "false": False}.get(folded(quoted(self.value).strip('"')))
        if flag is None:
            raise self.unexpected(_("true or false"))
        return flag

    def choice(self, words: Collection[S]) -> S:
        return self.lookup({word: word for word in words})

    def lookup(self, meanings: Mapping[S, T]) -> T:
        written = plain_key(self.value) if isinstance(self.value, str) else ""
        for word, meaning in meanings.items():
            if plain_key(word) == written:
                return meaning
        raise self.not_among(meanings, suggestion(written, meanings))

    def _number(self) -> float | None:
        """Quotes round a number do no harm."""
        value = self.value
        if isinstance(value, str):
            text = value.strip().lower().replace("−", "-")
            if re.fullmatch(r"0x[0-9a-f]{1,8}", text):
                return int(text, 16)
            return float(text) if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", text) else None
        return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def read_toml(path: Path) -> Node:
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str) -> Node:
    if len(text) > LARGEST_FILE:
        raise too_large(name)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    try:
        document = Document(name, tidied(text))
        return Node(tomllib.loads(document.text), document)
    except Unreasonable as error:
        cause = _("this is nested too deeply, or too long for a key or a number.")
        raise refusal(name, error.line, cause) from None
    except ValueError as error:
        raise _syntax_error(name, text, str(error)) from None


def _syntax_error(name: str, text: str, report: str) -> BadInput:
    lines = text.rstrip().split("\n")
    at = re.search(r"\(at line (\d+)", report)
    line = min(int(at[1]), len(lines)) if at else len(lines)
    cause = _(
        "{text} is not valid TOML ({report}). Expected key = value, with each key once, "
        "text between double quotes, and commas between the items of a list."
    )
    report = quoted(report.rpartition(" (at ")[0] or report).strip('"')
    return refusal(name, line, cause.format(text=quoted(lines[line - 1].strip()), report=report))


def plain_key(word: str) -> str:
    return re.sub("[ -]", "_", folded(word))


def _shown_key(key: str) -> str:
    return key.upper() if re.fullmatch("[0-9][lr]", key) else quoted(key).strip('"')
