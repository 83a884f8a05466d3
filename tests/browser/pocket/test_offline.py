"""Loaded once, it starts and works with no network."""

import re
from pathlib import Path

from playwright.sync_api import expect

import companion
from companion.pocket.build.libraries import SERVER_ONLY
from tests.support.cards import case
from tests.support.pocket import HOLD_PYTHON

MATCH = case("whole-match")[0]


def test_a_whole_match_is_scored_offline_between_two_restarts(start_browser, host):
    phone = start_browser()
    requests = []
    phone.shell.context.on("request", lambda request: requests.append(request.url))
    phone.until_started().shell.context.close()
    assert [url for url in requests if not url.startswith((host.url, "blob:"))] == []
    host.stop()

    phone = start_browser().until_started()
    phone.start_match()
    for deal in MATCH.deals:
        phone.go("/").play_deal(deal)
    phone.shell.context.close()

    phone = start_browser().until_painted()
    phone.go("/history").sees("6,455")
    phone.sees("10,880")


def test_the_last_page_is_painted_and_takes_taps_before_python_has_started(pocket):
    pocket.at_the_keypad().keys("Q")
    pocket.all_kept()
    pocket.until(lambda: pocket.stored("readValue('lastPageCopy')"))
    pocket.shell.context.add_init_script(HOLD_PYTHON)

    phone = pocket.reopen().until_painted()
    phone.has_total("570")
    phone.keys("K", "2", "A", "Joker")  # a wild card goes to the book before it
    phone.shell.wait_for_timeout(3500)  # after which a served page would give up on its server
    phone.has_total("570")
    expect(phone.find("body")).not_to_contain_text("No connection")

    phone.shell.evaluate("releasePython()")
    phone.has_total("1,420")
    phone.all_kept()


def test_a_page_opened_outside_the_frame_and_a_forced_reload_both_lead_into_the_app(pocket):
    pocket.start_match()
    pocket.shell.goto(f"{pocket.base}/history")
    pocket.until_started().sees("Ann & Cal")
    assert (pocket.shell.url, pocket.path) == (pocket.host.url, "/history")
    assert pocket.shell.title() == pocket.page.title()

    with pocket.shell.expect_navigation():
        pocket.shell.context.new_cdp_session(pocket.shell).send(
            "Page.reload", {"ignoreCache": True}
        )
    pocket.until_started().sees("Ann & Cal")

    with pocket.shell.expect_download():  # an address that is no page
        pocket.shell.evaluate("url => void location.assign(url)", f"{pocket.base}/export.csv")
    # On History still, or on the pad if the browser had left the shell before the file came.
    pocket.until_started().sees("Ann & Cal")


def test_all_that_the_app_imports_on_use_is_on_the_phone(reused_pocket):
    """The build leaves out parts of Python and of the libraries."""
    package = Path(companion.__file__).parent
    unbundled = (package / "cli", package / "pocket/build", package / "web/server.py")
    sources = [p for p in package.rglob("*.py") if not any(map(p.is_relative_to, unbundled))]
    lines = (line for path in sources for line in path.read_text("utf-8").splitlines())
    found = (
        re.match(r"\s*(?:from ([\w.]+) import |import ([\w.]+)(?:$| as ))", line) for line in lines
    )
    modules = {match[1] or match[2] for match in found if match}
    wanted = {name for name in modules if name.split(".")[0] not in {"companion", *SERVER_ONLY}}
    assert {"alembic", "openpyxl"} <= {name.split(".")[0] for name in wanted}
    run = "(code) => import('./worker.js').then(({ pyodide }) => pyodide.runPython(code))"
    reused_pocket.shell.workers[0].evaluate(run, f"import {', '.join(sorted(wanted))}")
