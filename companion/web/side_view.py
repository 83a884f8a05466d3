"""One team's side, made ready for the two entry screens."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.keypad import fields
from companion.keypad.fields import Part
from companion.keypad.keys import open_meld_hints
from companion.keypad.side import Side
from companion.keypad.typed import SideReading, shown_fields
from companion.scoring.rules import BooksGrow, Rules
from companion.services.drafts import DealInProgress

CARDS, POINTS = "cards", "points"


@dataclass(frozen=True)
class SideView:
    deal: DealInProgress
    team: int
    way: str
    checked: bool  # the player has tried to finish, so what is wrong is shown
    longest_field: int = fields.LONGEST_FIELD

    @property
    def side(self) -> Side:
        return self.deal.sides[self.team]

    @property
    def rules(self) -> Rules:
        return self.deal.match.rules

    @property
    def label(self) -> str:
        return self.deal.match.labels[self.team]

    @property
    def options(self) -> dict[str, Any]:
        """What an address needs to show this same screen again."""
        return {"by": self.way, "checked": 1 if self.checked else None}

    @cached_property
    def reading(self) -> SideReading:
        return self.deal.reading(self.team)

    @cached_property
    def shown_fields(self) -> dict[str, str]:
        return shown_fields(self.side, self.rules)

    @property
    def typed_parts(self) -> list[Part]:
        if Part.TOTAL.is_typed(self.side):
            return [Part.TOTAL]
        return [part for part in Part if part.is_typed(self.side)]

    @property
    def books_grow(self) -> bool:
        return self.rules.books_grow is not BooksGrow.NO

    @property
    def book_fields(self) -> list[str]:
        return list(fields.book_fields(self.side, self.rules).values())

    def count_fields(self, points_field: str) -> list[str]:
        return list(fields.count_fields(points_field, self.side, self.rules).values())

    @property
    def counters(self) -> dict[str, str]:
        """The labels of the steppers that these rules, or what was entered, call for."""
        called_for = {
            fields.RED_THREES: self.rules.red_threes_are_tabled,
            fields.PERFECT_CUTS: bool(self.rules.perfect_cut_bonus),
        }
        names = (name for name, wanted in called_for.items() if wanted or name in self.side.fields)
        return {name: fields.field_label(name) for name in names}

    @property
    def finish_label(self) -> str:
        deal = self.deal
        if deal.draft.is_correction:
            return "Save correction"
        if not deal.still_counting(besides=self.team):
            return f"Save deal {deal.draft.number}"
        following = deal.next_team(besides=self.team)
        return "Done" if following is None else f"Next: {deal.match.labels[following]}"

    @property
    def state(self) -> dict[str, Any]:
        """For the script, which shows it on the keys and fields that are never swapped."""
        kept = "unsaved" if self.deal.draft.is_correction else "kept"
        state: dict[str, Any] = {"finish": self.finish_label, "kept": self.side.is_begun and kept}
        if self.way == POINTS:
            return state | {"fields": self.shown_fields}
        entry = self.reading.entry
        return state | {
            "hints": open_meld_hints(self.side),
            "wentOut": entry.went_out,
            "counters": {
                fields.RED_THREES: entry.red_threes,
                fields.PERFECT_CUTS: entry.perfect_cuts,
            },
        }
