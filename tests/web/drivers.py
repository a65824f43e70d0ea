"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, by the WebDriver commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

_STARTING_SECONDS = 120

_FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en",
    # Nothing but the table, which is never behind a proxy, is to be reached.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@contextmanager
def _listening(command, port, folder):
    """Runs it in a group of its own, which ends with it, and gives a connection to its port."""
    environment = {**os.environ, "HOME": str(folder), "LANGUAGE": "en"}
    with open(folder / "browser.log", "wb") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        deadline = time.monotonic() + _STARTING_SECONDS
        while True:
            with suppress(ConnectionError):
                connection = socket.create_connection(("127.0.0.1", port), _STARTING_SECONDS)
                break
            assert process.poll() is None, (folder / "browser.log").read_text()
            assert time.monotonic() < deadline, f"{command} did not start"
            time.sleep(0.2)
        with connection:
            yield connection
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder, port):
    """Debian has no geckodriver, so this speaks Marionette, as geckodriver would."""
    preferences = {**_FIREFOX_PREFERENCES, "marionette.port": port}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", folder]
    names = {
        "url": "Navigate",
        "execute/sync": "ExecuteScript",
        "actions": "PerformActions",
        "session": "NewSession",
    }
    with _listening(command, port, folder) as connection, connection.makefile("rb") as stream:

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def drive(name, **fields):
            packet = json.dumps([0, 1, f"WebDriver:{names[name]}", fields]).encode()
            connection.sendall(b"%d:%s" % (len(packet), packet))
            _kind, _number, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        drive("session")
        yield drive


@contextmanager
def webkit(folder, port):
    def post(path, fields):
        connection = HTTPConnection("127.0.0.1", port, timeout=_STARTING_SECONDS)
        connection.request("POST", path, json.dumps(fields))
        with connection.getresponse() as response:
            answer = json.load(response)["value"]
        connection.close()
        assert response.status == 200, answer
        return answer

    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24"]
    with _listening([*screen, "WebKitWebDriver", f"--port={port}"], port, folder):
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield lambda name, **fields: post(f"/session/{session}/{name}", fields)
