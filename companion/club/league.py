"""Who leads a season."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from companion.club.names import alphabetically
from companion.club.night import ClubRanking, Season
from companion.club.standings import NightStanding
from companion.scoring.pad import places
from companion.scoring.wording import rounded

# What ranks a season, and then what breaks its ties. Players equal in all three share a place.
MEASURES = {
    ClubRanking.POINTS: ("points", "wins", "nights"),
    ClubRanking.AVERAGE: ("average", "wins", "nights"),
    ClubRanking.WINS: ("wins", "points", "nights"),
}


@dataclass(frozen=True)
class LeagueRow:
    player: str
    nights: int  # attended
    points: int  # these three are of the nights that count
    wins: Fraction
    average: int
    place: int | None = None  # None with too few nights
    moved: int | None = None  # places gained with the last night; None without a place before it
    ahead_on: str = ""  # the measure that broke a tie with the next row


def league_table(season: Season, nights: Sequence[Sequence[NightStanding]]) -> list[LeagueRow]:
    """From the standings of each night, oldest first. Those with too few nights come last."""
    played = [standings for standings in nights if standings]
    before = {row.player: row.place for row in _ranked(season, played[:-1])}
    return [
        replace(row, moved=was - row.place)
        if row.place and (was := before.get(row.player))
        else row
        for row in _ranked(season, played)
    ]


def _ranked(season: Season, nights: Sequence[Sequence[NightStanding]]) -> list[LeagueRow]:
    theirs = defaultdict(list)
    for standings in nights:
        for standing in standings:
            theirs[standing.player].append(standing)
    measures = MEASURES[season.rank_by]

    def merit(row: LeagueRow) -> tuple[Fraction | int, ...]:
        return tuple(getattr(row, measure) for measure in measures)

    rows = [_row(season, theirs[player]) for player in sorted(theirs, key=alphabetically)]
    rows.sort(key=merit, reverse=True)
    ranked = [row for row in rows if row.nights >= season.least_nights]
    ahead_on = {}
    for row, below in pairwise(ranked):
        differing = [name for name in measures if getattr(row, name) != getattr(below, name)]
        if differing and differing[0] != measures[0]:
            ahead_on[row.player] = differing[0]
    return [
        *(
            replace(row, place=place, ahead_on=ahead_on.get(row.player, ""))
            for row, place in zip(ranked, places([merit(row) for row in ranked]), strict=True)
        ),
        *(row for row in rows if row.nights < season.least_nights),
    ]


def _row(season: Season, standings: Sequence[NightStanding]) -> LeagueRow:
    """A night that was sat out whole counts as the player's average night."""
    nights = [(each.points, each.wins) for each in standings if each.scores]
    count = len(nights) or 1
    usual = (
        rounded(Fraction(sum(points for points, _ in nights), count)),
        Fraction(sum(wins for _, wins in nights), count),
    )
    nights += [usual] * (len(standings) - len(nights))
    by_wins = season.rank_by == ClubRanking.WINS
    nights.sort(key=lambda night: night[::-1] if by_wins else night, reverse=True)
    counted = nights[: season.best_nights]
    points = sum(points for points, _ in counted)
    return LeagueRow(
        player=standings[0].player,
        nights=len(standings),
        points=points,
        wins=sum((wins for _, wins in counted), Fraction()),
        average=rounded(Fraction(points, len(counted))),
    )
