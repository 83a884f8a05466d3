import random
from itertools import chain

import pytest

from companion.club.draw import Circumstances
from companion.club.night import NightPlan, OddNumber, Partners, TeamScore, Wish, WishKind
from companion.club.rounds import next_round
from companion.club.tables import count_byes
from tests.support.club import names, oppositions, partnerships, repeats, seated, table_of


def play(players, plan, seed=0, wishes=(), earlier=()):
    """Each round with its scores, where the tables' winners are drawn by lot."""
    rng, tonight, scores = random.Random(seed), [], [[]]
    for _ in range(plan.rounds):
        given = Circumstances(tonight=list(tonight), wishes=wishes, earlier=earlier)
        tonight.append(next_round(players, plan, rng.random(), given, scores[-1]))
        scores.append([])
        for table in tonight[-1].tables:
            winner = rng.choice(table)
            scores[-1] += [TeamScore(t, 900 if t == winner else 100, t == winner) for t in table]
    return tonight, scores[1:]


@pytest.mark.parametrize("count", [16, 20, 24, 40])
def test_round_by_round_nobody_meets_twice(count):
    for seed in range(3):
        rounds, _ = play(names(count), NightPlan(), seed)
        assert repeats(partnerships(rounds) + oppositions(rounds)) == 0


def test_a_second_night_of_sixteen_has_new_partners_and_still_no_second_meeting():
    first, _ = play(names(16), NightPlan())
    second, _ = play(names(16), NightPlan(), 1, earlier=first)
    assert repeats(partnerships(second) + oppositions(second)) == 0
    assert repeats(partnerships([*first, *second])) == 0


@pytest.mark.parametrize(("count", "odd_number"), [(16, "three"), (18, "three"), (18, "bye")])
def test_couples_stay_together_and_meet_new_couples(count, odd_number):
    players = names(count)
    plan = NightPlan(3, partners=Partners.COUPLES, odd_number=OddNumber(odd_number))
    rounds, _ = play(players, plan, wishes=[Wish(WishKind.TOGETHER, *players[:2])])
    assert len(partnerships(rounds)) == count // 2
    assert frozenset(players[:2]) in partnerships(rounds)
    assert repeats(oppositions(rounds)) == repeats(count_byes(rounds)) == 0


@pytest.mark.parametrize("count", [8, 16, 24])
def test_winners_go_up_the_others_go_down_and_partners_change(count):
    rounds, scores = play(names(count), NightPlan(5, partners=Partners.WINNERS_MOVE))
    for before, teams, after in zip(rounds, scores, rounds[1:], strict=False):
        assert not partnerships([before]) & partnerships([after])
        for team in teams:
            for player in team.players:
                moved = table_of(before, player) + (-1 if team.won else 1)
                assert table_of(after, player) == min(max(moved, 1), count // 4)


@pytest.mark.parametrize("odd_number", list(OddNumber))
@pytest.mark.parametrize("count", [5, 7, 13, 18])
def test_moving_winners_loses_nobody_and_shares_byes(count, odd_number):
    players = names(count)
    plan = NightPlan(4, partners=Partners.WINNERS_MOVE, odd_number=odd_number)
    rounds, _ = play(players, plan, wishes=[Wish(WishKind.STAYS, players[0], table=1)])
    for seating in rounds:
        assert sorted([*seated(seating), *seating.byes]) == players
        assert players[0] in (*seating.byes, *chain(*seating.tables[0]))
    byes = [count_byes(rounds)[player] for player in players]
    assert max(byes) - min(byes) <= 1
