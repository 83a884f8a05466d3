"""Who is best: players and partnerships in order, and each year's champions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction

from companion.scoring.pad import places
from companion.services.record_book.results import Lineup, Results, WinsAndLosses, by_year
from companion.storage.models import Player

_ALWAYS_ENOUGH_MATCHES = 20


class RankBy(StrEnum):
    SHARE = auto()
    AVERAGE = auto()
    POINTS = auto()


@dataclass(frozen=True)
class Standing:
    players: Lineup  # one player, or a partnership
    results: WinsAndLosses
    points: int  # the sum of their teams' totals
    place: int | None = None  # None with too few matches

    @property
    def average(self) -> Fraction:
        return Fraction(self.points, self.results.played)

    def figure(self, by: RankBy) -> Fraction:
        """Exact, so that 1 of 3 ties with 2 of 6."""
        if by is RankBy.SHARE:
            return self.results.share
        return self.average if by is RankBy.AVERAGE else Fraction(self.points)


@dataclass(frozen=True)
class Standings:
    ranked: list[Standing]
    unranked: list[Standing]  # those with too few matches
    least_matches: int

    @property
    def leaders(self) -> list[Standing]:
        """Those in first place, if they have won anything."""
        return [each for each in self.ranked if each.place == 1 and each.results.won]

    def find(self, player: Player) -> Standing | None:
        return next((s for s in self.ranked + self.unranked if s.players == (player,)), None)


def player_standings(
    results: Results, by: RankBy = RankBy.SHARE, least_matches: int | None = None
) -> Standings:
    rows = _add_up(results, lambda lineup: [(player,) for player in lineup])
    return _rank(rows, by, least_matches or _enough_matches(rows))


def partnership_standings(results: Results) -> Standings:
    rows = _add_up(results, lambda lineup: [lineup] if len(lineup) > 1 else [])
    return _rank(rows, RankBy.SHARE, max(_enough_matches(rows), 2))


def partner_standings(results: Results, player: Player) -> Standings:
    """How a player did with each of their partners."""
    theirs = [team for team in results if player in team.players]
    rows = _add_up(theirs, lambda lineup: [(other,) for other in lineup if other is not player])
    return _rank(rows, RankBy.SHARE, max(_enough_matches(rows), 2))


def champions(results: Results) -> dict[int, list[Standing]]:
    """Who won the greatest share of their matches in each year, the latest year first."""
    return {year: player_standings(its).leaders for year, its in by_year(results).items()}


def titles(results: Results, this_year: int) -> dict[Player, list[int]]:
    """The years, now over, in which each player was a champion."""
    years = defaultdict(list)
    for year, leaders in reversed(champions(results).items()):
        for leader in leaders if year < this_year else ():
            years[leader.players[0]].append(year)
    return dict(years)


def _enough_matches(rows: Sequence[Standing]) -> int:
    """Over a quarter of the most that anyone played, so that a lucky evening tops no list."""
    most = max((row.results.played for row in rows), default=1)
    return min(most // 4 + 1, _ALWAYS_ENOUGH_MATCHES)


def _add_up(results: Results, credited: Callable[[Lineup], Iterable[Lineup]]) -> list[Standing]:
    # Grouped first, since a family has thousands of results and few lineups.
    totals: defaultdict[tuple[Lineup, str], list[int]] = defaultdict(list)
    for team in results:
        totals[team.players, team.result].append(team.total)
    counts: defaultdict[Lineup, Counter[str]] = defaultdict(Counter)
    points: Counter[Lineup] = Counter()
    for (lineup, result), theirs in totals.items():
        for who in credited(lineup):
            counts[who][result] += len(theirs)
            points[who] += sum(theirs)
    return [Standing(who, WinsAndLosses.of(counts[who]), points[who]) for who in counts]


def _rank(rows: list[Standing], by: RankBy, least_matches: int) -> Standings:
    rows.sort(key=lambda row: [player.key for player in row.players])
    rows.sort(key=lambda row: (row.results.played, row.figure(by)), reverse=True)
    ranked = [row for row in rows if row.results.played >= least_matches]
    ranked.sort(key=lambda row: row.figure(by), reverse=True)
    numbers = places([row.figure(by) for row in ranked])
    return Standings(
        [replace(row, place=place) for row, place in zip(ranked, numbers, strict=True)],
        [row for row in rows if row.results.played < least_matches],
        least_matches,
    )
