"""A whole game in Firefox and in WebKitGTK, with their own mouse and key events."""

import shutil
from types import SimpleNamespace

import pytest

from doigt.table import events
from tests.table.hands import deck
from tests.web.browser import CLOCK
from tests.web.drivers import firefox, webkit
from tests.web.flooding import wait_until

pytestmark = pytest.mark.slow

_WATCH = "window.errors = []; addEventListener('error', ({ message }) => errors.push(message))"
_ADVANCE = "return window.advance(arguments[0])"
_MIDDLE = """const box = document.querySelector(arguments[0])?.getBoundingClientRect();
return box?.width ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null"""


@pytest.mark.parametrize(
    ("program", "launch"), [("firefox-esr", firefox), ("WebKitWebDriver", webkit)]
)
def test_a_whole_game(serve, tmp_path, free_port, program, launch):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH (run ./run install-browsers)")
    table = serve(deck(*["red 8"] * 3, "thief 8", "double 8", "red 8", "red 8"))
    with launch(tmp_path, free_port) as drive:

        def run(script, *args):
            return drive("execute/sync", script=script, args=args)

        def click(selector):
            x, y = table.until(lambda: run(_MIDDLE, selector))
            moves = [{"type": "pointerMove", "x": x, "y": y}]
            moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            drive("actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

        def keys(kind, letters):
            presses = [{"type": kind, "value": letter} for letter in letters]
            drive("actions", actions=[{"type": "key", "id": "keys", "actions": presses}])

        drive("url", url=table.url)
        wait_until(lambda: run(_MIDDLE, "[data-id=free-3]"), within=120)
        run(f"{_WATCH};\n{CLOCK}")
        run("return import('/static/js/link.js').then(({ send }) => send('choose'))")
        table.screens.append(SimpleNamespace(advance=lambda ms: run(_ADVANCE, ms)))
        click("[data-id=play]")
        table.reach("waiting")
        while table.view.card:
            fingers = "fj" if table.view.second else "j"
            if table.view.announcer == 1:
                click("[data-id=key-1]")
            keys("keyDown", fingers)
            assert "1R" in table.count(lambda held=fingers: keys("keyUp", held)).lifts
        winner = table.until(lambda: run("return document.querySelector('.winner h2')?.innerText"))
        assert "win" in winner
        assert run("return errors") == []
        click("[data-id=rematch]")
        table.until(lambda: len(table.seen(events.Started)) == 2)
