"""A tap, as a phone sends it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.keypad.fields import field_label
from companion.scoring.cards import Card


class Tab(StrEnum):
    BOOKS = auto()
    OPEN = auto()
    LEFT = auto()

    @property
    def label(self) -> str:
        return {Tab.BOOKS: "Books", Tab.OPEN: "Open melds", Tab.LEFT: "Left over"}[self]


class Key(StrEnum):
    """The keys that are not cards."""

    WILD_MELD = auto()
    ONE_MORE = auto()
    ONE_LESS = auto()
    REMOVE = auto()
    STEP_UP = auto()  # the target is a field
    STEP_DOWN = auto()
    WENT_OUT = auto()
    NOT_OUT = auto()
    SAY = auto()
    TYPE = auto()  # the target is a field
    USE_CARDS = auto()  # the target is a part
    UNDO = auto()  # the target is a tap


@dataclass(frozen=True)
class Tap:
    id: str  # made by the phone, so that sending it twice is harmless
    draft: str
    team: int
    key: Card | Key
    tab: Tab = Tab.BOOKS
    target: str = ""  # the selected meld or leftover, unless the key says otherwise
    text: str = ""
    seen: str | None = ""  # what a typed field held before; None if the phone cannot know
    follows: str = ""  # this phone's last keystroke in that field

    def describe(self) -> str:
        if isinstance(self.key, Card):
            return f"{self.tab.label}: {self.key.singular}"
        words = {
            Key.WILD_MELD: f"{self.tab.label}: wild cards",
            Key.ONE_MORE: f"{self.tab.label}: one card more",
            Key.ONE_LESS: f"{self.tab.label}: one card less",
            Key.REMOVE: f"{self.tab.label}: removed one",
            Key.STEP_UP: f"{field_label(self.target)}: one more",
            Key.STEP_DOWN: f"{field_label(self.target)}: one less",
            Key.WENT_OUT: "Went out",
            Key.NOT_OUT: "Did not go out",
            Key.SAY: f"Said: {self.text}",
            Key.TYPE: f"{field_label(self.target)}: {self.text or 'cleared'}",
            Key.USE_CARDS: "Back to cards",
            Key.UNDO: "Undo",
        }
        return words[self.key]
