"""Debian's Chromium, and hands to play in it."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 700}},
}
DOUBLE_SECONDS = 0.65  # sooner than this, the page takes a tap on the same spot for a slip
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
CLOCK = Path(__file__).with_name("clock.js").read_text(encoding="utf-8")

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_FLAGS = [*_OFFLINE, "--disable-gpu"]  # an emulated graphics card draws every frame whole
_STILL = """() => document.getAnimations().every(
  ({ effect, playState }) => playState !== "running" || effect.getTiming().iterations === Infinity
    || effect.target.matches(".fuse, .line"))"""

expect.set_options(timeout=30_000)


def find_chromium():
    """The headless shell is the same engine without the windows, which cost more than the page."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        yield browser
        browser.close()


class Screen:
    """One device's browser, whose clock follows a table's."""

    def __init__(self, context):
        self._context = context
        context.add_init_script(CLOCK)

    def advance(self, ms):
        for page in self._context.pages:
            page.evaluate("(ms) => window.advance?.(ms)", ms)


def new_context(browser, screen="laptop", **options):
    """Animations are off by default, since drawing them is most of what a test would cost."""
    usual = {"locale": "en-GB", "reduced_motion": "reduce", **SCREENS[screen]}
    return browser.new_context(**usual | options)


def open_page(context, url, problems, role=None, script=None):
    """Whatever the page logs as an error goes into `problems`. `script` runs before its own."""
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    if role:
        page.add_init_script(f"sessionStorage.role ??= {json.dumps(json.dumps(role))}")
    if script:
        page.add_init_script(script)
    page.goto(url)
    page.locator(":is(#join, #lobby, #stage, #code):not([hidden])").wait_for()
    return page


def assert_accessible(page):
    page.wait_for_function(_STILL)  # contrast is measured once things have stopped moving
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    serious = [f for f in found.response["violations"] if f["impact"] in ("serious", "critical")]
    assert [(f["id"], [node["html"] for node in f["nodes"]]) for f in serious] == []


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
        """Those that are not down already."""
        wanted = [pad for pad in pads if pad not in self.down]
        self._press({pad: self._page.locator(f'[data-pads="{pad}"]') for pad in wanted})

    def lift(self, *names, ago=0):
        """`ago` is for a browser that tells the page so many seconds late."""
        if ago:
            self._page.evaluate("(ms) => (eventAge = ms)", 1000 * ago)
        if names:  # an empty list would lift them all
            self._send("touchEnd", [self.down.pop(name) for name in names])
        if ago:
            self._page.evaluate("eventAge = 0")

    def tap(self, locator):
        self._press({"tap": locator})
        self.lift("tap")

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
            free = min(set(range(17)) - {point["id"] for point in self.down.values()})
            self.down[name] = {"id": free, **middle(locator)}
        if targets:
            self._send("touchStart", list(self.down.values()))

    def _send(self, kind, points):
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def hold(page, keys):
    for key in keys:
        page.keyboard.down(key)


def let_go(page, keys):
    for key in keys:
        page.keyboard.up(key)


def sit_down(phone, name):
    phone.get_by_label("Your name").fill(name)
    phone.keyboard.press("Enter")
    expect(phone.locator("#join")).to_be_hidden()
    return phone


def press(page, *buttons):
    """By the keyboard, which no guard against double clicks holds up."""
    for button in buttons:
        page.locator(f"[data-id={button}]:visible").last.press("Enter")


def double_click(table, page, button):
    """The page has time to change between the two clicks."""
    button.scroll_into_view_if_needed()
    page.mouse.move(**middle(button))
    for count, pause in ((1, 0.2), (2, DOUBLE_SECONDS)):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        table.run(pause)
