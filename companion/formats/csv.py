"""CSV text to rows, and rows to CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from companion.formats import reading
from companion.formats.cells import as_number, guard
from companion.formats.grid import WIDEST_WORKSHEET, Row, Sheet, SizeCounter, too_many_columns

_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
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
        _lines(text, separator), delimiter=separator, skipinitialspace=True, strict=True
    )
    strip = lru_cache(maxsize=2**16)(str.strip)  # so that equal cells share their memory
    rows, size, number = [], SizeCounter(), 0
    try:
        for number, record in enumerate(records, 1):
            if any(map(str.strip, record[reading.MOST_COLUMNS :])):
                raise too_many_columns()
            if any(cells := list(map(strip, record[: reading.MOST_COLUMNS]))):
                size.add(cells)
                rows.append(Row("", number, cells))
    except csv.Error:
        raise reading.UnreadableError(
            f"Row {number + 1} has a quotation mark out of place, or a cell far too long."
        ) from None
    return rows


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The rows as CSV, with a byte order mark, without which Excel garbles accented names."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _lines(text: str, separator: str) -> Iterator[str]:
    """The text line by line. `io.StringIO` would copy all of it, at four bytes a letter."""
    for line in _LINE.finditer(text):
        if text.count(separator, *line.span()) > WIDEST_WORKSHEET:
            raise too_many_columns()
        yield line[0]


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many numbers and cells a separator yields. Counting commas would be misled by '1,250'."""
    records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    cells = [cell.strip(' "') for record in records if len(record) > 1 for cell in record]
    return sum(as_number(cell) is not None for cell in cells), len(cells)
