"""Who won a night.

Every player gets their team's points. A round sat out counts as the player's own average round, so
a bye neither wins nor loses anyone the night. A round missed by coming late or leaving is 0.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.club.names import alphabetically
from companion.club.night import ClubRanking, Night, ScoresByRound
from companion.scoring.pad import places
from companion.scoring.wording import rounded


@dataclass(frozen=True)
class NightStanding:
    player: str
    scores: Mapping[int, int]  # by round
    won: int
    byes: tuple[int, ...]
    place: int = 0

    @property
    def bye_points(self) -> int:
        return rounded(Fraction(sum(self.scores.values()), len(self.scores) or 1))

    @property
    def points(self) -> int:
        return sum(self.scores.values()) + len(self.byes) * self.bye_points

    @property
    def wins(self) -> Fraction:
        return self.won + len(self.byes) * Fraction(self.won, len(self.scores) or 1)


def night_standings(night: Night, scores: ScoresByRound) -> list[NightStanding]:
    """All who have a score, the best first, and then with no place those who only sat out."""
    points: defaultdict[str, dict[int, int]] = defaultdict(dict)
    won: defaultdict[str, int] = defaultdict(int)
    for number, teams in scores.items():
        for team in teams:
            for player in team.players:
                points[player][number] = team.points
                won[player] += team.won
    byes = {}
    for attendee in night.attendees:
        for number, score in enumerate(attendee.tally, 1):
            if score is not None:
                points[attendee.name][number] = score
        played = points.get(attendee.name, ())
        # A bye counts once its round has a score, or it would run ahead of those who play.
        byes[attendee.name] = tuple(
            n for n in attendee.byes if n not in played and (scores.get(n) or attendee.tally)
        )

    def merit(standing: NightStanding) -> tuple[Fraction | int, ...]:
        both = (standing.points, standing.wins)
        return both[::-1] if night.plan.rank_by == ClubRanking.WINS else both

    rows = [
        NightStanding(p, points[p], won[p], byes.get(p, ()))
        for p in sorted(points, key=alphabetically)
    ]
    rows.sort(key=merit, reverse=True)
    ranked = zip(rows, places([merit(row) for row in rows]), strict=True)
    only_sat_out = [NightStanding(p, {}, 0, byes[p]) for p in byes if byes[p] and p not in points]
    return [*(replace(row, place=place) for row, place in ranked), *only_sat_out]
