"""Finds the tables in a worksheet: each a header, the titles above it and the rows below."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from companion.formats.cells import as_number, is_blank, is_failed
from companion.formats.dates import find_date
from companion.formats.grid import Row, Sheet
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import (
    FIRST_MINIMUMS,
    deal_label,
    heading_role,
    is_plain,
    is_total_label,
    plain_words,
)

_ROWS_TO_JUDGE_BY = 8
_SUBHEADINGS = (Role.SCORE, Role.PENALTY, Role.DEAL, Role.WENT_OUT, *TOTALS)
_DEAL_HEADINGS = ([1, 2, 3], FIRST_MINIMUMS)


@dataclass(eq=False)
class Table:
    titles: list[Row]
    header: Row  # without cells where the table has none
    body: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.body))


def find_tables(rows: Sheet) -> list[Table]:
    """A worksheet's tables. A header is among the rows of words just above rows of figures."""
    tables: list[Table] = []
    loose: list[Row] = []  # above the first header
    for words, figures in _runs(rows):
        above = tables[-1].body if tables else loose
        index = _find_header(words, figures[:_ROWS_TO_JUDGE_BY], above if tables else [])
        if index is None:
            above += words + figures
            continue
        start = _first_title(words[:index]) if tables else 0
        above += words[:start]
        titles = words[start:index] if tables else loose + words[:index]
        tables.append(Table(titles, words[index], words[index + 1 :] + figures))
        _join_two_header_rows(tables[-1])
    return tables or [Table([], rows[0]._replace(cells=[]), loose)]


def _runs(rows: Sheet) -> Iterator[tuple[list[Row], list[Row]]]:
    words: list[Row] = []
    for has_figures, run in groupby(rows, _has_figures):
        if has_figures:
            yield words, list(run)
            words = []
        else:
            words = list(run)
    yield words, []


def _has_figures(row: Row) -> bool:
    numbers = [number for text in row.cells if (number := as_number(text)) is not None]
    if not numbers:
        return False
    if numbers[:3] in _DEAL_HEADINGS and len(set(numbers)) == len(numbers) and max(numbers) <= 300:
        return False  # deals headed by number or by minimum
    first = next(filter(None, row.cells))
    is_title = plain_words(first) in ("game", "match", "date", "table", "year")  # 'Game | 2'
    return not is_title


def _find_header(words: list[Row], figures: list[Row], above: list[Row]) -> int | None:
    if not words or not figures:
        return None
    scored = {
        column
        for row in figures
        for column, text in enumerate(row.cells)
        if as_number(text) is not None
    }
    fits = [
        (fit, index)
        for index, row in enumerate(words)
        if (fit := _fit(row, scored)) and not (above and _goes_on(above[-1], row, figures[0]))
    ]
    return max(fits)[1] if fits else None


def _fit(row: Row, scored: set[int]) -> int:
    """How much a row looks like the header of these columns of figures. 0 for not at all."""
    known = {text for text in row.cells if is_plain(text)}
    heads = {text for column in scored if _is_heading(text := row.cell(column))}
    return len(known) + len(heads) if len(known) >= 2 or len(heads) >= 2 else 0


def _is_heading(text: str) -> bool:
    return not (is_blank(text) or is_failed(text) or find_date(text))


def _goes_on(last: Row, row: Row, following: Row) -> bool:
    """Whether a row of words is a line of the table above, like 'Dealer | Ann | Ben'."""
    first = next(filter(None, row.cells))
    known = [text for text in row.cells if is_plain(text)]
    if known == [first] and heading_role(first) not in (Role.DEAL, Role.MATCH, Role.DATE):
        return heading_role(first) not in (Role.TEAM, Role.PLAYER)
    starts_again = any(label and label.number == 1 for label in map(deal_label, following.cells))
    return not (known or starts_again or row.number > last.number + 1)


def _first_title(words: Sequence[Row]) -> int:
    """Where a table's titles begin. Unplayed deals and their totals belong to the one above."""
    belonging = (
        index + 1
        for index, row in enumerate(words)
        if any(deal_label(text) or is_total_label(text) for text in row.cells[:1])
    )
    return max(belonging, default=0)


def _join_two_header_rows(table: Table) -> None:
    """Join a header of two rows: 'Ann' above 'Score | Total' is 'Ann Score' and 'Ann Total'."""
    if _repeated_subheadings(table.body[0]) and len(table.body) > 1:
        table.header = _join(table.header, table.body.pop(0))
    elif _repeated_subheadings(table.header) and table.titles:
        upper = table.titles[-1]
        spread = [upper.cell(column) for column in _repeated_subheadings(table.header)]
        if upper.number + 1 == table.header.number and sum(map(_is_heading, spread)) >= 2:
            table.header = _join(table.titles.pop(), table.header)


def _repeated_subheadings(row: Row) -> list[int]:
    cells = dict(enumerate(row.cells))
    if heading_role(row.cell(0)) is Role.DEAL:  # further right, "Hand" may head a team's score
        del cells[0]
    counts = Counter(t for t in cells.values() if is_plain(t) and heading_role(t) in _SUBHEADINGS)
    repeated = {text for text, count in counts.items() if count > 1}
    if len(repeated) < 2:
        return []
    return [column for column, text in cells.items() if text in repeated]


def _join(upper: Row, lower: Row) -> Row:
    repeated = _repeated_subheadings(lower)
    cells, group = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        if column in repeated:
            group = upper.cell(column) or group
            cells.append(f"{group} {lower.cell(column)}".strip())
        else:
            cells.append(lower.cell(column) or upper.cell(column))
    return lower._replace(cells=cells)
