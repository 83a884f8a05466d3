"""A text cut into words that remember their place, and a cursor over them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from companion.dictation.errors import LONGEST_TEXT, NotUnderstoodError

T = TypeVar("T")

_LONGEST_PHRASE = 5  # words
_WORD = re.compile(
    r"""
    [\w'’‘♠♥♦♣♤♡♢♧\ufe0e\ufe0f]+    # phones follow a suit with a variation selector
    | (?!(?<=\w)-\w)[^\s:"“”()]     # any other mark, but not the hyphen in "left-over"
    | \n
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans("’‘", "''", "\ufe0e\ufe0f")


@dataclass(frozen=True)
class Word:
    written: str
    key: str  # as the vocabulary spells it
    start: int
    end: int


class Cursor:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise NotUnderstoodError(
                f"That is more than {LONGEST_TEXT:,} characters, so enter it in parts.",
                LONGEST_TEXT,
                len(text),
            )
        self.text = text
        self.words = [
            Word(found[0], found[0].lower().translate(_PLAIN), *found.span())
            for found in _WORD.finditer(text)
        ]
        self.position = 0

    @property
    def at_end(self) -> bool:
        return self.position == len(self.words)

    def peek(self, offset: int = 0) -> Word:
        """The word this far ahead or behind, which is blank outside the text."""
        index = self.position + offset
        if 0 <= index < len(self.words):
            return self.words[index]
        return Word("", "", len(self.text), len(self.text))

    def advance(self) -> Word:
        self.position += 1
        return self.peek(-1)

    def sees(self, *tables: Mapping[str, object], offset: int = 0) -> bool:
        """Whether a phrase from one of the tables starts this far ahead."""
        return any(phrase in table for phrase in self._phrases(offset) for table in tables)

    def take(self, table: Mapping[str, T]) -> T | None:
        """Step over the longest phrase that the table knows, and give its meaning."""
        for phrase in self._phrases(0):
            if phrase in table:
                self.position += len(phrase.split(" "))
                return table[phrase]
        return None

    def _phrases(self, offset: int) -> list[str]:
        first = self.position + offset
        keys = [word.key for word in self.words[first : first + _LONGEST_PHRASE]]
        return [" ".join(keys[:length]) for length in range(len(keys), 0, -1)]
