"""All that the table says in French, checked by espeak-ng's own phonemes."""

import re
import shutil
import subprocess

import pytest

from doigt.board.parts.pronunciation import respelt
from doigt.show.narration import tell
from doigt.show.repertoire import repertoire
from doigt.show.trouble import PAD_TROUBLE, in_brief
from doigt.show.words import Words
from doigt.table import events, inputs
from doigt.table.options import Options, Player
from tests.table.hands import BareHands

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")

# Alone, and with the endings that a following word would sound or swallow.
NAMES = {
    "Joueur 2": "ʒwœʁ dø",
    "Joueur 3": "ʒwœʁ tʁwa",
    "Joueur 6": "ʒwœʁ sis",
    "Joueur 8": "ʒwœʁ yit",
    "Lucas": "lyka",
    "Benoît": "bənwa",
}
FIGURES = {"2": "dø", "3": "tʁwa", "6": "sis", "8": "yit", "10": "dis"}


def phonemes(sentences):
    """Each as the speaker is given it, with no stress marks."""
    text = "\n\nkilo.\n\n".join(respelt("fr", sentence) for sentence in sentences)
    command = ["espeak-ng", "-q", "-v", "fr-fr", "--ipa", "-b", "1", "--stdin"]
    said = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    each = re.sub("[ˈˌː-]", "", said.stdout).split("kilo\n")
    return dict(zip(sentences, (f" {' '.join(one.split())} " for one in each), strict=True))


@pytest.fixture(scope="module")
def spoken():
    sentences = []
    for start in ("beat", "caller"):
        table = BareHands(Options(lang="fr", calls="voice", start=start))
        names = {1: "Lucas", 4: "Benoît"}
        table.post(inputs.Start(tuple(Player(s, names.get(s, "")) for s in range(1, 9))))
        view = table.loop.view
        sentences += repertoire(view) + tell(events.Requested(inputs.Request.HELP), view)
    for cause in PAD_TROUBLE:
        sentences += in_brief(events.PadTrouble(("2L",), cause, "0x5A"), "fr")
    return phonemes(list(dict.fromkeys(sentences)))


def test_no_word_is_read_as_english(spoken):
    assert len(spoken) > 500
    assert [sentence for sentence, said in spoken.items() if "(en)" in said] == []


def test_a_name_sounds_as_it_does_alone(spoken):
    named = [(sentence, name) for sentence in spoken for name in NAMES if name in sentence]
    assert len(named) > 200
    assert [spoken[s] for s, name in named if f" {NAMES[name]} " not in spoken[s]] == []


def test_a_figure_that_counts_nothing_sounds_as_it_does_alone(spoken):
    bare = r"\b(\d+)\b(?![,.]\d| (?:doigt|carte|%)|\xa0%)"
    found = [(s, n) for s in spoken for n in re.findall(bare, s) if n in FIGURES]
    assert len(found) > 200
    assert [spoken[s] for s, figure in found if f" {FIGURES[figure]} " not in spoken[s]] == []


def test_plus_is_written_only_where_its_s_is_rightly_silent(spoken):
    """espeak-ng drops the s nearly everywhere, and "plus de temps" then means "no more time"."""
    rightly = r"\b(ne|n’)\b.* plus|le plus g"
    with_plus = [sentence for sentence in spoken if re.search(r"\bplus\b", sentence, re.I)]
    assert with_plus and [s for s in with_plus if not re.search(rightly, s, re.I)] == []


def test_wires_are_not_sons(spoken):
    wires = [said for sentence, said in spoken.items() if " fils" in sentence]
    assert wires and all(" fil " in said for said in wires)


def test_cards_are_feminine():
    words = Words(BareHands(Options(lang="fr")).loop.view)
    said = phonemes([words.cards(count) for count in (1, 11, 21, 31)]).values()
    assert [one.strip() for one in said] == [
        "yn kaʁt",
        "ɔ̃z kaʁt",
        "vɛ̃t e yn kaʁt",
        "tʁɑ̃t e yn kaʁt",
    ]
