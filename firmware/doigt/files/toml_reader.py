"""Reads the TOML files that people write into typed structs.

    class Sound(Struct):
        volume: Annotated[int, Meta(ge=0, le=4)] = 3

    sound = read_toml(path).convert(Sound)

Whatever is wrong raises `BadInput` with the file, the line, the key and what was expected.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from doigt.errors import BadInput
from doigt.files.refusals import at_line, quoted, refusal, suggestion
from doigt.files.text import read_text
from doigt.files.toml_syntax import Keys, line_of, tidied
from doigt.language import _
from doigt.text import folded

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

# A dotted key or a number on which tomllib would take minutes.
_ENDLESS_WORD = re.compile(r"(?<![\w.])[\w.]{2000}", re.ASCII)
_fields = cache(msgspec.structs.fields)


class Document(Struct, frozen=True):
    name: str
    text: str = ""

    def __repr__(self) -> str:
        return f"Document({self.name!r})"


class Place(Struct, frozen=True):
    """A value of a TOML file with its path of keys, so that any later error can name its line."""

    value: object
    document: Document
    keys: Keys = ()

    def __getitem__(self, key: str | int) -> "Place":
        """A table's entry or a list's item. If there is none, this same place is returned."""
        if isinstance(key, int):
            return self._inner(key) if isinstance(self.value, list) else self
        written = as_written(key, self.value) if isinstance(self.value, dict) else None
        return self if written is None else self._inner(written)

    def __contains__(self, key: str) -> bool:
        return self[key] is not self

    def items(self) -> list["Place"]:
        """The items of a list. A lone value counts as a list of one."""
        count = len(self.value) if isinstance(self.value, list) else 1
        return [self[position] for position in range(count)]

    def error(self, cause: str) -> BadInput:
        """An error that begins like `game.toml, line 9, calls[2].lift.3L`, counting from 1."""
        if not self.keys:
            return refusal(self.document.name, None, cause)
        line = line_of(self.document.text, self.keys)
        trail = "".join(map(_shown, self.keys)).removeprefix(".")
        error = refusal(f"{at_line(self.document.name, line)}, {trail}", None, cause)
        error.line = line
        return error

    def unexpected(self, expected: str, hint: str = "") -> BadInput:
        cause = _("found {found}, expected {expected}.")
        return self.error(cause.format(found=quoted(self.value), expected=expected) + hint)

    def not_among(self, choices: Iterable[object], hint: str = "") -> BadInput:
        words = ", ".join(map(str, choices))
        return self.unexpected(_("one of: {words}").format(words=words), hint)

    def check_version(self, known: int) -> None:
        """Call it first, or the keys of a later format would be reported as misspelt."""
        version = self["version"]
        if "version" in self and version.convert(Annotated[int, Meta(ge=1, le=10**6)]) > known:
            raise version.error(_("this file is for a newer doigt. Update doigt to use it."))

    def choice(self, words: Collection[Word]) -> Word:
        written = self.value if isinstance(self.value, str) else ""
        if (word := as_written(written, words)) is None:
            raise self.not_among(words, suggestion(written, words))
        return word

    def lookup(self, meanings: Mapping[Word, T]) -> T:
        return meanings[self.choice(meanings)]

    def convert(self, kind: Any) -> Any:
        """Calls `msgspec.convert` on each entry in turn, so that an error can name its key.

        `Annotated[kind, function]` is read by that function, from its place. A dict's keys are
        a `OneOf`. In a union, the first type is for a plain value, and the last for any other.
        """
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated and callable(arguments[-1]):
            return arguments[-1](self)
        if origin is Annotated and not isinstance(arguments[1], Meta):
            return self.convert(arguments[0])
        if origin in (Union, UnionType):
            kinds = [each for each in arguments if each is not NoneType]
            return self.convert(kinds[-1 if isinstance(self.value, list | dict) else 0])
        if origin is Literal:
            return self.choice(arguments)
        if origin is tuple:
            return tuple(item.convert(arguments[0]) for item in self.items())
        if origin is dict:
            return self._table(dict.fromkeys(get_args(arguments[0])[1].words, arguments[1]))
        if kind is Place:  # to be read later
            return self
        if isinstance(kind, type) and issubclass(kind, Struct):
            return self._struct(kind)
        value = self.value.strip() if isinstance(self.value, str) else self.value
        try:
            return msgspec.convert(value, kind, strict=False)  # quotes round a number do no harm
        except msgspec.ValidationError:
            raise self.unexpected(_expected(kind, value)) from None

    def _inner(self, key: Any) -> "Place":
        holder: Any = self.value
        return Place(holder[key], self.document, (*self.keys, key))

    def _table(self, kinds: Mapping[str, Any]) -> dict[str, Any]:
        """`kinds` has each key that is allowed, with the type of its value."""
        if not isinstance(self.value, dict):
            example = f"{{ {next(iter(kinds))} = … }}"
            raise self.unexpected(_("a table, such as {example}").format(example=example))
        table = {}
        for written in self.value:
            entry = self._inner(written)
            if (key := as_written(written, kinds)) is None:
                cause = _("unknown key. Expected one of: {keys}.").format(keys=", ".join(kinds))
                raise entry.error(cause + suggestion(written, kinds))
            if key in table:
                raise entry.error(_("this key is there twice. Keep one."))
            table[key] = entry.convert(kinds[key])
        return table

    def _struct(self, kind: type[Struct]) -> Struct:
        fields = {field.encode_name: field for field in _fields(kind)}
        table = self._table({key: field.type for key, field in fields.items()})
        for key, field in fields.items():
            if field.required and key not in table:
                raise self.error(_("a key is missing. Add {key} = …").format(key=key))
        return kind(**{fields[key].name: value for key, value in table.items()})


class OneOf:
    """`Annotated[str, OneOf(words)]` is a `Literal` whose words are not written out."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = words

    def __call__(self, place: Place) -> str:
        return place.choice(self.words)


