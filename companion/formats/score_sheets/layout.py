"""From the roles of a table's columns to where each team's scores stand.

Every layout is a matter of where the team and the deal are named: in the row or in the heading.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.formats.grid import column_letters
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import (
    POINT_WORDS,
    deal_label,
    heading_role,
    is_plain,
    plain_words,
    split_heading,
)
from companion.scoring.wording import listed, quoted

_ADDED = (Role.TEAM_SCORE, Role.DEAL_SCORE, Role.SCORE, Role.PENALTY)


class LayoutError(ValueError):
    """The columns' roles make no score sheet."""


class NoScoresError(LayoutError):
    """The table may be something else altogether, such as a list of players."""


@dataclass(frozen=True)
class ScoreColumn:
    column: int
    role: Role
    deal: int | None = None  # None where the row tells
    is_taken_off: bool = False


@dataclass
class TeamColumns:
    """The columns of one team. A row of a pad has several teams."""

    heading: str = ""  # the team, where the header names it
    team: int | None = None
    players: list[int] = field(default_factory=list)
    scores: list[ScoreColumn] = field(default_factory=list)
    totals: list[ScoreColumn] = field(default_factory=list)
    went_out: int | None = None


@dataclass(frozen=True)
class Layout:
    """Which columns of a table hold the date, the match, the deal and each team."""

    teams: list[TeamColumns]
    date: int | None
    match: int | None
    deal: int | None
    notes: list[int]
    who_went_out: int | None  # one column for all teams, which names the team
    has_only_totals: bool

    @property
    def is_pad(self) -> bool:
        return bool(self.teams[0].heading)

    @property
    def has_deals_across(self) -> bool:
        return self.teams[0].scores[0].deal is not None

    @property
    def names_deals(self) -> bool:
        return self.deal is not None or self.has_deals_across

    @property
    def names_matches(self) -> bool:
        return self.date is not None or self.match is not None

    @property
    def description(self) -> str:
        if self.has_deals_across:
            return "a row for each team and match, with the deals across"
        if self.is_pad:
            return "a pad with the teams across and the scores down"
        if len(self.teams) > 1:
            return "the teams side by side in each row"
        return f"a row for each team and {'deal' if self.names_deals else 'match'}"


def make_layout(headings: tuple[str, ...], roles: tuple[Role, ...]) -> Layout:
    def having(*wanted: Role) -> list[int]:
        return [column for column, role in enumerate(roles) if role in wanted]

    def only(role: Role) -> int | None:
        if len(columns := having(role)) > 1:
            raise LayoutError(
                f"Columns {_letters(columns)} are all “{role.label}”. Leave all but one out, "
                "or put pads that stand side by side below one another."
            )
        return columns[0] if columns else None

    date, match, deal = only(Role.DATE), only(Role.MATCH), only(Role.DEAL)
    went_out = having(Role.WENT_OUT)
    if having(Role.TEAM_SCORE):
        if clashing := having(Role.TEAM, Role.PLAYER, Role.DEAL_SCORE):
            raise LayoutError(
                f"The teams are in the headings, so column {_letters(clashing[:1])} cannot be "
                f"“{roles[clashing[0]].label}”."
            )
        teams = _teams_in_header(headings, roles)
    else:
        teams = _teams_in_rows(headings, roles)
    has_only_totals = not any(team.scores for team in teams)
    for team in teams:
        _use_total_as_score(team)
    is_shared = len(teams) > 1 and len(went_out) == 1
    layout = Layout(
        teams,
        date,
        match,
        deal,
        having(Role.NOTE),
        went_out[0] if is_shared else None,
        has_only_totals,
    )
    if layout.has_deals_across and deal is not None:
        raise LayoutError(f"The deals are in the headings, so leave column {_letters([deal])} out.")
    if not (layout.names_deals or layout.names_matches or len(teams) > 1):
        raise NoScoresError("No column tells the deal, the match or the date.")
    return layout


def _teams_in_header(headings: Sequence[str], roles: Sequence[Role]) -> list[TeamColumns]:
    names = _team_names(headings, roles)
    teams = {name: TeamColumns(name) for name in names.values()}
    if len(teams) < 2:
        raise NoScoresError("A pad needs a column of scores for each of two teams or more.")
    outs = roles.count(Role.WENT_OUT)
    team = next(iter(teams.values()))
    for column, (heading, role) in enumerate(zip(headings, roles, strict=True)):
        # A column that names no team belongs to the one on its left.
        team = teams.get(names.get(column) or split_heading(heading)[0], team)
        if role in _ADDED:
            team.scores.append(ScoreColumn(column, role, is_taken_off=role is Role.PENALTY))
        elif role in TOTALS:
            team.totals.append(ScoreColumn(column, role))
        elif role is Role.WENT_OUT and outs > 1:
            team.went_out = column
    return list(teams.values())


