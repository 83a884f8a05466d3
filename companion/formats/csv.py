"""CSV text to rows, and rows to CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from companion.formats import reading
from companion.formats.cells import as_number, guard
from companion.formats.grid import Row, Sheet, SizeCounter, check_column

_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)', re.IGNORECASE)
_SAMPLE_SIZE = 20_000


def read_csv(text: str) -> Sheet:
    lines = max(text.count("\n", 0, -1), text.count("\r", 0, -2)) + 1
    reading.check_count(lines, reading.MOST_ROWS, "rows")
    named = _NAMED_SEPARATOR.match(text)
    if named and named[1] in _SEPARATORS:
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_SIZE], each))
    reading.check_count(text.count(separator), reading.MOST_CELLS, "cells")
    records = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, room, number = [], SizeCounter(), 0
    try:
        for number, record in enumerate(records, 1):
            cells = list(map(str.strip, record))
            if any(cells[reading.MOST_COLUMNS :]):
                check_column(len(cells))
            if any(cells):
                del cells[reading.MOST_COLUMNS :]
                room.take(cells)
                rows.append(Row("", number, cells))
    except csv.Error:
        raise reading.UnreadableError(
            f"Row {number + 1} has a quotation mark out of place, or a cell far too long."
        ) from None
    return rows


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles accented names."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator sets the most numbers free. Counting commas would fall for '1,250'."""
    records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    cells = [cell.strip(' "') for record in records if len(record) > 1 for cell in record]
    return sum(as_number(cell) is not None for cell in cells), len(cells)
