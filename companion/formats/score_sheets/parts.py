"""Where a score is written in parts, as columns or rows: which to add, and which is their sum."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.formats.cells import as_number, is_blank, is_failed
from companion.formats.grid import Row
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import (
    BOOK_WORDS,
    FIRST_MINIMUMS,
    PART_WORDS,
    deal_label,
    has_word,
    heading_role,
    plain_words,
)
from companion.formats.score_sheets.layout import Layout
from companion.formats.score_sheets.tables import Table

ROWS_TO_GUESS_BY = 200
_LARGEST_COUNT = 24  # of books or red threes; any column of points goes higher
_POINTS = (Role.SCORE, Role.PENALTY, Role.DEAL_SCORE, *TOTALS)
_SCORE = frozenset({"score"})
_OF_A_SCORE = (Role.SCORE, Role.PENALTY, Role.TOTAL, Role.WENT_OUT)


@dataclass
class Sample:
    """A column's heading and its first cells that are not blank, and the guess so far."""

    column: int
    heading: str
    cells: list[str]
    role: Role = Role.IGNORE

    @property
    def suggested(self) -> Role | None:
        return heading_role(self.heading)

    @cached_property
    def numbers(self) -> list[int]:
        return [number for text in self.cells if (number := as_number(text)) is not None]

    @property
    def has_figures(self) -> bool:
        return self.mostly(lambda text: as_number(text) is not None or is_failed(text))

    @property
    def has_points(self) -> bool:
        return self.has_figures and not self.has_counts

    @property
    def has_counts(self) -> bool:
        small = all(0 <= number <= _LARGEST_COUNT for number in self.numbers)
        return small and any(number % 5 for number in self.numbers)

    @property
    def lists_minimums(self) -> bool:
        return list(dict.fromkeys(self.numbers))[:3] == FIRST_MINIMUMS

    @property
    def has_words(self) -> bool:
        return bool(self.cells) and not self.has_figures

    @property
    def is_free(self) -> bool:
        return self.role is Role.IGNORE

    def mostly(self, test: Callable[[str], object]) -> bool:
        return bool(self.cells) and 2 * sum(bool(test(t)) for t in self.cells) >= len(self.cells)


def with_role(samples: Sequence[Sample], *roles: Role) -> list[Sample]:
    return [sample for sample in samples if sample.role in roles]


def guess_parts(samples: Sequence[Sample], rows: Sequence[Row]) -> None:
    free = [
        s
        for s in samples
        if s.is_free and not s.lists_minimums and (s.suggested is Role.TOTAL or not s.has_counts)
    ]
    known = [
        s for s in free if s.suggested in _POINTS or (s.suggested is Role.WENT_OUT and s.has_points)
    ]
    unknown = [s for s in free if s.suggested is None and s.has_points]
    for sample in known or unknown:
        sample.role = (
            sample.suggested
            if sample.suggested and sample.suggested in (Role.PENALTY, *TOTALS)
            else Role.SCORE
        )
    if known:
        _guess_unknown_parts(unknown, samples, rows)
    _guess_whole(samples, rows)


def _guess_unknown_parts(
    unknown: Sequence[Sample], samples: Sequence[Sample], rows: Sequence[Row]
) -> None:
    """Take points under a heading of the family's own for one more part, or for their sum."""
    for sample in unknown:
        added = _added(samples)
        if not added or any(map(is_whole, added)) or _have_total(samples, rows):
            return
        if adds_up(added, sample, rows):
            sample.role = Role.TOTAL
        elif len(set(sample.numbers)) > 1 and not any(number % 5 for number in sample.numbers):
            sample.role = Role.SCORE


def _guess_whole(samples: Sequence[Sample], rows: Sequence[Row]) -> None:
    added = _added(samples)
    for whole in filter(is_whole, added):
        if adds_up([part for part in added if part is not whole], whole, rows):
            whole.role = Role.TOTAL
            return
    if _have_total(samples, rows):
        return
    wholes = [s for s in (*added, *with_role(samples, Role.TOTAL)) if is_whole(s)]
    counted = any(s.has_counts and has_word(s.heading, PART_WORDS) for s in samples)
    scores = [s for s in wholes if has_word(s.heading, _SCORE)] or (wholes if counted else [])
    if scores and added:  # the parts are not all there
        for sample in added:
            sample.role = Role.IGNORE
        scores[0].role = Role.SCORE


