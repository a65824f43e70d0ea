"""How soon the page is served, what it weighs, and how soon events reach twenty clients."""

import os
import sys
import time
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.bench.crowd import crowd, wait_for_page
from tests.bench.report import Report
from tests.cli.playing import playing
from tests.web.browser import WEIGHT, chromium, new_context, open_page

# The timer fires once the page's own handler has drawn the message.
_STOPWATCH = """window.drawn = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const { at, events } = JSON.parse(data);
      if (events?.length) setTimeout(() => drawn.push(Date.now() / 1000 - at));
    });
  }
}"""


def main():
    report, began = Report(), time.monotonic()
    with playing("--board", "sim", "--players", 8, "--bots", 8, seconds=200) as play:
        url = play.next("ready")["url"]
        wait_for_page(url)
        report.figure("page served after", time.monotonic() - began, "s", most=2)
        with chromium() as browser:
            page = open_page(new_context(browser, reduced_motion="no-preference"), url, [])
            page.wait_for_timeout(20_000)  # for every kind of picture to be asked for
            report.figure("first load", page.evaluate(WEIGHT) / 1000, "kB", most=300)
            page.add_init_script(_STOPWATCH)
            page.reload()
            page.wait_for_timeout(2000)
            with crowd(url, 19) as delays:
                page.evaluate("drawn.length = 0")
                page.wait_for_timeout(90_000)
            offset = time.time() - time.monotonic()
            drawn = [(delay - offset) * 1000 for delay in page.evaluate("drawn")]
    for name, times in (("received by 19 plain clients", delays), ("drawn in Chromium", drawn)):
        worst = quantiles(times, n=100, method="inclusive")[-1]
        report.figure(f"99th percentile of {len(times)}, {name}", worst, "ms", most=50)
    return report.missed


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["DOIGT_HOME"]:
        sys.exit(main())
