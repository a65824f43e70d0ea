"""What a check has to say."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from doigt.referee.pads import Pad

_HEADER = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


class Status(StrEnum):
    GOOD = "good"
    ABSENT = "absent"  # an optional part
    UNKNOWN = "unknown"  # a fact that cannot be read
    WARNING = "warning"  # the table plays all the same
    FAILED = "failed"


class Finding(Struct, frozen=True):
    """The result of one check, in the terminal's language."""

    name: str  # of the check; never translated
    status: Status
    detail: str
    remedy: str = ""
    code: int | None = None  # of a problem: so many long beeps for the tens, then short ones
    pads: tuple[Pad, ...] = ()

    @property
    def ok(self) -> bool:
        return self.status is not Status.FAILED


def all_ok(findings: Iterable[Finding]) -> bool:
    return all(finding.ok for finding in findings)


def header_pin(gpio: int) -> int:
    """The position on the Pi's header of a GPIO in Broadcom's numbering."""
    return _HEADER[gpio]
