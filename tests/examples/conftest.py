"""The web example on a free loopback port, and a browser to visit it with."""

import os
import shutil
import threading
import time
from types import SimpleNamespace

import pytest
import uvicorn
from cookbook.club import club
from cookbook.knocking import knocking
from helpers import need
from server import GAMES, make_app
from tables import Table

from cardrules import Record

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
FIREFOX = os.environ.get("CARDRULES_FIREFOX")
PATIENCE = 60_000
"""In milliseconds, for a busy machine."""
DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def site():
    """Its address, its tables, and the rest of the app's state."""
    app = make_app(pause=0, games=GAMES | {"knocking": knocking, "club": club})
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=0, log_level="warning"))
    thread = threading.Thread(target=server.run)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    address = f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    yield SimpleNamespace(address=address, tables=app.state.tables, state=app.state, app=app)
    server.should_exit = True
    thread.join()


@pytest.fixture
def set_table(site):
    """Seat people at a table with a given position, under the key ``key``."""

    def set_table(game, state, *moves):
        record = Record(game, state)
        for move in moves:
            record = record.play(move)
        table = site.tables["key"] = Table.open(record, ["person"] * state.players)
        for name in ["Asta", "Bo", "Cai", "Dan", *[""] * 6][: state.players]:
            table.sit_down(name)
        return table

    return set_table


@pytest.fixture(scope="module")
def browser():
    """Chromium, or Firefox if CARDRULES_FIREFOX names its program.

    Firefox 153 works with Playwright 1.62, but lacks a command that 1.66 sends.
    """
    playwright = need("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not (path or FIREFOX or os.environ.get("CARDRULES_TEST_ALL")):
        pytest.skip("There is no Chromium.")
    playwright.expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        if FIREFOX:
            yield driver.firefox.launch(
                channel="moz-firefox",
                executable_path=shutil.which(FIREFOX),
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            yield driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, site):
    """Open a path in a browser of its own, which doesn't animate unless told to."""
    errors = []

    def visit(path="", script="", animates=False, **settings):
        usual = {"locale": "en", "viewport": DESKTOP}
        if not FIREFOX:
            usual["reduced_motion"] = "no-preference" if animates else "reduce"
        elif animates:
            pytest.skip("Firefox can't be told to animate in just one page.")
        context = browser.new_context(**usual | settings)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        page.add_init_script(script)
        page.goto(f"{site.address}/{path}")
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sit(visit):
    """Open the page of a seat at the table that `set_table` has made."""

    def sit(table, seat=0, **settings):
        token = table.tokens[seat]
        script = f"if (location.host) sessionStorage.setItem('seat key', '{token}')"
        page = visit("?table=key", script, **settings)
        page.wait_for_selector("#table[data-version]")
        return page

    return sit
