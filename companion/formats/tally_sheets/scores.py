"""A tally sheet's players and scores, and the nights that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from companion.club.night import MOST_AT_A_NIGHT, MOST_ROUNDS, Attendee, Night, NightPlan
from companion.formats.cells import as_number, is_blank, read_integer, read_players
from companion.formats.grid import CellError, Row, Sheet
from companion.formats.reading import UnreadableError
from companion.formats.tally_sheets.headings import dates_of, heads_scores, plain
from companion.scoring.match import check_name, name_key
from companion.scoring.wording import points, quoted

MOST_PLAYERS_IN_A_TALLY = 500
_TITLE_ROWS = 20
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
BYE = "bye"


@dataclass(frozen=True)
class TallySheet:
    headings: list[str]  # of the columns of scores
    scores: dict[str, list[int | str | None]]  # by player: points, BYE, or None if not there
    left_out: list[str]
    rows: int  # of scores; a couple has one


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
    days = dates_of(tally.headings, first) if as_nights else [first]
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
    scored = [column for column in range(width) if heads_scores(header.cell(column))]
    names = [
        column
        for column in range(scored[0])
        if _NAME.fullmatch(plain(header.cell(column)))
        and any(char.isalpha() for row in rows for char in row.cell(column))
    ]
    if not names:
        raise UnreadableError("No column of names was found before the scores. Head it “Name”.")
    names.sort(key=lambda column: bool(_LAST_NAME.fullmatch(plain(header.cell(column)))))
    totals = [column for column in range(width) if _TOTAL.fullmatch(plain(header.cell(column)))]
    left_out = []
    for column in sorted(set(range(width)) - {*scored, *names, *totals}):
        if filled := [row.cell(column) for row in rows if not is_blank(row.cell(column))]:
            is_place = not header.cell(column) and column < names[0]
            is_known = is_place or _WORKED_OUT.fullmatch(plain(header.cell(column)))
            if not is_known and any(as_number(cell) is not None for cell in filled):
                raise CellError(
                    header, column, "It is unclear whether these are scores. Head the column "
                    "with its date, week or round, or else delete it."
                )  # fmt: skip
            left_out.append(f"{header.place(column)}: {quoted(header.cell(column))}")

    scores: dict[str, list[int | str | None]] = {}
    seen: set[str] = set()
    row_count = 0
    for row in rows:
        label = " ".join(filter(None, map(row.cell, names)))
        is_summary = _SUMMARY_ROW.fullmatch(plain(label or row.cell(0)))
        if is_summary or all(is_blank(row.cell(column)) for column in scored):
            left_out.append(f"{row.place()}: {quoted(label or next(filter(None, row.cells)))}")
            continue
        cells = [row.read(column, _read_score) for column in scored]
        _check_totals(row, totals, cells)
        row_count += 1
        for player in _read_names(row, names[0], label):
            if name_key(player) in seen:
                raise CellError(row, names[0], f"{quoted(player)} has a row already.")
            seen.add(name_key(player))
            scores[player] = cells
    if not any(isinstance(cell, int) for cells in scores.values() for cell in cells):
        raise UnreadableError("There are no scores under the headings.")
    return TallySheet([header.cell(column) for column in scored], scores, left_out, row_count)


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
    headings = [cell for cell in row.cells[1:] if heads_scores(cell)]
    return len(headings) > 1 or bool(headings and any(_is_name_heading(c) for c in row.cells))


def _is_name_heading(text: str) -> bool:
    return bool(text and _NAME.fullmatch(plain(text)))
