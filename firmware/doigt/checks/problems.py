"""The problems that the checks can name. problems.toml has their codes and words."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from doigt.board import remedies
from doigt.board.system import is_ready_card
from doigt.checks.finding import Finding, Status
from doigt.language import _
from doigt.referee.pads import Pad


class Problem(Struct, frozen=True, forbid_unknown_fields=True):
    code: int  # its tens say where to look
    detail: str
    remedy: str = "{remedy}"  # left to the check, if it depends on how doigt was installed
    status: Status = Status.FAILED
    # A ready card has no login, so a remedy that needs a terminal comes with one of these.
    mended_by_installing: bool = False
    ready_card_remedy: str = ""

    def found(self, check: str, pads: Iterable[Pad] = (), **values: object) -> Finding:
        """The finding for this problem. `values` fill the fields of its messages."""
        pads = tuple(pads)
        values["pads"] = ", ".join(pads)
        remedy = _(self.remedy).format(**values)
        if self.mended_by_installing:
            remedy = remedies.for_the_system(remedy)
        elif self.ready_card_remedy and is_ready_card():
            remedy = _(self.ready_card_remedy)
        return Finding(check, self.status, _(self.detail).format(**values), remedy, self.code, pads)


_FILE = Path(__file__).with_suffix(".toml")
PROBLEMS = msgspec.toml.decode(_FILE.read_bytes(), type=dict[str, Problem])
