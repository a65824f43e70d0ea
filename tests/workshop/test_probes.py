import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from tests.web.flooding import flood, needs_other_addresses, still_open, wait_until

BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="systemd hands the port over")


@pytest.fixture(scope="module")
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = subprocess.Popen([sys.executable, "-m", "doigt.workshop.probes"], stdin=listener)
        yield listener.getsockname()[1]
        server.kill()
        server.wait()


def ask(port, address, method="GET", accept="*/*"):
    host, _, path = address.partition("/")
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request(method, f"/{path}", headers={"Host": host, "Accept": accept})
    with connection.getresponse() as answer:
        return answer.status, answer.getheader("Location"), answer.read()


def test_each_system_hears_that_it_is_online(port):
    assert ask(port, "connectivitycheck.gstatic.com/generate_204") == (204, None, b"")
    windows = ask(port, "www.msftconnecttest.com/connecttest.txt?n=1")
    assert windows == (200, None, b"Microsoft Connect Test")
    status, _, page = ask(port, "captive.apple.com/hotspot-detect.html")
    assert status == 200
    assert b"<TITLE>Success</TITLE>" in page
    assert ask(port, "captive.apple.com/hotspot-detect.html", "HEAD") == (200, None, b"")


def test_firefox_gets_the_very_page_that_it_expects(port):
    status, _, page = ask(port, "detectportal.firefox.com/canonical.html", accept=BROWSER)
    assert status == 200
    assert page == (
        b'<meta http-equiv="refresh" '
        b'content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
    )


@pytest.mark.parametrize("typed", ["10.42.0.1/", "doigt.test/", "www.example.org/a/page?b=1"])
def test_any_name_typed_in_a_browser_leads_to_the_page(port, typed):
    assert ask(port, typed, accept=BROWSER) == (302, "http://10.42.0.1:8080/", b"")


def test_an_unknown_probe_is_not_redirected_which_would_open_a_sign_in_window(port):
    assert ask(port, "probe.test/unknown") == (404, None, b"")


@needs_other_addresses
def test_a_phone_with_many_silent_connections_holds_nobody_up(port):
    with flood(port, b"GET /gen_204 HTTP/1.1\r\n", 100) as links:
        wait_until(lambda: still_open(links) <= 32)
        assert ask(port, "probe.test/gen_204")[0] == 204
