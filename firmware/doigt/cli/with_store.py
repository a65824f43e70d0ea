"""Keeps the games, the players' choices and traces, and brings back a game that was cut short."""

from doigt.cli.session import Session
from doigt.language import N_
from doigt.runtime.threaded import Threaded
from doigt.store.choices import Choices
from doigt.store.journal import Journal
from doigt.store.tracer import Tracer
from doigt.table.inputs import Restore, Tell

_NO_GAME = N_("There is no stored game to resume, so this is a new one.")
_GAME_OVER = N_("The last game was played to its end, so this is a new one.")


def attach(session: Session) -> bool:
    """Says whether `--resume` restored a game. Raises `Locked` if this home is in use."""
    loop, flags = session.loop, session.flags
    journal = loop.keeper = Journal(session.home, loop.post)
    session.closing.callback(journal.close)
    loop.attach(Threaded(Choices(session.home, loop.post)))
    loop.attach(Threaded(Tracer(session.home, loop.post)))
    stored = journal.latest()
    if stored is None or stored.match.game.over:
        if flags.resume:
            loop.post(Tell(_GAME_OVER if stored else _NO_GAME))
        return False
    if flags.resume:
        loop.post(Restore(stored.match))
    elif flags.players is None and not stored.abandoned:
        loop.post(Restore(stored.match, ask=True))
    return flags.resume
