"""The app's own spreadsheet back to matches, also after sorting or editing."""

import csv
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from companion.formats import reading
from companion.formats.cells import as_number, read_number, read_text, read_tick
from companion.formats.dates import DateReader, WrittenDate
from companion.formats.export.entries import ExportRow, read_entry, read_reason
from companion.formats.export.rows import Heading
from companion.formats.findings import Findings
from companion.formats.grid import CellError, Sheet
from companion.formats.preview import Choices, Reading
from companion.formats.score_sheets.headings import is_total_label, plain_words
from companion.scoring.match import (
    LONGEST_NAME,
    LONGEST_NOTE,
    Deal,
    Match,
    Team,
    check_seats,
    name_key,
    tidy_text,
)
from companion.scoring.rules import STANDARD, Rules
from companion.scoring.score import score_entry
from companion.scoring.settings import read_rules
from companion.scoring.wording import listed, points, quoted

T = TypeVar("T")

_LAYOUT = "This app’s own export, with a row for each team and deal."
_HEADINGS = {plain_words(heading): heading for heading in Heading}
_FEWEST_HEADINGS = 2 * len(Heading) // 3
_LOWEST_HEADER = 20
_read_name = partial(read_text, longest=LONGEST_NAME)


def read_export(sheets: Sequence[Sheet], choices: Choices) -> Reading | None:
    """None unless one of the worksheets is an export."""
    headers = [_find_header(rows) for rows in sheets]
    if not any(headers):
        return None
    findings, date_reader = Findings(), DateReader(choices.day_first)
    groups: list[list[ExportRow]] = []
    for rows, header in zip(sheets, headers, strict=True):
        if header:
            groups += _group_by_match(rows, *header, findings)
        else:
            findings.skipped.add(f"Worksheet {quoted(rows[0].worksheet)} is not of the export.")
    reading.check_count(len(groups), reading.MOST_MATCHES, "matches")
    read = []
    for records in groups:
        try:
            read.append((_read_match(records, findings), _read_date(records, date_reader)))
        except CellError as error:
            findings.errors.add(error)
    date_reader.report(findings)
    matches = (replace(match, played=date_reader.settle(written)) for match, written in read)
    return findings.reading(matches, _LAYOUT)


def _find_header(rows: Sheet) -> tuple[int, dict[int, Heading]] | None:
    for index, row in enumerate(rows[:_LOWEST_HEADER]):
        words = enumerate(map(plain_words, row.cells))
        columns = {column: _HEADINGS[word] for column, word in words if word in _HEADINGS}
        if len(set(columns.values())) >= _FEWEST_HEADINGS:
            return index, columns
    return None


def _group_by_match(
    rows: Sheet, header: int, columns: dict[int, Heading], findings: Findings
) -> list[list[ExportRow]]:
    if missing := [quoted(heading) for heading in Heading if heading not in columns.values()]:
        findings.notes.add(f"Missing from the export, and read as blank: {listed(missing)}.")
    for row in rows[:header]:
        findings.skip(row, "is a title")
    groups = defaultdict(list)
    for row in rows[header + 1 :]:
        record = ExportRow(row, columns)
        match = record.cells.get(Heading.MATCH, "")
        if row.cells == rows[header].cells:
            findings.skip(row, "repeats the header")
        elif (number := as_number(match)) is not None:
            groups[number].append(record)
        elif Heading.TEAM not in record.cells or is_total_label(match):
            findings.skip(row, "is no team’s deal")
        else:
            findings.errors.add(record.error(Heading.MATCH, "The match needs a number."))
    return [groups[number] for number in sorted(groups)]


def _read_match(records: list[ExportRow], findings: Findings) -> Match:
    teams = _read_teams(records)
    rules = _read_shared(records, Heading.RULES, _parse_rules) or STANDARD
    try:
        check_seats(list(teams.values()), rules)
    except ValueError as error:
        raise records[0].error(Heading.PLAYERS, error) from None
    deals = _group_by_deal(records, teams)
    match = Match(
        teams=tuple(teams.values()),
        deals=tuple(map(_read_deal, deals)),
        rules=rules,
        rules_name=_read_shared(records, Heading.RULES_NAME, _read_name) or "",
        note=_read_shared(records, Heading.NOTE, partial(read_text, longest=LONGEST_NOTE)) or "",
        abandoned=_read_shared(records, Heading.ABANDONED, read_tick) or False,
        binned=_read_shared(records, Heading.BINNED, read_tick) or False,
    )
    _compare_scores(match, deals, findings)
    dealer = _read_shared(records, Heading.FIRST_DEALER, partial(_find_seat, match))
    return replace(match, first_dealer=dealer) if dealer else match


