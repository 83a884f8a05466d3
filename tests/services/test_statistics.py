"""A small history, against figures worked out on paper here."""

from dataclasses import replace
from datetime import date

import pytest

from companion.formats.files import read_file
from companion.scoring.match import Team
from companion.scoring.pad import score_match
from companion.scoring.settings import read_rules
from companion.scoring.story import comeback, turning_point
from companion.services import statistics
from companion.services.records import records, records_broken
from companion.services.statistics import Rate, WinsAndLosses, load_results, player_names
from tests.support.app import store
from tests.support.cards import case, paper

ONE_DEAL = read_rules({"minimums": [50]})
SEASON = [
    # Ann & Cal win 4,000 to 3,000, from 1,500 behind.
    paper("Ann Cal v Ben Dot", (500, 2000), (1000, 500), (1500, 250), (1000, 250)),
    # By card: Ann & Cal lose 6,455 to 10,880.
    replace(case("whole-match")[0], teams=(Team(("Ann", "Cal")), Team(("Ben", "Dot")))),
    # A draw, 400 all.
    paper("Ann Ben v Cal Dot", *[(100, 100)] * 4),
    # Under other rules Ben wins twice, and Ann is second and third.
    paper("Ann v Ben v Cal", (20_000, 30_000, 10_000), rules=ONE_DEAL),
    paper("Ann v Ben v Cal", (100, 300, 200), rules=ONE_DEAL),
    # None of these counts.
    paper("Ann v Ben", (90_000, 0)),
    paper("Ann v Ben", *[(90_000, 0)] * 4, binned=True),
    paper("Ann v Ben", (90_000, 0), abandoned=True),
]


@pytest.fixture
def match_ids(group_id):
    dated = (replace(match, played=date(2026, 1, day)) for day, match in enumerate(SEASON, 1))
    return store(group_id, *dated)


@pytest.fixture
def history(group_id, match_ids):
    return load_results(group_id)


@pytest.fixture
def player(group_id, match_ids):
    return {name: player_id for player_id, name in player_names(group_id).items()}


def test_a_players_figures(history, player):
    (standard, played), (other, _) = statistics.matches_by_rules(history).items()
    ann = statistics.figures_by_player(history, standard)[player["Ann"]]
    assert (played, ann.results) == (3, WinsAndLosses(won=1, drawn=1, lost=3))
    assert ann.form == ["won", "lost", "drawn", "lost", "lost"]
    assert ann.points == Rate(4000 + 6455 + 400, deals=12, matches=3)
    # Only the match entered by card tells of books, or of who went out.
    assert (ann.clean_books, ann.dirty_books) == (
        Rate(3 + 1 + 0 + 3, 4, 1),
        Rate(2 + 1 + 0 + 2, 4, 1),
    )
    assert (ann.wild_books, ann.going_out) == (Rate(0, 4, 1), Rate(2, 4, 1))
    assert statistics.figures_by_player(history, other)[player["Ann"]].points == Rate(20_100, 2, 2)


def test_partners_and_opponents(history, player):
    ann, ben, cal, dot = (player[name] for name in ("Ann", "Ben", "Cal", "Dot"))
    assert list(statistics.partners_of(history, ann).items()) == [
        (cal, WinsAndLosses(1, 0, 1)),
        (ben, WinsAndLosses(0, 1, 0)),
    ]
    assert statistics.head_to_head(history, ann) == {
        ben: WinsAndLosses(1, 0, 3),
        cal: WinsAndLosses(1, 1, 1),
        dot: WinsAndLosses(1, 1, 1),
    }


def test_records_keep_to_their_rules_and_name_their_match(history, player, match_ids):
    found = {r.title: (r.figure, r.match_id) for r in records(history, history[0].rules_key)}
    assert found == {
        "Best deal": (4165, match_ids[1]),
        "Best match": (10_880, match_ids[1]),
        "Biggest comeback": (1500, match_ids[0]),
        "Longest streak": (2, match_ids[4]),
    }


def test_a_record_is_new_only_when_it_beats_an_earlier_one(history, match_ids):
    broken = [[record.title for record in records_broken(history, each)] for each in match_ids]
    assert broken == [[], ["Best deal", "Best match"], *[[]] * 6]


def test_a_final_total_is_no_deal(group_id):
    sheet = b"Date,Team,Total\n2026-01-01,Ann & Cal,5380\n2026-01-01,Ben & Dot,6800\n"
    store(group_id, *read_file(sheet).matches)
    history = load_results(group_id)
    figures = statistics.figures_by_player(history, history[0].rules_key)
    assert {figure.points.per_deal for figure in figures.values()} == {None}
    assert [record.title for record in records(history, history[0].rules_key)] == ["Best match"]


def test_the_turning_point_is_where_the_winner_led_for_good():
    pad = score_match(SEASON[0])
    assert (turning_point(pad).number, comeback(pad, 0), comeback(pad, 1)) == (3, 1500, 0)
    assert turning_point(score_match(SEASON[2])) is None


def test_rules_may_have_any_name_without_losing_their_figures(group_id):
    store(group_id, paper("Ann v Ben", *[(100, 200)] * 4, rules_name="Final totals only"))
    assert [(team.deals, team.best_deal) for team in load_results(group_id)] == [(4, 100), (4, 200)]
