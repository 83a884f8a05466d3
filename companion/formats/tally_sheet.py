"""A club's old tally sheet: a row for each player, and a column for each night or round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from companion.club.night import MOST_AT_A_NIGHT, MOST_ROUNDS, Attendee, Night, NightPlan
from companion.formats.cells import as_number, is_blank, read_integer, read_players
from companion.formats.dates import find_date
from companion.formats.grid import CellError, Row, Sheet
from companion.formats.reading import UnreadableError
from companion.scoring.match import check_name, name_key
from companion.scoring.wording import counted, points, quoted

MOST_PLAYERS_IN_A_TALLY = 500
_TITLE_ROWS = 20
_NUMBERED = re.compile(
    r"(?:(?P<week>w|wk|week|night|session)|(?P<round>r|rd|rnd|round|g|gm|game|hand|deal))?"
    r"[ .#]*(?P<number>\d{1,3})\b(?![-/.]\d)"
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th) (\w+)")
_NAME = re.compile(
    r"(?:(?:player|member|full|first|last|given)s?['’]?s? ?)?(?:names?)?|surname|who"
)
_LAST_NAME = re.compile(r"last.*|surname")
_TOTAL = re.compile(
    r"(?:grand |season |night )?(?:total|tot|sum)s?(?: (?:points|pts|score))?|points"
)
_WORKED_OUT = re.compile(
    r"#|no|(?:.* )?(?:avg|ave|average|mean|rank|place|pos|position|standing|best|high|highest|low"
    r"|lowest|max|min|wins|won|losses|nights|weeks|games|played|attended|attendance|count|moved"
    r"|notes?|comments?|phone|email|e-mail|paid|dues|table)(?: .*)?"
)
_SUMMARY_ROW = re.compile(
    r"(?:\w+ )?(?:totals?|sum|avg|average|winners?|attendance)(?: .*)?"
    r"|(?:high|highest|low|lowest|top)(?: score)?|(?:number of |no\.? of )?players"
)
_ABSENT = {"a", "ab", "abs", "absent", "away", "x", "n/a", "na", "dnp", "sick", "0"}
_SAT_OUT = {"bye", "sat out", "sit out"}
_LEAP_YEAR = 2000
BYE = "bye"


@dataclass(frozen=True)
class TallySheet:
    headings: list[str]  # of the columns of scores
    scores: dict[str, list[int | str | None]]  # by player: points, BYE, or None if not there
    left_out: list[str]

    @property
    def columns_are_nights(self) -> bool | None:
        """None where the headings do not tell."""
        numbered = [_numbered(heading) for heading in self.headings]
        if all(match and match["round"] for match in numbered):
            return False
        return all(not match or match["week"] for match in numbered) or None

    @property
    def first_date(self) -> date | None:
        """Where the headings are whole dates that can be read in only one way."""
        written = [find_date(heading) for heading in self.headings]
        orders = {
            days
            for days in zip(*(each or (None, None) for each in written), strict=True)
            if None not in days and _is_ascending(days)
        }
        return orders.pop()[0] if len(orders) == 1 else None


def read_tally(sheet: Sheet) -> TallySheet:
    """Raises UnreadableError rather than pass over any cell that may be a score."""
    try:
        header = next(row for row in sheet[:_TITLE_ROWS] if _is_header(row))
    except StopIteration:
        raise UnreadableError(
            "No row of headings was found. Head each column of scores with its date, "
            "or with “Week 1” or “Round 1”, and put the names in a column before them."
        ) from None
    rows = [row for row in sheet if row.number > header.number and row.cells != header.cells]
    if len(rows) > MOST_PLAYERS_IN_A_TALLY:
        raise UnreadableError(f"A tally sheet has at most {MOST_PLAYERS_IN_A_TALLY} rows.")
    try:
        return _read_rows(header, rows)
    except CellError as error:
        raise UnreadableError(str(error)) from None


def tally_nights(tally: TallySheet, name: str, first: date, *, as_nights: bool) -> list[Night]:
    """A night for each column, or one night with the columns as its rounds."""
    columns = range(len(tally.headings))
    if not as_nights and len(columns) > MOST_ROUNDS:
        raise UnreadableError(f"A night has at most {MOST_ROUNDS} rounds, not {len(columns)}.")
    days = _dates(tally.headings, first) if as_nights else [first]
    groups = [[column] for column in columns] if as_nights else [list(columns)]
    nights = []
    for played, group in zip(days, groups, strict=True):
        theirs = {player: [row[n] for n in group] for player, row in tally.scores.items()}
        attendees = tuple(
            Attendee(
                player,
                byes=tuple(number for number, cell in enumerate(cells, 1) if cell == BYE),
                tally=tuple(cell if isinstance(cell, int) else None for cell in cells),
            )
            for player, cells in theirs.items()
            if any(cell is not None for cell in cells)
        )
        if len(attendees) > MOST_AT_A_NIGHT:
            raise UnreadableError(f"A night takes at most {MOST_AT_A_NIGHT} players.")
        if attendees:  # the key is the date, so that the same sheet twice doubles nothing
            nights.append(Night(f"tally-{played}", name, played, NightPlan(rounds=0), attendees))
    return nights


def _read_rows(header: Row, rows: Sequence[Row]) -> TallySheet:
    width = max(len(row.cells) for row in (header, *rows))
    scored = [column for column in range(width) if _heads_scores(header.cell(column))]
    names = [
        column
        for column in range(scored[0])
        if _NAME.fullmatch(_plain(header.cell(column)))
        and any(char.isalpha() for row in rows for char in row.cell(column))
    ]
    if not names:
        raise UnreadableError("No column of names was found before the scores. Head it “Name”.")
    names.sort(key=lambda column: bool(_LAST_NAME.fullmatch(_plain(header.cell(column)))))
    totals = [column for column in range(width) if _TOTAL.fullmatch(_plain(header.cell(column)))]
    left_out = []
    for column in sorted(set(range(width)) - {*scored, *names, *totals}):
        if filled := [row.cell(column) for row in rows if not is_blank(row.cell(column))]:
            is_place = not header.cell(column) and column < names[0]
            is_known = is_place or _WORKED_OUT.fullmatch(_plain(header.cell(column)))
            if not is_known and any(as_number(cell) is not None for cell in filled):
                raise CellError(
                    header, column, "It is unclear whether these are scores. Head the column "
                    "with its date, week or round, or else delete it."
                )  # fmt: skip
            left_out.append(f"{header.place(column)}: {quoted(header.cell(column))}")

    scores: dict[str, list[int | str | None]] = {}
    seen: set[str] = set()
    for row in rows:
        label = " ".join(filter(None, map(row.cell, names)))
        is_summary = _SUMMARY_ROW.fullmatch(_plain(label or row.cell(0)))
        if is_summary or all(is_blank(row.cell(column)) for column in scored):
            left_out.append(f"{row.place()}: {quoted(label or next(filter(None, row.cells)))}")
            continue
        cells = [row.read(column, _read_score) for column in scored]
        _check_totals(row, totals, cells)
        for player in _read_names(row, names[0], label):
            if name_key(player) in seen:
                raise CellError(row, names[0], f"{quoted(player)} has a row already.")
            seen.add(name_key(player))
            scores[player] = cells
    if not any(isinstance(cell, int) for cells in scores.values() for cell in cells):
        raise UnreadableError("There are no scores under the headings.")
    return TallySheet([header.cell(column) for column in scored], scores, left_out)


def _read_names(row: Row, column: int, label: str) -> tuple[str, ...]:
    """A couple's row counts for each of the two."""
    try:
        check_name(label[:1])
        if label.count(",") == 1 and len(read_players(label)) == 2:
            raise ValueError(
                f"Is {quoted(label)} one person or two? Write “Ann Smith”, or “Ann & Ben”."
            )
        return read_players(label)
    except ValueError as error:
        raise CellError(row, column, error) from None


