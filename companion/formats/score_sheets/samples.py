"""The first cells of a column, by which its role is guessed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.formats.cells import as_number, is_failed
from companion.formats.preview import Role
from companion.formats.score_sheets.headings import FIRST_MINIMUMS, heading_role

ROWS_TO_GUESS_BY = 200
_LARGEST_COUNT = 24  # of books or red threes; any column of points goes higher


@dataclass
class Sample:
    """A column's heading and its first cells that are not blank, and the guess so far."""

    column: int
    heading: str
    cells: list[str]
    role: Role = Role.IGNORE

    @property
    def said(self) -> Role | None:
        return heading_role(self.heading)

    @cached_property
    def numbers(self) -> list[int]:
        return [number for text in self.cells if (number := as_number(text)) is not None]

    @property
    def has_figures(self) -> bool:
        return self.mostly(lambda text: as_number(text) is not None or is_failed(text))

    @property
    def has_points(self) -> bool:
        return self.has_figures and not self.has_counts

    @property
    def has_counts(self) -> bool:
        small = all(0 <= number <= _LARGEST_COUNT for number in self.numbers)
        return small and any(number % 5 for number in self.numbers)

    @property
    def lists_minimums(self) -> bool:
        return list(dict.fromkeys(self.numbers))[:3] == FIRST_MINIMUMS

    @property
    def has_words(self) -> bool:
        return bool(self.cells) and not self.has_figures

    @property
    def is_free(self) -> bool:
        return self.role is Role.IGNORE

    def mostly(self, test: Callable[[str], object]) -> bool:
        return bool(self.cells) and 2 * sum(bool(test(t)) for t in self.cells) >= len(self.cells)


def with_role(samples: Sequence[Sample], *roles: Role) -> list[Sample]:
    return [sample for sample in samples if sample.role in roles]
