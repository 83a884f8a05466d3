"""Reads the rows of one table into drafts of matches."""

from collections import Counter
from itertools import pairwise
from statistics import median_low

from companion.formats.cells import as_number, is_blank, is_failed, read_text
from companion.formats.dates import DateReader, WrittenDate
from companion.formats.findings import Findings
from companion.formats.grid import CellError, Row
from companion.formats.preview import Role
from companion.formats.score_sheets.group_rows import RowDetails, RowGrouper
from companion.formats.score_sheets.headings import (
    deal_label,
    heading_role,
    is_plain,
    is_total_label,
    plain_words,
)
from companion.formats.score_sheets.layout import Layout
from companion.formats.score_sheets.part_rows import guess_part_rows, part_name
from companion.formats.score_sheets.partial_match import PartialMatch, Slot, team_key
from companion.formats.score_sheets.row_scores import (
    add_scores,
    add_totals,
    mark_went_out,
    read_cell,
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
        plan: Layout,
        matcher: RowGrouper,
        date_reader: DateReader,
        findings: Findings,
    ) -> None:
        self._table = table
        self._plan = plan
        self._matcher = matcher
        self._date_reader = date_reader
        self._findings = findings
        self._figures = [f.column for side in plan.sides for f in (*side.scores, *side.totals)]
        self._has_only_totals = _gives_only_totals(table, plan)
        self._divides = _find_divides(table, plan)
        self._parts = guess_part_rows(table, plan)
        self._earlier_drafts = len(matcher.drafts)
        self._draft: PartialMatch | None = None
        self._deal = 0  # the one last named
        self._minimums: list[int] = []
        self._title_date: WrittenDate | None = None

    def read(self) -> None:
        self._matcher.divide()
        if books := self._parts.uncounted_books:
            reason = "counts books, and no row gives their points. Add each deal’s whole score."
            label = quoted(books.cell(self._plan.deal))
            self._findings.errors.add(CellError(books, None, f"{label} {reason}"))
        for row in self._table.titles:
            self._read_title(row, "is a title")
        if self._plan.date is None:
            header = self._table.header
            self._title_date = (
                self._date_reader.read_title(header)
                or self._title_date
                or self._date_reader.read_worksheet_name(header)
            )
        table_date = self._title_date
        for row in self._table.body:
            if row.number in self._divides:
                self._matcher.divide()
            try:
                self._read_row(row)
            except CellError as error:
                self._findings.errors.add(error)
                if self._draft:
                    self._draft.has_wrong_cell = True
        drafts = self._matcher.drafts[self._earlier_drafts :]
        if table_date and len(drafts) > 1 and not self._plan.is_pad:
            drafts[0].date = None
            self._findings.notes.add("A date above a list of several matches was given to none.")

    def _read_title(self, row: Row, reason: str) -> None:
        date = self._date_reader.read_title(row) if self._plan.date is None else None
        if date:
            self._title_date = date
            self._findings.notes.add("The date above a match was taken for the day it was played.")
        else:
            self._findings.skip(row, reason)

    def _read_row(self, row: Row) -> None:
        plan = self._plan
        self._check_width(row)
        label = row.cell(plan.deal)
        names = [row.cell(c) for side in plan.sides for c in (side.team, *side.players)]
        is_of_team = plan.is_pad or any(name and not is_total_label(name) for name in names)
        texts = [row.cell(column) for column in self._figures]
        has_figures = any(as_number(text) is not None or is_failed(text) for text in texts)
        margin = (label, row.cell(plan.date), row.cell(plan.match), row.cell(0))
        part = self._parts.roles.get(part_name(label))
        if any(map(is_total_label, (*margin, *names))) and part is not Role.SCORE:
            self._read_total_row(row, is_of_team)
        elif part is Role.IGNORE and heading_role(label) is not Role.WENT_OUT:
            self._findings.skip(row, "is not added to the score")
        elif plan.is_pad and label and not deal_label(label):
            self._read_labelled_row(row, label, has_figures)
        elif not has_figures and not deal_label(label) and (plan.is_pad or not is_of_team):
            self._read_title(row, "holds no scores")
        elif plan.is_pad and not label and self._is_unlabelled_total(row):
            self._read_total_row(row, is_of_team)
        else:
            self._read_scores(row, self._read_slot(row))

    def _check_width(self, row: Row) -> None:
        """An unquoted 1,250 in a CSV file shifts every cell after it."""
        width = len(self._table.header.cells)
        if width and not row.worksheet and any(as_number(t) is not None for t in row.cells[width:]):
            reason = "The row has more cells than the header. Is a number like 1,250 split in two?"
            raise CellError(row, width, reason)

    def _read_labelled_row(self, row: Row, label: str, has_figures: bool) -> None:
        """A row of a pad that names no deal: a part of the one above, or something else."""
        said = heading_role(label)
        role = self._parts.roles.get(part_name(label), said)
        if role is Role.TOTAL:
            self._read_total_row(row, is_of_team=True)
        elif self._draft and role in _PARTS and has_figures:
            self._findings.notes.add(f"The rows {quoted(label)} count with the deal above them.")
            self._read_scores(row, (self._deal, plain_words(label)))
        elif self._draft and said is Role.WENT_OUT:
            for side in self._plan.sides:
                line = self._draft.line(read_team(row, side, self._table.header), row)
                mark_went_out(self._draft, line, (row, side.scores[0].column), self._deal)
        elif has_figures and not is_plain(label):
            raise CellError(row, self._plan.deal, _no_deal(label))
        else:
            self._read_title(row, "is no deal")

    def _is_unlabelled_total(self, row: Row) -> bool:
        if not self._draft or self._has_only_totals:
            return False
        if self._plan.deal is not None:
            return True
        lines = self._draft.lines.values()
        written = [as_number(row.cell(side.scores[0].column)) or 0 for side in self._plan.sides]
        return self._deal > 1 and written == [sum(line.scores.values()) for line in lines]

    def _read_total_row(self, row: Row, is_of_team: bool) -> None:
        several = len(self._matcher.drafts) > self._earlier_drafts + 1
        is_grand = several and any("grand" in plain_words(text) for text in row.cells)
        if not (self._draft and is_of_team) or self._has_only_totals or is_grand:
            self._findings.skip(row, "is a row of totals")
            return
        for side in self._plan.sides:
            line = self._draft.lines.get(team_key(read_team(row, side, self._table.header)))
            if line:
                add_totals(line, row, side, self._deal, self._findings)

    def _read_slot(self, row: Row) -> Slot | None:
        text = row.cell(self._plan.deal)
        if self._plan.deal is None:
            return None
        if not text and self._deal:
            return self._deal, ""
        label = deal_label(text)
        if not label:
            raise CellError(row, self._plan.deal, _no_deal(text))
        if not label.is_minimum:
            return label.number, label.part
        if label.number not in self._minimums:
            self._minimums.append(label.number)
        return self._minimums.index(label.number) + 1, label.part

    def _read_scores(self, row: Row, slot: Slot | None) -> None:
        plan = self._plan
        sides = [s for s in plan.sides if s.heading or len(plan.sides) == 1 or row.cell(s.team)]
        sides = sides or plan.sides
        teams = [read_team(row, side, self._table.header) for side in sides]
        if slot and self._sums_parts(slot[1]) and self._has_scores(teams[0], slot[0]):
            self._read_total_row(row, is_of_team=True)
            return
        slots = [slot] if slot else self._slots_across()
        draft = self._find_draft(row, teams, slots, slot[0] if slot else None)
        slots = slots or [(draft.last_deal(teams[0]) + 1, "")]
        self._deal = slots[-1][0]
        if self._deal > MOST_DEALS:
            reason = f"A match has at most {MOST_DEALS} deals. Add a column that numbers matches."
            self._matcher.divide()
            raise CellError(row, None, reason)
        lines = [draft.line(team, row) for team in teams]
        for side, line in zip(sides, lines, strict=True):
            line.fill(slots)
            add_scores(line, row, side, slots[0], self._findings)
            if side.went_out is not None and not plan.has_deals_across:
                mark_went_out(draft, line, (row, side.went_out), self._deal)
        if plan.who_went_out is not None:
            mark_went_out(draft, None, (row, plan.who_went_out), self._deal)
        for column in plan.notes:
            draft.notes[read_cell(row, column, lambda text: read_text(text, LONGEST_NOTE))] = None

    def _sums_parts(self, part: str) -> bool:
        return is_total_label(part) or self._parts.roles.get(part) is Role.TOTAL

    def _has_scores(self, team: Team, deal: int) -> bool:
        line = self._draft and self._draft.lines.get(team_key(team))
        return bool(line and deal == self._deal and deal in line.scores)

    def _slots_across(self) -> list[Slot]:
        if self._has_only_totals:
            return [(1, "")]
        return [(figure.deal, "") for figure in self._plan.sides[0].scores if figure.deal]

    def _find_draft(
        self, row: Row, teams: list[Team], slots: list[Slot], deal: int | None
    ) -> PartialMatch:
        date = None
        if self._plan.date is not None and not is_blank(row.cell(self._plan.date)):
            date = self._date_reader.read(row, self._plan.date)
        number = ""
        if self._plan.match is not None:
            number = read_cell(row, self._plan.match, _read_match_number)
        self._draft = self._matcher.draft_for(row, RowDetails(date, number, teams, slots, deal))
        self._draft.has_only_totals = self._has_only_totals
        if self._draft.row is row and self._title_date:
            self._draft.date = self._title_date
        self._title_date = None
        return self._draft


