"""`doigt history`, `doigt export` and `doigt forget`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from doigt.app.flags import settings_in_force
from doigt.cli.flags import JsonOption, LangOption, within
from doigt.cli.json_output import print_json
from doigt.errors import BadInput
from doigt.home import home
from doigt.language import _, terminal_language
from doigt.store.export import exported
from doigt.store.history import History, read_game, read_history
from doigt.store.location import journal_path
from doigt.store.wording import Wording

_SHOWN_GAMES = 20
_MOST_GAMES = 1_000_000_000

JournalOption = Annotated[
    Path | None,
    Option(metavar="FILE", readable=False, help=_("Read this journal, such as one set aside.")),
]


def history(
    last: Annotated[
        int | None,
        Option(metavar="N", help=_("List this many games. By default 20, or all with --json.")),
    ] = None,
    journal: JournalOption = None,
    lang: LangOption = None,
    json: JsonOption = False,
) -> None:
    _choose_language(lang)
    within("--last", last, 0, _MOST_GAMES)
    past = read_history(_chosen(journal), _SHOWN_GAMES if last is None and not json else last)
    if json:
        print_json(past)
    else:
        _print_history(past)


def export(
    game: Annotated[
        int | None,
        Argument(metavar="[GAME]", help=_("Its number in the history. By default, the latest.")),
    ] = None,
    journal: JournalOption = None,
) -> None:
    _choose_language(None)
    script = exported(read_game(_chosen(journal), game), terminal_language())
    sys.stdout.buffer.write(script.encode())  # in UTF-8, whatever the terminal's encoding


def forget(
    yes: Annotated[bool, Option("--yes", help=_("Do not ask first."))] = False,
    lang: LangOption = None,
) -> None:
    from doigt.app.forgetting import forget_everyone

    _choose_language(lang)
    if not (yes or _agrees()):
        print(_("Nothing was deleted."))
        return
    forget_everyone(home())
    print(_("Everyone has been forgotten."))


def _agrees() -> bool:
    warning = _(
        "This deletes every game, name, voice, trace and log in {folder}, for good. "
        "The other settings, the calibration and the decks stay."
    ).format(folder=home())
    if not (sys.stdin and sys.stdin.isatty()):
        raise BadInput(f"{warning} " + _("To go ahead, add --yes."))
    print(warning, _("Type “{yes}” to go ahead:").format(yes=_("yes")), end=" ", flush=True)
    return sys.stdin.readline().strip().casefold() == _("yes")


def _choose_language(lang: str | None) -> None:
    with suppress(BadInput):  # the games can be read even if the settings are wrong
        settings_in_force(lang, calibrated=False)


def _chosen(journal: Path | None) -> Path:
    if journal and not journal.is_file():
        raise BadInput(
            _("--journal: there is no file {path}. Check its name.").format(path=journal)
        )
    return journal or journal_path(home())


def _print_history(history: History) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not history.total:
        console.print(_("No game has been played yet. Start one with `doigt play`."))
        return
    wording = Wording(terminal_language())
    for sheet in (wording.games(history), wording.players(history)):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for title, numeric in zip(sheet.columns, sheet.numeric, strict=True):
            table.add_column(title, justify="right" if numeric else "left", overflow="fold")
        for row in sheet.rows:
            table.add_row(*map(Text, row))
        console.print(sheet.title, style="bold")
        console.print(table)
        console.print(sheet.note + "\n" if sheet.note else "", style="dim")
