from contextlib import ExitStack

import pytest

from tests.web.browser import Screen, chromium, find_chromium, new_context, open_page
from tests.web.running import Running, running


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("chromium is not on PATH (on Debian: apt install chromium)")
    with chromium() as browser:
        yield browser


@pytest.fixture
def problems():
    found = []
    yield found
    assert found == []


@pytest.fixture
def serve(home):
    """Starts a table, with the arguments of `running`."""
    with ExitStack() as tables:
        yield lambda *cards, **options: tables.enter_context(running(home, *cards, **options))


@pytest.fixture
def visit(browser, problems, serve):
    """Opens a page on a new device. An error in its console fails the test.

    It is given a running table, whose clock the page then follows, or the URL of a real one.
    """

    def open_it(table, screen="laptop", role=None, script=None, url=None, **options):
        context = new_context(browser, screen, **options)
        if not isinstance(table, Running):
            return open_page(context, table, problems, role, script)
        table.settle()
        table.screens.append(Screen(context))
        url = url or (table.invitation if table.code else table.url)
        page = open_page(context, url, problems, role, script)
        table.settle()
        return page

    yield open_it
    for context in browser.contexts:
        context.close()
