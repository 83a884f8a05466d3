"""Reading the values of a JSON object, with errors that say where."""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any, TypeVar

from companion.formats.reading import LARGEST_SCORE, UnreadableError
from companion.scoring.match import LONGEST_NAME, tidy_text
from companion.scoring.values import switch, whole_number
from companion.scoring.wording import listed, quoted

T = TypeVar("T")


class Fields:
    """A JSON object's values, read by type, with errors that say where.

    An absent key and a null both mean none. An unknown key is an error, not a silent loss.
    """

    def __init__(self, value: object, place: str, known: Collection[str]) -> None:
        self.place = place
        if not isinstance(value, dict):
            raise self.error(f"Expected keys and values in braces, not {quoted(value)}.")
        if unknown := [key for key in value if key not in known]:
            raise self.error(f"Unknown key {quoted(unknown[0])}. Expected {listed(known, 'or')}.")
        self.values: dict[str, Any] = {k: v for k, v in value.items() if v is not None}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, message: str, key: str = "") -> UnreadableError:
        return UnreadableError(f"{self.place}{f', {key}' if key else ''}: {message}")

    def parse(self, key: str, parser: Callable[..., T], *arguments: object) -> T:
        try:
            return parser(*arguments)
        except ValueError as error:
            raise self.error(str(error), key) from None

    def number(self, key: str, least: int = 0, most: int = LARGEST_SCORE) -> int:
        return self.parse(key, whole_number, self.values.get(key, 0), least, most)

    def index(self, key: str, items: Collection[object]) -> int | None:
        return self.number(key, most=len(items) - 1) if key in self else None

    def flag(self, key: str) -> bool:
        return self.parse(key, switch, self.values.get(key, False))

    def text(self, key: str, longest: int) -> str:
        return tidy_text(self.raw_text(key, longest))

    def raw_text(self, key: str, longest: int) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.error(f"{quoted(value)} is not text of at most {longest:,} letters.", key)
        return value

    def items(self, key: str, most: int) -> list[Any]:
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise self.error(f"Expected a list in square brackets, not {quoted(value)}.", key)
        if len(value) > most:
            raise self.error(f"There are {len(value):,}, and {most:,} is the most.", key)
        return value

    def day(self, key: str) -> date | None:
        text = self.text(key, LONGEST_NAME)
        try:
            return date.fromisoformat(text) if text else None
        except ValueError:
            raise self.error(f"{quoted(text)} is not a date like 2026-03-14.", key) from None
