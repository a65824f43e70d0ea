"""Hands a card's settings to the table. The installer runs this, and reads its KEY=VALUE."""

import sys
from pathlib import Path

from doigt.board.kits import KITS
from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.files.settings import settings_path
from doigt.files.settings_edit import set_aside_if_ruined, set_options
from doigt.home import home
from doigt.language import _, set_terminal_language
from doigt.web.address import CODE_FILE
from doigt.workshop.card import PARSERS, CardSettings
from doigt.workshop.card_file import AS_PREPARED, read_card, read_card_file
from doigt.workshop.mistakes import MISTAKES_FILE

_APPLIED_FILE = "card-applied.txt"


def set_up_from(bootfs: Path) -> None:
    set_terminal_language(read_card(bootfs).card.language)
    card, mistakes = read_card(bootfs)  # again, for the mistakes to be in that language
    try:
        set_aside_if_ruined(home())
        _apply_changed_options(card)
    except (BadInput, PermissionError) as error:
        mistakes.append(str(error))
    if card.code:
        write_atomically(home() / CODE_FILE, f"{card.code}\n".encode(), 0o600)
    write_atomically(home() / MISTAKES_FILE, "".join(f"{each}\n" for each in mistakes).encode())

    for mistake in mistakes:
        print(_("MISTAKE: {mistake}").format(mistake=mistake), file=sys.stderr)
    if mistakes:
        print(_("In its place, the table keeps what it was prepared with."), file=sys.stderr)
    if _labelled(card) != _labelled(read_card_file(bootfs / AS_PREPARED, card).card):
        print(_("The name, password or code differs from the printed label."), file=sys.stderr)
    for key in PARSERS:
        print(f"{key}={getattr(card, key)}")
    # The pins of a part that the kit lacks are left free, so that the phone can choose buttons.
    kit = KITS[card.kit or "base"]
    print(f"amplifier={'yes' if kit.amplifier else 'no'}")
    print(f"buttons={'no' if kit.display else 'yes'}")


def _apply_changed_options(card: CardSettings) -> None:
    """Applies only the lines that have changed, to keep what was since chosen on the phone."""
    applied = home() / _APPLIED_FILE
    known = applied.exists() and settings_path(home()).exists()
    before = read_card_file(applied, CardSettings()).card if known else CardSettings(language="")
    options = {key: getattr(card, key) for key in ("language", "kit")}
    set_options(home(), {k: v for k, v in options.items() if v and v != getattr(before, k)})
    write_atomically(applied, "".join(f"{k} = {v}\n" for k, v in options.items()).encode())


def _labelled(card: CardSettings) -> tuple[str, str, str]:
    return card.name, card.password, card.code


if __name__ == "__main__":
    set_up_from(Path(sys.argv[1]))
