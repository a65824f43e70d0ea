"""The list of commands. Each is imported when it is asked for, so that a table starts quickly."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Annotated

import typer

from doigt.language import N_, _

# Where in `doigt.cli` each function or group is, and its summary.
_COMMANDS = {
    "play": ("play:play", N_("Play: on the board if this is a Pi, else on the simulator.")),
    "watch": ("watch:watch", N_("Follow the table that is running.")),
    "doctor": ("doctor:doctor", N_("Check the build, and say which wire is wrong.")),
    "calibrate": (
        "doctor:calibrate",
        N_("Learn which pad is which, and how each feels a finger."),
    ),
    "record": ("record:record", N_("Write the pads' levels into a file, as a trace.")),
    "history": ("history:history", N_("Show past games and players' figures.")),
    "export": ("history:export", N_("Print a game as a script that replays it.")),
    "forget": ("history:forget", N_("Forget everyone: games, names, voices, traces and logs.")),
    "listen": ("listen:listen", N_("Say which number each recording holds.")),
    "languages": (
        "languages:list_languages",
        N_("List and check the languages, or start a new one."),
    ),
    "workshop": ("workshop:workshop", N_("Prepare the cards and labels of a workshop.")),
    "sim": ("sim:sim", N_("Play on the simulator, with no waiting.")),
}


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """The command line. Only the command that `words` begin with is loaded, if there is one."""
    about = _(
        "An unofficial device for Le Jeu du Doigt, the game by Florian Sirieix and Benoit Turpin."
    )
    app = typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name in [word for word in words[:1] if word in _COMMANDS] or _COMMANDS:
        place, summary = _COMMANDS[name]
        found = resolve_name(f"doigt.cli.{place}")
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name, help=_(summary))
        else:
            app.command(name, help=_(summary))(found)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"doigt {version('doigt')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help=_("Print the version."))
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help=_("Log all that happens, on standard error."))
    ] = False,
) -> None:
    """`main` has already taken `--verbose`, which may stand anywhere. It is here for the help."""
