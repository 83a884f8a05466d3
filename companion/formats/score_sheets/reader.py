"""From rows of text to matches, questions and a marked copy of the sheet."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.formats import reading
from companion.formats.cells import read_text
from companion.formats.dates import DateReader, find_date
from companion.formats.grid import CellError, Sheet
from companion.formats.preview import Choices, Findings, Reading, Role, Topic
from companion.formats.score_sheets.build_matches import build_matches
from companion.formats.score_sheets.group_rows import each_row, group_rows, without_long_runs
from companion.formats.score_sheets.headings import MATCH_LABEL, plain_words
from companion.formats.score_sheets.kinds import TableKind, find_kinds
from companion.formats.score_sheets.layout import Layout, NoScoresError
from companion.formats.score_sheets.lines import LineReader
from companion.formats.score_sheets.names import Legend, read_roster
from companion.formats.score_sheets.tables import find_tables
from companion.formats.score_sheets.totals import add_up
from companion.formats.score_sheets.whole_file import (
    Built,
    those_that_count,
    with_dates,
    with_rules,
)
from companion.scoring.match import LONGEST_NOTE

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
    for kind in kinds:
        kind.choose_roles()
        kind.lay_out()
    is_any_plain = any(each.is_plainly_scores for kind in kinds for each in kind.layouts.values())
    legend: Legend = {}
    for kind in kinds:
        if is_any_plain:
            _set_other_tables_aside(kind, findings)
        if kind.layouts or not is_any_plain:
            kind.ask_roles()
        for table, fault in kind.faults.items():
            read_roster(table, legend)
            if isinstance(fault, NoScoresError) and any(each.layouts for each in kinds):
                findings.skipped.add(f"{table.header.place()}: This table was left out. {fault}")
            else:
                findings.errors.add(f"{table.header.place()}: The layout was not found. {fault}")
    for kind in kinds:
        for table, layout in kind.layouts.items():
            kind.lines += LineReader(table, layout, dates, legend, findings).read(kind.lines[-20:])
    return [(kind, next(iter(kind.layouts.values()))) for kind in kinds if kind.lines]


def _set_other_tables_aside(kind: TableKind, findings: Findings) -> None:
    """Beside tables that plainly hold scores, one without dates or deals seldom does."""
    for table, layout in list(kind.layouts.items()):
        titles = [text for row in table.titles[-1:] for text in row.cells]
        if layout.is_plainly_scores or any(MATCH_LABEL.search(text) for text in titles):
            continue
        names = [row.cell(layout.names[0]) for row in table.body if len(layout.teams) == 1]
        is_list = len(set(names)) == len(table.body) and not any(map(find_date, titles))
        text = f"{table.header.place()}: Does the table that starts here hold matches?"
        if is_list or findings.ask(Topic.OTHER_TABLES, text, keep="Yes", skip="No") != "keep":
            kind.faults[table] = NoScoresError("No column tells the deal, the match or the date.")
            del kind.layouts[table]


def _read_matches(
    kind: TableKind, layout: Layout, are_matches: bool, findings: Findings
) -> Iterator[Built]:
    partials = group_rows(kind.lines, layout, are_matches=are_matches)
    partials = without_long_runs(partials, layout, findings)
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
