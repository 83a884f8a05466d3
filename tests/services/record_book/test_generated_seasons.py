"""Generated seasons, against a plain calculation that shares no code with the record book."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby, permutations

import pytest

from companion.scoring.entry import Entry
from companion.scoring.match import ClubTable, Deal, Match, Substitute, Team
from companion.scoring.settings import read_rules
from companion.services.history import rules_played
from companion.services.players import known_players
from companion.services.record_book import player_figures, records, rivalries, standings
from companion.services.record_book.results import Period, load_results
from companion.storage.models import dump_rules, rules_key
from tests.support.app import store

NAMES = ("Ann", "Ben", "Cal", "Dot", "Eve", "Flo", "Gus")
RULES = (read_rules({}), read_rules({"minimums": [50, 90, 120]}))
KEYS = [rules_key(dump_rules(rules)) for rules in RULES]
PERIODS = (Period(), Period.of_year(2025), Period(date(2024, 7, 2)), Period(last=date(2025, 2, 9)))


@dataclass
class Side:
    """One team in one match."""

    match: Match
    number: int
    scores: list
    lineups: list
    gave_up: bool
    result: str = ""
    behind: int = 0
    others: tuple = ()

    @property
    def total(self):
        return sum(self.scores)

    @property
    def names(self):
        deals = Counter(name for lineup in self.lineups for name in lineup)
        return tuple(sorted(name for name in deals if deals[name] >= len(self.lineups) / 2))


def generate(rng, number):
    """A match, and its sides if it counts. Few different scores make many ties."""
    rules, names = rng.choice([*RULES, RULES[0]]), rng.sample(NAMES, len(NAMES))
    sizes = rng.choice([(2, 2), (2, 2), (2, 2), (1, 1), (1, 1, 1), (3, 3), (2, 2, 2)])
    odd = rng.choice(["conceded", "final", "unfinished", "binned", "short", "club", *[""] * 12])
    deals = {"conceded": 2, "final": 1, "unfinished": 2}.get(odd, len(rules.minimums))
    conceded = rng.randrange(len(sizes)) if odd == "conceded" else None
    teams, sides = [], []
    for position, size in enumerate(sizes):
        first, substitutes = [names.pop() for _ in range(size)], ()
        lineups = [first] * deals
        if names[sum(sizes[position + 1 :]) :] and deals > 1 and rng.random() < 0.15:
            name, start = names.pop(), rng.randint(2, deals)
            substitutes = (Substitute(name, start, 0),)
            lineups[start - 1 :] = [[name, *first[1:]]] * (deals - start + 1)
        teams.append(Team(tuple(first), substitutes=substitutes))
        scores = [rng.randrange(-1, 8) * 500 for _ in range(deals)]
        sides.append(Side(None, number, scores, lineups, position == conceded))
    best = max(side.total for side in sides if not side.gave_up)
    winners = [n for n, side in enumerate(sides) if side.total == best and not side.gave_up]
    settled = rng.choice([None, winners[-1]]) if len(winners) > 1 else None
    winners = winners if settled is None else [settled]
    match = Match(
        tuple(teams),
        tuple(Deal(tuple(Entry(total=s.scores[n]) for s in sides)) for n in range(deals)),
        rules,
        played=date(2024, 1, 1) + timedelta(rng.randrange(110) * 9) if number % 20 else None,
        note=str(number),
        binned=odd == "binned",
        final_totals_only=odd == "final",
        conceded=conceded,
        tie_winner=settled,
        club_table=ClubTable("n", 1, number + 1, odd == "short")
        if odd in ("short", "club")
        else None,
    )
    for position, side in enumerate(sides):
        side.match, side.others = match, [other for other in sides if other is not side]
        side.result = "lost" if position not in winners else "drawn" if winners[1:] else "won"
        side.behind = max(
            sum(other.scores[:n]) - sum(side.scores[:n]) for other in sides for n in range(deals)
        )
    return match, [] if odd in ("unfinished", "binned", "short") else sides


def within(sides, period):
    first, last = period.first or date.min, period.last or date.max
    return [
        side
        for side in sides
        if period == Period() or (side.match.played and first <= side.match.played <= last)
    ]


def tally(results):
    results = list(results)
    return tuple(results.count(each) for each in ("won", "drawn", "lost"))


def counts(results):
    return results.won, results.drawn, results.lost


def names_of(players):
    return tuple(player.name for player in players)


def expected_standings(sides, by, least):
    rows, figures = {}, {}
    for name in NAMES:
        theirs = [side for side in sides if name in side.names]
        if len(theirs) >= least:
            rows[name] = (tally(s.result for s in theirs), sum(s.total for s in theirs))
            (won, _, _), points = rows[name]
            amount = won if by == "share" else points
            figures[name] = Fraction(amount, 1 if by == "points" else len(theirs))
    return {
        name: (1 + sum(other > figures[name] for other in figures.values()), *row)
        for name, row in rows.items()
    }


def check_standings(results, sides):
    for by in standings.RankBy:
        for least in (1, 25):
            ranked = standings.player_standings(results, by, least).ranked
            found = {r.players[0].name: (r.place, counts(r.results), r.points) for r in ranked}
            assert found == expected_standings(sides, by, least)
            assert [row.place for row in ranked] == sorted(row.place for row in ranked)
    table = standings.partnership_standings(results)
    assert {names_of(r.players): counts(r.results) for r in table.ranked + table.unranked} == {
        names: tally(side.result for side in sides if side.names == names)
        for names in {side.names for side in sides if len(side.names) > 1}
    }


def expected_streaks(sides):
    holders = defaultdict(list)
    for name in NAMES:
        theirs = [(index, side) for index, side in enumerate(sides) if name in side.names]
        for won, run in groupby(theirs, lambda each: each[1].result == "won"):
            indexes = [index for index, _ in run]
            if won and len(indexes) > 1:
                holders[-len(indexes), indexes[-1]].append(name)
    return [(-n, tuple(holders[n, end]), sides[end].number) for n, end in sorted(holders)]


def check_records(results, sides, numbers):
    for rules, key in zip(RULES, KEYS, strict=True):
        alike = [side for side in sides if side.match.rules == rules]
        whole = [side for side in alike if side.match.conceded is None]
        deals = [
            (score, tuple(sorted(lineup)), side.number)
            for side in alike
            if not side.match.final_totals_only
            for score, lineup in zip(side.scores, side.lineups, strict=True)
        ]
        comebacks = [(s.behind, s.names, s.number) for s in whole if s.result == "won" and s.behind]
        margins = {}
        for side in whole:
            if side.result != "lost":
                margin = side.total - max(other.total for other in side.others)
                margins.setdefault(side.number, (margin, side.names, side.number))
        expected = {
            "Best deal": sorted(deals, key=lambda each: -each[0]),
            "Best match": sorted(
                ((s.total, s.names, s.number) for s in whole), key=lambda e: -e[0]
            ),
            "Biggest comeback": sorted(comebacks, key=lambda each: -each[0]),
            "Closest finish": sorted(margins.values(), key=lambda each: each[0]),
            "Longest streak": expected_streaks(sides),
        }
        found = {
            each.kind: [
                (f.figure, names_of(f.players), numbers[f.team.match_id]) for f in each.feats
            ]
            for each in records.top_fives(results, key)
        }
        assert found == {kind: entries[:5] for kind, entries in expected.items()}


def finish(side, other):
    if side.result == "won" or other.gave_up:
        return "won"
    if other.result == "won" or side.gave_up:
        return "lost"
    return "drawn" if side.total == other.total else "won" if side.total > other.total else "lost"


def check_rivalries(results, sides, players):
    runs = defaultdict(list)
    for side in sides:
        for other in side.others:
            for name in side.names:
                for rival in other.names:
                    runs[(name,), (rival,)].append(finish(side, other))
            if len(side.names) == len(other.names) == 2:
                runs[side.names, other.names].append(finish(side, other))
    for pair in [*permutations([(name,) for name in NAMES], 2), *list(runs)[::5]]:
        lineups = (tuple(players[name] for name in names) for names in pair)
        assert [each.result for each in rivalries.rivalry(results, *lineups).meetings] == runs[pair]
    couples, singles = rivalries.main_rivalries(results, 3)
    for pair in (*couples, *singles, *rivalries.opponents(results, players["Ann"])):
        assert counts(pair.results) == tally(runs[names_of(pair.players), names_of(pair.rivals)])
    for size, listed in ((2, couples), (1, singles)):
        met = [len(run) for (one, other), run in runs.items() if len(one) == size and one < other]
        assert [pair.results.played for pair in listed] == sorted(met, reverse=True)[:3]


def check_player(results, sides, player):
    own = [
        score
        for side in sides
        if side.match.rules == RULES[0] and not side.match.final_totals_only
        for score, lineup in zip(side.scores, side.lineups, strict=True)
        if player.name in lineup
    ]
    points = player_figures.deal_rates(results, player, KEYS[0]).points
    assert (points.amount, points.deals) == (sum(own), len(own))
    assert player_figures.personal_bests(results, player, KEYS[0])[0].feats[0].figure == max(own)
    form = player_figures.form_over_time(results, player)
    spans = defaultdict(list)
    for side in sides:
        if player.name in side.names and (day := side.match.played):
            spans[date(day.year, day.month if form.is_by_month else 1, 1)].append(side.result)
    assert {day: counts(its) for day, its in form.results.items()} == {
        day: tally(its) for day, its in spans.items()
    }


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_equals_a_plain_calculation(group_id, seed):
    rng = random.Random(seed)
    season = [generate(rng, number) for number in range(150)]
    ids = store(group_id, *(match for match, _ in season))
    numbers = dict(zip(ids, range(len(season)), strict=True))
    all_sides = [side for _, sides in season for side in sides]
    all_sides.sort(key=lambda side: side.match.played or date.min)
    all_results, players = load_results(group_id), {p.name: p for p in known_players(group_id)}
    assert set(rules_played(group_id)) == set(KEYS)
    for period in PERIODS:
        results, sides = period.select(all_results), within(all_sides, period)
        check_standings(results, sides)
        check_records(results, sides, numbers)
        check_rivalries(results, sides, players)
        check_player(results, sides, players["Eve"])
    champions = standings.champions(all_results)
    assert list(champions) == [2026, 2025, 2024]
    for year, leaders in champions.items():
        sides = within(all_sides, Period.of_year(year))
        most = max(Counter(name for side in sides for name in side.names).values())
        table = expected_standings(sides, "share", least=min(most // 4 + 1, 20))
        assert {row.players[0].name for row in leaders} == {n for n in table if table[n][0] == 1}
