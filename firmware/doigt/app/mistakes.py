"""A mistake in the table's files stops a command. The service plays on instead, and reports it."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doigt.app.flags import PlayFlags, settings_in_force
from doigt.board.system import is_installed, is_watched
from doigt.errors import BadInput, DoigtError
from doigt.files.settings import Settings
from doigt.files.settings_loader import load_settings, safe_settings
from doigt.home import home
from doigt.language import N_, set_terminal_language
from doigt.table.inputs import Tell

IN_SETTINGS = N_(
    "The settings have a mistake, so the table uses only what is safe. {mistake} "
    "Mend the settings, then start the table again."
)
IN_CALIBRATION = N_(
    "The calibration cannot be read, so the pads are in their usual order. {mistake} "
    "Test the pads again, in the set-up page."
)
IN_DECK = N_(
    "The table's own deck cannot be read, so the usual one is dealt. {mistake} "
    "Mend it, or choose another in the set-up page."
)
IN_CODE = N_(
    "The table's code cannot be read, so it has another until it is switched off. {mistake} "
    "The new code is on the display, and in the log."
)
IN_PORT = N_("The page is not on the port that was chosen. {mistake} Check the settings.")


def is_service(flags: PlayFlags) -> bool:
    """Whether systemd runs this, in which case nobody would read an error, and it would restart."""
    return is_installed() and (flags.lan or is_watched()) and not sys.stderr.isatty()


class Mistakes:
    def __init__(self, tolerant: bool = False) -> None:
        self._tolerant = tolerant
        self._warnings: list[Tell] = []

    @contextmanager
    def tolerated(self, message: str) -> Iterator[None]:
        """On the service, turns an error in the block into this warning to the players."""
        try:
            yield
        except DoigtError as error:
            if not self._tolerant:
                raise
            logging.getLogger(__name__).warning("%s", error)
            brief = str(error).replace(f"{home()}{os.sep}", "")  # it is also read aloud
            self._warnings.append(Tell(message, {"mistake": brief}))

    def settings(self, flags: PlayFlags) -> Settings:
        """Loads the settings, and sets the terminal's language."""
        # The other files are about to be read again, and may have been mended.
        self._warnings = [each for each in self._warnings if each.message in (IN_CODE, IN_PORT)]
        try:
            return settings_in_force(flags.lang)
        except BadInput:
            if not self._tolerant:
                raise
        from doigt.files.calibration import load_calibration

        settings = safe_settings(home())
        set_terminal_language(flags.lang or settings.language)
        with self.tolerated(IN_SETTINGS):  # again, for the mistake to be in that language
            load_settings(home(), calibrated=False)
        with self.tolerated(IN_CALIBRATION):
            load_calibration(home())
        return settings

    def tell(self, post: Callable[[Tell], None]) -> None:
        while self._warnings:
            post(self._warnings.pop(0))
