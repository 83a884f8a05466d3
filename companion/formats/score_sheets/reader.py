"""The score sheets that people already keep: from rows of text to matches and a preview."""

from collections.abc import Sequence

from companion.formats.cells import as_number
from companion.formats.dates import DateReader
from companion.formats.findings import Findings
from companion.formats.grid import Sheet, column_letters
from companion.formats.preview import Choices, Reading, Role
from companion.formats.score_sheets.build_matches import finish
from companion.formats.score_sheets.group_rows import RowGrouper
from companion.formats.score_sheets.layout import Layout, LayoutError, NoScoresError, make_plan
from companion.formats.score_sheets.parts import uncounted_books
from companion.formats.score_sheets.table_kinds import TableKind, find_shapes
from companion.formats.score_sheets.table_reader import TableReader
from companion.formats.score_sheets.tables import Table, find_tables
from companion.scoring.wording import listed, quoted


def read_score_sheets(sheets: Sequence[Sheet], choices: Choices) -> Reading:
    findings, date_reader, matcher = Findings(), DateReader(choices.day_first), RowGrouper()
    if not any(
        as_number(text) is not None for rows in sheets for row in rows for text in row.cells
    ):
        findings.errors.add("There are no scores in the file: no cell holds a whole number.")
    tables = [table for rows in sheets for table in find_tables(rows)]
    shapes = find_shapes(tables, choices.roles)
    plans = _make_plans(shapes, findings)
    for table in tables:
        if table in plans:
            TableReader(table, plans[table], matcher, date_reader, findings).read()
    date_reader.report(findings)
    matches = finish(matcher.drafts, date_reader, findings)
    if not matches and not findings.errors:
        findings.errors.add("No scores were found. Check what each column holds.")
    layouts = "; ".join(dict.fromkeys(plan.description for plan in plans.values()))
    layout = f"A score sheet: {layouts}." if layouts else "A sheet whose layout was not found."
    return findings.reading(matches, layout, (c for shape in shapes for c in shape.columns))


def _make_plans(shapes: Sequence[TableKind], findings: Findings) -> dict[Table, Layout]:
    plans, without_scores = {}, []
    for shape in shapes:
        for table in shape.tables:
            headings = tuple(table.header.cell(sample.column) for sample in shape.samples)
            try:
                plans[table] = make_plan(headings, shape.roles)
            except NoScoresError as error:
                without_scores.append((table.header.place(), error))
            except LayoutError as error:
                findings.errors.add(f"{table.header.place()}: {error}")
        if plan := plans.get(shape.tables[0]):
            _describe_columns(shape, plan, findings)
    for place, reason in without_scores:
        if plans:
            findings.skipped.add(f"{place}: The table that starts here was left out. {reason}")
        else:
            findings.errors.add(f"{place}: The layout was not found. {reason}")
    return plans


def _describe_columns(shape: TableKind, plan: Layout, findings: Findings) -> None:
    def named(columns: Sequence[int]) -> str:
        headings = ((column, shape.samples[column].heading) for column in columns)
        return listed(
            quoted(heading) if heading else f"column {column_letters(column)}"
            for column, heading in headings
        )

    for side in plan.sides:
        added = [figure.column for figure in side.scores if not figure.is_taken_off]
        taken_off = [figure.column for figure in side.scores if figure.is_taken_off]
        if len(side.scores) > len({figure.deal for figure in side.scores}):
            findings.notes.add(f"Added up for each deal: {named(added)}.")
        elif plan.has_deals_across:
            findings.notes.add(f"Read as deals: {named(added)}.")
        if taken_off:
            findings.notes.add(f"Taken off: {named(taken_off)}.")
    if left_out := [s.column for s in shape.samples if s.role is Role.IGNORE and s.cells]:
        findings.notes.add(f"Left out: {named(left_out)}.")
    if not shape.is_corrected and (books := uncounted_books(shape.samples)):
        findings.errors.add(
            f"{shape.tables[0].header.place(books.column)}: {quoted(books.heading)} counts books, "
            "and no column gives their points. Add a column with each deal’s whole score."
        )
