"""The score sheets that people already keep: from rows of text to matches and a preview."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from companion.formats import reading
from companion.formats.cells import as_number, is_blank
from companion.formats.dates import DateReader
from companion.formats.grid import Sheet, column_letters
from companion.formats.preview import Choices, Column, Findings, Reading, Role
from companion.formats.score_sheets.build_matches import build_matches
from companion.formats.score_sheets.group_rows import RowGrouper
from companion.formats.score_sheets.guess_columns import guess_roles
from companion.formats.score_sheets.headings import is_plain, plain_words, split_heading
from companion.formats.score_sheets.layout import Layout, LayoutError, NoScoresError, make_layout
from companion.formats.score_sheets.parts import ROWS_TO_GUESS_BY, Sample, uncounted_books
from companion.formats.score_sheets.table_reader import TableReader
from companion.formats.score_sheets.tables import Table, find_tables
from companion.scoring.match import tidy_text
from companion.scoring.wording import listed, quoted

MOST_TABLE_KINDS = 100

_SAMPLES_SHOWN = 3
_LONGEST_SHOWN = 60


@dataclass(frozen=True)
class TableKind:
    """Tables with like headers, and the columns that they share."""

    tables: list[Table]
    samples: list[Sample]
    columns: list[Column]
    is_corrected: bool

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(sample.role for sample in self.samples)


def read_score_sheets(sheets: Sequence[Sheet], choices: Choices, findings: Findings) -> Reading:
    date_reader, grouper = DateReader(choices.day_first), RowGrouper()
    if not any(
        as_number(text) is not None for rows in sheets for row in rows for text in row.cells
    ):
        findings.errors.add("There are no scores in the file: no cell holds a whole number.")
    tables = [table for rows in sheets for table in find_tables(rows)]
    kinds = _find_table_kinds(tables, choices.roles)
    layouts = _make_layouts(kinds, findings)
    for table in tables:
        if table in layouts:
            TableReader(table, layouts[table], grouper, date_reader, findings).read()
    date_reader.report(findings)
    matches = build_matches(grouper.partials, date_reader, findings)
    if not matches and not findings.errors:
        findings.errors.add("No scores were found. Check what each column holds.")
    described = "; ".join(dict.fromkeys(layout.description for layout in layouts.values()))
    summary = f"A score sheet: {described}." if described else "A sheet whose layout was not found."
    return findings.reading(matches, summary, (c for kind in kinds for c in kind.columns))


def _make_layouts(kinds: Sequence[TableKind], findings: Findings) -> dict[Table, Layout]:
    layouts, without_scores = {}, []
    layout_of = cache(make_layout)  # a hundred pads may have one header
    for kind in kinds:
        for table in kind.tables:
            headings = tuple(table.header.cell(sample.column) for sample in kind.samples)
            try:
                layouts[table] = layout_of(headings, kind.roles)
            except NoScoresError as error:
                without_scores.append((table.header.place(), error))
            except LayoutError as error:
                findings.errors.add(f"{table.header.place()}: {error}")
        if layout := layouts.get(kind.tables[0]):
            _describe_columns(kind, layout, findings)
    for place, reason in without_scores:
        if layouts:
            findings.skipped.add(f"{place}: The table that starts here was left out. {reason}")
        else:
            findings.errors.add(f"{place}: The layout was not found. {reason}")
    return layouts


def _describe_columns(kind: TableKind, layout: Layout, findings: Findings) -> None:
    def named(columns: Sequence[int]) -> str:
        headings = ((column, kind.samples[column].heading) for column in columns)
        return listed(
            quoted(heading) if heading else f"column {column_letters(column)}"
            for column, heading in headings
        )

    for team in layout.teams:
        added = [each.column for each in team.scores if not each.is_taken_off]
        taken_off = [each.column for each in team.scores if each.is_taken_off]
        if len(team.scores) > len({each.deal for each in team.scores}):
            findings.notes.add(f"Added up for each deal: {named(added)}.")
        elif layout.has_deals_across:
            findings.notes.add(f"Read as deals: {named(added)}.")
        if taken_off:
            findings.notes.add(f"Taken off: {named(taken_off)}.")
    if left_out := [s.column for s in kind.samples if s.role is Role.IGNORE and s.cells]:
        findings.notes.add(f"Left out: {named(left_out)}.")
    if not kind.is_corrected and (books := uncounted_books(kind.samples)):
        findings.errors.add(
            f"{kind.tables[0].header.place(books.column)}: {quoted(books.heading)} counts books, "
            "and no column gives their points. Add a column with each deal’s whole score."
        )


def _find_table_kinds(tables: Sequence[Table], chosen: Mapping[str, Role]) -> list[TableKind]:
    """Group tables with like headers, so that one correction mends a hundred pads."""
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in tables:
        alike.setdefault(_header_pattern(table), []).append(table)
        reading.check_count(len(alike), MOST_TABLE_KINDS, "different kinds of table")
    return [
        _table_kind(number, group, chosen, is_alone=len(alike) == 1)
        for number, group in enumerate(alike.values(), 1)
    ]


def _header_pattern(table: Table) -> tuple[str, ...]:
    """The header without the names in it, which change from pad to pad."""
    pattern = [_column_pattern(table, column) for column in range(table.width)]
    while pattern and not pattern[-1]:
        pattern.pop()
    return tuple(pattern)


def _column_pattern(table: Table, column: int) -> str:
    heading = table.header.cell(column)
    cells = [text for row in table.body[:ROWS_TO_GUESS_BY] if (text := row.cell(column))]
    if is_plain(heading):
        return plain_words(heading).rstrip("0123456789") or "#"
    if cells and all(as_number(text) is None for text in cells):
        return "(words)"
    if not heading:
        return "(figures)" if cells else ""
    return f"(name) {plain_words(split_heading(heading)[1])}"


def _table_kind(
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
