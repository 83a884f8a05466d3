"""From the roles of a table's columns to where each team's names and figures stand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.formats.grid import Row
from companion.formats.preview import Role
from companion.formats.score_sheets.columns import DATE_PARTS, FIGURES, NAMES, Sample, having
from companion.formats.score_sheets.headings import (
    OPPONENT_WORDS,
    POINT_WORDS,
    STANDINGS_WORDS,
    deal_label,
    has_word,
    heading_role,
    is_plain,
    plain_words,
    split_deal,
    split_name,
    split_side,
)
from companion.scoring.settings import MOST_DEALS
from companion.scoring.wording import listed, quoted

WHO_WENT_OUT = "who went out"  # the part of a column that all teams share
_SCORE_WORDS = POINT_WORDS | {"total", "final"}


class LayoutError(ValueError):
    """The columns' roles make no score sheet."""


class NoScoresError(LayoutError):
    """The table may be something else altogether, such as a list of players."""


class FigureColumn(NamedTuple):
    column: int
    deal: int | None  # None where the row tells
    part: str  # what the points are for, such as 'books' or 'total'; blank for a deal's score


@dataclass(eq=False)
class TeamColumns:
    heading: str = ""  # the team, where the header names it
    team: int | None = None
    players: list[int] = field(default_factory=list)
    figures: list[FigureColumn] = field(default_factory=list)

    @cached_property
    def names(self) -> list[int]:
        return self.players if self.team is None else [self.team, *self.players]


@dataclass(frozen=True)
class Layout:
    """The description of a table: the columns of each role, and of each team in a row."""

    columns: dict[Role, list[int]]
    teams: list[TeamColumns]
    names_deals: bool  # in its header

    def only(self, role: Role) -> int | None:
        return next(iter(self.columns[role]), None)

    @cached_property
    def names(self) -> list[int]:
        return [column for team in self.teams for column in team.names]

    @property
    def is_pad(self) -> bool:
        return bool(self.teams[0].heading)

    @property
    def has_deals_across(self) -> bool:
        return self.teams[0].figures[0].deal is not None

    @property
    def names_matches(self) -> bool:
        return any(self.columns[role] for role in (Role.DATE, Role.MATCH, Role.TABLE))

    @property
    def is_plainly_scores(self) -> bool:
        """Whether its own words tell it from standings, dues or the values of the cards."""
        return self.names_deals or any(self.columns[r] for r in (Role.DATE, Role.MATCH, Role.DEAL))

    def describe(self, are_matches: bool) -> str:
        row = "match" if are_matches or self.has_deals_across else "deal"
        across = ", with the deals across" if self.has_deals_across else ""
        return f"a row for each {'team and ' if len(self.teams) == 1 else ''}{row}{across}"


def make_layout(header: Row, proposed: Sequence[Sample]) -> Layout:
    """Tables of one kind share their roles, but each has its own names in its header."""
    samples = [replace(sample, heading=header.cell(sample.column)) for sample in proposed]
    dates = sorted(having(samples, Role.DATE), key=lambda s: plain_words(s.heading), reverse=True)
    for role in (Role.DATE, Role.DEAL, Role.PART):
        alike = having(samples, role)
        if len(alike) > 1 and tuple(plain_words(s.heading) for s in dates) != DATE_PARTS:
            letters = listed(header.column_name(sample.column) for sample in alike)
            raise LayoutError(f"Columns {letters} are all “{role.label}”. Leave all but one out.")
    names, figures = having(samples, *NAMES), having(samples, *FIGURES)
    if names and having(samples, Role.TEAM_SCORE):
        letter = header.column_name(names[0].column)
        raise LayoutError(f"The teams are in the headings, so column {letter} cannot name them.")
    if names and not any(s.has_points and s.role is not Role.WENT_OUT for s in figures):
        raise NoScoresError("No column holds the scores.")
    teams = _teams_in_rows(samples) if names else _teams_in_header(figures, header)
    for team in teams:
        _number_deals(team, samples, len(teams) == 1)
    columns = {role: [sample.column for sample in having(samples, role)] for role in Role}
    columns[Role.DATE] = [sample.column for sample in dates]
    used = {column for team in teams for column in team.names}
    columns[Role.OPPONENT] += [sample.column for sample in names if sample.column not in used]
    layout = Layout(columns, teams, any(deal_label(sample.heading) for sample in figures))
    if layout.has_deals_across and columns[Role.DEAL]:
        columns[Role.MATCH], columns[Role.DEAL] = columns[Role.MATCH] + columns[Role.DEAL], []
    if not layout.is_plainly_scores and any(has_word(s.heading, STANDINGS_WORDS) for s in samples):
        raise NoScoresError("It holds standings, and no column tells the match or the date.")
    return layout


