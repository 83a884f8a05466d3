"""One row of the app's own spreadsheet, read back."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeVar

from companion.formats.cells import read_number, read_text, read_tick
from companion.formats.export.rows import BOOK_HEADINGS, Heading
from companion.formats.grid import CellError, Row
from companion.formats.reading import LARGEST_COUNT, LONGEST_CARDS
from companion.scoring.cards import Cards, parse_cards
from companion.scoring.entry import Adjustment, Entry, Tally
from companion.scoring.match import LONGEST_REASON
from companion.scoring.melds import Meld, parse_meld
from companion.scoring.wording import quoted

T = TypeVar("T")


class ExportRow:
    """A row's cells by heading, with errors that say where."""

    def __init__(self, row: Row, columns: Mapping[int, Heading]) -> None:
        self.row = row
        self._columns = columns
        self.cells = {
            columns[column]: text
            for column, text in enumerate(row.cells)
            if text and column in columns
        }

    def column(self, heading: Heading) -> int | None:
        return next((column for column, each in self._columns.items() if each is heading), None)

    def error(self, heading: Heading, reason: object) -> CellError:
        return CellError(self.row, self.column(heading), reason)

    def read(self, heading: Heading, parse: Callable[[str], T]) -> T | None:
        """None for a blank cell."""
        text = self.cells.get(heading)
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            raise self.error(heading, error) from None


def read_entry(record: ExportRow) -> Entry:
    """Cards win over the books and points beside them, which were worked out from them."""
    left = record.read(Heading.LEFTOVERS, _cards) or record.read(Heading.LEFTOVER_POINTS, _points)
    entry = Entry(
        melded=record.read(Heading.MELDS, _melds) or _read_tally(record) or (),
        left=() if left is None else left,
        red_threes=record.read(Heading.RED_THREES, _count) or 0,
        went_out=record.read(Heading.WENT_OUT, read_tick) or False,
        perfect_cuts=record.read(Heading.PERFECT_CUTS, _count) or 0,
        adjustment=_read_adjustment(record),
        total=record.read(Heading.ENTERED_TOTAL, read_number),
    )
    itemised = entry.melded or left is not None or entry.red_threes or entry.perfect_cuts
    if entry.total is not None and itemised:
        raise record.error(Heading.ENTERED_TOTAL, "Give either a total or its parts, not both.")
    return entry


def read_reason(text: str) -> str:
    return read_text(text, LONGEST_REASON)


def _read_tally(record: ExportRow) -> Tally | None:
    books = {
        kind: count
        for kind, heading in BOOK_HEADINGS.items()
        if (count := record.read(heading, _count))
    }
    books |= record.read(Heading.RANK_BOOKS, _rank_books) or {}
    points = record.read(Heading.MELD_POINTS, _points)
    if points is None and books:
        raise record.error(Heading.MELD_POINTS, "There are books, but no points for their cards.")
    return None if points is None else Tally(books, points)


def _read_adjustment(record: ExportRow) -> Adjustment | None:
    points = record.read(Heading.ADJUSTMENT, read_number)
    reason = record.read(Heading.ADJUSTMENT_REASON, read_reason)
    if points is None and not reason:
        return None
    if points is None or not reason:
        raise record.error(Heading.ADJUSTMENT, "An adjustment needs both points and a reason.")
    return Adjustment(points, reason)


def _melds(text: str) -> tuple[Meld, ...]:
    melds = [meld for meld in map(str.strip, text.split(",")) if meld]
    if len(melds) > LARGEST_COUNT or any(len(meld) > LONGEST_CARDS for meld in melds):
        raise ValueError("There are far too many cards.")
    return tuple(map(parse_meld, melds))


def _cards(text: str) -> Cards:
    if len(text) > LONGEST_CARDS:
        raise ValueError("There are far too many cards.")
    return parse_cards(text)


def _rank_books(text: str) -> dict[str, int]:
    ranks = _cards(text)
    if len(ranks) > LARGEST_COUNT or not all(rank.is_natural for rank in ranks):
        raise ValueError(f"{quoted(text)} is not a list of ranks such as “7 7 5”.")
    return dict(Counter(rank.value for rank in ranks))


@lru_cache(maxsize=64)
def _count(text: str) -> int:
    return read_number(text, 0, LARGEST_COUNT)


def _points(text: str) -> int:
    return read_number(text, least=0)
