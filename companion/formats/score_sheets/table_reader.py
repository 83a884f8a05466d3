"""Reads the rows of one table into partial matches."""

from collections import Counter
from itertools import pairwise
from statistics import median_low

from companion.formats.cells import as_number, is_blank, is_failed, read_text
from companion.formats.dates import DateReader, WrittenDate
from companion.formats.grid import CellError, Row
from companion.formats.preview import Findings, Role
from companion.formats.score_sheets.group_rows import (
    PartialMatch,
    RowDetails,
    RowGrouper,
    Slot,
    team_key,
)
from companion.formats.score_sheets.headings import (
    deal_label,
    heading_role,
    is_plain,
    is_total_label,
    plain_words,
)
from companion.formats.score_sheets.layout import Layout
from companion.formats.score_sheets.parts import guess_part_rows, part_name
from companion.formats.score_sheets.row_scores import (
    add_scores,
    add_totals,
    mark_went_out,
    read_team,
)
from companion.formats.score_sheets.tables import Table
from companion.scoring.match import LONGEST_NOTE, Team
from companion.scoring.settings import MOST_DEALS
from companion.scoring.wording import quoted

_FEWEST_DEALS = 3
_PARTS = (Role.SCORE, Role.PENALTY, Role.WENT_OUT)


class TableReader:
    def __init__(
        self,
        table: Table,
        layout: Layout,
        grouper: RowGrouper,
        date_reader: DateReader,
        findings: Findings,
    ) -> None:
        self._table = table
        self._layout = layout
        self._grouper = grouper
        self._date_reader = date_reader
        self._findings = findings
        self._figures = [
            f.column for columns in layout.teams for f in (*columns.scores, *columns.totals)
        ]
        self._has_only_totals = _gives_only_totals(table, layout)
        self._first_rows = _find_first_rows(table, layout)
        self._parts = guess_part_rows(table, layout)
        self._earlier_matches = len(grouper.partials)
        self._partial: PartialMatch | None = None
        self._deal = 0  # the one last named
        self._minimums: list[int] = []
        self._title_date: WrittenDate | None = None

    def read(self) -> None:
        self._grouper.end_match()
        if books := self._parts.uncounted_books:
            reason = "counts books, and no row gives their points. Add each deal’s whole score."
            label = quoted(books.cell(self._layout.deal))
            self._findings.errors.add(CellError(books, None, f"{label} {reason}"))
        for row in self._table.titles:
            self._read_title(row, "is a title")
        if self._layout.date is None:
            header = self._table.header
            self._title_date = (
                self._date_reader.read_title(header)
                or self._title_date
                or self._date_reader.read_worksheet_name(header)
            )
        table_date = self._title_date
        for row in self._table.body:
            if row.number in self._first_rows:
                self._grouper.end_match()
            try:
                self._read_row(row)
            except CellError as error:
                self._findings.errors.add(error)
                if self._partial:
                    self._partial.has_wrong_cell = True
        partials = self._grouper.partials[self._earlier_matches :]
        if table_date and len(partials) > 1 and not self._layout.is_pad:
            partials[0].date = None
            self._findings.notes.add("A date above a list of several matches was given to none.")

    def _read_title(self, row: Row, reason: str) -> None:
        date = self._date_reader.read_title(row) if self._layout.date is None else None
        if date:
            self._title_date = date
            self._findings.notes.add("The date above a match was taken for the day it was played.")
        else:
            self._findings.skip(row, reason)

    def _read_row(self, row: Row) -> None:
        layout = self._layout
        self._check_width(row)
        label = row.cell(layout.deal)
        names = [row.cell(c) for columns in layout.teams for c in (columns.team, *columns.players)]
        is_of_team = layout.is_pad or any(name and not is_total_label(name) for name in names)
        texts = [row.cell(column) for column in self._figures]
        has_figures = any(as_number(text) is not None or is_failed(text) for text in texts)
        margin = (label, row.cell(layout.date), row.cell(layout.match), row.cell(0))
        part = self._parts.roles.get(part_name(label))
        if any(map(is_total_label, (*margin, *names))) and part is not Role.SCORE:
            self._read_total_row(row, is_of_team)
        elif part is Role.IGNORE and heading_role(label) is not Role.WENT_OUT:
            self._findings.skip(row, "is not added to the score")
        elif layout.is_pad and label and not deal_label(label):
            self._read_labelled_row(row, label, has_figures)
        elif not has_figures and not deal_label(label) and (layout.is_pad or not is_of_team):
            self._read_title(row, "holds no scores")
        elif layout.is_pad and not label and self._is_unlabelled_total(row):
            self._read_total_row(row, is_of_team)
        else:
            self._read_scores(row, self._read_slot(row))

    def _check_width(self, row: Row) -> None:
        """Refuse a row that is too wide: an unquoted 1,250 in CSV shifts every cell after it."""
        width = len(self._table.header.cells)
        if width and not row.worksheet and any(as_number(t) is not None for t in row.cells[width:]):
            reason = "The row has more cells than the header. Is a number like 1,250 split in two?"
            raise CellError(row, width, reason)

    def _read_labelled_row(self, row: Row, label: str, has_figures: bool) -> None:
        """Read a pad's row that names no deal: a part of the one above, or something else."""
        suggested = heading_role(label)
        role = self._parts.roles.get(part_name(label), suggested)
        if role is Role.TOTAL:
            self._read_total_row(row, is_of_team=True)
        elif self._partial and role in _PARTS and has_figures:
            self._findings.notes.add(f"The rows {quoted(label)} count with the deal above them.")
            self._read_scores(row, (self._deal, plain_words(label)))
        elif self._partial and suggested is Role.WENT_OUT:
            for columns in self._layout.teams:
                scored = self._partial.scores_of(read_team(row, columns, self._table.header), row)
                mark_went_out(self._partial, scored, (row, columns.scores[0].column), self._deal)
        elif has_figures and not is_plain(label):
            raise CellError(row, self._layout.deal, _no_deal(label))
        else:
            self._read_title(row, "is no deal")

    def _is_unlabelled_total(self, row: Row) -> bool:
        if not self._partial or self._has_only_totals:
            return False
        if self._layout.deal is not None:
            return True
        playing = self._partial.teams.values()
        written = [
            as_number(row.cell(columns.scores[0].column)) or 0 for columns in self._layout.teams
        ]
        return self._deal > 1 and written == [sum(scored.scores.values()) for scored in playing]

    def _read_total_row(self, row: Row, is_of_team: bool) -> None:
        several = len(self._grouper.partials) > self._earlier_matches + 1
        is_grand = several and any("grand" in plain_words(text) for text in row.cells)
        if not (self._partial and is_of_team) or self._has_only_totals or is_grand:
            self._findings.skip(row, "is a row of totals")
            return
        for columns in self._layout.teams:
            scored = self._partial.teams.get(team_key(read_team(row, columns, self._table.header)))
            if scored:
                add_totals(scored, row, columns, self._deal, self._findings)

    def _read_slot(self, row: Row) -> Slot | None:
        text = row.cell(self._layout.deal)
        if self._layout.deal is None:
            return None
        if not text and self._deal:
            return self._deal, ""
        label = deal_label(text)
        if not label:
            raise CellError(row, self._layout.deal, _no_deal(text))
        if not label.is_minimum:
            return label.number, label.part
        if label.number not in self._minimums:
            self._minimums.append(label.number)
        return self._minimums.index(label.number) + 1, label.part

    def _read_scores(self, row: Row, slot: Slot | None) -> None:
        layout = self._layout
        in_row = [
            c for c in layout.teams if c.heading or len(layout.teams) == 1 or row.cell(c.team)
        ]
        in_row = in_row or layout.teams
        teams = [read_team(row, columns, self._table.header) for columns in in_row]
        if slot and self._sums_parts(slot[1]) and self._has_scores(teams[0], slot[0]):
            self._read_total_row(row, is_of_team=True)
            return
        slots = [slot] if slot else self._slots_across()
        partial = self._find_match(row, teams, slots, slot[0] if slot else None)
        slots = slots or [(partial.last_deal(teams[0]) + 1, "")]
        self._deal = slots[-1][0]
        if self._deal > MOST_DEALS:
            reason = f"A match has at most {MOST_DEALS} deals. Add a column that numbers matches."
            self._grouper.end_match()
            raise CellError(row, None, reason)
        playing = [partial.scores_of(team, row) for team in teams]
        for columns, scored in zip(in_row, playing, strict=True):
            scored.add_slots(slots)
            add_scores(scored, row, columns, slots[0], self._findings)
            if columns.went_out is not None and not layout.has_deals_across:
                mark_went_out(partial, scored, (row, columns.went_out), self._deal)
        if layout.who_went_out is not None:
            mark_went_out(partial, None, (row, layout.who_went_out), self._deal)
        for column in layout.notes:
            partial.notes[row.read(column, lambda text: read_text(text, LONGEST_NOTE))] = None

    def _sums_parts(self, part: str) -> bool:
        return is_total_label(part) or self._parts.roles.get(part) is Role.TOTAL

    def _has_scores(self, team: Team, deal: int) -> bool:
        scored = self._partial and self._partial.teams.get(team_key(team))
        return bool(scored and deal == self._deal and deal in scored.scores)

    def _slots_across(self) -> list[Slot]:
        if self._has_only_totals:
            return [(1, "")]
        return [(each.deal, "") for each in self._layout.teams[0].scores if each.deal]

    def _find_match(
        self, row: Row, teams: list[Team], slots: list[Slot], deal: int | None
    ) -> PartialMatch:
        date = None
        if self._layout.date is not None and not is_blank(row.cell(self._layout.date)):
            date = self._date_reader.read(row, self._layout.date)
        number = ""
        if self._layout.match is not None:
            number = row.read(self._layout.match, _read_match_number)
        self._partial = self._grouper.match_for(row, RowDetails(date, number, teams, slots, deal))
        self._partial.has_only_totals = self._has_only_totals
        if self._partial.row is row and self._title_date:
            self._partial.date = self._title_date
        self._title_date = None
        return self._partial


