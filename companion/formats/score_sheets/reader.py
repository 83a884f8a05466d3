"""From rows of text to matches, questions and a marked copy of the sheet."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.formats import reading
from companion.formats.cells import read_text
from companion.formats.dates import DateReader
from companion.formats.grid import CellError, Sheet
from companion.formats.preview import Choices, Findings, Reading, Role, Topic
from companion.formats.score_sheets.build_matches import build_matches
from companion.formats.score_sheets.columns import FIGURES, having
from companion.formats.score_sheets.group_rows import each_row, group_rows
from companion.formats.score_sheets.headings import plain_words
from companion.formats.score_sheets.kinds import TableKind, find_kinds
from companion.formats.score_sheets.layout import Layout, LayoutError, NoScoresError, make_layout
from companion.formats.score_sheets.lines import LineReader, read_legend
from companion.formats.score_sheets.tables import find_tables
from companion.formats.score_sheets.totals import add_up
from companion.formats.score_sheets.whole_file import (
    Built,
    those_that_count,
    with_dates,
    with_rules,
)
from companion.scoring.match import LONGEST_NOTE, Team

_LOWEST_HEADER = 200


def read_score_sheets(
    sheets: Sequence[Sheet], findings: Findings, remembered: Mapping[str, Choices]
) -> Reading:
    headings = _digest_of_headings(sheets[0])
    if earlier := remembered.get(headings):
        findings.choices = findings.choices.over(earlier)
        findings.notes.add("Your answers for an earlier sheet with these headings were used again.")
    if not any(re.search(r"\d\d|^\d", t) for rows in sheets for row in rows for t in row.cells):
        findings.errors.add("There are no scores in the file: no cell holds a whole number.")
    kinds, dates = find_kinds(sheets, findings), DateReader(findings.choices.day_first)
    readable = _read_lines(kinds, dates, findings)
    verdicts = [each_row(kind.lines, layout) for kind, layout in readable]
    built: list[Built] = []
    described = {}
    for (kind, layout), verdict in zip(readable, verdicts, strict=True):
        if verdict is None:
            text = f"{kind.lines[0].row.place()}: Is each row a deal, or a whole game?"
            verdict = findings.ask(Topic.EACH_ROW, text, deal="One deal", match="A whole game")
        elif None not in verdicts and not layout.has_deals_across:  # said without being asked
            verdict = findings.choices.answers.get(Topic.EACH_ROW, verdict)
        built += _read_matches(kind, layout, verdict == "match", findings)
        described[layout.describe(verdict == "match")] = True
    worksheets = {rows[0].worksheet: index for index, rows in enumerate(sheets)}
    built.sort(key=lambda pair: (worksheets[pair[0].row.worksheet], pair[0].row.number))
    reading.check_count(len(built), reading.MOST_MATCHES, "matches")
    dates.report(findings)
    built = list(with_dates(built, dates, findings))
    matches = with_rules(list(those_that_count(built, findings)), findings)
    if not matches and not findings.errors:
        findings.errors.add("No scores were found. Check what each column holds.")
    summary = f"A score sheet: {'; '.join(described) or 'its layout was not found'}."
    return replace(
        findings.reading(matches, summary),
        tables=tuple(kind.marked() for kind in kinds),
        worksheets=tuple(worksheets),
        headings=headings,
    )


def _digest_of_headings(rows: Sheet) -> str:
    words = "|".join(map(plain_words, find_tables(rows[:_LOWEST_HEADER])[0].header.cells))
    return words and hashlib.sha256(words.rstrip("|").encode()).hexdigest()[:32]


def _read_lines(
    kinds: Sequence[TableKind], dates: DateReader, findings: Findings
) -> list[tuple[TableKind, Layout]]:
    """Read the rows of every table. Returns the kinds that have scores, with their layouts."""
    legend: dict[str, Team] = {}
    for kind in kinds:
        kind.choose_roles()
        for table in () if having(kind.samples, *FIGURES) else kind.tables:
            for row in table.body:
                read_legend(row, legend)
    readable, without_scores = [], []
    for kind in kinds:
        layouts: dict[tuple[str, ...], Layout] = {}  # a hundred pads may have one header
        for table in kind.tables:
            try:
                if (headings := tuple(table.header.cells)) not in layouts:
                    layouts[headings] = make_layout(table.header, kind.samples)
                kind.lines += LineReader(table, layouts[headings], dates, legend, findings).read(
                    kind.lines[-20:]
                )
            except LayoutError as error:
                without_scores.append((table.header.place(), error))
        readable += [(kind, layout) for layout in layouts.values() if kind.lines][:1]
    for place, reason in without_scores:
        if readable and isinstance(reason, NoScoresError):
            findings.skipped.add(f"{place}: The table that starts here was left out. {reason}")
        else:
            findings.errors.add(f"{place}: The layout was not found. {reason}")
    return readable


def _read_matches(
    kind: TableKind, layout: Layout, are_matches: bool, findings: Findings
) -> Iterator[Built]:
    partials = group_rows(kind.lines, layout, are_matches=are_matches)
    parts = kind.choose_parts(layout, (team for each in partials for team in each.teams.values()))
    is_faulty = any("Not understood" in table.marks.values() for table in kind.tables)
    for partial, teams in add_up(partials, parts, findings).items():
        rows = [line.row for line in partial.lines]
        try:
            notes = (row.read(c, _read_note) for row in rows for c in layout.columns[Role.NOTE])
            if len(note := "; ".join(filter(None, dict.fromkeys(notes)))) > LONGEST_NOTE:
                raise CellError(rows[0], None, f"The notes are over {LONGEST_NOTE:,} letters long.")
            for match in build_matches(partial, teams, findings):
                yield partial, replace(match, note=note)
        except CellError as error:
            if not is_faulty:  # else it may only follow from the row that was not understood
                findings.errors.add(error)


def _read_note(text: str) -> str:
    return read_text(text, LONGEST_NOTE)
