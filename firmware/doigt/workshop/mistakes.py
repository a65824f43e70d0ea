"""The mistakes in a card's doigt.txt, kept for the table to tell at each start."""

from pathlib import Path

from doigt.language import N_

MISTAKES_FILE = "card-mistakes.txt"
CARD_MISTAKE = N_("{mistake} Mend it on the card, with any computer.")

_MOST_TOLD = 3


def card_mistakes(home: Path) -> list[str]:
    try:
        text = (home / MISTAKES_FILE).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return []
    return text.splitlines()[:_MOST_TOLD]