def _read_score(text: str) -> int | str | None:
    if is_blank(text) or text.casefold().strip(".") in _ABSENT:
        return None
    return BYE if text.casefold() in _SAT_OUT else read_integer(text)


def _check_totals(row: Row, columns: Sequence[int], cells: Sequence[int | str | None]) -> None:
    added = sum(cell for cell in cells if isinstance(cell, int))
    for column in columns:
        if (total := as_number(row.cell(column))) not in (None, added):
            raise CellError(
                row, column, f"The total is {points(total or 0)}, but the row adds up to "
                f"{points(added)}. Mend one of them, or delete the column of totals."
            )  # fmt: skip


def _is_header(row: Row) -> bool:
    """Two headings of scores, or one beside a heading for the names."""
    headings = [cell for cell in row.cells[1:] if _heads_scores(cell)]
    return len(headings) > 1 or bool(headings and any(_is_name_heading(c) for c in row.cells))


def _is_name_heading(text: str) -> bool:
    return bool(text and _NAME.fullmatch(_plain(text)))


def _heads_scores(heading: str) -> bool:
    return bool(heading and (_numbered(heading) or _days(heading, _LEAP_YEAR)))


def _numbered(heading: str) -> re.Match[str] | None:
    if _days(heading, _LEAP_YEAR):
        return None
    return _NUMBERED.fullmatch(_ORDINAL.sub(r"\2 \1", _plain(heading)).removesuffix(" score"))


def _days(heading: str, year: int) -> tuple[date | None, date | None] | None:
    """Both ways to read a heading's date, in this year unless it names one."""
    mark = re.search(r"\d([-/.])\d", heading)
    is_number = heading.isdigit() and len(heading) < 5
    with_year = f"{heading.rstrip('.')}{mark[1] if mark else ' '}{year}"
    return None if is_number else find_date(heading) or find_date(with_year)


def _dates(headings: Sequence[str], first: date) -> list[date]:
    """The date of the first column tells the year, and whether the day comes first."""
    numbers = [int(match["number"]) for match in map(_numbered, headings) if match]
    if len(numbers) == len(headings) and _is_ascending(numbers):
        if (date.max - first).days < 7 * numbers[-1]:
            raise UnreadableError("That date is too late.")
        return [first + timedelta(weeks=number - numbers[0]) for number in numbers]
    for order in (0, 1):
        days: list[date] = []
        for heading in headings:
            last = days[-1] if days else first
            written = (_days(heading, year) for year in (last.year, last.year + 1))
            days += [day for each in written if each and (day := each[order]) and day >= last][:1]
        if len(days) == len(headings) and days[0] == first and _is_ascending(days):
            return days
    raise UnreadableError(
        f"The {counted(len(headings), 'heading')} from {quoted(headings[0])} on do not run "
        f"forward in time from {first}. Check that date, and that no heading is there twice."
    )


def _is_ascending(values: Sequence[date] | Sequence[int]) -> bool:
    return all(one < other for one, other in pairwise(values))  # type: ignore[operator]


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split()).rstrip(".:")