def _read_shared(records: list[ExportRow], heading: Heading, parse: Callable[[str], T]) -> T | None:
    """What several rows have in common. Any one of them may state it, but they must agree."""
    stating = {record.cells[heading]: record for record in records if heading in record.cells}
    values = [record.read(heading, parse) for record in stating.values()]
    for record, value in zip(stating.values(), values, strict=True):
        if value != values[0]:
            other = next(iter(stating.values())).row.number
            raise record.error(heading, f"This differs from row {other}, which belongs with it.")
    return values[0] if values else None


def _read_date(records: list[ExportRow], date_reader: DateReader) -> WrittenDate | None:
    column = records[0].column(Heading.DATE)
    if column is None:
        return None
    dates = {date_reader.read(r.row, column): r for r in records if Heading.DATE in r.cells}
    if len(dates) > 1:
        raise [*dates.values()][1].error(Heading.DATE, "The match has two dates.")
    return next(iter(dates), None)


def _read_teams(records: list[ExportRow]) -> dict[str, Team]:
    by_team = defaultdict(list)
    for record in records:
        by_team[_team_key(record)].append(record)
    teams = {}
    for key, rows in by_team.items():
        players = _read_shared(rows, Heading.PLAYERS, _parse_players)
        if not players:
            label = quoted(rows[0].cells[Heading.TEAM])
            raise rows[0].error(Heading.PLAYERS, f"No row of the match names {label}’s players.")
        teams[key] = Team(players, _read_shared(rows, Heading.TEAM_NAME, _read_name) or "")
    return teams


def _group_by_deal(records: list[ExportRow], teams: dict[str, Team]) -> list[list[ExportRow]]:
    """For each deal, its rows in team order."""
    deal_number = partial(read_number, least=1, most=reading.MOST_DEALS_IN_A_MATCH)
    found: dict[tuple[int, str], ExportRow] = {}
    for record in records:
        number = record.read(Heading.DEAL, deal_number)
        if number is None:
            if Heading.SCORE in record.cells or not read_entry(record).is_empty:
                raise record.error(Heading.DEAL, "The deal needs a number.")
        elif found.setdefault((number, _team_key(record)), record) is not record:
            raise record.error(Heading.DEAL, f"This team has deal {number} twice in one match.")
    numbers = range(1, max((number for number, _ in found), default=0) + 1)
    try:
        return [[found[number, key] for key in teams] for number in numbers]
    except KeyError as error:
        number, key = error.args[0]
        reason = f"The match has no row for {teams[key].label} in deal {number}."
        raise records[0].error(Heading.MATCH, reason) from None


def _read_deal(records: list[ExportRow]) -> Deal:
    return Deal(
        tuple(map(read_entry, records)),
        _read_shared(records, Heading.RULING, read_reason) or "",
        _read_shared(records, Heading.STANDS, read_tick) or False,
    )


def _compare_scores(match: Match, deals: list[list[ExportRow]], findings: Findings) -> None:
    totals = [0] * len(match.teams)
    for number, (deal, records) in enumerate(zip(match.deals, deals, strict=True), 1):
        if not any(Heading.SCORE in record.cells for record in records):
            continue  # a refused deal has no scores, and adds nothing
        for team, terms in enumerate(match.terms(number, totals)):
            score = score_entry(deal.entries[team], terms).total
            totals[team] += score
            _compare(records[team], Heading.SCORE, score, findings)
            _compare(records[team], Heading.RUNNING_TOTAL, totals[team], findings)


def _compare(record: ExportRow, heading: Heading, worked_out: int, findings: Findings) -> None:
    text = record.cells.get(heading)
    if text and as_number(text) != worked_out:
        reason = f"The sheet has {quoted(text)}, but the entries come to {points(worked_out)}."
        findings.differences.add(record.error(heading, reason))


def _team_key(record: ExportRow) -> str:
    if Heading.TEAM not in record.cells:
        raise record.error(Heading.TEAM, "The team is missing.")
    return _label_key(record.cells[Heading.TEAM])


_label_key = lru_cache(maxsize=1024)(name_key)


def _find_seat(match: Match, text: str) -> int:
    seats = [_label_key(player) for player in match.seating]
    key = _label_key(_read_name(text))
    if key not in seats:
        raise ValueError(f"{quoted(text)} is none of the match’s players.")
    return seats.index(key)


@lru_cache(maxsize=1024)
def _parse_players(text: str) -> tuple[str, ...]:
    [players] = csv.reader([read_text(text, LONGEST_NOTE)], skipinitialspace=True)
    return tuple(map(tidy_text, players))


@lru_cache(maxsize=256)
def _parse_rules(text: str) -> Rules:
    return read_rules(reading.read_json(text.encode(errors="replace")))
