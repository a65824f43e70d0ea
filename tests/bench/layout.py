"""The layout audit of tests/web/test_layout.py, over every size, use and number of players.

The first faults are saved as screenshots, in the current folder.
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.report import Report
from tests.web.auditor import PROJECTOR, Auditor
from tests.web.browser import chromium, new_context, open_page
from tests.web.running import running

_PHONES = [(360, 560), (360, 640), (375, 553), (390, 664), (640, 280), (640, 360), (667, 375)]
_SIZES = {
    "tablet": [*_PHONES, (1024, 768), (820, 1106), (1180, 746)],
    "laptop": [(1366, 700), (1920, 1000)],
}


def main():
    report = Report()
    with (
        TemporaryDirectory() as home,
        running(Path(home), lan=True) as table,
        chromium() as browser,
    ):
        for screen, sizes in _SIZES.items():
            context = new_context(browser, screen, locale="fr")
            page = open_page(context, table.invitation, [], "scoreboard", PROJECTOR)
            page.evaluate("document.fonts.ready")
            for size in sizes:
                auditor = Auditor(page, Path())
                for role, players in product(("table", "own", "scoreboard"), range(2, 9)):
                    auditor.look_through(size, role, players, "fr")
                for fault in auditor.faults:
                    print(fault)
                report.figure("faults at {}x{}".format(*size), len(auditor.faults), most=0)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
