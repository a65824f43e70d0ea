"""Takes a session from its stored game and its first parts to the end of its loop."""

import signal

from doigt.app.page import page
from doigt.app.page_address import PageAddress
from doigt.app.parts import first_parts, later_parts
from doigt.app.seating import check_pads, seating
from doigt.app.session import Part, Session
from doigt.board.sensors.link import SensorLink
from doigt.board.system import Watchdog, signal_handler
from doigt.language import N_, problems, terminal_language
from doigt.store.journal import Journal
from doigt.table.events import Ready
from doigt.table.inputs import Choose, Recall, Restore, Tell
from doigt.table.view import Phase
from doigt.workshop.mistakes import CARD_MISTAKE, card_mistakes

_WRONG_TRANSLATIONS = N_("Some translations are wrong. Run `doigt languages` to see which.")
_NO_GAME = N_("There is no stored game to resume, so this is a new one.")
_GAME_OVER = N_("The last game was played to its end, so this is a new one.")


def prepare(session: Session, address: PageAddress) -> list[Part]:
    """Runs while the chips are starting, and gives the parts that are left to load."""
    resumed = _open_journal(session)
    if problems(terminal_language()):
        session.loop.post(Tell(_WRONG_TRANSLATIONS))
    for mistake in card_mistakes(session.home):
        session.loop.post(Tell(CARD_MISTAKE, {"mistake": mistake}))
    later = [page(session, address), *later_parts(session)]
    session.load(first_parts(session))
    if isinstance(link := session.board.sensor, SensorLink):
        first_signals = link.wait_until_live()
        if not resumed:
            check_pads(session.flags, session.settings.wiring, first_signals)
    if not resumed:
        session.loop.post(seating(session.flags))
    return later


def _open_journal(session: Session) -> bool:
    """Offers or resumes the last game. True if it was resumed. May raise `Locked`."""
    loop, flags = session.loop, session.flags
    journal = loop.keeper = Journal(session.home, loop.post)
    session.closing.callback(journal.close)
    stored = journal.latest()
    if stored is None:
        loop.post(Choose({"teach": True}, "unchosen"))
    if not (stored and stored.match) or stored.match.game.over:
        if flags.resume:
            loop.post(Tell(_GAME_OVER if stored else _NO_GAME))
        return False
    if flags.resume:
        loop.post(Restore(stored.match))
    elif flags.players is None and not stored.abandoned:
        loop.post(Restore(stored.match, ask=True))
    else:
        loop.post(Recall(stored.match))
    return flags.resume


def play(session: Session, later: list[Part]) -> None:
    loop = session.loop
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, signal_handler(loop.stop))
    loop.announce(Ready(session.url))
    watchdog = Watchdog()
    watchdog.ready()
    session.load_later(later)
    while loop.running:
        loop.turn()
        watchdog.feed(loop.now())
        if session.flags.once and loop.view.phase is Phase.OVER and not loop.view.practice:
            break
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait
