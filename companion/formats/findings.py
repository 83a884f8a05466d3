"""What a reader has to say about a sheet, gathered for the preview."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.formats.grid import Row
from companion.formats.preview import Column, Reading
from companion.scoring.match import Match
from companion.scoring.wording import quoted

MOST_REMARKS = 100


class Remarks:
    """Sentences of one kind: each once, and no more of them than anyone would read."""

    def __init__(self) -> None:
        self._kept: dict[str, None] = {}
        self._more = 0

    def __bool__(self) -> bool:
        return bool(self._kept)

    def add(self, remark: object) -> None:
        if len(self._kept) < MOST_REMARKS:
            self._kept[str(remark)] = None
        elif str(remark) not in self._kept:
            self._more += 1

    def sentences(self) -> tuple[str, ...]:
        return (*self._kept, f"And {self._more:,} more.") if self._more else tuple(self._kept)


@dataclass
class Findings:
    notes: Remarks = field(default_factory=Remarks)
    skipped: Remarks = field(default_factory=Remarks)
    differences: Remarks = field(default_factory=Remarks)
    errors: Remarks = field(default_factory=Remarks)
    asks_day_first: bool = False

    def skip(self, row: Row, reason: str) -> None:
        text = ", ".join(filter(None, row.cells))
        self.skipped.add(f"{row.place()}: {quoted(text)} {reason}.")

    def reading(
        self, matches: Iterable[Match], layout: str, columns: Iterable[Column] = ()
    ) -> Reading:
        return Reading(
            tuple(matches),
            layout,
            tuple(columns),
            self.notes.sentences(),
            self.skipped.sentences(),
            self.differences.sentences(),
            self.errors.sentences(),
            self.asks_day_first,
        )