def _teams_in_header(figures: Sequence[Sample], header: Row) -> list[TeamColumns]:
    split = {sample: split_name(split_deal(sample.heading)[1]) for sample in figures}
    stems, holdings = (Counter(pair[index] for pair in set(split.values())) for index in (0, 1))
    teams: dict[str, TeamColumns] = {}
    owners: dict[Sample, tuple[TeamColumns, str]] = {}
    for sample in having(figures, Role.TEAM_SCORE):
        name, holds = split[sample]
        # 'Ann score' is Ann's, as are 'Ann books' and 'Ann cards', but 'Total Chaos' is a name.
        says_score = has_word(holds, _SCORE_WORDS) and sample.heading.startswith(name)
        is_shared = stems[name] > 1 or (holdings[holds] > 1 and has_word(holds, _SCORE_WORDS))
        if not (name and (says_score or (is_shared and not is_plain(name)))):
            name, holds = split_deal(sample.heading)[1], ""
        if not name:
            letter = header.column_name(sample.column)
            raise LayoutError(f"Column {letter} has no team’s name above it.")
        if any(other.heading == sample.heading for other in owners):
            raise LayoutError(f"{quoted(name)} heads two columns. Add an initial to one.")
        owners[sample] = teams.setdefault(name.casefold(), TeamColumns(name)), holds
    if len(teams) < 2:
        raise NoScoresError("No column names the teams, nor do two teams or more head scores.")
    team = next(iter(teams.values()))
    for sample in figures:  # a column that names no team belongs to the one on its left
        name, holds = split[sample]
        team, part = owners.get(sample) or (teams.get(name.casefold(), team), holds or name)
        if sample not in owners and not sample.heading:
            part = "running total"
        team.figures.append(_figure(sample, part, figures))
    return list(teams.values())


def _teams_in_rows(samples: Sequence[Sample]) -> list[TeamColumns]:
    names, figures = having(samples, *NAMES), having(samples, *FIGURES)
    sides = _share_figures(figures, names)
    marks = {sample: split_side(sample.heading)[0] for sample in names}
    shares = [[s for s in names if (marks[s] or "1") == side] for side in sides]
    if len(sides) == 1:
        others = [s for s in having(names, Role.TEAM)[1:] if marks[s]]
        shares = [[s for s in names if s not in others and not has_word(s.heading, OPPONENT_WORDS)]]
    elif shares == [[], names] and has_word(names[0].heading, OPPONENT_WORDS):
        pass  # somebody's own list of matches, and the user is asked whose
    elif "won" in sides and not all(shares):
        raise LayoutError("No columns name the winner and the loser, whose scores these are.")
    elif len(names) % len(sides) == 0:
        each = len(names) // len(sides)
        if {len(share) for share in shares} != {each}:
            shares = [names[start : start + each] for start in range(0, len(names), each)]
    elif not all(shares) or sum(map(len, shares)) < len(names):
        raise LayoutError(f"The {len(names)} columns of names fit no {len(sides)} teams.")
    if not any(shares):
        raise NoScoresError("No column names the teams.")
    teams = []
    for share, own in zip(shares, sides.values(), strict=True):
        name = next((s.column for s in share if s.role is s.suggested is Role.TEAM), None)
        players = [sample.column for sample in share if sample.column != name]
        teams.append(TeamColumns("", name, players, own))
    return teams


