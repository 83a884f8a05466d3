"""A small history, against figures worked out on paper here."""

from dataclasses import replace
from datetime import date

import pytest

from companion.formats.files import read_file
from companion.scoring.match import Team
from companion.scoring.pad import score_match
from companion.scoring.settings import read_rules
from companion.scoring.story import comeback, turning_point
from companion.services.players import known_players
from companion.services.record_book.player_figures import Rate, deal_rates
from companion.services.record_book.records import records_broken, top_fives
from companion.services.record_book.results import Coverage, WinsAndLosses, load_results
from companion.services.record_book.rivalries import opponents, rivalry
from companion.services.record_book.standings import (
    partner_standings,
    partnership_standings,
    player_standings,
    titles,
)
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
    return {each.name: each for each in known_players(group_id)}


def test_a_players_figures(history, player):
    (standard, played), (other, _) = Coverage.of(history).by_rules.items()
    ann = player["Ann"]
    assert (played, player_standings(history).find(ann).results) == (3, WinsAndLosses(1, 1, 3))
    rates = deal_rates(history, ann, standard)
    assert rates.points == Rate(4000 + 6455 + 400, deals=12)
    # Only the match entered by card tells of books, or of who went out.
    assert (rates.clean_books, rates.dirty_books) == (Rate(3 + 1 + 3, 4), Rate(2 + 1 + 2, 4))
    assert (rates.wild_books, rates.going_out) == (Rate(0, 4), Rate(2, 4))
    assert deal_rates(history, ann, other).points == Rate(20_100, 2)


def test_partners_and_opponents(history, player):
    ann, ben, cal, dot = (player[name] for name in ("Ann", "Ben", "Cal", "Dot"))
    partners = partner_standings(history, ann)
    assert [
        (row.players, row.place, row.results) for row in partners.ranked + partners.unranked
    ] == [
        ((cal,), 1, WinsAndLosses(1, 0, 1)),
        ((ben,), None, WinsAndLosses(0, 1, 0)),
    ]
    assert [(pair.rivals, pair.results) for pair in opponents(history, ann)] == [
        ((ben,), WinsAndLosses(1, 0, 3)),
        ((cal,), WinsAndLosses(1, 1, 1)),
        ((dot,), WinsAndLosses(1, 1, 1)),
    ]
    found = rivalry(history, (ann,), (ben,))
    assert (found.leads, found.current_run) == ([0, 1, 0, -1, -2], 3)


def test_records_keep_to_their_rules_and_name_their_match(history, match_ids):
    best = {each.kind: each.feats[0] for each in top_fives(history, history[0].rules_key)}
    assert {kind: (feat.figure, feat.team.match_id) for kind, feat in best.items()} == {
        "Best deal": (4165, match_ids[1]),
        "Best match": (10_880, match_ids[1]),
        "Closest finish": (0, match_ids[2]),
        "Biggest comeback": (1500, match_ids[0]),
        "Longest streak": (2, match_ids[4]),
    }


def test_a_record_is_new_only_when_it_beats_an_earlier_one(history, match_ids):
    broken = [[each.kind for each in records_broken(history, match)] for match in match_ids]
    closest = ["Closest finish"]
    assert broken == [[], ["Best deal", "Best match"], closest, [], closest, [], [], []]


def test_a_final_total_is_no_deal(group_id):
    sheet = b"Date,Team,Total\n2026-01-01,Ann & Cal,5380\n2026-01-01,Ben & Dot,6800\n"
    store(group_id, *read_file(sheet).matches)
    history = load_results(group_id)
    assert deal_rates(history, known_players(group_id)[0], "").points.deals == 0
    assert [each.kind for each in top_fives(history, "")] == ["Closest finish", "Best match"]


def test_many_final_totals_do_not_hide_the_best_deal(group_id):
    finals = [paper("Ann v Ben", (n, 0), rules=ONE_DEAL, final_totals_only=True) for n in (1, 2)]
    store(group_id, *finals, SEASON[0])
    history = load_results(group_id)
    best_deals, *_ = top_fives(history, history[0].rules_key)
    assert (best_deals.feats[0].figure, best_deals.rules_key) == (2000, history[-1].rules_key)


def test_one_lucky_win_tops_no_list(group_id):
    regulars = [paper("Ann Cal v Ben Dot", (n, 3), rules=ONE_DEAL) for n in (1, 4, 5)]
    store(group_id, *regulars, paper("Eve Flo v Ben Dot", (9, 0), rules=ONE_DEAL))
    for rank in (player_standings, partnership_standings):
        leaders = rank(load_results(group_id)).leaders
        assert [player.name for row in leaders for player in row.players] == ["Ann", "Cal"]


def test_a_title_needs_a_year_that_is_over(history, player):
    assert (titles(history, 2026), titles(history, 2027)) == ({}, {player["Ben"]: [2026]})


def test_the_turning_point_is_where_the_winner_led_for_good():
    pad = score_match(SEASON[0])
    assert (turning_point(pad).number, comeback(pad, 0), comeback(pad, 1)) == (3, 1500, 0)
    assert turning_point(score_match(SEASON[2])) is None


def test_rules_may_have_any_name_without_losing_their_figures(group_id):
    store(group_id, paper("Ann v Ben", *[(100, 200)] * 4, rules_name="Final totals only"))
    assert [(team.deals, team.best_deal) for team in load_results(group_id)] == [(4, 100), (4, 200)]
