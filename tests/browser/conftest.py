import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import PHONE, TABLE, launch
from tests.support.phone import Phone
from tests.support.server import Server


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def invitation(server):
    with closing(sqlite3.connect(server.data / "companion.sqlite")) as database:
        (token,) = database.execute("SELECT invitation FROM groups").fetchone()
    return f"/join/{token}"


@pytest.fixture
def new_phone(browser, server, invitation):
    """Each has its own cookies and storage. Any script error or blocked resource fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def make(*, invited=True, **options):
        context = browser.new_context(**{"viewport": PHONE, "has_touch": True, **options})
        context.set_default_timeout(10_000)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", note_blocked)
        contexts.append(context)
        phone = Phone(context.new_page(), f"http://{TABLE}:{server.port}")
        return phone.go(invitation) if invited else phone

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
