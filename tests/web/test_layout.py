"""At any size, no name is cut, nothing is too small and nothing is covered.

To look at the screenshots, give pytest a `--basetemp`.
"""

import time
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from doigt.referee.signals import Edge
from doigt.referee.timing import DEFAULT_TIMING
from doigt.table.inputs import Configure, Do, Key, Roster
from doigt.table.options import Player
from tests.table.hands import deck
from tests.web.browser import invited, next_beat, sleep_until

pytestmark = pytest.mark.slow

NAMES = [
    "Marie-Emmanuelle",
    "Marie-Bernadette",
    "Pierre-Alexandre",
    "François-Maximin",
    "Mamie Wilhelmine",
    "Jean-Barthélémie",
    "Anne-Guillemette",
    "Gaëtan-Dominique",
]
TOUCH_SIZES = [(390, 664), (750, 342), (820, 1106), (1180, 746)]  # less the browser's own bars
LAPTOP_SIZES = [(1366, 700), (1920, 1000)]

_AUDIT = Path(__file__).with_name("audit.js").read_text().strip().rstrip(";")
_LAID_OUT = """async ([width, height]) => {
  const frame = () => new Promise(requestAnimationFrame);
  while (innerWidth !== width || innerHeight !== height) await frame();
  await frame();
  await frame();
}"""
# Stops the page at an event, however short the moment is at the table.
_FREEZER = """
const wait = setTimeout, held = [];
let stopAt = null;
window.frozen = false;
window.freezeAt = (event) => (stopAt = event);
window.thaw = () => { frozen = false; held.splice(0).forEach((run) => run()); };
const later = (run) => (frozen ? held.push(run) : run());
window.setTimeout = (run, ms, ...args) => wait(() => later(() => run(...args)), ms);
window.WebSocket = class extends WebSocket {
  set onmessage(take) {
    super.onmessage = take && ((message) => {
      const { type, events } = JSON.parse(message.data);
      if (type !== "table") return take(message);
      later(() => take(message));
      if (events.some(({ event }) => event === stopAt)) [frozen, stopAt] = [true, null];
    });
  }
}"""


class Auditor:
    def __init__(self, page, sizes, folder):
        self._page, self._sizes, self._folder = page, sizes, folder
        self.faults = []

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.evaluate(_LAID_OUT, [width, height])

    def look(self, moment, awaited="#stage"):
        expect(self._page.locator(awaited).first).to_be_visible()
        for width, height in self._sizes:
            self.resize(width, height)
            self._page.screenshot(path=self._folder / f"{moment}-{width}.jpg")
            self.faults += [f"{moment}, {width}: {found}" for found in self._page.evaluate(_AUDIT)]


def play_a_hit(table):
    """Everyone but seat 1 lifts, and one opponent too early."""
    pads = table.until(lambda: table.view.phase == "waiting" and table.view.pads)
    people = [seat.seat for seat in table.view.seats if not seat.bot]
    own = [pad for pad in pads if int(pad[0]) in people]
    lifts = {pad: 90 - 17 * i for i, pad in enumerate(own) if pad[0] != "1"}
    if table.view.announcer != 2 and 2 in people:
        lifts["2R"] = -350
    card = [pad for pad in pads if table.view.second is None or pad[1] == "L"]
    if table.view.options.calls == "key":
        table.loop.post(Key(table.view.announcer, len(set(card) - set(lifts))))
    for pad in own:
        table.loop.post(Edge(pad, True, time.monotonic()))
    beat = next_beat(table)
    sleep_until(beat - 0.3)
    for pad, ms in lifts.items():
        table.loop.post(Edge(pad, False, beat + ms / 1000))
    table.until(lambda: table.view.phase not in ("count_in", "hold"))
    table.loop.post(Do("claim"))
    for pad in set(own) - set(lifts):
        table.loop.post(Edge(pad, False, time.monotonic()))


@pytest.mark.parametrize(
    ("role", "players", "people", "screen", "language"),
    [
        *((role, n, n, "tablet", "fr") for role in ("table", 1, "scoreboard") for n in (2, 4, 8)),
        ("table", 5, 3, "tablet", "en"),
        ("table", 3, 1, "laptop", "en"),
        ("table", 8, 8, "laptop", "fr"),
    ],
)
def test_all_is_legible(visit, serve, tmp_path, role, players, people, screen, language):
    dealt = [f"red {seat % 3}" for seat in range(players)]
    cards = deck(*dealt, "thief 1", "double 2", "red 3", "red 4")
    seated = [
        Player(seat, name, None) if seat <= people else Player(seat, "Bip", "steady")
        for seat, name in enumerate(NAMES[:players], 1)
    ]
    timing = replace(DEFAULT_TIMING, tempo=400)
    table = serve(cards, timing=timing, lan=True, real_board=role == "scoreboard")
    table.loop.post(Roster(tuple(seated)))
    page = visit(
        invited(table), screen, role=role, script=_FREEZER, locale=language, reduced_motion="reduce"
    )
    auditor = Auditor(page, LAPTOP_SIZES if screen == "laptop" else TOUCH_SIZES, tmp_path)
    look = auditor.look

    def look_at(event, cause):
        page.evaluate("freezeAt", event)
        cause()
        page.wait_for_function("() => frozen")
        look(event)
        page.evaluate("thaw()")

    def look_into(dialog):
        auditor.resize(390, 560)  # where the photo finish is always behind a button
        page.locator(f"#stage [data-id={dialog}]").press("Enter")
        look(dialog, "dialog")
        page.keyboard.press("Escape")

    def call_again():
        table.until(lambda: table.view.phase == "waiting")
        table.loop.post(Do("undo"))
        table.until(lambda: table.view.last is None)
        play_a_hit(table)

    look("lobby", ".seats")
    table.loop.post(Configure(calls="key"))
    table.start(*seated)
    look("start", ".in-play")
    look_at("count_in", lambda: play_a_hit(table))
    look("double", "[data-source=second]")
    look_into("finish")
    look_into("menu")
    table.loop.post(Configure(calls="claim"))
    look_at("count", call_again)
    look_at("verdict", call_again)
    if people > 2:
        look_at("vote_opened", lambda: table.loop.post(Do("object", 3)))
    if table.until(lambda: table.view.phase == "waiting") and table.view.announcer > people:
        table.loop.post(Configure(calls="key"))
        table.until(lambda: table.view.options.calls == "key")
    while table.view.card:
        play_a_hit(table)
        table.until(lambda: table.view.phase != "claim")
    look("over", ".scores")
    assert not auditor.faults, "\n".join(auditor.faults)


def test_a_newcomers_screens_are_legible(visit, serve, tmp_path):
    table = serve(lan=True)
    table.loop.post(Roster(tuple(Player(seat, name) for seat, name in enumerate(NAMES, 1))))
    visit(invited(table), "phone", role=2)
    page = visit(invited(table), "phone", locale="fr", reduced_motion="reduce")
    auditor = Auditor(page, TOUCH_SIZES, tmp_path)

    def look_behind(button, awaited):
        page.locator(f"[data-id={button}]:visible").press("Enter")
        auditor.look(button, awaited)

    auditor.look("join", "[data-taken]")
    page.locator("[data-id=sit-1]").press("Enter")
    for dialog in ("help", "phones"):
        look_behind(dialog, "dialog")
        page.keyboard.press("Escape")
    for lesson, awaited in (("tutorial", ".advised"), ("practice", ".practice")):
        look_behind(lesson, awaited)
        page.locator("[data-id=quit]").press("Enter")
    table.start(*NAMES)
    look_behind("pause", "#panel")
    assert not auditor.faults, "\n".join(auditor.faults)
