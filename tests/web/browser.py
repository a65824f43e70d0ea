"""Debian's Chromium, and hands to play in it."""

import json
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from doigt.table import events, stages

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True},
    "upright": {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 700}},
}
DOUBLE_SECONDS = 0.65  # sooner than this, the page takes a tap on the same spot for a slip
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# An emulated graphics card draws every frame whole, which delays touches on a busy machine.
_FLAGS = [*_OFFLINE, "--disable-gpu"]
# Orders are taken in turn, so a change of volume that comes back has followed the earlier ones.
_ROUND_TRIP = """async () => {
  const [{ send }, { table }] = await Promise.all(
    ["link", "table"].map((name) => import(`/static/js/${name}.js`)),
  );
  while (!table.view) await new Promise((later) => setTimeout(later, 10));
  const first = table.view.options.volume;
  for (const volume of [(first + 1) % 5, first]) {
    send("choose", { changes: { volume } });
    for (const end = Date.now() + 20000; table.view.options.volume !== volume; ) {
      if (Date.now() > end) throw new Error("the table does not answer");
      await new Promise((later) => setTimeout(later, 10));
    }
  }
}"""

expect.set_options(timeout=20_000)


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        yield browser
        browser.close()


def open_page(browser, url, problems, screen="laptop", role=None, script=None, **context):
    """Whatever the page logs as an error goes into `problems`. `script` runs before its own."""
    page = browser.new_context(**{"locale": "en-GB", **SCREENS[screen], **context}).new_page()
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    if role:
        page.add_init_script(f"sessionStorage.role ??= {json.dumps(json.dumps(role))}")
    if script:
        page.add_init_script(script)
    page.goto(url)
    page.locator(":is(#join, #lobby, #stage, #code):not([hidden])").wait_for()
    return page


def invited(table):
    """The address in the QR code."""
    return f"{table.url}#code={table.code}"


class Fingers:
    """Real touches, as many at once as there are pads."""

    def __init__(self, page, most=16):
        self._page = page
        self._device = page.context.new_cdp_session(page)
        self._device.send(
            "Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": most}
        )
        self.down = {}

    def put(self, *pads):
        self._press({pad: self._page.locator(f'[data-pads="{pad}"]') for pad in pads})

    def lift(self, *names, at=None):
        if names:  # an empty list would lift them all
            self._send("touchEnd", [self.down.pop(name) for name in names], at)

    def tap(self, locator, at=None):
        locator.hover(trial=True)  # waits until it has stopped moving
        self._press({"tap": locator})
        self.lift("tap", at=at)

    def dial(self, number):
        """Keys a call on a shared screen."""
        while self._page.locator(".peep").inner_text() != str(number):
            self.tap(self._page.locator("[data-id=dial-next]"))
        self.tap(self._page.locator("[data-id=dial-keep]"))

    def cancel(self):
        self.down.clear()
        self._send("touchCancel", [])

    def _press(self, targets):
        for name, locator in targets.items():
            box = locator.bounding_box()
            free = min(set(range(17)) - {point["id"] for point in self.down.values()})
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.down[name] = {"id": free, "x": x, "y": y}
        self._send("touchStart", list(self.down.values()))

    def _send(self, kind, points, at=None):
        dated = {} if at is None else {"timestamp": at - time.monotonic() + time.time()}
        self._device.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **dated}
        )


def settle(page):
    """Waits until the table has taken all that the page has sent, and the page has its answer."""
    page.evaluate(_ROUND_TRIP)


def next_beat(table):
    """Waits for a count-in that is still to fall, and returns its beat."""
    return table.until(lambda: isinstance(stage := table.view.stage, stages.CountIn) and stage.beat)


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))


def play_call(table, rest, lift=lambda: None, ms=0):
    """Rests the fingers, lifts this long after the beat, and returns the count.

    A machine too busy to be sure of a lift has the call played again, as players would.
    """
    for _attempt in range(10):
        counts, stops = len(table.seen(events.Count)), len(table.seen(events.Stopped))
        rest()
        sleep_until(next_beat(table) + ms / 1000)
        lift()
        table.until(lambda: table.view.phase not in ("count_in", "hold"))
        if len(table.seen(events.Stopped)) == stops:
            return table.until(lambda seen=counts: table.seen(events.Count)[seen:])[0]
    raise AssertionError(f"the call was dropped every time: {table.events[-8:]}")


def sit_down(phone, name):
    phone.get_by_label("Your name").fill(name)
    phone.keyboard.press("Enter")
    expect(phone.locator("#join")).to_be_hidden()
    return phone


def press(page, *buttons):
    """By the keyboard, which no guard against double clicks holds up."""
    for button in buttons:
        page.locator(f"[data-id={button}]:visible").last.press("Enter")


def double_click(page, button):
    """The page has changed between the two clicks, however long that took."""
    button.hover()
    box, now = button.bounding_box(), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    mouse = page.context.new_cdp_session(page)
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "clickCount": count, "timestamp": now + 0.2 * (count - 1)}
            mouse.send("Input.dispatchMouseEvent", {**spot, **click})
        settle(page)
    mouse.detach()
    # The next click, by this test's quick hand, must not pass for a third.
    sleep_until(time.monotonic() + now + DOUBLE_SECONDS - time.time())
