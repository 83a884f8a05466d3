"""Tables of one shape share their columns, so that one correction mends a hundred pads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.formats import reading
from companion.formats.cells import as_number, is_blank
from companion.formats.grid import column_letters
from companion.formats.preview import Column, Role
from companion.formats.score_sheets.guess_columns import guess_roles
from companion.formats.score_sheets.headings import is_plain, plain_words, split_heading
from companion.formats.score_sheets.samples import ROWS_TO_GUESS_BY, Sample
from companion.formats.score_sheets.tables import Table
from companion.scoring.match import tidy_text

MOST_TABLE_KINDS = 100

_SAMPLES_SHOWN = 3
_LONGEST_SHOWN = 60


@dataclass(frozen=True)
class TableKind:
    tables: list[Table]
    samples: list[Sample]
    columns: list[Column]
    is_corrected: bool

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(sample.role for sample in self.samples)


def find_shapes(tables: Sequence[Table], chosen: Mapping[str, Role]) -> list[TableKind]:
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in tables:
        alike.setdefault(_outline(table), []).append(table)
        reading.check_count(len(alike), MOST_TABLE_KINDS, "different kinds of table")
    return [
        _shape(number, group, chosen, is_alone=len(alike) == 1)
        for number, group in enumerate(alike.values(), 1)
    ]


def _outline(table: Table) -> tuple[str, ...]:
    """The header without the names in it, which change from pad to pad."""
    outline = [_outline_column(table, column) for column in range(table.width)]
    while outline and not outline[-1]:
        outline.pop()
    return tuple(outline)


def _outline_column(table: Table, column: int) -> str:
    heading = table.header.cell(column)
    cells = [text for row in table.body[:ROWS_TO_GUESS_BY] if (text := row.cell(column))]
    if is_plain(heading):
        return plain_words(heading).rstrip("0123456789") or "#"
    if cells and all(as_number(text) is None for text in cells):
        return "(words)"
    if not heading:
        return "(figures)" if cells else ""
    return f"(name) {plain_words(split_heading(heading)[1])}"


def _shape(
    number: int, tables: list[Table], chosen: Mapping[str, Role], is_alone: bool
) -> TableKind:
    header = tables[0].header
    width = max(table.width for table in tables)
    samples = [Sample(column, header.cell(column), []) for column in range(width)]
    rows = [row for table in tables for row in table.body]
    for row in rows:
        for sample, text in zip(samples, row.cells, strict=False):
            if len(sample.cells) < ROWS_TO_GUESS_BY and not is_blank(text):
                sample.cells.append(text)
    guess_roles(samples, rows[:ROWS_TO_GUESS_BY])
    keys = {f"table{number}_{column_letters(s.column).lower()}": s for s in samples}
    for key in keys.keys() & chosen.keys():
        keys[key].role = Role(chosen[key])
    columns = [
        Column(
            key,
            _shown(sample.heading),
            column_letters(sample.column),
            f"Column {column_letters(sample.column)}" if is_alone else header.place(sample.column),
            tuple(map(_shown, sample.cells[:_SAMPLES_SHOWN])),
            sample.role,
        )
        for key, sample in keys.items()
        if sample.heading or sample.cells
    ]
    return TableKind(tables, samples, columns, not keys.keys().isdisjoint(chosen))


def _shown(text: str) -> str:
    return tidy_text(text[:_LONGEST_SHOWN])
