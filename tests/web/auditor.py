"""Draws prepared scenes in one page, at any size, and lists what is hard to read or to press."""

import json
from pathlib import Path

from tests.web.scenes import scenes

_PICTURED = 10  # the first faults
_AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8").strip().rstrip(";")
_LAID_OUT = """async ([width, height]) => {
  const frame = () => new Promise(requestAnimationFrame);
  while (innerWidth !== width || innerHeight !== height) await frame();
  await frame();
  await frame();
}"""
# Once `show` has been called, the page hears only that, and the table no longer hears the page.
PROJECTOR = """let take, prepared = false;
window.WebSocket = class extends WebSocket {
  set onmessage(handler) {
    take = handler;
    super.onmessage = (event) => (!prepared || event.data.includes('"pong"')) && handler(event);
  }
  send(text) { if (!prepared || text.includes('"ping"')) super.send(text); }
};
window.show = async ({ role, message }) => {
  prepared = true;
  sessionStorage.role = JSON.stringify(role);
  const { table } = await import("/static/js/table.js");
  Object.assign(table, { reveal: null, remark: "" });
  take({ data: JSON.stringify(message) });
  await Promise.resolve();
};"""
_AUDIT_ALL = f"""async (text) => {{
  const found = [];
  for (const scene of JSON.parse(text)) {{
    await show(scene);
    found.push(({_AUDIT})(scene.needs));
  }}
  return found;
}}"""


def _needs(scene, role):
    """What must be in sight, as selectors with their words."""
    message, seat = scene.message, f"#seat-{scene.seat}"
    view = message["view"]
    wanted = [("[data-id=play]", "")] if view["phase"] == "lobby" else []
    if view["phase"] in ("waiting", "count_in", "armed", "hold") and view["card"]:
        wanted.append((".in-play", ""))
        if view["outcome"]:
            wanted.append((".stamp", ""))
    if role == "scoreboard":
        return wanted
    if view["phase"] == "vote" and str(scene.seat) not in view["vote"]["votes"]:
        wanted += [(f"{seat} .says, #panel", message["prompt"]), (f"{seat} .turn .button", "")]
    if view["phase"] == "claim":
        wanted += [(f"{seat} .says, #prompt", message["count"]), ("[data-id=claim]", "")]
    if scene.name == "open to objection":
        wanted.append((f"[data-id=object-{scene.seat}]", ""))
    return wanted


class Auditor:
    def __init__(self, page, folder):
        """The page has run `PROJECTOR`, if scenes are to be shown."""
        self._page, self._folder = page, folder
        self.faults = []

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.evaluate(_LAID_OUT, [width, height])

    def look(self, name, sizes):
        """At the page as it stands."""
        for size in sizes:
            self.resize(*size)
            self._note(name, size, self._page.evaluate(_AUDIT))

    def look_through(self, size, role, players, language):
        """At every phase. `role` is "own" for a player's phone, "table" or "scoreboard"."""
        game = scenes(players, language)
        shown = [
            {
                "role": scene.seat if role == "own" else role,
                "message": scene.message,
                "needs": _needs(scene, role),
            }
            for scene in game
        ]
        self.resize(*size)
        for number, found in enumerate(self._page.evaluate(_AUDIT_ALL, json.dumps(shown))):
            if found:
                self._page.evaluate("show", shown[number])
                self._note(f"{game[number].name}, {players} players, {role}", size, found)

    def _note(self, name, size, found):
        where = "{}, {}x{}".format(name, *size)
        if found and len(self.faults) < _PICTURED:
            self._page.screenshot(path=self._folder / f"{where}.jpg")
        self.faults += [f"{where}: {fault}" for fault in found]
