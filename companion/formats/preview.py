"""What was read from a file, for people to check and correct before anything is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.scoring.match import Match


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
    """The user's corrections."""

    day_first: bool | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)  # by `Column.key`


@dataclass(frozen=True)
class Column:
    key: str  # the same whatever the choices, and safe as the name of a form field
    heading: str
    letters: str
    place: str
    samples: tuple[str, ...]
    role: Role


@dataclass(frozen=True)
class Reading:
    matches: tuple[Match, ...]  # while there are errors, only those that could be read
    layout: str
    columns: tuple[Column, ...] = ()  # none in the app's own files
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # from the sheet's own totals
    errors: tuple[str, ...] = ()  # any one of them blocks the import
    asks_day_first: bool = False  # stays true once answered
