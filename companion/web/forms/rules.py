"""The rules editor: every setting, asked in players' words."""

from collections.abc import Iterator
from typing import Any

from flask_wtf import FlaskForm
from wtforms import BooleanField, Field, Form, FormField, RadioField, SelectField
from wtforms.validators import DataRequired

from companion.scoring.cards import Card
from companion.scoring.match import LONGEST_NAME
from companion.scoring.rules import (
    BOOK_KINDS,
    STANDARD,
    BooksGrow,
    LastDiscard,
    Rules,
    WildLimit,
    book_name,
)
from companion.scoring.settings import WHOLE_PILE, RulesError, all_settings, read_rules
from companion.web.forms.fields import NumberField, NumbersField, add_error, options, text_field

_PER_DEAL = "One number for all deals, or one for each."
_MAY_BE_BLANK = ("max_wilds", "decks", "target_score")


def _subform(fields: dict[str, Field]) -> "FormField[Form]":
    return FormField(type("Numbers", (Form,), fields))


def _key(name: str) -> str:
    """A field's name cannot start with a digit."""
    return f"of_{name}"


class RulesForm(FlaskForm):
    name = text_field(
        "What do you call these rules?", LONGEST_NAME, DataRequired("Give these rules a name.")
    )
    is_default = BooleanField("Use them for new matches")

    wild_limit = RadioField(
        "How many wild cards may a meld hold?",
        choices=options(
            {
                WildLimit.STANDARD: "One, or two from five cards on",
                WildLimit.TWO_TO_ONE: "One for every two naturals",
                WildLimit.FEWER_THAN_NATURALS: "Fewer than its naturals",
                WildLimit.UP_TO_HALF: "Up to half of its cards",
            }
        ),
    )
    max_wilds = NumberField("And never more than", description="Leave it blank for no such cap.")
    wild_melds = BooleanField("A meld may be all wild cards")

    red_three_bonus = NumberField(
        "Points for one on the table", description="0 if red threes are only a penalty."
    )
    red_threes_need_meld = BooleanField("They count against a team that never melds")
    all_red_threes_bonus = NumberField("Extra for tabling every one")

    books_grow = RadioField(
        "May a book grow past seven cards?",
        choices=options(
            {
                BooksGrow.NO: "No",
                BooksGrow.ANY: "Yes",
                BooksGrow.NATURALS: "Only with naturals",
                BooksGrow.CLEAN: "Only a clean book",
                BooksGrow.DIRTY: "Only a dirty book",
            }
        ),
    )
    books_to_go_out = _subform(
        {_key(kind): NumbersField(book_name(kind, 2).capitalize()) for kind in BOOK_KINDS}
    )
    going_out_bonus = NumbersField(
        "Points for going out", description=f"{_PER_DEAL} Such as 100, 200, 300, 400."
    )
    last_discard = RadioField(
        "What happens to the last card?",
        choices=options(
            {
                LastDiscard.OPTIONAL: "Meld it or discard it",
                LastDiscard.REQUIRED: "It must be discarded",
                LastDiscard.FORBIDDEN: "It must be melded",
            }
        ),
    )
    partner_in_foot = BooleanField("Partners must have picked up their feet")

    decks = NumberField("Decks", description="Leave it blank for one more than the players.")
    jokers_per_deck = NumberField("Jokers in each deck")
    pile_sizes = NumbersField(
        "Cards in the hand and the foot", description="11, 11, or for three piles 15, 13, 11."
    )
    perfect_cut_bonus = NumberField("Points for cutting the exact number")

    minimums = NumbersField(
        "Points to open, deal by deal", description="There are as many deals as numbers here."
    )
    target_score = NumberField(
        "Or play on to a total of", description="Leave it blank to stop after the last deal."
    )
    step_totals = NumbersField(
        "Or the minimum rises at these totals", description="Such as 0, 2500, 5000, 7500."
    )
    step_minimums = NumbersField("To these minimums", description="Such as 50, 90, 120, 150.")

    pile_take = SelectField(
        "Cards you take",
        choices=options(
            {str(count): str(count) for count in range(1, 21)} | {WHOLE_PILE: "All of it"}
        ),
    )
    pile_before_opening = BooleanField("You may take it to open")
    pile_wild_top = BooleanField("You may take it with a wild card on top")

    book_bonus = _subform(
        {_key(kind): NumberField(book_name(kind).capitalize()) for kind in BOOK_KINDS}
    )
    card_values = _subform({_key(card): NumberField(card.singular.capitalize()) for card in Card})

    def __init__(self, rules: Rules, name: str, *, is_default: bool) -> None:
        super().__init__(data={**_to_fields(rules), "name": name, "is_default": is_default})

    def to_rules(self) -> Rules | None:
        """None if they make no sense, with the reason beside the setting."""
        try:
            return read_rules(self._settings())
        except RulesError as error:
            name = "step_totals" if error.setting == "minimums_by_score" else error.setting
            field = self[name]
            add_error(next(iter(field)) if isinstance(field, FormField) else field, error.reason)
            return None

    def validate(self, extra_validators: Any = None) -> bool:
        valid: bool = super().validate(extra_validators)
        for field in self._required_numbers():
            if field.data is None and not field.errors:
                add_error(field, "Give a number here.")
                valid = False
        return valid

    def _required_numbers(self) -> Iterator[Field]:
        for name in all_settings(STANDARD).keys() - _MAY_BE_BLANK:
            if name in self and isinstance(self[name], NumberField):
                yield self[name]
        yield from self.card_values
        yield from (self.book_bonus[_key(kind)] for kind in STANDARD.book_bonus)

    def _settings(self) -> dict[str, Any]:
        settings = {name: self[name].data for name in all_settings(STANDARD) if name in self}
        for name in ("book_bonus", "card_values", "books_to_go_out"):
            given = settings[name].items()
            settings[name] = {k.removeprefix(_key("")): v for k, v in given if v is not None}
        bonuses, take = settings["going_out_bonus"], settings["pile_take"]
        return settings | {
            "books_to_go_out": _books_by_deal(settings["books_to_go_out"]),
            "going_out_bonus": bonuses[0] if len(bonuses) == 1 else bonuses,
            "minimums_by_score": _steps(self.step_totals.data, self.step_minimums.data),
            "pile_take": take if take == WHOLE_PILE else int(take),
        }


