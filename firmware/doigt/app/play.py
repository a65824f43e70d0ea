"""`doigt play`: puts a table together and runs it. The pads are started first."""

import gc
import sys
from contextlib import ExitStack, closing, suppress
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from doigt.app.boards import lock_board, real_board, simulated_board
from doigt.app.flags import PlayFlags, starting_options
from doigt.app.mistakes import IN_DECK, Mistakes, is_service
from doigt.app.page_address import PageAddress
from doigt.board.hardware import Pi
from doigt.board.parts.ports import RealPorts
from doigt.board.sensors.launch import Launched
from doigt.board.system import is_installed, power_off
from doigt.errors import BadInput, DeviceError, DoigtError
from doigt.files.lock import Locked
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.files.setup_progress import load_progress
from doigt.game import MIN_PLAYERS, shuffled
from doigt.home import home
from doigt.language import N_
from doigt.table.inputs import Tell
from doigt.table.stages import Phase

if TYPE_CHECKING:
    from doigt.app.session import StopCause
    from doigt.table.dealing import Decks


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
) -> "StopCause | None":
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
            # Imported only now, so that the game loads while the chips start.
            from doigt.app import running
            from doigt.app.session import Session

            options = starting_options(flags, settings)
            session = Session(board, options, flags, settings=settings, decks=decks)
            opened.callback(session.close)
            later = running.prepare(session, address)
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
        running.play(session, later)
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


def _decks(flags: PlayFlags, settings: Settings) -> "Decks | None":
    if (path := flags.deck or settings.deck) is None:
        return None
    from doigt.files.deck import describe_deck, read_deck

    deck = read_deck(path, flags.players or max(MIN_PLAYERS, flags.bots + 1))
    print(describe_deck(deck), file=sys.stderr)
    random = Random(flags.seed)
    return lambda players: shuffled(deck, random)