def _read_match_number(text: str) -> str:
    """A match's number, or its name, such as 'Easter'."""
    if is_failed(text) or plain_words(text) in ("n a", "nan", "inf"):
        raise ValueError(f"{quoted(text)} is not the number of a match.")
    return str(as_number(text) or plain_words(text))


def _no_deal(text: str) -> str:
    return f"{quoted(text)} is not a deal from 1 to {MOST_DEALS}." if text else "The deal is blank."


def _gives_only_totals(table: Table, layout: Layout) -> bool:
    """Whether a table has only final totals: no deals, and a team has a row or two to a date."""
    if layout.names_deals:
        return False
    if layout.has_only_totals or not (layout.names_matches or layout.is_pad):
        return True
    if not layout.names_matches:
        return False
    rows: Counter[tuple[str, ...]] = Counter()
    date = match = ""
    for row in table.body:
        date, match = row.cell(layout.date) or date, row.cell(layout.match) or match
        rows[
            date, match, *(row.cell(c) for c in (layout.teams[0].team, *layout.teams[0].players))
        ] += 1
    return median_low(rows.values()) < _FEWEST_DEALS


def _find_first_rows(table: Table, layout: Layout) -> set[int]:
    """The rows that start a match, where no column numbers the matches or the deals."""
    if layout.match is not None or layout.deal is not None:
        return set()
    body = table.body
    after_gaps = [i for i in range(1, len(body)) if body[i].number > body[i - 1].number + 1]
    # A stray blank row would leave too few rows on one side to be a match.
    fewest = 2 if layout.has_deals_across else _FEWEST_DEALS
    is_regular = all(end - start >= fewest for start, end in pairwise([0, *after_gaps, len(body)]))
    first_rows = {body[index].number for index in after_gaps if is_regular}
    if layout.has_deals_across:  # the dates begin or stop
        first_rows |= {
            row.number
            for above, row in pairwise(body)
            if bool(above.cell(layout.date)) != bool(row.cell(layout.date))
        }
    return first_rows
