"""What was read from a file, for people to check and correct before anything is stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from companion.club.night import NO_CLUB, Club
from companion.formats.grid import Row
from companion.formats.match_json import HouseRules
from companion.scoring.match import Match
from companion.scoring.wording import quoted

MOST_REMARKS = 100


class Role(StrEnum):
    """What a column of somebody's score sheet holds."""

    label: str

    def __new__(cls, value: str, label: str = "") -> "Role":
        role = str.__new__(cls, value)
        role._value_, role.label = value, label
        return role

    DATE = "date", "Date"
    MATCH = "match", "Which match"
    TABLE = "table", "Which table or night"
    DEAL = "deal", "Which deal"
    TEAM = "team", "Team or single player"
    PLAYER = "player", "Players of the team"
    OPPONENT = "opponent", "Opponents"
    PART = "part", "What the points are for"
    TEAM_SCORE = "team_score", "This team’s scores"
    DEAL_SCORE = "deal_score", "This deal’s scores"
    SCORE = "score", "Points to add"
    PENALTY = "penalty", "Points to take off"
    RUNNING_TOTAL = "running_total", "Running total"
    TOTAL = "total", "Total"
    WENT_OUT = "went_out", "Went out"
    NOTE = "note", "Note"
    IGNORE = "ignore", "Leave out"


TOTALS = (Role.TOTAL, Role.RUNNING_TOTAL)


class Topic(StrEnum):
    """What the app may ask about a sheet. Each is a flag of `companion import`, but for DATES."""

    DATES = "first"
    EACH_ROW = "each-row"
    EACH_COLUMN = "each-column"
    SCORES = auto()
    DEALS = "deals-per-match"
    TEAMS = "teams-per-match"
    PARTNERS = auto()
    KEEPER = auto()
    TOTALS = auto()
    YEAR = auto()
    UNDATED = auto()
    NEW_NAME = "new-name"
    REPEATS = auto()
    VOID = auto()
    OTHER_TABLES = "other-tables"
    TALLY = auto()
    FIRST_DATE = "first-date"


TYPED = (Topic.YEAR, Topic.KEEPER, Topic.FIRST_DATE)  # any text answers these
# These are habits of whoever keeps the sheet. The others may differ from one sheet to the next.
_REMEMBERED = list(Topic)[: list(Topic).index(Topic.TOTALS)]


@dataclass(frozen=True)
class Choices:
    """The user's answers, and corrections to how a sheet was read."""

    answers: Mapping[str, str] = field(default_factory=dict, hash=False)  # by `Topic`
    roles: Mapping[str, Role] = field(default_factory=dict, hash=False)  # by `Column.key`
    left_out: frozenset[str] = frozenset()  # rows by `Row.key`, and worksheets as 'May!'

    @property
    def day_first(self) -> bool | None:
        return {"day": True, "month": False}.get(self.answers.get(Topic.DATES, ""))

    def over(self, earlier: "Choices") -> "Choices":
        """These choices, and the earlier ones where these say nothing."""
        answers, roles = {**earlier.answers, **self.answers}, {**earlier.roles, **self.roles}
        return Choices(answers, roles, self.left_out)

    def to_json(self) -> dict[str, Any] | None:
        """The choices that are worth remembering for the next sheet."""
        answers = {topic: text for topic, text in self.answers.items() if topic in _REMEMBERED}
        return {"answers": answers, "roles": dict(self.roles)} if answers or self.roles else None

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Choices":
        return cls(stored["answers"], {key: Role(role) for key, role in stored["roles"].items()})


class Column(NamedTuple):
    """A score sheet's column, or its rows with one label, and the role that it was read in."""

    key: str  # the same whatever the roles, and safe as the name of a form field
    heading: str
    letters: str  # none for rows
    role: Role
    position: int | None = None  # among a row's cells


class Question(NamedTuple):
    key: str  # a `Topic`, or the key of a column
    text: str
    answers: Mapping[str, str]  # each in plain words
    answer: str | None


class MarkedTable(NamedTuple):
    """The first rows of a sheet's tables with like headers, each with what it was read as."""

    place: str
    columns: list[Column]
    rows: list[tuple[Row, str]]
    more_rows: int


@dataclass(frozen=True)
class Reading:
    """The matches read from a file, and all that the preview says about them."""

    matches: tuple[Match, ...]  # while there are errors, only those that could be read
    layout: str
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # from the sheet's own totals
    errors: tuple[str, ...] = ()  # any one blocks the import; open questions are among them
    questions: tuple[Question, ...] = ()  # answered ones too
    house_rules: tuple[HouseRules, ...] = ()
    choices: Choices = field(default_factory=Choices)  # remembered ones too
    club: Club = NO_CLUB
    # Only of a score sheet:
    tables: tuple[MarkedTable, ...] = ()
    worksheets: tuple[str, ...] = ()
    headings: str = ""  # a digest of them all

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(column for table in self.tables for column in table.columns)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]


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
    """What the readers gather about one file, on the way to its `Reading`."""

    choices: Choices = field(default_factory=Choices)
    notes: Remarks = field(default_factory=Remarks)
    skipped: Remarks = field(default_factory=Remarks)
    differences: Remarks = field(default_factory=Remarks)
    errors: Remarks = field(default_factory=Remarks)
    questions: dict[str, Question] = field(default_factory=dict)
    house_rules: list[HouseRules] = field(default_factory=list)
    club: Club = NO_CLUB

    def skip(self, row: Row, reason: str) -> None:
        text = ", ".join(filter(None, row.cells))
        self.skipped.add(f"{row.place()}: {quoted(text)} {reason}.")

    def ask(self, key: str, text: str, /, **answers: str) -> str | None:
        """The user's answer. Until there is one, the question is an error."""
        if key not in self.questions:
            answer = self.choices.roles.get(key) or self.choices.answers.get(key)
            if not (answer and (answer in answers or key in (*TYPED, *self.choices.roles))):
                answer = None
                self.errors.add(text)
            self.questions[key] = Question(key, text, answers, answer)
        return self.questions[key].answer

    def reading(self, matches: Iterable[Match], layout: str) -> Reading:
        return Reading(
            tuple(matches),
            layout,
            self.notes.sentences(),
            self.skipped.sentences(),
            self.differences.sentences(),
            self.errors.sentences(),
            tuple(self.questions.values()),
            tuple(self.house_rules),
            self.choices,
            self.club,
        )
