"""Finds the tables in a worksheet: each a header, the titles above it and the rows below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from companion.formats.cells import as_number, is_blank, is_failed
from companion.formats.dates import find_date
from companion.formats.grid import Row, Sheet
from companion.formats.preview import Role
from companion.formats.score_sheets.headings import (
    FIRST_MINIMUMS,
    deal_label,
    is_plain,
    is_total_label,
    plain_role,
    plain_words,
)

_ROWS_TO_JUDGE_BY = 8
_TITLE_WORDS = ("game", "match", "date", "table", "year", "season", "week")
_FIRST_HEADINGS = (Role.DEAL, Role.MATCH, Role.DATE, Role.TEAM, Role.PLAYER)


@dataclass(eq=False)
class Table:
    titles: list[Row]
    header: Row  # without cells where the table has none
    body: list[Row]
    marks: dict[int, str] = field(default_factory=dict)  # what each row was read as, by number
    has_date_of_another: bool = False  # of the table above, since its own titles have none

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.body))

    def filled(self, column: int, most: int = _ROWS_TO_JUDGE_BY) -> list[str]:
        return [text for row in self.body[:most] if not is_blank(text := row.cell(column))]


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
        start = _first_title(words[: index + 1], above[-1]) if tables else 0
        above += words[:start]
        titles = words[start:index] if tables else loose + words[:index]
        if not tables and sum(has_figures(row) and bool(row.cells[2:]) for row in loose) > 1:
            tables, titles = [Table([], loose[0]._replace(cells=[]), loose)], words[:index]
        tables.append(Table(titles, words[index], words[index + 1 :] + figures))
    return tables or [Table([], rows[0]._replace(cells=[]), loose)]


def has_figures(row: Row) -> bool:
    numbers = [number for number in map(as_number, row.cells) if number is not None]
    if not numbers:
        return False
    is_cycle = len(numbers) % len(set(numbers)) == 0 and max(numbers) <= 300
    if is_cycle and list(dict.fromkeys(numbers))[:3] in ([1, 2, 3], *FIRST_MINIMUMS):
        return False  # deals headed by number or by minimum
    return plain_words(next(filter(None, row.cells))) not in _TITLE_WORDS  # 'Game | 2'


def _runs(rows: Sheet) -> Iterator[tuple[list[Row], list[Row]]]:
    words: list[Row] = []
    for are_figures, run in groupby(rows, has_figures):
        alike = list(run)
        if are_figures:
            yield words, alike
        words = [] if are_figures else alike
    yield words, []


def _find_header(words: list[Row], figures: list[Row], above: list[Row]) -> int | None:
    scored = {c for row in figures for c, t in enumerate(row.cells) if as_number(t) is not None}
    fits = [
        (fit, index)
        for index, row in enumerate(words if figures else ())
        if (fit := _fit(row, scored)) and not (above and _goes_on(above[-1], row, figures[0]))
    ]
    return max(fits)[1] if fits else None


def _fit(row: Row, scored: set[int]) -> int:
    """How much a row looks like the header of these columns of figures. 0 for not at all."""
    known = {text for text in row.cells if is_plain(text)}
    heads = [t for t in map(row.cell, scored) if not (is_blank(t) or is_failed(t))]
    names = {text for text in heads if not find_date(text)}
    is_header = len(known) >= 2 or len(set(heads)) >= 2
    return len(known) + len(names) + 1 if is_header else 0


def _goes_on(last: Row, row: Row, following: Row) -> bool:
    """Whether a row of words is a line of the table above, like 'Dealer | Ann | Ben'."""
    first = next(filter(None, row.cells))
    known = [text for text in row.cells if is_plain(text)]
    if known == [first] and plain_role(first) not in _FIRST_HEADINGS:
        return True
    starts_again = any(label and label.number == 1 for label in map(deal_label, following.cells))
    return not (known or starts_again or row.number > last.number + 1)


def _first_title(words: Sequence[Row], last: Row) -> int:
    """Where a table's titles begin: below the first blank row, and below any unplayed deals."""
    gaps = (i for i, row in enumerate(words) if row.number > last.number + i + 1)
    belonging = (
        index + 1
        for index, row in enumerate(words[:-1])
        if deal_label(row.cell(0)) or is_total_label(row.cell(0))
    )
    return max([next(gaps, 0), *belonging])
