"""What was read from a file, for people to check and correct before anything is stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.formats.grid import Row
from companion.scoring.match import Match
from companion.scoring.wording import quoted

MOST_REMARKS = 100


class Role(StrEnum):
    """What a column of somebody's score sheet holds."""

    DATE = auto()
    MATCH = auto()
    DEAL = auto()
    TEAM = auto()
    PLAYER = auto()
    TEAM_SCORE = auto()
    DEAL_SCORE = auto()
    SCORE = auto()
    PENALTY = auto()
    RUNNING_TOTAL = auto()
    TOTAL = auto()
    WENT_OUT = auto()
    NOTE = auto()
    IGNORE = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


TOTALS = (Role.TOTAL, Role.RUNNING_TOTAL)

_LABELS = {
    Role.DATE: "Date",
    Role.MATCH: "Which match",
    Role.DEAL: "Which deal",
    Role.TEAM: "Team or single player",
    Role.PLAYER: "Players of the team",
    Role.TEAM_SCORE: "Scores of the team in the heading",
    Role.DEAL_SCORE: "Scores of the deal in the heading",
    Role.SCORE: "Points to add",
    Role.PENALTY: "Points to take off",
    Role.RUNNING_TOTAL: "Running total",
    Role.TOTAL: "Total",
    Role.WENT_OUT: "Went out",
    Role.NOTE: "Note",
    Role.IGNORE: "Leave out",
}


@dataclass(frozen=True)
class Choices:
    """The user's corrections to how a sheet's dates and columns were read."""

    day_first: bool | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)  # by `Column.key`


@dataclass(frozen=True)
class Column:
    """A score sheet's column as the preview shows it, with the role that it was read in."""

    key: str  # the same whatever the choices, and safe as the name of a form field
    heading: str
    letters: str
    place: str
    samples: tuple[str, ...]
    role: Role


@dataclass(frozen=True)
class Reading:
    """The matches read from a file, and all that the preview says about them."""

    matches: tuple[Match, ...]  # while there are errors, only those that could be read
    layout: str
    columns: tuple[Column, ...] = ()  # none in the app's own files
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # from the sheet's own totals
    errors: tuple[str, ...] = ()  # any one of them blocks the import
    asks_day_first: bool = False  # stays true once answered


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
    """The remarks that the readers gather about one file, on the way to its `Reading`."""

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
