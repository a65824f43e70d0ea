"""Cards as people write them: `red 2`, `Voleur plus`, `Au poil ! 1`, `3 x rouge deux`."""

import re

from doigt.files.toml_reader import folded, quoted, suggestion
from doigt.game import HIGHEST_BACK, Card, Kind
from doigt.language import _

_KINDS = {name: kind for kind in Kind for name in (kind.value, *kind.about.aliases)}
_KINDS |= {"thieves": Kind.THIEF}
_NUMBERS = (
    "zero one two three four five six seven eight",
    "zero un deux trois quatre cinq six sept huit",
)
_BACKS: dict[str, int | None] = {
    **dict.fromkeys(("+", "plus", "max", "maxi", "maximum")),
    **{str(back): back for back in range(HIGHEST_BACK + 1)},
    **{word: back for words in _NUMBERS for back, word in enumerate(words.split())},
}
_WORD = re.compile(r"[0-9]+|[^\W\d_]+|[^\s!:=_'’‘\"“”«»()[\]–—-]")
_FILLERS = ("card", "cards", "carte", "cartes")
_TIMES = "[x×*]"
_LEADING = re.compile(rf"([0-9]{{1,9}}) ?{_TIMES}(?![a-z]) ?(.*)")
_BARE = re.compile(r"([0-9]{1,9}) ([a-z].*)")
_TRAILING = re.compile(rf"(.*?[^a-z]){_TIMES} ?([0-9]{{1,9}})\)?")


class NotACard(Exception):
    """With the cause, for whoever knows the place."""


def kind_in(text: str) -> Kind | None:
    name = " ".join(_words(text))
    return _KINDS.get(name) or _KINDS.get(name.removesuffix("s"))


def is_back(text: str) -> bool:
    return " ".join(_words(text)) in _BACKS


def names_a_kind(text: str) -> bool:
    words = f" {' '.join(_words(text))} "
    return any(f" {name} " in words or f" {name}s " in words for name in _KINDS)


def could_be_a_card(text: str) -> bool:
    """Even a misspelt one, which must not be passed over as a title."""
    return names_a_kind(text) or is_back("".join(_words(text)[-1:]))


def cards_in(text: str) -> tuple[int, Card]:
    """How many, and of which card."""
    written, count = folded(text), "1"
    if found := _LEADING.fullmatch(written) or _BARE.fullmatch(written):
        count, written = found.groups()
    elif found := _TRAILING.fullmatch(written):
        written, count = found.groups()
    *name, back = _words(written) or [""]
    kind = kind_in(" ".join(name))
    # A dash joins, as in red-2. Set apart, as in red -2, it may be a sign.
    if kind and back in _BACKS and not re.search(r" -[0-9]", written):
        return int(count), Card(kind, _BACKS[back])
    raise NotACard(_cause(text, written))


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(folded(text)) if word not in _FILLERS]


def _cause(text: str, written: str) -> str:
    expected = _('a card such as "red 2": {kinds} or {last}, then 0 to {highest} or +')
    *kinds, last = (_(known.about.written).format(back="").strip() for known in Kind)
    expected = expected.format(kinds=", ".join(kinds), last=last, highest=HIGHEST_BACK)
    cause = _("found {found}, expected {expected}.").format(found=quoted(text), expected=expected)
    name = " ".join(word for word in _words(written) if word.isalpha() and word not in _BACKS)
    hint = "" if names_a_kind(written) else suggestion(name, _KINDS)
    return cause + (hint or " " + _('For three of a card, write "3 x red 2".'))