def _share_figures(
    figures: Sequence[Sample], names: Sequence[Sample]
) -> dict[str, list[FigureColumn]]:
    """Each team's figures: by a mark such as 'T2' or 'Their', by repeated headings, or in turn."""
    rests = {sample: split_deal(sample.heading)[1] for sample in figures}
    scores = [sample for sample in figures if sample.role is not Role.WENT_OUT]
    marks = {split_side(rests[sample])[0] for sample in scores}
    marks = {"1", "2"} if marks == {"", "2"} else marks - {""}  # 'Score' and 'Their score'
    repeats, teams = Counter(s.heading for s in figures), having(names, Role.TEAM)
    count = max(len(marks), repeats[scores[0].heading] if scores and scores[0].heading else 1)
    is_in_turn = count == 1 and len(scores) % (len(teams) or 1) == 0
    count = len(teams) if is_in_turn and not split_deal(scores[0].heading)[0] else count
    is_opposed = any(has_word(sample.heading, OPPONENT_WORDS) for sample in names)
    if not 1 < count <= len(names) + is_opposed or (len(teams) == 1 and not is_opposed):
        own = [s for s in figures if not has_word(s.heading, OPPONENT_WORDS)]
        return {"1": [_figure(sample, plain_words(rests[sample]), ()) for sample in own]}
    by_mark = sorted(marks, key=lambda mark: (mark == "lost", mark)) if len(marks) == count else []
    sides = by_mark or [str(number) for number in range(1, count + 1)]
    shares: dict[str, list[FigureColumn]] = {side: [] for side in sides}
    for index, sample in enumerate(figures):
        side, part = split_side(rests[sample])
        if repeats[sample.heading] == count:
            side = sides[sum(other.heading == sample.heading for other in figures[:index])]
            part = plain_words(rests[sample])
        elif is_in_turn and sample in scores:
            side = sides[scores.index(sample) * count // len(scores)]
            part = part if len(scores) > count else ""
        elif not side and (sample not in scores or not split_side(rests[scores[0]])[0]):
            side = sides[0]
        shares.get(side, []).append(_figure(sample, part, figures))
    if not all(shares.values()):
        raise LayoutError("The headings do not tell which scores are whose.")
    return shares


def _figure(sample: Sample, part: str, others: Sequence[Sample]) -> FigureColumn:
    if sample.role is Role.WENT_OUT:
        part = WHO_WENT_OUT if len(having(others, Role.WENT_OUT)) == 1 else "went out"
    return FigureColumn(sample.column, split_deal(sample.heading)[0], part)


def _number_deals(team: TeamColumns, samples: Sequence[Sample], is_alone: bool) -> None:
    """Where deals run across, give each figure its deal: its own, or the one on its left."""
    figures = [
        FigureColumn(each.column, label.number, "")
        if each.deal is None and not team.heading and (label := deal_label(each.part))
        else each
        for each in team.figures
    ]
    chosen = [each for each in figures if samples[each.column].role is Role.DEAL_SCORE]
    unknown = [
        each
        for each in figures
        if is_alone
        and heading_role(each.part) in (None, Role.MATCH, Role.DEAL)
        and samples[each.column].has_points
    ]
    numbers = sorted({each.deal for each in figures if each.deal})
    is_unlabelled = len(unknown) > 1 and not (numbers or having(samples, Role.DEAL))
    is_unlabelled &= not any(has_word(each.part, POINT_WORDS) for each in figures)
    if any(each.deal is None for each in chosen) or is_unlabelled:
        deals = chosen or unknown
        if not chosen and _last_is_sum([samples[each.column].numbers for each in deals]):
            total = deals.pop()
            figures[figures.index(total)] = total._replace(part="total")
        figures = [
            FigureColumn(f.column, deals.index(f) + 1, "") if f in deals else f for f in figures
        ]
    elif numbers and numbers[-1] > MOST_DEALS:  # they are called by their minimums
        figures = [f._replace(deal=f.deal and numbers.index(f.deal) + 1) for f in figures]
    if len({(f.deal, f.part) for f in figures if f.deal}) < sum(bool(f.deal) for f in figures):
        raise LayoutError("Two columns are headed with the same deal.")
    deal = next((each.deal for each in figures if each.deal), None)
    team.figures = []
    for each in figures:
        if not (deal and each.deal is None and samples[each.column].role is Role.WENT_OUT):
            deal = each.deal or deal
            team.figures.append(each._replace(deal=deal))


def _last_is_sum(columns: Sequence[Sequence[int]]) -> bool:
    rows = list(zip(*columns, strict=False))
    return len(columns) > 2 and 2 * sum(sum(row[:-1]) == row[-1] for row in rows) > len(rows)