def read_toml(path: Path) -> Place:
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str) -> Place:
    """`name` is for the errors."""
    document = Document(name, tidied(text))
    try:
        if not _ENDLESS_WORD.search(document.text):
            return Place(tomllib.loads(document.text), document)
    except RecursionError:
        pass
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(name, text, str(error)) from None
    raise refusal(name, None, _("this is nested too deeply, or too long for a key or a number."))


def as_written(word: str, words: Iterable[Word]) -> Word | None:
    """Finds the word among these, whatever its case, accents, spaces and dashes."""
    return next((each for each in words if _letters(each) == _letters(word)), None)


@lru_cache(maxsize=1024)
def _letters(word: str) -> str:
    return re.sub("[ _-]", "", folded(word))


def _expected(kind: Any, found: object) -> str:
    match inspect.type_info(kind):
        case inspect.IntType(ge=low, le=high):
            return _("a whole number from {lowest} to {highest}").format(lowest=low, highest=high)
        case inspect.FloatType(ge=low, le=high):
            return _("a number from {lowest} to {highest}").format(lowest=low, highest=high)
        case inspect.BoolType():
            return _("true or false")
        case inspect.StrType(max_length=longest) if isinstance(found, str):
            return _("at most {count} characters").format(count=longest)
    return _("text between double quotes")


def _syntax_error(name: str, text: str, report: str) -> BadInput:
    lines = re.split("\r\n?|\n", text.rstrip())
    at = re.search(r"\(at line (\d+)", report)
    line = min(int(at[1]), len(lines)) if at else len(lines)
    cause = _(
        "{text} is not valid TOML ({report}). Expected key = value, with each key once, "
        "text between double quotes, and commas between the items of a list."
    )
    report = quoted(report.rpartition(" (at ")[0] or report).strip('"')
    return refusal(name, line, cause.format(text=quoted(lines[line - 1].strip()), report=report))


def _shown(key: str | int) -> str:
    if isinstance(key, int):
        return f"[{key + 1}]"
    is_pad = re.fullmatch("[0-9][lr]", key)
    return "." + (key.upper() if is_pad else quoted(key).strip('"'))
