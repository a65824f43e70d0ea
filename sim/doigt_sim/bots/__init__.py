"""Bots. Each chooses before the beat, from what everyone at the table can see."""

import os
from itertools import count
from pathlib import Path
from random import Random

from doigt.errors import BadInput
from doigt.language import _
from doigt_sim.bots.challengers import Coin, Greedy, Habit, Shrewd
from doigt_sim.bots.learner import Learner
from doigt_sim.bots.simple import Bot, Mix, Steady
from doigt_sim.bots.user import Failures, UserBot

BOTS: dict[str, type[Bot]] = {
    "random": Bot,
    "mix": Mix,
    "learner": Learner,
    "steady": Steady,
    "habit": Habit,
    "coin": Coin,
    "greedy": Greedy,
    "shrewd": Shrewd,
}

_LONGEST_NAME = 200  # an exported script must hold it
# Only a file given to `load` is ever run: a name that comes from a journal or a page is not a path.
_files: dict[str, Path] = {}


def load(name_or_path: str) -> str:
    """Checks a bot's name or file, and gives its name for `Player.bot`. Raises BadInput."""
    wanted = name_or_path.strip()
    if wanted.lower() in BOTS:
        return wanted.lower()
    if not wanted.lower().endswith(".py"):
        message = _("“{name}” is not a bot. Expected a FILE.py, or one of: {choices}.")
        raise BadInput(message.format(name=wanted, choices=", ".join(BOTS)))
    path = Path(os.path.abspath(os.path.expanduser(wanted)))
    if not os.path.isfile(path):
        raise BadInput(_("There is no bot's file {path}. Check its name.").format(path=wanted))
    names = (f"{path.name}{f' ({n})' * (n > 1)}"[-_LONGEST_NAME:] for n in count(1))
    return next(name for name in names if _files.setdefault(name, path) == path)


def seated(name: str, seat: int, random: Random, failures: Failures) -> Bot:
    """A new bot for this seat. A name that is not known plays the mix."""
    if name in _files:
        return UserBot(seat, random, name, _files[name], failures)
    return BOTS.get(name, Mix)(seat, random)
