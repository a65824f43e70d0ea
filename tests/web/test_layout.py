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
    faults = {}

    def look(moment, awaited="#stage"):
        expect(page.locator(awaited).first).to_be_visible()
        for width, height in LAPTOP_SIZES if screen == "laptop" else TOUCH_SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=tmp_path / f"{moment}-{width}.jpg")
            if found := page.evaluate(_AUDIT):
                faults[moment, width] = found

    def look_at(event, cause):
        page.evaluate("freezeAt", event)
        cause()
        page.wait_for_function("() => frozen")
        look(event)
        page.evaluate("thaw()")

    def look_into(dialog):
        page.set_viewport_size({"width": 390, "height": 664})
        page.locator(f"#stage [data-id={dialog}]").press("Enter")
        look(dialog, "dialog")
        page.keyboard.press("Escape")

    def call_aloud():
        table.loop.post(Configure(calls="claim"))
        table.until(lambda: table.view.options.calls == "claim")
        play_a_hit(table)

    look("lobby", ".seats")
    table.loop.post(Configure(calls="key"))
    table.start(*seated)
    look("start", ".in-play")
    look_at("count_in", lambda: play_a_hit(table))
    look("double", "[data-source=second]")
    look_into("finish")
    look_into("menu")
    table.loop.post(Do("undo"))
    look_at("count", call_aloud)
    look_at("verdict", lambda: (table.loop.post(Do("undo")), time.sleep(0.3), play_a_hit(table)))
    if people > 2:
        look_at("vote_opened", lambda: table.loop.post(Do("object", 3)))
    if table.until(lambda: table.view.phase == "waiting") and table.view.announcer > people:
        table.loop.post(Configure(calls="key"))
        table.until(lambda: table.view.options.calls == "key")
    while table.view.card:
        play_a_hit(table)
        table.until(lambda: table.view.phase != "claim")
    look("over", ".scores")
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
