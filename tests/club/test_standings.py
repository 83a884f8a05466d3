from dataclasses import replace
from datetime import date

import pytest

from companion.club.league import league_table
from companion.club.night import Attendee, ClubRanking, Night, NightPlan, Season, TeamScore
from companion.club.standings import NightStanding, night_standings

DAY = date(2026, 3, 3)
SEASON = Season("Spring", DAY, DAY)


def alone(**scores):
    return [
        TeamScore((name,), points, points == max(scores.values()))
        for name, points in scores.items()
    ]


def table(night, scores):
    return [(row.place, row.player, row.points) for row in night_standings(night, scores)]


def test_a_bye_counts_as_the_players_own_average_and_a_missed_round_as_nothing():
    night = Night("k", "Club", DAY, attendees=(Attendee("Ann", byes=(2,)),))
    scores = {
        1: alone(Ann=1000, Ben=900),
        2: alone(Ben=1100, Cal=2000),
        3: alone(Ann=1005, Ben=1000),
    }
    assert table(night, scores) == [(1, "Ann", 3008), (2, "Ben", 3000), (3, "Cal", 2000)]
    assert night_standings(night, scores)[0].wins == 3


def test_a_bye_does_not_run_ahead_of_its_round():
    night = Night("k", "Club", DAY, attendees=(Attendee("Ann", byes=(2,)),))
    assert table(night, {1: alone(Ann=500, Ben=900), 2: []})[1] == (2, "Ann", 500)


def test_equal_players_share_a_place_and_wins_can_come_first():
    night = Night("k", "Club", DAY)
    scores = {1: [TeamScore(("Ann", "Émile"), 500, True), TeamScore(("Zoe",), 400, False)]}
    scores[2] = [TeamScore(("Zoe",), 600, False)]
    assert table(night, scores) == [(1, "Zoe", 1000), (2, "Ann", 500), (2, "Émile", 500)]
    by_wins = replace(night, plan=NightPlan(rank_by=ClubRanking.WINS))
    assert table(by_wins, scores) == [(1, "Ann", 500), (1, "Émile", 500), (3, "Zoe", 1000)]


def night_of(**results):
    return [
        NightStanding(name, {1: result[0]}, result[1], ())
        if result
        else NightStanding(name, {}, 0, (1,))
        for name, result in results.items()
    ]


NIGHTS = [
    night_of(Ann=(100, 0), Ben=(300, 1), Cal=(250, 1)),
    night_of(Ann=(200, 1), Ben=(100, 0)),
    [],
    night_of(Ann=(400, 0), Ben=(300, 1), Dot=(500, 1)),
]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, [(1, "Ben"), (2, "Ann"), (3, "Dot"), (4, "Cal")]),
        ({"rank_by": "average"}, [(1, "Dot"), (2, "Cal"), (3, "Ben"), (4, "Ann")]),
        ({"rank_by": "wins"}, [(1, "Ben"), (2, "Ann"), (3, "Dot"), (4, "Cal")]),
        ({"best_nights": 1}, [(1, "Dot"), (2, "Ann"), (3, "Ben"), (4, "Cal")]),
        (
            {"rank_by": "average", "least_nights": 2},
            [(1, "Ben"), (2, "Ann"), (None, "Dot"), (None, "Cal")],
        ),
    ],
)
def test_the_ways_of_ranking_a_season(changes, expected):
    rows = league_table(replace(SEASON, **changes), NIGHTS)
    assert [(row.place, row.player) for row in rows] == expected


def test_the_league_shows_attendance_movement_and_how_a_tie_was_broken():
    rows = league_table(SEASON, NIGHTS)
    assert [(row.points, row.nights, row.moved, row.ahead_on) for row in rows] == [
        (700, 3, 0, "wins"),
        (700, 3, 0, ""),
        (500, 1, None, ""),
        (250, 1, -1, ""),
    ]


def test_a_night_sat_out_whole_counts_as_the_players_average_night():
    nights = [night_of(Ann=(100, 0)), night_of(Ann=None), night_of(Ann=(300, 1))]
    (row,) = league_table(SEASON, nights)
    assert (row.points, row.average, row.wins, row.nights) == (600, 200, 1.5, 3)
