"""An installed table, run as its service runs it, on emulated chips, with a plug to pull."""

import os
from contextlib import ExitStack
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import playing

CODE = "K7M2PQ"


class Installed:
    def __init__(self, home, port):
        self._tools = home.parent / "tools"
        self._tools.mkdir()
        self._asked = self._tools / "asked"
        systemctl = self._tools / "systemctl"  # so that nothing switches this computer off
        systemctl.write_text(f'#!/bin/sh\necho "$@" > "{self._asked}"\n')
        systemctl.chmod(0o755)
        home.mkdir(exist_ok=True)
        (home / "table-code").write_text(CODE)
        self._port = port
        self.url = f"http://127.0.0.1:{self._port}/"
        self._power = ExitStack()

    def plug_in(self, *mistakes, chips=1):
        self._asked.unlink(missing_ok=True)
        self.board = self._power.enter_context(StandIn(chips=chips))
        for mistake in mistakes:
            kind, _colon, pad = mistake.partition(":")
            self.board.inject(kind, pad=pad or None)
        path = f"{self._tools}{os.pathsep}{os.environ['PATH']}"
        env = self.board.environment | {"DOIGT_MAY_POWER_OFF": "1", "PATH": path}
        flags = ("--board", "pi", "--lan", "--port", self._port)
        self.play = self._power.enter_context(playing(*flags, env=env, seconds=600))

    @property
    def switched_off(self):
        return self._asked.exists() and "poweroff" in self._asked.read_text()

    def mode(self):
        """From the front page, since asking for set-up's state would count as a phone's visit."""
        phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        try:
            phone.open(self.url + "code", CODE.encode(), timeout=20).close()
            with phone.open(self.url, timeout=20) as answer:
                return "set_up" if "/setup/" in answer.url else "play"
        except OSError:
            return None

    def close(self):
        self._power.close()
