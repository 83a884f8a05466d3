"""Groups rows into partial matches, which keep the place of every score until it is checked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from companion.formats import reading
from companion.formats.dates import WrittenDate
from companion.formats.grid import CellError, Row
from companion.scoring.match import Team, name_key

_MOST_TEAMS = 50  # a club may list all its members, with blanks for those who sat out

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
    """One team's scores in a partial match, with the blanks and the totals beside them."""

    team: Team
    row: Row
    slots: set[Slot] = field(default_factory=set)  # blank ones too
    first_deal: int = 0  # the one told first, even where the newest rows are on top
    last_deal: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    blanks: dict[int, Cell] = field(default_factory=dict)
    stated_totals: list[StatedTotal] = field(default_factory=list)

    def add_slots(self, slots: Sequence[Slot]) -> None:
        self.slots.update(slots)
        self.first_deal = self.first_deal or slots[0][0]
        self.last_deal = max(self.last_deal, max(slots)[0])


@dataclass
class PartialMatch:
    row: Row
    number: str = ""
    date: WrittenDate | None = None
    teams: dict[frozenset[str], TeamScores] = field(default_factory=dict)
    outs: list[WentOut] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    has_only_totals: bool = False
    has_wrong_cell: bool = False

    def scores_of(self, team: Team, row: Row) -> TeamScores:
        key = team_key(team)
        if key not in self.teams:
            if len(self.teams) == _MOST_TEAMS:
                raise CellError(row, None, "There are far too many teams for one match.")
            self.teams[key] = TeamScores(team, row)
        return self.teams[key]

    def admits(self, teams: Sequence[Team]) -> bool:
        """Whether these teams can be of this match: nobody changes partners halfway."""
        keys = [team_key(team) for team in teams]
        if len(keys) > 1:
            return set(keys) == self.teams.keys()
        return keys[0] in self.teams or all(map(keys[0].isdisjoint, self.teams))

    def has_any(self, team: Team, slots: Collection[Slot]) -> bool:
        scored = self.teams.get(team_key(team))
        return scored is not None and not scored.slots.isdisjoint(slots)

    def last_deal(self, team: Team) -> int:
        scored = self.teams.get(team_key(team))
        return scored.last_deal if scored else 0


@lru_cache(maxsize=1024)
def team_key(team: Team) -> frozenset[str]:
    """A team's identity, which is the same for 'Ann & Ben' and 'ben/ann'."""
    return frozenset(map(name_key, team.players))


class RowDetails(NamedTuple):
    """What a row says about its match."""

    date: WrittenDate | None
    number: str
    teams: Sequence[Team]
    slots: Sequence[Slot]  # none where deals are only counted off
    deal: int | None  # where the row names one


class RowGrouper:
    def __init__(self) -> None:
        self.partials: list[PartialMatch] = []
        self.current: PartialMatch | None = None
        self._by_name: dict[tuple[WrittenDate | None, str], PartialMatch] = {}
        self._has_ended = False

    def end_match(self) -> None:
        """End the match at a header or a gap, unless the next row plainly goes on with it."""
        self._has_ended = True
        self._by_name.clear()

    def match_for(self, row: Row, details: RowDetails) -> PartialMatch:
        partial = self._candidate(details)
        if partial and partial.has_any(details.teams[0], details.slots):
            if partial is self.current and _is_repeated_by_mistake(partial, details):
                partial.has_wrong_cell = True
                reason = f"{details.teams[0].label} has deal {details.deal} twice in one match."
                raise CellError(row, None, reason)
            partial = None
        if partial is None or not partial.admits(details.teams):
            partial = PartialMatch(row)
            self.partials.append(partial)
            reading.check_count(len(self.partials), reading.MOST_MATCHES, "matches")
        partial.date = partial.date or details.date
        partial.number = partial.number or details.number
        if details.date or details.number:
            self._by_name[details.date, details.number] = partial
        self.current, self._has_ended = partial, False
        return partial

    def _candidate(self, details: RowDetails) -> PartialMatch | None:
        current = self.current
        if current and _goes_on(current, details):
            return current
        if current and not self._has_ended and _agrees(current, details):
            return current
        return self._by_name.get((details.date, details.number))  # in a sheet sorted by team


def _agrees(partial: PartialMatch, details: RowDetails) -> bool:
    """Whether the row's date and number are the match's. A blank is that of the row above."""
    return details.date in (None, partial.date) and details.number in ("", partial.number)


def _goes_on(partial: PartialMatch, details: RowDetails) -> bool:
    """Whether the row has the next deal, even on another day, or a lone team's opponents."""
    if partial.number and details.number not in ("", partial.number):
        return False
    last = partial.last_deal(details.teams[0])
    if last:
        return details.deal == last + 1
    return len(partial.teams) == 1 and (
        partial.date is None or details.date in (None, partial.date)
    )


def _is_repeated_by_mistake(partial: PartialMatch, details: RowDetails) -> bool:
    """Whether a deal comes again by mistake. One that began the match begins the next."""
    last = partial.last_deal(details.teams[0])
    if details.deal is None:
        return False
    first_deal = next(iter(partial.teams.values())).first_deal
    return details.deal not in (1, first_deal) or last == 1