def _read_match_number(text: str) -> str:
    """A match may also go by a name, such as 'Easter'."""
    if is_failed(text) or plain_words(text) in ("n a", "nan", "inf"):
        raise ValueError(f"{quoted(text)} is not the number of a match.")
    return str(as_number(text) or plain_words(text))


def _no_deal(text: str) -> str:
    return f"{quoted(text)} is not a deal from 1 to {MOST_DEALS}." if text else "The deal is blank."


def _gives_only_totals(table: Table, plan: Layout) -> bool:
    """Where no deals are named, a team with a row or two to a date has only its final totals."""
    if plan.names_deals:
        return False
    if plan.has_only_totals or not (plan.names_matches or plan.is_pad):
        return True
    if not plan.names_matches:
        return False
    rows: Counter[tuple[str, ...]] = Counter()
    date = match = ""
    for row in table.body:
        date, match = row.cell(plan.date) or date, row.cell(plan.match) or match
        rows[date, match, *(row.cell(c) for c in (plan.sides[0].team, *plan.sides[0].players))] += 1
    return median_low(rows.values()) < _FEWEST_DEALS


def _find_divides(table: Table, plan: Layout) -> set[int]:
    """The rows that start a match, where no column numbers the matches or the deals."""
    if plan.match is not None or plan.deal is not None:
        return set()
    body = table.body
    after_gaps = [i for i in range(1, len(body)) if body[i].number > body[i - 1].number + 1]
    # A stray blank row would leave too few rows on one side to be a match.
    fewest = 2 if plan.has_deals_across else _FEWEST_DEALS
    is_regular = all(end - start >= fewest for start, end in pairwise([0, *after_gaps, len(body)]))
    divides = {body[index].number for index in after_gaps if is_regular}
    if plan.has_deals_across:  # the dates begin or stop
        divides |= {
            row.number
            for above, row in pairwise(body)
            if bool(above.cell(plan.date)) != bool(row.cell(plan.date))
        }
    return divides
