"""The list of commands. Each is imported when it is asked for, so that a table starts quickly."""

from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from doigt.language import N_, _

# Where in `doigt.cli` each function or group is, and its summary.
_COMMANDS = {
    "play": ("play:play", N_("Play: on the board if this is a Pi, else on the simulator.")),
    "watch": ("watch:watch", N_("Follow the table that is running.")),
    "doctor": ("doctor:doctor", N_("Check the build, and say which wire is wrong.")),
    "calibrate": (
        "calibrate:calibrate",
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
_PLAIN: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None}


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A misspelt name loads them all, for the nearest to be suggested.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            self.commands[name] = _load(name)
        return self.commands.get(cmd_name)


def build_app() -> typer.Typer:
    about = _(
        "An unofficial device for Le Jeu du Doigt, the game by Florian Sirieix and Benoit Turpin."
    )
    app = typer.Typer(
        cls=_Commands, help=about, no_args_is_help=True, pretty_exceptions_enable=False, **_PLAIN
    )
    app.callback()(_options)
    return app


def _load(name: str) -> Any:
    place, summary = _COMMANDS[name]
    found = resolve_name(f"doigt.cli.{place}")
    holder = typer.Typer(**_PLAIN)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name, help=_(summary))
    else:
        holder.command(name, help=_(summary))(found)
    command = typer.main.get_group(holder).commands[name]
    verbose = TyperOption(
        param_decls=["--verbose"],
        is_flag=True,
        expose_value=False,
        callback=_start_log,
        help=_("Log all that happens, on standard error."),
    )
    for each in getattr(command, "commands", {name: command}).values():
        each.params.append(verbose)
    return command


def _start_log(context: Any, option: Any, verbose: bool) -> None:
    from doigt.app.log import start_log

    start_log(verbose or context.find_root().params["verbose"])


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"doigt {version('doigt')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help=_("Print the version."))
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", hidden=True)] = False,
) -> None:
    pass
