"""Groups lines into partial matches, which keep the place of every figure until it is checked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from companion.formats import reading
from companion.formats.cells import as_number
from companion.formats.dates import WrittenDate
from companion.formats.grid import CellError, Row
from companion.formats.preview import TOTALS, Findings, Role, Topic
from companion.formats.score_sheets.headings import deal_label, heading_role, plain_role
from companion.formats.score_sheets.layout import Layout
from companion.formats.score_sheets.lines import Line
from companion.formats.score_sheets.reshape import USUAL_DEAL, USUAL_MATCH
from companion.scoring.match import Team, name_key
from companion.scoring.rules import STANDARD
from companion.scoring.settings import MOST_DEALS

_MOST_TEAMS = 50  # a club may list all its members, with blanks for those who sat out
_LINES_TO_JUDGE_BY = 2000


class Figure(NamedTuple):
    part: str
    row: Row
    column: int

    @property
    def text(self) -> str:
        return self.row.cell(self.column)


@dataclass(eq=False)
class TeamScores:
    """One team's figures in a partial match, blank ones too, by deal."""

    team: Team
    row: Row
    deals: dict[int, list[Figure]] = field(default_factory=dict)
    told: set[tuple[int, str]] = field(default_factory=set)  # each line's deal and part
    changes: list[tuple[int, Team, Row]] = field(default_factory=list)  # of players, by deal
    last_deal: int = 0


@dataclass(eq=False)
class PartialMatch:
    lines: list[Line]
    is_final_totals: bool
    teams: dict[frozenset[str], TeamScores] = field(default_factory=dict)
    error: CellError | None = None

    @property
    def row(self) -> Row:
        return self.lines[0].row

    @property
    def date(self) -> WrittenDate | None:
        return next((line.date for line in self.lines if line.date), None)

    @property
    def length(self) -> int:
        return max(len(scores.deals) for scores in self.teams.values())

    def find(self, team: Team, deal: int | None) -> TeamScores | None:
        """A team's scores, also once one of its players has made way for somebody new."""
        key = team_key(team)
        if key in self.teams or not deal or deal == 1:
            return self.teams.get(key)
        new = key.difference(*self.teams)
        alike = (s for k, s in self.teams.items() if len(k) == len(key) > 1 and key - k == new)
        return next((s for s in alike if len(new) == 1 and s.last_deal == deal - 1), None)

    def admits(self, line: Line) -> bool:
        """Whether a line's teams can be of this match: nobody changes sides halfway."""
        if all(self.find(team, line.deal) for team, _ in line.teams):
            return True
        return len(line.teams) == 1 and all(map(team_key(line.teams[0][0]).isdisjoint, self.teams))


@lru_cache(maxsize=4096)
def team_key(team: Team) -> frozenset[str]:
    """A team's identity, which is the same for 'Ann & Ben' and 'ben/ann'."""
    return frozenset(map(name_key, team.players))


def each_row(lines: Sequence[Line], layout: Layout) -> str | None:
    """Whether rows are of a 'deal' or of a 'match', or None where either reading fits."""
    lines = [line for line in lines[:_LINES_TO_JUDGE_BY] if not line.is_total]
    if layout.has_deals_across or not lines:
        return "deal"
    label, figures = layout.only(Role.DEAL), layout.teams[0].figures
    is_named = _names_deals(lines, layout)
    lengths = [match.length for match in group_rows(lines, layout, are_matches=False)]
    length, middle = (
        median_low(lengths),
        median_low(
            max(as_number(line.row.cell(each.column)) or 0 for each in columns)
            for line in lines
            for _, columns in line.teams
        ),
    )
    if is_named:  # at a club, a round is a whole game against other opponents
        is_round = length == 1 and any(line.deal != 1 for line in lines)
        return None if is_round or (middle > 1.25 * USUAL_MATCH and length != 4) else "deal"
    is_set_apart = layout.names_matches or any(line.number or line.date_above for line in lines)
    is_small = middle < USUAL_DEAL
    if not layout.is_pad and all(heading_role(each.part) in TOTALS for each in figures):
        return "match" if label is None and (length < 3 or not is_small) else None
    if length == 1 or (length == 2 and label is None and layout.names_matches):
        is_plain_list = is_set_apart or len(layout.teams) > 1
        return "match" if is_plain_list and not (is_small and length == 2) else None
    if label is None and not is_set_apart and not layout.is_pad:
        return "match" if len(layout.teams) > 1 and not is_small else None
    is_usual = set(lengths[:-1] or lengths) == {4} and middle < USUAL_MATCH - 500
    return "deal" if is_usual or (is_small and (label is not None or length <= 6)) else None


def _names_deals(lines: Sequence[Line], layout: Layout) -> bool:
    """Whether the sheet itself says that its numbers are of deals, as '#' does not."""
    if (column := layout.only(Role.DEAL)) is None or not lines:
        return False
    labels = (deal_label(line.row.cell(column)) for line in lines[:20])
    is_said = any(label and (label.is_named or label.number > MOST_DEALS) for label in labels)
    return is_said or plain_role(lines[0].table.header.cell(column)) is Role.DEAL


