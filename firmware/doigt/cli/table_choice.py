"""Which kind of table the simulator imitates."""

from typing import Annotated

from typer import Option

from doigt.cli.board_choice import Board
from doigt.cli.flags import one_of
from doigt.errors import BadInput
from doigt.language import _

TableOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=_("With --board sim, the fingers: ideal, overlay, cardboard or hard."),
    ),
]


def chosen_table(flag: str | None, board: Board, default: str = "ideal") -> str:
    if flag is None:
        return default
    if board != "sim":
        raise BadInput(_("--table is for the simulator. Leave it out, or add --board sim."))
    from doigt_sim.tables import TABLES

    return one_of("--table", flag, TABLES) or default
