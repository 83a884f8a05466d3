"""Reads each row of a table by its layout: scores, a total, a title, or nothing of use."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import add
from typing import NamedTuple

from companion.formats.cells import as_number, is_blank, is_failed, read_players
from companion.formats.dates import DateReader, WrittenDate, find_date, find_date_in, is_date
from companion.formats.grid import CellError, Row
from companion.formats.preview import TOTALS, Findings, Role, Topic
from companion.formats.score_sheets.headings import (
    MATCH_LABEL,
    deal_label,
    heading_role,
    is_plain,
    is_total_label,
    plain_role,
    plain_words,
    split_side,
)
from companion.formats.score_sheets.layout import FigureColumn, Layout
from companion.formats.score_sheets.names import DITTO, PARTS, Legend, TeamReader, read_legend
from companion.formats.score_sheets.tables import Table
from companion.scoring.match import Team, name_key
from companion.scoring.settings import MOST_DEALS
from companion.scoring.wording import quoted

_SUMMARIES = (Role.IGNORE, *TOTALS)
_TITLE_LABELS = (Role.DATE, Role.MATCH)  # as in 'Game | 2'
_YEAR = re.compile(r"\b(?:19|20)\d\d\b(?![-–/]\d\d\b)")


class Line(NamedTuple):
    """What a row says. A blank date, match, table or deal is that of the row above."""

    table: Table
    row: Row
    teams: list[tuple[Team, list[FigureColumn]]]
    part: str
    deal: int | None = None
    is_total: bool = False
    starts: bool = False  # after a title, a header or a gap
    date: WrittenDate | None = None  # only its own
    date_above: WrittenDate | None = None
    number: str = ""
    place: tuple[object, ...] = ()  # its table or night, and all who play


class LineReader:
    """Reads one table. `legend` has the players of teams that the titles introduce."""

    def __init__(
        self,
        table: Table,
        layout: Layout,
        dates: DateReader,
        legend: Legend,
        findings: Findings,
    ) -> None:
        self._table, self._layout, self._dates = table, layout, dates
        self._legend, self._findings = legend, findings
        self._figures = [each.column for team in layout.teams for each in team.figures]
        self._names = layout.names
        self._label = layout.only(Role.DEAL)
        self._gaps = _rows_after_gaps(table, layout)
        self._above: dict[int, str] = {}  # the last filled cell of each column
        self._teams = TeamReader(table.header, layout, legend, findings)
        self._summary: tuple[int, str] | None = None  # the column and the label of a last total
        self._parts = {""}
        self._apart = False  # whether the row follows a blank one, in a table that has few
        # Each column's sum since the match began, and in the whole table.
        self._sums = self._all_sums = self._last = [0] * len(self._figures)
        self._rows_summed = 0
        self._minimums: list[int] = []
        self._deal: int | None = None
        self._date: WrittenDate | None = None
        self._year = self._number = ""
        self._starts = True
        counted = [t for c in layout.columns[Role.MATCH][:1] for t in table.filled(c, 30)]
        self._counts_matches = 2 * sum(as_number(t) is not None for t in counted) > len(counted)

    def read(self, above: Sequence[Line]) -> list[Line]:
        """The lines `above` may give their date to a 'Game 2' that has none of its own."""
        header, titles = self._table.header, self._table.titles
        worksheet = header._replace(cells=[header.worksheet])
        self._read_title(worksheet)
        for row in titles:
            self._skip(row, "Title", "" if self._read_title(row) else "is a title")
        self._read_title(header, has_teams=True)
        if not self._date and not self._read_title(worksheet) and (titles or header.columns):
            dated = (line for line in reversed(above) if line.row.worksheet == header.worksheet)
            self._date = next((line.date_above for line in dated if not line.is_total), None)
            self._table.has_date_of_another = bool(self._date)
        lines = []
        for index, row in enumerate(body := self._table.body):
            self._apart |= index > 2 and row.number - index > body[0].number == body[2].number - 2
            self._starts |= row.number in self._gaps
            try:
                if row.key in self._findings.choices.left_out:
                    self._skip(row, "Left out", "is left out, as you said")
                elif line := self._read_row(row):
                    lines.append(line)
            except CellError as error:
                self._table.marks[row.number] = "Not understood"
                self._findings.errors.add(error)
        if self._date and not any(line.date_above for line in lines):  # it stands at the foot
            return [line._replace(date_above=self._date) for line in lines]
        return lines

    def _skip(self, row: Row, mark: str, reason: str) -> None:
        self._table.marks[row.number] = mark
        if reason:
            self._findings.skip(row, reason)

    def _read_title(self, row: Row, *, has_teams: bool = False) -> bool:
        """Take a title's year, date, match or teams. Whether it has a date."""
        if row.key in self._findings.choices.left_out:
            return False
        if not has_teams:
            read_legend(row, self._legend)
        text = " ".join(row.cells)
        if len(years := set(_YEAR.findall(text))) == 1:
            self._year = years.pop()
        if date := self._dates.read_title(row, self._year):
            self._date, self._starts = date, True
        if label := MATCH_LABEL.search(text):
            self._number, self._starts = plain_words(label[0]), True
        return bool(date)

    def _read_row(self, row: Row) -> Line | None:
        layout, width = self._layout, len(self._table.header.cells)
        if width and not row.worksheet and any(as_number(t) is not None for t in row.cells[width:]):
            reason = "The row has more cells than the header. Is a number like 1,250 split in two?"
            raise CellError(row, width, reason)
        numbers = [as_number(row.cell(column)) for column in self._figures]
        has_figures = numbers.count(None) < len(numbers) or any(map(is_failed, row.cells))
        label, part = row.cell(self._label), row.cell(layout.only(Role.PART))
        deal = deal_label(label)
        if summary := self._summary_label(row):
            return self._read_summary(row, summary)
        if deal and (match := MATCH_LABEL.search(deal.rest)):  # 'Game 2, hand 1'
            self._number, deal = plain_words(match[0]), deal._replace(rest="")
        part = plain_words(part or (deal.rest if deal else label))
        names = (t for t in map(row.cell, self._names) if plain_role(t) not in _TITLE_LABELS)
        is_of_team = any(names) and sum(map(bool, row.cells)) > 1
        has_figures &= plain_role(row.cell(0)) not in _TITLE_LABELS or row.cell(0)[-1].isdigit()
        is_told = has_figures or deal or is_of_team or heading_role(part) is Role.WENT_OUT
        if not is_told or self._is_legend(row, part):
            self._read_words(row)
            return None
        is_numbered = re.search(r"\d(?!s)", label) and heading_role(label) not in PARTS
        if label and not deal and (is_numbered or not layout.is_pad):
            reason = f"{quoted(label)} is not a deal from 1 to {MOST_DEALS}."
            raise CellError(row, self._label, reason)
        if layout.is_pad and not (label or part) and self._is_unlabelled_total(numbers):
            return self._read_summary(row, "subtotal")
        self._add_to_sums(numbers)
        return self._read_scores(row, deal.number if deal else None, part)

    def _read_words(self, row: Row) -> None:
        if self._teams.read_row_of_names(row):
            self._read_title(row, has_teams=True)
            self._starts = True
            self._skip(row, "Teams", "")
        elif self._read_title(row):
            self._skip(row, "Date", "")
        else:
            self._skip(row, "Left out", "is no deal")

    def _summary_label(self, row: Row) -> str:
        """A label such as 'March total' or 'Average', which may also head a few rows."""
        layout, header = self._layout, self._table.header
        for column, text in enumerate(row.cells[: self._figures[0]]):
            is_label = not text[:1].isdigit() and heading_role(text) in _SUMMARIES
            if not is_label or column == layout.only(Role.PART):
                continue
            if "total" in text.lower() and (is_plain(text) or column not in self._names):
                self._summary = None if layout.is_pad or column in self._names else (column, text)
                return text
            is_last_round = (
                len(self._names) > 1 and all(map(row.cell, self._names)) and column != self._label
            )
            is_note = heading_role(header.cell(column)) in (Role.IGNORE, Role.NOTE)
            if is_plain(text) and not is_last_round and (is_total_label(text) or not is_note):
                return text
        if self._summary and (row.cell(self._summary[0]) or not any(map(row.cell, self._names))):
            self._summary = None
        return self._summary[1] if self._summary else ""

    def _is_legend(self, row: Row, part: str) -> bool:
        """Whether a new part stands apart below a pad, like a reminder of what books are worth."""
        if self._apart and part not in self._parts and part == plain_words(row.cell(self._label)):
            return self._layout.is_pad and not all(map(row.cell, self._figures))
        self._parts.add(part)
        return False

    def _is_unlabelled_total(self, numbers: list[int | None]) -> bool:
        if self._label is not None:
            return self._deal is not None
        sums = (self._all_sums, self._sums if self._rows_summed > 1 else [])
        return numbers in sums and self._all_sums != self._last

    def _add_to_sums(self, numbers: list[int | None]) -> None:
        self._last = [number or 0 for number in numbers]
        if self._starts:
            self._sums, self._rows_summed = [0] * len(numbers), 0
        self._sums = list(map(add, self._sums, self._last))
        self._all_sums = list(map(add, self._all_sums, self._last))
        self._rows_summed += 1

    def _read_summary(self, row: Row, label: str) -> Line | None:
        """Read a row of totals, to compare with the scores. Averages and the like are no use."""
        names = [text for text in map(row.cell, self._names) if text and text != label]
        if heading_role(label) not in TOTALS or not (names or self._layout.is_pad):
            self._skip(row, "Left out", "is no deal")
            return None
        teams = []
        for columns in self._layout.teams:
            filled = [each for each in columns.figures if not is_blank(row.cell(each.column))]
            totals = [each for each in filled if heading_role(each.part) in TOTALS] or filled
            if len(totals) == 1:
                teams.append((self._teams.read(row, columns), [totals[0]._replace(part="")]))
        if (
            self._rows_summed > 2
            and heading_role(label) is Role.TOTAL
            and not self._layout.columns[Role.PART]
        ):
            self._starts = self._label is None
        self._table.marks[row.number] = "Total"
        return Line(self._table, row, teams, plain_words(label), is_total=True)

    def _read_scores(self, row: Row, deal: int | None, part: str) -> Line:
        layout = self._layout
        if deal and deal > MOST_DEALS:
            self._minimums += [deal] * (deal not in self._minimums)
            deal = self._minimums.index(deal) + 1
        self._deal = deal or self._deal
        if self._label is not None and not self._deal and not part:
            raise CellError(row, self._label, "The deal is blank.")
        if not layout.is_pad and plain_role(name := row.cell(self._names[0])) in PARTS:
            part = plain_words(name)  # 'Books' under a team's name
        carries = bool(part) or (self._deal or 0) > 1 or (self._label is not None and not deal)
        seated = [t for t in layout.teams if not t.names or any(map(row.cell, t.names))]
        if len(seated) < 2:
            seated = [t for t in layout.teams if t in seated or row.cell(t.figures[0].column)]
        teams = [
            (self._teams.read(row, t, carries=carries), t.figures) for t in seated or layout.teams
        ]
        if self._has_winner_first(row, teams):
            teams = [(teams[0][0], teams[1][1]), (teams[1][0], teams[0][1])]
        date = self._read_date(row)
        if date and date != self._date:
            self._date = date
            self._above = {c: t for c, t in self._above.items() if c in layout.columns[Role.DATE]}
        number = " ".join(self._read_number(row, column) for column in layout.columns[Role.MATCH])
        place: list[object] = [self._filled(row, column) for column in layout.columns[Role.TABLE]]
        if opposed := [c for c in layout.columns[Role.OPPONENT] if row.cell(c)]:
            names = (*teams[0][0].players, *(p for c in opposed for p in row.read(c, read_players)))
            place.append(frozenset(map(name_key, names)))
        starts, self._starts = self._starts, False
        return Line(
            self._table, row, teams, part, self._deal, False, starts, date, self._date,
            number.strip() or self._number, tuple(place),
        )  # fmt: skip

    def _has_winner_first(self, row: Row, teams: list[tuple[Team, list[FigureColumn]]]) -> bool:
        """Whether a result like '5110-4495' begins with the score of the second team, which won."""
        if len(teams) != 2 or len({row.column_name(column) for column in self._figures}) > 1:
            return False
        first, second = (as_number(row.cell(column)) or 0 for column in self._figures)
        headings = enumerate(self._table.header.cells)
        winners = {row.cell(c) for c, text in headings if split_side(text)[0] == "won"}
        return first > second and row.cell(self._names[-1]) in winners

    def _filled(self, row: Row, column: int) -> str:
        if (text := row.cell(column)) and text not in DITTO:
            self._above[column] = text
        return self._above.get(column, "")

    def _read_number(self, row: Row, column: int) -> str:
        """A match's number, or its name, such as 'Easter'."""
        text = self._filled(row, column)
        number = as_number(text)
        is_odd = self._counts_matches and number is None and not re.fullmatch(r"|\d+\w", text)
        if is_odd or is_failed(text) or plain_words(text) in ("n a", "nan", "inf"):
            raise CellError(row, column, f"{quoted(text)} is not the number of a match.")
        return str(number or plain_words(text))

    def _read_date(self, row: Row) -> WrittenDate | None:
        columns = self._layout.columns[Role.DATE]
        if not columns or all(is_blank(row.cell(column)) for column in columns):
            return None
        if (text := row.cell(columns[0])) in DITTO:
            return self._date
        if len(columns) > 1:
            text = " ".join(self._filled(row, column) for column in columns)
            row = row._replace(cells=[text] * len(row.cells))
        year = ""
        if not find_date(text) and is_date(text):
            years = (self._filled(row, column) for column in self._layout.columns[Role.TABLE])
            year = next(filter(_YEAR.fullmatch, years), self._year) or self._ask_year(
                row, columns[0]
            )
            if not _YEAR.fullmatch(year):
                self._starts |= text != self._above.get(columns[0])
                self._above[columns[0]] = text
                return None
            year = self._year_after_new_year(text, year)
        return self._dates.read(row, columns[0], year)

    def _year_after_new_year(self, text: str, year: str) -> str:
        """A list that runs on from December to January has come into the next year."""
        written = find_date_in(year, text)
        pairs = zip(self._date or (), written or (), strict=False)
        days = [(earlier - later).days for earlier, later in pairs if earlier and later]
        return str(int(year) + (min(days) + 165) // 365) if days and min(days) > 200 else year

    def _ask_year(self, row: Row, column: int) -> str:
        text = f"{row.place(column)}: {quoted(row.cell(column))} is not a date yet. Of which year?"
        year = self._findings.ask(Topic.YEAR, text, none="Import such matches without a date")
        if year not in (None, "none") and not _YEAR.fullmatch(year or ""):
            self._findings.errors.add(f"{quoted(year)} is not a year like 2026.")
        return year or ""


def _rows_after_gaps(table: Table, layout: Layout) -> set[int]:
    """The rows that a blank row sets apart, where no column numbers the matches or the deals."""
    if layout.columns[Role.MATCH] or layout.columns[Role.DEAL]:
        return set()
    body, date = table.body, layout.only(Role.DATE)
    after_gaps = [i for i in range(1, len(body)) if body[i].number > body[i - 1].number + 1]
    # A stray blank row would leave too few rows on one side to be a match.
    fewest = 2 if len(layout.teams) == 1 else 3
    spans = [end - start for start, end in pairwise([0, *after_gaps, len(body)])]
    first_rows = {body[i].number for i in after_gaps if min(spans[:-1]) >= fewest and spans[-1] > 1}
    if layout.has_deals_across:  # the dates stop
        triples = zip(body, body[1:], body[2:], strict=False)
        first_rows |= {
            c.number for a, b, c in triples if a.cell(date) and b.cell(date) and not c.cell(date)
        }
    return first_rows
