"""The typed fields of a side: their names, labels and the part of the side each belongs to."""

from enum import StrEnum, auto

from companion.keypad.side import Side
from companion.scoring.cards import NATURALS, WILDS
from companion.scoring.rules import BOOK_KINDS, Rules, book_name

MELD_POINTS = "meld_points"
MELD_IS_NET = "meld_is_net"
LEFT_POINTS = "left_points"
RED_THREES = "red_threes"
PERFECT_CUTS = "perfect_cuts"
WENT_OUT = "went_out"
ADJUSTMENT = "adjustment"
REASON = "reason"
TOTAL = "total"

TICKS = (WENT_OUT, MELD_IS_NET)
TICKED = "y"
LONGEST_FIELD = 200

_LABELS = {
    MELD_POINTS: "Melded cards",
    MELD_IS_NET: "Leftovers are already taken off",
    LEFT_POINTS: "Left over",
    RED_THREES: "Red threes",
    PERFECT_CUTS: "Perfect cuts",
    WENT_OUT: "Went out",
    ADJUSTMENT: "Points to add or take off",
    REASON: "Reason",
    TOTAL: "Score for this deal",
}


class Part(StrEnum):
    """What can be typed in place of cards. Typing hides the cards, and keeps them."""

    MELDED = auto()
    LEFT = auto()
    TOTAL = auto()

    def owns(self, name: str) -> bool:
        prefixes = {Part.MELDED: ("books_", "meld_"), Part.LEFT: ("left_",), Part.TOTAL: (TOTAL,)}
        return name.startswith(prefixes[self])

    def is_typed(self, side: Side) -> bool:
        return any(map(self.owns, side.fields))


def book_fields(side: Side, rules: Rules) -> dict[str, str]:
    """Field names by kind of book."""
    names = {kind: f"books_{kind}" for kind in BOOK_KINDS}
    in_play = rules.book_kinds
    return {kind: name for kind, name in names.items() if kind in in_play or name in side.fields}


def count_fields(points_field: str, side: Side, rules: Rules) -> dict[int, str]:
    """By card value, the fields in which the first release counted the 5s, 10s and so on."""
    prefix = points_field.removesuffix("points")
    cards = (*NATURALS, *WILDS) if points_field == MELD_POINTS else rules.card_values
    values = {rules.card_values[card] for card in cards} - {0}
    # The rules may have changed since a count was typed.
    typed = (name.removeprefix(prefix) for name in side.fields if name.startswith(prefix))
    values |= {int(value) for value in typed if value.isdigit()}
    return {value: f"{prefix}{value}" for value in sorted(values)}


def counter_fields(side: Side, rules: Rules) -> list[str]:
    return [*book_fields(side, rules).values(), RED_THREES, PERFECT_CUTS]


def field_names(side: Side, rules: Rules) -> list[str]:
    return [
        *book_fields(side, rules).values(),
        *count_fields(MELD_POINTS, side, rules).values(),
        *count_fields(LEFT_POINTS, side, rules).values(),
        *_LABELS,
    ]


def field_label(name: str) -> str:
    if name in _LABELS:
        return _LABELS[name]
    part, _, detail = name.partition("_")
    if part == "books" and detail in BOOK_KINDS:
        return book_name(detail, 2).capitalize()
    return f"{'Melded' if part == 'meld' else 'Left over'} {detail}s"
