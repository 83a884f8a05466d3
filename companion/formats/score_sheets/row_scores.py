"""Takes one team's name, scores, totals and ticks out of a row."""

from companion.formats.cells import (
    as_number,
    is_blank,
    read_integer,
    read_players,
    read_text,
    read_tick,
)
from companion.formats.grid import CellError, Row
from companion.formats.preview import Findings, Role
from companion.formats.score_sheets.group_rows import (
    Cell,
    PartialMatch,
    Slot,
    StatedTotal,
    TeamScores,
    WentOut,
    team_key,
)
from companion.formats.score_sheets.headings import heading_role
from companion.formats.score_sheets.layout import TeamColumns
from companion.scoring.match import LONGEST_NAME, Team


def read_team(row: Row, columns: TeamColumns, header: Row) -> Team:
    if columns.heading:
        return Team(header.read(columns.scores[0].column, lambda _: read_players(columns.heading)))
    filled = [column for column in columns.players if not is_blank(row.cell(column))]
    players = tuple(player for column in filled for player in row.read(column, read_players))
    if not players:
        column = columns.players[0] if columns.team is None else columns.team
        return Team(row.read(column, read_players))
    if columns.team is None or as_number(row.cell(columns.team)) is not None:
        return Team(players)
    return Team(players, row.read(columns.team, lambda text: read_text(text, LONGEST_NAME)))


def add_scores(
    scored: TeamScores, row: Row, columns: TeamColumns, slot: Slot, findings: Findings
) -> None:
    """Add a team's scores from the row of a deal, or of a match whose deals run across."""
    row_deal, part = slot
    for each in columns.scores:
        deal = each.deal or row_deal
        if is_blank(row.cell(each.column)):
            scored.blanks.setdefault(deal, (row, each.column))
            continue
        points = row.read(each.column, read_integer)
        if each.is_taken_off or heading_role(part) is Role.PENALTY:
            points = -abs(points)
        scored.scores[deal] = scored.scores.get(deal, 0) + points
    is_across = columns.scores[0].deal is not None
    for each in columns.totals:
        if (total := _read_total(row, each.column, findings)) is not None:
            scored.stated_totals.append(
                StatedTotal(
                    (row, each.column),
                    total,
                    each.deal if is_across else row_deal,
                    may_be_deal=each.role is Role.TOTAL or len(columns.scores) > 1,
                    may_be_match=each.role is Role.TOTAL and not is_across,
                )
            )


def add_totals(
    scored: TeamScores, row: Row, columns: TeamColumns, deal: int, findings: Findings
) -> None:
    """Note a team's stated total from a row of totals, below or between the deals."""
    # Under several parts stands either the total of each, or one total of them all.
    filled = [f for f in columns.totals if not is_blank(row.cell(f.column))][:1]
    filled = filled or [f for f in columns.scores if not is_blank(row.cell(f.column))]
    total = 0
    for each in filled:
        points = _read_total(row, each.column, findings)
        if points is None:
            return
        total += -abs(points) if each.is_taken_off and len(filled) > 1 else points
    if filled:
        has_parts = len(scored.slots) > scored.last_deal
        scored.stated_totals.append(
            StatedTotal((row, filled[0].column), total, deal, may_be_deal=has_parts)
        )


def mark_went_out(partial: PartialMatch, scored: TeamScores | None, cell: Cell, deal: int) -> None:
    """Note who went out. A tick stands for the given team; other text names a team or player."""
    row, column = cell
    try:
        if not read_tick(row.cell(column)):
            return
    except ValueError:
        scored = None
    players = scored.team.players if scored else row.read(column, read_players)
    partial.outs.append(WentOut(cell, deal, team_key(Team(players))))


def _read_total(row: Row, column: int, findings: Findings) -> int | None:
    if is_blank(row.cell(column)):
        return None
    try:
        return row.read(column, read_integer)
    except CellError as error:
        findings.skipped.add(f"{error} This total was not compared.")
        return None
