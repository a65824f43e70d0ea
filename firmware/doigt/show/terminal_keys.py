"""Single keys in the terminal: what each means at the moment, and reading them unseen."""

import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from doigt.show.words import Words
from doigt.table import inputs
from doigt.table.inputs import Command, Offer
from doigt.table.view import Phase, View

QUIT = "q"

# On a French keyboard the digits need Shift, which would make a secret call awkward.
_UNSHIFTED = str.maketrans("à&é\"'(-è_\r", "012345678\n")


def command_for(key: str, view: View) -> Command | None:
    key = key.translate(_UNSHIFTED).lower()
    if key in tuple("012345678") and (caller := _secret_caller(view)):
        return inputs.Key(caller, int(key))
    offer = _offers(view).get(key)
    return inputs.Do(offer.name) if offer else None


def legend(view: View) -> list[tuple[str, str]]:
    """The keys that do something now, each with what it does."""
    _ = Words(view).gettext
    names = {" ": _("space"), "\n": _("enter")}
    keys = [(names.get(key, key), _(offer.label)) for key, offer in _offers(view).items()]
    if _secret_caller(view):
        keys.insert(0, (f"0-{view.highest_call}", _("Call in secret")))
    return [*keys, (QUIT, _("Quit"))]


def _secret_caller(view: View) -> int | None:
    people = [seat.seat for seat in view.seats if not seat.bot]
    in_time = view.phase in (Phase.WAITING, Phase.ARMED)
    return view.announcer if in_time and view.announcer in people else None


def _offers(view: View) -> dict[str, Offer]:
    """A single key confirms nothing. Of two actions on one key, the first has it."""
    keyed: dict[str, Offer] = {}
    for offer in view.actions:
        if offer.key and offer.confirm != "always":
            keyed.setdefault(offer.key, offer)
    return keyed


def has_keyboard() -> bool:
    """A job in the background would be stopped for touching the terminal."""
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except (AttributeError, OSError, ValueError):  # no stdin, no terminal, or Windows
        return False


@contextmanager
def reading_keys(pressed: Callable[[str], None]) -> Iterator[None]:
    """Calls `pressed` from a thread of its own, with nothing echoed. For the main thread."""
    import termios
    import tty

    keyboard = sys.stdin.fileno()
    before = termios.tcgetattr(keyboard)

    def take_keyboard(*_signal: object) -> None:
        if has_keyboard():
            tty.setcbreak(keyboard, termios.TCSANOW)

    take_keyboard()
    on_continue = signal.signal(signal.SIGCONT, take_keyboard)  # after Ctrl-Z and `fg`
    closed, closer = os.pipe()
    reader = Thread(target=_read, args=(keyboard, closed, pressed), name="keys", daemon=True)
    reader.start()
    try:
        yield
    finally:
        signal.signal(signal.SIGCONT, on_continue)
        os.close(closer)
        reader.join(1)
        os.close(closed)
        if has_keyboard():
            with suppress(termios.error):
                termios.tcsetattr(keyboard, termios.TCSAFLUSH, before)


def _read(keyboard: int, closed: int, pressed: Callable[[str], None]) -> None:
    with suppress(OSError):  # the terminal was closed
        while closed not in select.select([keyboard, closed], [], [])[0]:
            typed = os.read(keyboard, 64)
            if not typed:
                return
            # Arrows and function keys arrive as an escape, then letters and digits.
            for key in typed.decode(errors="ignore").partition("\x1b")[0]:
                pressed(key)
