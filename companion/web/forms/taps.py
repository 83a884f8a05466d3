"""The batch of taps that a phone's outbox posts as JSON."""

import json
import re
from typing import Any

from companion.dictation.errors import LONGEST_TEXT
from companion.keypad.tap import Key, Tab, Tap
from companion.scoring.cards import Card
from companion.scoring.match import tidy_text
from companion.web.routing import TOKEN_PATTERN

MOST_TAPS = 50
_KEYS: dict[str, Card | Key] = {key.value: key for key in (*Card, *Key)}


def read_batch(text: str) -> tuple[list[Tap], list[str]]:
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
            taps.append(_read_tap(tap_id, item))
        except (KeyError, ValueError):
            unreadable.append(tap_id)
    return taps, unreadable


def _read_tap(tap_id: str, item: dict[str, Any]) -> Tap:
    if type(item["team"]) is not int:
        raise ValueError("A team is a number.")
    return Tap(
        id=tap_id,
        draft=_token(item["draft"]),
        team=item["team"],
        key=_KEYS[_text(item["key"])],
        tab=Tab(_text(item.get("tab", Tab.BOOKS))),
        target=_token(item["target"]) if item.get("target") else "",
        text=_text(item.get("text", "")),
        follows=_token(item["follows"]) if item.get("follows") else "",
        seen=_text(item.get("seen", "")),
    )


def _token(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(TOKEN_PATTERN, value):
        raise ValueError("An id is up to 64 letters, digits, dashes and underscores.")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        raise ValueError(f"Text has at most {LONGEST_TEXT} characters.")
    return tidy_text(value)