def _to_fields(rules: Rules) -> dict[str, Any]:
    needed = {kind: [books.get(kind, 0) for books in rules.books_to_go_out] for kind in BOOK_KINDS}
    steps = rules.minimums_by_score or ()
    return all_settings(rules) | {
        "books_to_go_out": {_key(kind): counts for kind, counts in needed.items() if any(counts)},
        "book_bonus": {_key(kind): bonus for kind, bonus in rules.book_bonus.items()},
        "card_values": {_key(card): value for card, value in rules.card_values.items()},
        "step_totals": [total for total, _ in steps],
        "step_minimums": [minimum for _, minimum in steps],
    }


def _books_by_deal(counts: dict[str, list[int]]) -> dict[str, int] | list[dict[str, int]]:
    lengths = {len(numbers) for numbers in counts.values()} - {1}
    if len(lengths) > 1:
        raise RulesError("books_to_go_out", f"These lists differ in length. {_PER_DEAL}")
    none = dict.fromkeys(BOOK_KINDS, 0)
    deals = [
        none | {kind: numbers[deal % len(numbers)] for kind, numbers in counts.items()}
        for deal in range(max(lengths, default=1))
    ]
    return deals if lengths else deals[0]


def _steps(totals: list[int] | None, minimums: list[int] | None) -> list[list[int]] | None:
    if len(totals or ()) != len(minimums or ()):
        raise RulesError("minimums_by_score", "Give as many totals as minimums, or neither.")
    return [list(step) for step in zip(totals or (), minimums or (), strict=True)] or None
