"""Rows of text, which is what CSV and xlsx both come down to, and how to name a place in them."""

from string import ascii_uppercase
from typing import NamedTuple

from companion.formats import reading
from companion.scoring.wording import quoted

# Stands for a formula whose result was never saved, in the manner of a spreadsheet's own errors.
UNCALCULATED = "#UNCALCULATED!"


class Row(NamedTuple):
    worksheet: str  # empty in a CSV file
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def place(self, column: int | None = None) -> str:
        """'Row 4', 'Worksheet “May”, row 4, column C'."""
        start = f"Worksheet {quoted(self.worksheet)}, row" if self.worksheet else "Row"
        end = "" if column is None else f", column {column_letters(column)}"
        return f"{start} {self.number}{end}"


Sheet = list[Row]  # without its blank rows


class CellError(ValueError):
    def __init__(self, row: Row, column: int | None, reason: object) -> None:
        super().__init__(f"{row.place(column)}: {reason}")


class SizeCounter:
    """Counts what a file has taken up so far, and refuses it past the limits."""

    def __init__(self) -> None:
        self._rows = 0
        self._cells = 0

    def take(self, cells: list[str]) -> None:
        self._rows += 1
        self._cells += len(cells)
        reading.check_count(self._rows, reading.MOST_ROWS, "rows")
        reading.check_count(self._cells, reading.MOST_CELLS, "cells")


def check_column(column: int) -> None:
    if column >= reading.MOST_COLUMNS:
        raise reading.UnreadableError(
            f"The file has more than {reading.MOST_COLUMNS:,} columns. Delete those without scores."
        )


def column_letters(column: int) -> str:
    """'A' for 0, 'AA' for 26."""
    before, last = divmod(column, len(ascii_uppercase))
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
