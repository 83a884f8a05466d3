"""A club night of 200: the draw, and fifty tables of four phones that poll while one taps."""

import random
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.client import SIDE, Client, invitation_of, p95, timed
from companion.club.draw import Circumstances, draw_rounds
from tests.support.app import POSTGRES, scratch_database
from tests.support.club import names
from tests.support.server import Server

TABLES = 50
SECONDS = 40
POLL_SECONDS = 2
_PLAN = {"name": "Club", "rounds": "4", "deals": "1", "rules": "standard"}


def draw(_: Path) -> Iterator[str]:
    """At its slowest: with twelve nights to remember, the search uses all its work."""
    for count in (17, 40, 200):
        players = names(count)
        earlier = [r for n in range(12) for r in draw_rounds(players, 4, n, Circumstances())]
        given = Circumstances(earlier=earlier)
        slowest = max(timed(draw_rounds, players, 4, seed, given) for seed in range(5))
        yield f"{count} players, four rounds: at worst {slowest:.0f} ms"


def club(folder: Path) -> Iterator[str]:
    with Server(folder) as server:
        yield f"SQLite, one process: {_play([server])}"
    if not POSTGRES:
        yield "PostgreSQL: not measured. Run this under scripts/with_postgres."
        return
    with scratch_database() as url, ExitStack() as running:
        servers = [
            running.enter_context(Server(folder / name, COMPANION_DATABASE_URL=url))
            for name in "ab"
        ]
        yield f"PostgreSQL, two processes: {_play(servers)}"


def _play(servers: list[Server]) -> str:
    invitation, rng = invitation_of(servers[0]), random.Random(0)

    def phone() -> Client:
        return Client(rng.choice(servers).port).join(invitation)

    organiser = phone()
    night = organiser.request("/nights/new", {"guests": ",".join(names(4 * TABLES)), **_PLAN})
    tappers, pollers, pads = [], [], []
    for table in range(1, TABLES + 1):
        scorer = phone()
        pad = scorer.request(f"/club/tables/{table}")
        draft = scorer.draft_on(pad)
        pads.append(pad)
        tappers.append(partial(_tap_and_poll, scorer, draft))
        # Two more phones are on the two keypads, and the fourth shows the pad.
        for path in (f"/counts/{draft}/0", f"/counts/{draft}/1", pad):
            pollers.append(partial(_poll, phone(), path))
    start = time.perf_counter() + 1
    screens = [partial(_poll, phone(), "/club/room"), partial(_poll, organiser, night)]
    with ThreadPoolExecutor(len(tappers) + len(pollers) + len(screens)) as pool:
        jobs = [
            [pool.submit(_repeat, act, start + rng.random() * gap, gap) for act in actions]
            for actions, gap in ((tappers, 1), (pollers, POLL_SECONDS), (screens, 1))
        ]
    # An error in any request is raised here.
    taps, polls, room = ([ms for job in kind for ms in job.result()] for kind in jobs)
    reader = phone()
    stored = sum(
        int(re.findall(r"(\d+) taps", reader.request(f"{pad}/changes"))[0]) for pad in pads
    )
    return (
        f"taps median {median(taps):.0f} ms, p95 {p95(taps):.0f} ms; "
        f"polls median {median(polls):.0f} ms, p95 {p95(polls):.0f} ms; "
        f"the room's and the organiser's screens at worst {max(room):.0f} ms; "
        f"{stored} of {len(taps)} taps stored"
    )


def _tap_and_poll(phone: Client, draft: str, number: int) -> None:
    """The scorer's own poll goes ahead of every other tap, and counts against that tap."""
    if number % POLL_SECONDS:
        phone.poll(f"/counts/{draft}/{number // len(SIDE) % 2}")
    phone.tap(draft, number)


def _poll(phone: Client, path: str, _number: int) -> None:
    phone.poll(path)


def _repeat(action: Callable[[int], None], start: float, gap: int) -> list[float]:
    """Timed from when each request was due, so that a slow server cannot hide its queue."""
    times = []
    for number in range(SECONDS // gap):
        due = start + number * gap
        time.sleep(max(0, due - time.perf_counter()))
        action(number)
        times.append((time.perf_counter() - due) * 1000)
    return times
