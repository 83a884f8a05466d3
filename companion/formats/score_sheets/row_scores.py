"""Takes one team's name, scores, totals and ticks out of a row."""

from collections.abc import Callable
from typing import TypeVar

from companion.formats.cells import (
    as_number,
    is_blank,
    read_number,
    read_players,
    read_text,
    read_tick,
)
from companion.formats.findings import Findings
from companion.formats.grid import CellError, Row
from companion.formats.preview import Role
from companion.formats.score_sheets.headings import heading_role
from companion.formats.score_sheets.layout import TeamColumns
from companion.formats.score_sheets.partial_match import (
    Cell,
    PartialMatch,
    Slot,
    StatedTotal,
    TeamScores,
    WentOut,
    team_key,
)
from companion.scoring.match import LONGEST_NAME, Team

T = TypeVar("T")


def read_cell(row: Row, column: int, parse: Callable[[str], T]) -> T:
    try:
        return parse(row.cell(column))
    except ValueError as error:
        raise CellError(row, column, error) from None


def read_team(row: Row, side: TeamColumns, header: Row) -> Team:
    if side.heading:
        return Team(read_cell(header, side.scores[0].column, lambda _: read_players(side.heading)))
    filled = [column for column in side.players if not is_blank(row.cell(column))]
    players = tuple(player for column in filled for player in read_cell(row, column, read_players))
    if not players:
        column = side.players[0] if side.team is None else side.team
        return Team(read_cell(row, column, read_players))
    if side.team is None or as_number(row.cell(side.team)) is not None:
        return Team(players)
    return Team(players, read_cell(row, side.team, lambda text: read_text(text, LONGEST_NAME)))


def add_scores(
    line: TeamScores, row: Row, side: TeamColumns, slot: Slot, findings: Findings
) -> None:
    """From the row of a deal, or of a whole match where the deals run across."""
    row_deal, part = slot
    for figure in side.scores:
        deal = figure.deal or row_deal
        if is_blank(row.cell(figure.column)):
            line.blanks.setdefault(deal, (row, figure.column))
            continue
        points = read_cell(row, figure.column, read_number)
        if figure.is_taken_off or heading_role(part) is Role.PENALTY:
            points = -abs(points)
        line.scores[deal] = line.scores.get(deal, 0) + points
    is_across = side.scores[0].deal is not None
    for figure in side.totals:
        if (total := _read_total(row, figure.column, findings)) is not None:
            line.claims.append(
                StatedTotal(
                    (row, figure.column),
                    total,
                    figure.deal if is_across else row_deal,
                    may_be_deal=figure.role is Role.TOTAL or len(side.scores) > 1,
                    may_be_match=figure.role is Role.TOTAL and not is_across,
                )
            )


def add_totals(
    line: TeamScores, row: Row, side: TeamColumns, deal: int, findings: Findings
) -> None:
    """From a row of totals, below or between the deals."""
    # Under several parts stands either the total of each, or one total of them all.
    filled = [f for f in side.totals if not is_blank(row.cell(f.column))][:1]
    filled = filled or [f for f in side.scores if not is_blank(row.cell(f.column))]
    total = 0
    for figure in filled:
        points = _read_total(row, figure.column, findings)
        if points is None:
            return
        total += -abs(points) if figure.is_taken_off and len(filled) > 1 else points
    if filled:
        has_parts = len(line.slots) > line.last_deal
        line.claims.append(StatedTotal((row, filled[0].column), total, deal, may_be_deal=has_parts))


def mark_went_out(draft: PartialMatch, line: TeamScores | None, cell: Cell, deal: int) -> None:
    """A tick stands for `line`. Anything else should name a team or a player."""
    row, column = cell
    try:
        if not read_tick(row.cell(column)):
            return
    except ValueError:
        line = None
    players = line.team.players if line else read_cell(row, column, read_players)
    draft.outs.append(WentOut(cell, deal, team_key(Team(players))))


def _read_total(row: Row, column: int, findings: Findings) -> int | None:
    if is_blank(row.cell(column)):
        return None
    try:
        return read_cell(row, column, read_number)
    except CellError as error:
        findings.skipped.add(f"{error} This total was not compared.")
        return None