def uncounted_books(samples: Sequence[Sample]) -> Sample | None:
    """A column that counts books, where no added column can hold their points."""
    added = [sample.heading for sample in with_role(samples, Role.SCORE)]
    if not added or not all(has_word(heading, PART_WORDS) for heading in added):
        return None
    if any(has_word(heading, BOOK_WORDS | {"bonus", "bonuses"}) for heading in added):
        return None
    counting = (s for s in samples if s.has_counts and has_word(s.heading, BOOK_WORDS))
    return next(counting, None)


def is_whole(sample: Sample) -> bool:
    is_part = has_word(sample.heading, PART_WORDS | {"out"})
    return sample.suggested in (Role.SCORE, Role.TOTAL) and not is_part


def adds_up(parts: Sequence[Sample], whole: Sample, rows: Sequence[Row]) -> bool:
    """Whether `whole` is the sum of `parts`, or their running sum. One slip changes nothing."""

    def value(sample: Sample, row: Row) -> int:
        number = as_number(row.cell(sample.column)) or 0
        return -abs(number) if sample.role is Role.PENALTY else number

    agreeing, earlier_totals = [], {0}
    for row in rows:
        if parts and (total := as_number(row.cell(whole.column))) is not None:
            agreeing.append(total - sum(value(part, row) for part in parts) in earlier_totals)
            earlier_totals.add(total)
    return 2 * sum(agreeing) > len(agreeing)


def _added(samples: Sequence[Sample]) -> list[Sample]:
    return with_role(samples, Role.SCORE, Role.PENALTY)


def _have_total(samples: Sequence[Sample], rows: Sequence[Row]) -> bool:
    return any(adds_up(_added(samples), total, rows) for total in with_role(samples, *TOTALS))


@dataclass(frozen=True)
class PartRows:
    roles: dict[str, Role]  # by `part_name`
    uncounted_books: Row | None = None


def part_name(label: str) -> str:
    """A row's part: 'books' for both 'Books' and 'Round 1 books'. Blank for a deal's own row."""
    deal = deal_label(label)
    return deal.part if deal else plain_words(label)


def guess_part_rows(table: Table, layout: Layout) -> PartRows:
    """The roles of rows such as "Books" and "Cards" under each deal, guessed as for columns."""
    deals = _rows_by_deal(table, layout) if layout.is_pad else []
    first_rows = {name: row for deal in reversed(deals) for name, row in deal.items()}
    names = [name for name in first_rows if heading_role(name) in _OF_A_SCORE]
    # Turned on its side, the pad has a row for each deal and team.
    rows = [
        Row("", 0, [deal[n].cell(columns.scores[0].column) if n in deal else "" for n in names])
        for deal in deals
        for columns in layout.teams
    ]
    samples = [
        Sample(column, name, [text for row in rows if not is_blank(text := row.cell(column))])
        for column, name in enumerate(names)
    ]
    deals_have_points = "" in first_rows
    parts = []
    for sample in samples:
        stands_once = len(sample.cells) <= len(layout.teams) < len(rows)
        if is_whole(sample) and (deals_have_points or stands_once):
            sample.role = Role.TOTAL
        else:
            parts.append(sample)
    guess_parts(parts, rows)
    books = None if deals_have_points else uncounted_books(parts)
    roles = {sample.heading: sample.role for sample in samples}
    return PartRows(roles, first_rows[books.heading] if books else None)


def _rows_by_deal(table: Table, layout: Layout) -> list[dict[str, Row]]:
    """Each deal's rows of figures, by the name of their part."""
    deals: list[dict[str, Row]] = []
    number = None
    for row in table.body[:ROWS_TO_GUESS_BY]:
        label = row.cell(layout.deal)
        if (deal := deal_label(label)) and deal.number != number:
            number = deal.number
            deals.append({})
        figures = (as_number(row.cell(columns.scores[0].column)) for columns in layout.teams)
        if deals and label and any(each is not None for each in figures):
            deals[-1].setdefault(part_name(label), row)
    return deals
