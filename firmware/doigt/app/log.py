"""Where the log goes: to the journal under systemd, or else its errors to a file in the home."""

import logging
import os
from logging.handlers import RotatingFileHandler

from doigt.home import home

LOG_FILE = "doigt.log"

_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}  # syslog's; errors are 3
_LARGEST_FILE = 500_000


class _ForJournal(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, 3)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def start_log(verbose: bool) -> None:
    """With `verbose`, everything goes to standard error too."""
    stream = logging.StreamHandler()
    file = RotatingFileHandler(home() / LOG_FILE, "a", _LARGEST_FILE, 1, "utf-8", delay=True)
    file.setLevel(logging.ERROR)
    handlers: list[logging.Handler] = [file, stream] if verbose else [file]
    journal = os.environ.get("JOURNAL_STREAM")  # systemd's; a shell under it may only inherit it
    if journal and journal == "{0.st_dev}:{0.st_ino}".format(os.fstat(2)):
        stream.setFormatter(_ForJournal("%(name)s: %(message)s"))
        handlers = [stream]
    logging.raiseExceptions = False  # a log that cannot be written stops nothing
    logging.basicConfig(format=_FORMAT, handlers=handlers)
    for package in ("doigt", "doigt_sim"):
        logging.getLogger(package).setLevel(logging.DEBUG if verbose else logging.INFO)