def group_rows(lines: Sequence[Line], layout: Layout, *, are_matches: bool) -> list[PartialMatch]:
    matches: list[PartialMatch] = []
    by_key: dict[object, PartialMatch] = {}  # for a sheet that is sorted by team or by deal
    written: dict[object, object] = {}
    may_go_on, current = _names_deals(lines, layout) and not are_matches, None
    for line in lines:
        if line.starts:
            by_key.clear()
        if line.is_total:
            if current and not are_matches:
                _add_totals(current, line)
            continue
        if not layout.is_pad and _is_told_again(line, written):
            line.table.marks[line.row.number] = "Told already"
            continue
        lineups = frozenset(team_key(team) for team, _ in line.teams) if line.teams[1:] else None
        key = (line.date_above, line.number, line.place, lineups, are_matches and line.deal)
        line = line._replace(deal=1) if are_matches else line
        match = current if current and _goes_on(current, line, may_go_on) else by_key.get(key)
        if not (match and match.admits(line)) or _starts_again(match, line, layout):
            matches.append(match := PartialMatch([], are_matches))
            reading.check_count(len(matches), reading.MOST_MATCHES, "matches")
        current = by_key[key] = match
        _add(match, line, layout)
    return matches


def _is_told_again(line: Line, written: dict[object, object]) -> bool:
    """Whether a partner's or an opponent's row has the same scores, with the names turned round."""
    cells = line.row.cell
    told = frozenset((team_key(t), *(cells(f.column) for f in own)) for t, own in line.teams)
    names = [team.players for team, _ in line.teams]
    key = (line.date_above, line.number, line.place, line.deal, line.part, told)
    return written.setdefault(key, names) != names


def _goes_on(match: PartialMatch, line: Line, may_go_on: bool) -> bool:
    """Whether a line has the next deal, even on another day, or a lone team's opponents."""
    last = match.lines[-1]
    if line.number != last.number and (line.number and last.number):
        return False
    if scores := match.find(line.teams[0][0], line.deal):
        return may_go_on and line.deal == scores.last_deal + 1 and match.admits(line)
    is_alone = len(match.teams) == 1 and (line.place, line.table) == (last.place, last.table)
    return is_alone and (match.date is None or line.date in (None, match.date))


def _starts_again(match: PartialMatch, line: Line, layout: Layout) -> bool:
    """Whether a line's deal has been told, and so begins the next match. Else it is a slip."""
    scores = match.find(line.teams[0][0], line.deal)
    is_whole = layout.has_deals_across or match.is_final_totals
    if (
        not scores
        or ((line.deal or 0), line.part) not in scores.told
        or not (line.deal or is_whole)
    ):
        return False
    if is_whole or (line.deal in (1, match.lines[0].deal) and line.deal != scores.last_deal):
        return True
    if not line.part:
        reason = f"{scores.team.label} has deal {line.deal} twice in one match."
        match.error = match.error or CellError(line.row, None, reason)
    return False


def _add(match: PartialMatch, line: Line, layout: Layout) -> None:
    match.lines.append(line)
    for team, columns in line.teams:
        scores = match.find(team, line.deal) or TeamScores(team, line.row)
        if team_key(team) not in match.teams:
            if len(match.teams) == _MOST_TEAMS:
                match.error = CellError(
                    line.row, None, "There are far too many teams for one match."
                )
                return
            if scores.deals:
                scores.changes.append((line.deal or 0, team, line.row))
            match.teams[team_key(team)] = scores
        deal = line.deal or 0
        if not (deal or layout.has_deals_across):  # the deals are only counted off
            deal = scores.last_deal + (
                not scores.deals or (scores.last_deal, line.part) in scores.told
            )
        if deal > MOST_DEALS and not match.error:
            reason = f"A match has at most {MOST_DEALS} deals. Add a column that numbers matches."
            match.error = CellError(line.row, None, reason)
        scores.told.add((deal, line.part))
        scores.last_deal = max(scores.last_deal, deal)
        for column, own_deal, part in columns:
            is_total = line.part and heading_role(part) in TOTALS
            if not (is_total and own_deal):  # else it sums up only this row's part
                figure = Figure(part if is_total else line.part or part, line.row, column)
                scores.deals.setdefault(own_deal or deal, []).append(figure)


def _add_totals(match: PartialMatch, line: Line) -> None:
    for team, (figure,) in line.teams:
        if scores := match.teams.get(team_key(team)):
            deal = figure.deal or max(scores.deals)
            scores.deals[deal].append(Figure(line.part, line.row, figure.column))


def without_long_runs(
    matches: list[PartialMatch], layout: Layout, findings: Findings
) -> list[PartialMatch]:
    """Ask about a run of deals that may be several matches, with nothing between them."""
    is_numbered = layout.columns[Role.DEAL] or layout.has_deals_across
    long = (match for match in matches if match.length >= 2 * len(STANDARD.minimums))
    run = next(
        (m for m in long if not is_numbered or len({x.date_above for x in m.lines}) > 1), None
    )
    if run is None:
        return matches
    text = f"{run.row.place()}: {run.length} deals follow. How many make a match?"
    sizes = {str(size): f"{size} deals" for size in (3, 4, 5)}
    if (answer := findings.ask(Topic.DEALS, text, **sizes, all="All of them")) not in sizes:
        return matches
    lines, size = [], int(answer or 0)
    for match in matches:
        counts = Counter[object]()
        for line in match.lines:
            counts[key := (team_key(line.teams[0][0]), line.part)] += 1
            before, deal = divmod((line.deal or counts[key]) - 1, size)
            lines.append(line._replace(deal=deal + 1, place=(match, before)))
    return group_rows(lines, layout, are_matches=False)
