"""A tap, and the batch of them that a phone posts as JSON."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from companion.dictation.errors import LONGEST_TEXT
from companion.keypad.fields import field_label
from companion.scoring.cards import Card
from companion.scoring.match import tidy_text

MOST_TAPS = 50
TOKEN_PATTERN = r"[A-Za-z0-9_-]{1,64}"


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
    EXTRA = auto()  # the text names one of the table's own bonuses or penalties
    TYPE = auto()  # the target is a field
    USE_CARDS = auto()  # the target is a part
    UNDO = auto()  # the target is a tap
    CHOOSE = auto()  # the target is the phone whose second count stands, or blank for the first
    FINISH = auto()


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
    phone: str = ""
    revision: int | None = None  # of the side as the phone showed it

    @property
    def refers_to(self) -> str:
        """The id of the earlier tap that this one undoes or follows, if any."""
        return self.target if self.key is Key.UNDO else self.follows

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
            Key.EXTRA: self.text,
            Key.TYPE: f"{field_label(self.target)}: {self.text or 'cleared'}",
            Key.USE_CARDS: "Back to cards",
            Key.UNDO: "Undo",
            Key.CHOOSE: "Chose one of two counts",
            Key.FINISH: "Finished",
        }
        return words[self.key]


_KEYS: dict[str, Card | Key] = {key.value: key for key in (*Card, *Key)}


def read_batch(text: str, phone: str) -> tuple[list[Tap], list[str]]:
    """The taps, and the ids of unreadable ones, which must not hold up the rest for ever.

    Raises ValueError if this is no batch at all.
    """
    try:
        items = json.loads(text)
    except RecursionError:
        raise ValueError("The batch nests too deeply.") from None
    if not isinstance(items, list) or len(items) > MOST_TAPS:
        raise ValueError(f"A batch is a list of at most {MOST_TAPS} taps.")
    taps, unreadable = [], []
    for item in items:
        tap_id = _token(item.get("id") if isinstance(item, dict) else None)
        try:
            taps.append(_read_tap(tap_id, item, phone))
        except (KeyError, ValueError):
            unreadable.append(tap_id)
    return taps, unreadable


def _read_tap(tap_id: str, item: dict[str, Any], phone: str) -> Tap:
    return Tap(
        id=tap_id,
        draft=_token(item["draft"]),
        team=_number(item["team"]),
        key=_KEYS[_text(item["key"])],
        tab=Tab(_text(item.get("tab", Tab.BOOKS))),
        target=_token(item["target"]) if item.get("target") else "",
        text=_text(item.get("text", "")),
        follows=_token(item["follows"]) if item.get("follows") else "",
        seen=_text(item.get("seen", "")),
        phone=phone,
        revision=_number(item["revision"]) if "revision" in item else None,
    )


def _number(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**31:
        raise ValueError("A team or a revision is a whole number.")
    return value


def _token(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(TOKEN_PATTERN, value):
        raise ValueError("An id is up to 64 letters, digits, dashes and underscores.")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        raise ValueError(f"Text has at most {LONGEST_TEXT} characters.")
    return tidy_text(value)
