"""Seats the bots. Their code is loaded only once one of them is at the table."""

from doigt.cli.session import Session
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.table.events import Event
from doigt.table.view import View


def attach(session: Session) -> None:
    session.loop.attach(_Usher(session))


class _Usher(Output):
    name = N_("the bots")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seated = False

    def handle(self, event: Event, view: View) -> None:
        if not self._seated and any(seat.bot for seat in view.seats):
            from doigt_sim.bots.playing import PlayingBots

            self._seated = True
            loop, rig = self._session.loop, self._session.rig
            move, feint = (rig.move, rig.feint) if rig else (None, None)
            loop.attach(PlayingBots(loop.post, loop.now, move, self._session.flags.seed, feint))
