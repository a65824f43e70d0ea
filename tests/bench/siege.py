"""How soon a holder of the code gets the page, while another device floods the table."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.report import Report
from tests.web.besieged import besiege


def main():
    report = Report()
    with TemporaryDirectory() as home:
        os.environ["DOIGT_HOME"] = home
        siege = besiege(Path(home), 1000)
    report.figure("longest wait for the page", max(siege.waits), "s", most=2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
