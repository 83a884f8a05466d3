import json
from datetime import date

import pytest

from companion.formats.match_json import write_match_file
from tests.support.cards import paper


@pytest.fixture
def standings(run, tmp_path):
    season = [
        paper("Ann Cal v Ben Dot", *[(100, 200)] * 4, played=date(2026, 1, 1)),
        paper("Ann Dot v Ben Cal", *[(300, 50)] * 4, played=date(2026, 2, 1)),
        paper("Ann v Eve", *[(1000, 1000)] * 4),
        paper("Ann v Eve", (9000, 0), played=date(2026, 1, 5)),
    ]
    (tmp_path / "season.json").write_bytes(write_match_file(season))
    assert run(f"import {tmp_path / 'season.json'}").status == 0
    return lambda options: run(f"standings {options}")


def test_json_lists_the_best_first(standings):
    rows = json.loads(standings("--json").out)
    assert rows[0] == {
        "player": "Dot",
        "played": 2,
        "won": 2,
        "share": 1,
        "points": 2000,
        "average": 1000,
    }
    assert [(row["player"], row["share"]) for row in rows[1:]] == [
        ("Ben", 0.5),
        ("Ann", 1 / 3),
        ("Cal", 0),
        ("Eve", 0),
    ]


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ("--by points", "Ann Eve Dot Ben Cal"),
        ("--by average", "Eve Ann Dot Ben Cal"),
        ("--by average --min-matches 2", "Ann Dot Ben Cal"),
        ("--from 2026-01-01 --to 2026-01-01", "Ben Dot Ann Cal"),
        ("--from 2026-02-01", "Ann Dot Ben Cal"),
        ("--to 2025-12-31", ""),
    ],
)
def test_options(standings, options, order):
    assert [
        row["player"] for row in json.loads(standings(f"--json {options}").out)
    ] == order.split()


def test_equal_figures_share_a_place(standings):
    assert standings("--to 2026-01-31").out.splitlines() == [
        "   Player  Played  Won  Share  Points  Average",
        "1  Ben          1    1   100%     800      800",
        "1  Dot          1    1   100%     800      800",
        "3  Ann          1    0     0%     400      400",
        "3  Cal          1    0     0%     400      400",
    ]
    assert standings("--min-matches 9").out == "Nobody has played 9 matches.\n"


@pytest.mark.parametrize(
    "options",
    ["--from 3/4/2026", "--from 2026-02-01 --to 2026-01-01", "--by luck", "--min-matches -1"],
)
def test_a_bad_option_is_named_in_one_line(run, options):
    done = run(f"standings {options}")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert options.split()[0] in done.err
