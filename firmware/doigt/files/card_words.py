"""Cards as people write them: `[3 x] KIND BACK [x 3]`, such as `3 x rouge deux` or `Voleur +`."""

import re
from difflib import get_close_matches

from doigt.files.refusals import quoted, suggestion
from doigt.game import HIGHEST_BACK, Card, Kind
from doigt.language import _
from doigt.text import folded

_NAMES = {name: kind for kind in Kind for name in (kind.value, *kind.about.aliases)}
_KINDS = _NAMES | {f"{name}s": kind for name, kind in _NAMES.items()} | {"thieves": Kind.THIEF}
_KIND_WORDS = {name.split()[-1] for name in _KINDS}
_NUMBERS = (
    "zero one two three four five six seven eight",
    "zero un deux trois quatre cinq six sept huit",
)
_BACKS: dict[str, int | None] = {
    **dict.fromkeys(("+", "plus", "max", "maxi", "maximum")),
    **{str(back): back for back in range(HIGHEST_BACK + 1)},
    **{word: back for words in _NUMBERS for back, word in enumerate(words.split())},
}
# A number, a word or a sign. A dash is skipped in "red-2", but is a minus sign in "red -2".
_TOKEN = re.compile(r"(?<= )-[0-9]+|[0-9]+|[^\W\d_]+|[^\s!:=_'’‘\"“”«»()[\]–—-]")
_CARD = re.compile(
    r"((?P<before>[0-9]{1,9}) [x×*] )?"
    r"(cartes? )?(?P<kind>[a-z ]+?)( cards?)? (?P<back>\S+)"
    r"(?(before)|( [x×*] (?P<after>[0-9]{1,9}))?)"
)
_KIND_ALONE = re.compile(r"(cartes? )?(?P<kind>.*?)( cards?)?")


class NotACard(Exception):
    """Its message is the cause. The reader adds the file and the line."""


def cards_in(text: str) -> tuple[int, Card]:
    """Reads `3 x red 2` as a count and a card. Raises NotACard."""
    found = _CARD.fullmatch(_tokens(text))
    if not (found and found["kind"] in _KINDS and found["back"] in _BACKS):
        raise NotACard(_cause(text))
    count = int(found["before"] or found["after"] or 1)
    return count, Card(_KINDS[found["kind"]], _BACKS[found["back"]])


def is_kind(text: str) -> bool:
    found = _KIND_ALONE.fullmatch(_tokens(text))
    return found is not None and found["kind"] in _KINDS


def is_back(text: str) -> bool:
    return _tokens(text) in _BACKS


def resembles_a_card(text: str) -> bool:
    """True for a misspelt card too, so that it is refused and not skipped as a title."""
    words = _tokens(text).split()
    near_a_kind = any(get_close_matches(word, _KIND_WORDS, cutoff=0.8) for word in words)
    return near_a_kind or is_back("".join(words[-1:]))


def _tokens(text: str) -> str:
    return " ".join(_TOKEN.findall(folded(text)))


def _cause(text: str) -> str:
    expected = _('a card such as "red 2": {kinds} or {last}, then 0 to {highest} or +')
    *kinds, last = (_(known.about.written).format(back="").strip() for known in Kind)
    expected = expected.format(kinds=", ".join(kinds), last=last, highest=HIGHEST_BACK)
    cause = _("found {found}, expected {expected}.").format(found=quoted(text), expected=expected)
    found = _CARD.fullmatch(_tokens(text))
    if found and found["kind"] not in _KINDS and (hint := suggestion(found["kind"], _NAMES)):
        return cause + hint
    hint = _('For three of a card, write "3 x red 2". Put # before a title or a note.')
    return f"{cause} {hint}"
