"""Rows of text, which is what CSV and xlsx both come down to, and how to name a place in them."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from companion.formats import reading
from companion.scoring.wording import quoted

T = TypeVar("T")

WIDEST_WORKSHEET = 16_384  # a spreadsheet may save this many blank columns
# Stands for a formula whose result was never saved, in the manner of a spreadsheet's own errors.
UNCALCULATED = "#UNCALCULATED!"


class Row(NamedTuple):
    """One row of a CSV file or a worksheet."""

    worksheet: str  # empty in a CSV file
    number: int  # as a spreadsheet shows it
    cells: list[str]
    # Where a table was rearranged for reading: each cell's place in the file.
    columns: tuple[int, ...] = ()
    is_turned: bool = False  # the file has this row as a column

    @property
    def key(self) -> str:
        """The row as the user names it, to leave it out: '4', 'May!4', or 'D' if it is turned."""
        name = column_letters(self.number - 1) if self.is_turned else self.number
        return f"{self.worksheet}!{name}" if self.worksheet else str(name)

    def column_name(self, column: int) -> str:
        """The letters of a cell's column in the file, or the number of its row if it is turned."""
        source = self.columns[column] if column < len(self.columns) else column
        return str(source + 1) if self.is_turned else column_letters(source)

    def select(self, columns: tuple[int, ...]) -> "Row":
        sources = tuple(self.columns[c] for c in columns) if self.columns else columns
        return self._replace(cells=[self.cell(column) for column in columns], columns=sources)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def read(self, column: int, parse: Callable[[str], T]) -> T:
        """A cell's value. What `parse` finds wrong with it becomes an error that says where."""
        try:
            return parse(self.cell(column))
        except ValueError as error:
            raise CellError(self, column, error) from None

    def place(self, column: int | None = None) -> str:
        """The place of the row or a cell: 'Row 4', 'Worksheet “May”, row 4, column C'."""
        along, across = ("column", "row") if self.is_turned else ("row", "column")
        start = f"Worksheet {quoted(self.worksheet)}, {along}" if self.worksheet else along.title()
        end = "" if column is None else f", {across} {self.column_name(column)}"
        return f"{start} {self.key.rpartition('!')[2]}{end}"


Sheet = list[Row]  # without its blank rows


class CellError(ValueError):
    """A fault in one row or cell. The rest of the file is still read."""

    def __init__(self, row: Row, column: int | None, reason: object) -> None:
        super().__init__(f"{row.place(column)}: {reason}")


class SizeCounter:
    """Counts the rows and cells of one file, and refuses it past the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = self._filled = 0

    def add(self, cells: list[str]) -> None:
        self._rows += 1
        self._cells += len(cells)
        self._filled += len(cells) - cells.count("")
        reading.check_count(self._rows, reading.MOST_ROWS, "rows")
        reading.check_count(self._cells, reading.MOST_CELLS, "cells")
        reading.check_count(self._filled, reading.MOST_FILLED_CELLS, "filled cells")


def too_many_columns() -> reading.UnreadableError:
    return reading.UnreadableError(
        f"The file has more than {reading.MOST_COLUMNS:,} columns. Delete those without scores."
    )


def column_letters(column: int) -> str:
    """A column's name: 'A' for 0, 'AA' for 26."""
    before, last = divmod(column, len(ascii_uppercase))
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
