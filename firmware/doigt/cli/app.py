"""The list of commands."""

from typing import Annotated

import typer

from doigt.cli.play import play
from doigt.language import _


def build_app(only_play: bool = False) -> typer.Typer:
    """`only_play` spares a table that is starting up the import of every other command."""
    app = typer.Typer(
        help=_(
            "An unofficial device for Le Jeu du Doigt, "
            "the game by Florian Sirieix and Benoit Turpin."
        ),
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    app.command(help=_("Play: on the board if this is a Pi, else on the simulator."))(play)
    if not only_play:
        _add_other_commands(app)
    return app


def _add_other_commands(app: typer.Typer) -> None:
    from doigt.cli.calibrate import calibrate
    from doigt.cli.doctor import doctor
    from doigt.cli.history import export, history
    from doigt.cli.languages import list_languages
    from doigt.cli.listen import listen
    from doigt.cli.record import record
    from doigt.cli.sim import sim_app

    app.command(help=_("Check the build, and say which wire is wrong."))(doctor)
    app.command(help=_("Learn which pad is which, and how each feels a finger."))(calibrate)
    app.command(help=_("Write the pads' levels into a file, as a trace."))(record)
    app.command(help=_("Show past games and players' figures."))(history)
    app.command(help=_("Print a game as a script that replays it."))(export)
    app.command(help=_("Say which number each recording holds."))(listen)
    app.command("languages", help=_("List and check the languages, or start a new one."))(
        list_languages
    )
    app.add_typer(sim_app(), name="sim")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"doigt {version('doigt')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help=_("Print the version."))
    ] = False,
) -> None:
    pass
