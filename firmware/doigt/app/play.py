"""`doigt play`: puts a table together and runs it. The pads are started first."""

import gc
import signal
import sys
from contextlib import ExitStack, closing, suppress
from random import Random

from msgspec.structs import replace

from doigt.app.boards import lock_board, real_board, simulated_board
from doigt.app.flags import PlayFlags, starting_options
from doigt.app.mistakes import IN_DECK, Mistakes, is_service
from doigt.app.page import PageAddress, page
from doigt.app.parts import first_parts, later_parts
from doigt.app.seating import check_pads, seating
from doigt.app.session import Part, Session, StopCause
from doigt.board.hardware import Pi
from doigt.board.parts.ports import RealPorts
from doigt.board.sensors.launch import Launched
from doigt.board.sensors.link import SensorLink
from doigt.board.system import Watchdog, is_installed, power_off, signal_handler
from doigt.errors import BadInput, DeviceError, DoigtError
from doigt.files.lock import Locked
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.files.setup_progress import load_progress
from doigt.game import MIN_PLAYERS, shuffled
from doigt.home import home
from doigt.language import N_, problems, terminal_language
from doigt.store.journal import Journal
from doigt.table.dealing import Decks
from doigt.table.events import Ready
from doigt.table.inputs import Choose, Recall, Restore, Tell
from doigt.table.view import Phase
from doigt.workshop.mistakes import CARD_MISTAKE, card_mistakes

_WRONG_TRANSLATIONS = N_("Some translations are wrong. Run `doigt languages` to see which.")
_NO_GAME = N_("There is no stored game to resume, so this is a new one.")
_GAME_OVER = N_("The last game was played to its end, so this is a new one.")


def run(flags: PlayFlags, launched: Launched | None = None) -> None:
    """Alternates between play and set-up, reading the settings again each time."""
    mistakes = Mistakes(tolerant=is_service(flags))
    try:
        with closing(PageAddress(mistakes)) as address:
            news: list[Tell] = []
            while cause := _run_table(flags, address, mistakes, launched, news):
                if cause == "forget":
                    news = [_forget()]
                else:
                    from doigt.app.setup.run import set_up

                    news = []
                    if not set_up(flags, mistakes.settings(flags), address, cause):
                        return
                gc.collect()  # the old table and its server are reference cycles, which pile up
                flags, launched = replace(flags, players=None, resume=False), None
    except BadInput as error:
        _announce(error, flags)
        raise


def _run_table(
    flags: PlayFlags,
    address: PageAddress,
    mistakes: Mistakes,
    launched: Launched | None,
    news: list[Tell],
) -> StopCause | None:
    settings, decks = mistakes.settings(flags), None
    with mistakes.tolerated(IN_DECK):
        decks = _decks(flags, settings)
    wiring = settings.wiring
    # An installed table's builder has only a phone, so a failure opens set-up and does not exit.
    for_phones = flags.board == "pi" and flags.lan and is_installed()
    with ExitStack() as opened:
        try:
            if flags.board == "pi":
                board = real_board(wiring, opened, launched)
            else:
                board = simulated_board(wiring, flags.table, flags.seed or 0)
            options = starting_options(flags, settings)
            session = Session(board, options, flags, settings=settings, decks=decks)
            opened.callback(session.close)
            later = _prepare(session, address)
        except DeviceError as error:
            if isinstance(error, Locked):
                raise
            if for_phones and address.url:
                print(error, file=sys.stderr)
                return error
            opened.close()
            _announce(error, flags)
            raise
        if for_phones and load_progress(session.home).under_way:
            return "unfinished"
        mistakes.tell(session.loop.post)
        for each in news:
            session.loop.post(each)
        _play(session, later)
    if flags.board == "pi" and session.loop.view.phase is Phase.OFF:
        power_off()
    return session.stopped_for


def _forget() -> Tell:
    """Runs while play is stopped, so that no part holds a file open or remembers a name."""
    from doigt.app.forgetting import forget_everyone

    try:
        forget_everyone(home())
    except DeviceError as error:
        return Tell("{error}", {"error": str(error)})
    return Tell(N_("Everyone has been forgotten."))


def _announce(error: DoigtError, flags: PlayFlags) -> None:
    """Beeps and says why the table cannot start, if it has no terminal to print that on."""
    if flags.board == "pi" and not flags.json and not sys.stderr.isatty():
        from doigt.board.parts.speech import Speech
        from doigt.checks.announce import announce_failure

        settings = safe_settings(home())
        with suppress(Locked), lock_board(settings.wiring):
            announce_failure(Pi(), RealPorts(), settings, Speech(home()), error)


def _decks(flags: PlayFlags, settings: Settings) -> Decks | None:
    if (path := flags.deck or settings.deck) is None:
        return None
    from doigt.files.deck import describe_deck, read_deck

    deck = read_deck(path, flags.players or max(MIN_PLAYERS, flags.bots + 1))
    print(describe_deck(deck), file=sys.stderr)
    random = Random(flags.seed)
    return lambda players: shuffled(deck, random)


def _prepare(session: Session, address: PageAddress) -> list[Part]:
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


def _play(session: Session, later: list[Part]) -> None:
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