def _team_names(headings: Sequence[str], roles: Sequence[Role]) -> dict[int, str]:
    """Each score column's team. 'Ann books' and 'Ann cards' are Ann's; 'Red Cards' is a name."""
    stems = Counter(split_heading(heading)[0] for heading in headings)
    names: dict[int, str] = {}
    for column, heading in enumerate(headings):
        if roles[column] is not Role.TEAM_SCORE:
            continue
        if not heading:
            raise LayoutError(f"Column {_letters([column])} has no team’s name above it.")
        if any(headings[other] == heading for other in names):
            raise LayoutError(f"{quoted(heading)} heads two columns. Add an initial to one.")
        name, holds = split_heading(heading)
        says_score = set(plain_words(holds).split()) <= POINT_WORDS | {"total", "final"}
        is_shared = stems[name] > 1 and not is_plain(name)
        names[column] = name if name and (says_score or is_shared) else heading
    return names


def _teams_in_rows(headings: Sequence[str], roles: Sequence[Role]) -> list[TeamColumns]:
    count = max(roles.count(Role.TEAM), 1)
    if Role.TEAM not in roles and Role.PLAYER not in roles:
        raise NoScoresError(
            "No column names the teams, nor do two teams or more head a column of scores."
        )

    def share(team: int, *wanted: Role) -> list[int]:
        """A team's columns of these roles. The first team has the first of them."""
        columns = [column for column, role in enumerate(roles) if role in wanted]
        each, spare = divmod(len(columns), count)
        if spare and wanted != (Role.WENT_OUT,):
            raise LayoutError(f"Columns {_letters(columns)} do not divide among {count} teams.")
        return columns[team * each : (team + 1) * each]

    teams = []
    for index in range(count):
        team = TeamColumns(
            team=next(iter(share(index, Role.TEAM)), None),
            players=share(index, Role.PLAYER),
            went_out=next(iter(share(index, Role.WENT_OUT)), None),
        )
        _add_figures(team, sorted(share(index, *_ADDED) + share(index, *TOTALS)), headings, roles)
        teams.append(team)
    return teams


def _add_figures(
    team: TeamColumns, columns: list[int], headings: Sequence[str], roles: Sequence[Role]
) -> None:
    deals = _number_deals([c for c in columns if roles[c] is Role.DEAL_SCORE], headings)
    deal = None
    for column in columns:
        role, label = roles[column], deal_label(headings[column])
        deal = deals.get(column, deal)
        if role in TOTALS:
            is_of_deal = role is Role.RUNNING_TOTAL or label is not None
            team.totals.append(ScoreColumn(column, role, deal if is_of_deal else None))
        else:
            # Points beside the deals count with the deal on their left.
            own = deal or min(deals.values(), default=None)
            is_penalty = (
                role is Role.DEAL_SCORE and label and heading_role(label.part) is Role.PENALTY
            )
            team.scores.append(
                ScoreColumn(column, role, own, role is Role.PENALTY or bool(is_penalty))
            )


def _number_deals(columns: list[int], headings: Sequence[str]) -> dict[int, int]:
    """Each column's deal: by the headings if those tell, or else from left to right."""
    labels = {column: label for column in columns if (label := deal_label(headings[column]))}
    if len(labels) < len(columns):
        return {column: deal for deal, column in enumerate(columns, 1)}
    if any(label.is_minimum for label in labels.values()):
        minimums = sorted({label.number for label in labels.values()})
        return {column: minimums.index(label.number) + 1 for column, label in labels.items()}
    if len(set(labels.values())) < len(labels):
        raise LayoutError("Two columns are headed with the same deal.")
    return {column: label.number for column, label in labels.items()}


def _use_total_as_score(team: TeamColumns) -> None:
    if team.scores:
        return
    total = next((each for each in team.totals if each.role is Role.TOTAL), None)
    if total is None:
        raise NoScoresError("No column holds the scores.")
    team.totals.remove(total)
    team.scores.append(total)


def _letters(columns: Sequence[int]) -> str:
    return listed(map(column_letters, columns))
