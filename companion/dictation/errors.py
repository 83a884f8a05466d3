"""How the parser says that it cannot go on, or asks what was meant."""

from dataclasses import dataclass

LONGEST_TEXT = 2000
MOST_WORDS = 240  # marks too; a full side, card by card, takes half as many
MOST_OF_A_CARD = 48  # in twelve decks, the largest pack that any rules allow


@dataclass(frozen=True)
class Choice:
    """An answer to a question."""

    label: str
    text: str  # the whole input, rewritten with this answer


class NotUnderstoodError(ValueError):
    """The trouble is at `text[start:end]`. With `choices`, the message is a question."""

    def __init__(
        self, message: str, start: int, end: int, choices: tuple[Choice, ...] = ()
    ) -> None:
        super().__init__(f"At character {start + 1:,}: {message}")
        self.message = message
        self.start = start
        self.end = end
        self.choices = choices
