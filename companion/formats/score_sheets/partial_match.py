"""A match as far as the rows have told it, with the place of every figure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from companion.formats.dates import WrittenDate
from companion.formats.grid import CellError, Row
from companion.scoring.match import Team, name_key

_MOST_LINES = 50  # a club may list all its members, with blanks for those who sat out

Cell = tuple[Row, int]
Slot = tuple[int, str]  # a deal, and the part of its score where each part has a row


class StatedTotal(NamedTuple):
    """One of the sheet's own totals. Sheets seldom say what exactly a "Total" sums up."""

    cell: Cell
    points: int
    deal: int | None  # the last one that it covers; None for the whole match
    may_be_deal: bool = False  # that deal's score alone
    may_be_match: bool = False


class WentOut(NamedTuple):
    cell: Cell
    deal: int
    players: frozenset[str]  # one or all of a team, as in `team_key`


@dataclass
class TeamScores:
    """One team's figures."""

    team: Team
    row: Row
    slots: set[Slot] = field(default_factory=set)  # blank ones too
    first_deal: int = 0  # the one told first, even where the newest rows are on top
    last_deal: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    blanks: dict[int, Cell] = field(default_factory=dict)
    claims: list[StatedTotal] = field(default_factory=list)

    def fill(self, slots: Sequence[Slot]) -> None:
        self.slots.update(slots)
        self.first_deal = self.first_deal or slots[0][0]
        self.last_deal = max(self.last_deal, max(slots)[0])


@dataclass
class PartialMatch:
    row: Row
    number: str = ""
    date: WrittenDate | None = None
    lines: dict[frozenset[str], TeamScores] = field(default_factory=dict)
    outs: list[WentOut] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    has_only_totals: bool = False
    has_wrong_cell: bool = False

    def line(self, team: Team, row: Row) -> TeamScores:
        key = team_key(team)
        if key not in self.lines:
            if len(self.lines) == _MOST_LINES:
                raise CellError(row, None, "There are far too many teams for one match.")
            self.lines[key] = TeamScores(team, row)
        return self.lines[key]

    def seats(self, teams: Sequence[Team]) -> bool:
        """Whether these teams can be of this match: nobody changes partners halfway."""
        keys = [team_key(team) for team in teams]
        if len(keys) > 1:
            return set(keys) == self.lines.keys()
        return keys[0] in self.lines or all(map(keys[0].isdisjoint, self.lines))

    def holds(self, team: Team, slots: Collection[Slot]) -> bool:
        line = self.lines.get(team_key(team))
        return line is not None and not line.slots.isdisjoint(slots)

    def last_deal(self, team: Team) -> int:
        line = self.lines.get(team_key(team))
        return line.last_deal if line else 0


@lru_cache(maxsize=1024)
def team_key(team: Team) -> frozenset[str]:
    """'Ann & Ben' and 'ben/ann' are one team."""
    return frozenset(map(name_key, team.players))
