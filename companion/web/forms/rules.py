"""The rules editor: every setting, asked in players' words."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    Form,
    FormField,
    HiddenField,
    RadioField,
    SelectField,
    ValidationError,
)
from wtforms.validators import DataRequired

from companion.keypad.numbers import read_number, read_numbers
from companion.scoring.cards import Card
from companion.scoring.match import LONGEST_NAME
from companion.scoring.rules import (
    BOOK_KINDS,
    STANDARD,
    BooksGrow,
    LastDiscard,
    PileMatch,
    PileWildPair,
    Rules,
    WildLimit,
    book_name,
)
from companion.scoring.settings import (
    LONGEST_EXTRA,
    MOST_BOOKS,
    MOST_CARD_VALUE,
    MOST_DEALS,
    MOST_EXTRAS,
    MOST_POINTS,
    WHOLE_PILE,
    RulesError,
    all_settings,
    read_rules,
)
from companion.scoring.wording import counted
from companion.web.forms.fields import (
    NumberField,
    NumbersField,
    SignedNumberField,
    add_error,
    options,
    text_field,
)

_PER_DEAL = "One number for all deals, or one for each."
_LONGEST_LIST = 200
_BLANK_EXTRAS = 2


def _subform(fields: dict[str, Field]) -> "FormField[Form]":
    return FormField(type("Numbers", (Form,), fields))


def _key(name: str) -> str:
    """A field's name cannot start with a digit."""
    return f"of_{name}"


def _required(_: Form, field: Field) -> None:
    if field.data is None and not field.errors:
        raise ValidationError("Give a number here.")


def _within(least: int, most: int) -> Any:
    def check(_: Form, field: Field) -> None:
        numbers = field.data if isinstance(field.data, list) else [field.data]
        if any(number is not None and not least <= number <= most for number in numbers):
            raise ValidationError(f"Give a number from {least:,} to {most:,}.")

    return check


class SavingForm(FlaskForm):
    """What both ways to a set of rules end with."""

    name = text_field(
        "What do you call these rules?", LONGEST_NAME, DataRequired("Give these rules a name.")
    )
    is_default = BooleanField("Use them for new matches")
    version = HiddenField()  # of the saved rules when the form was opened

    def to_rules(self) -> Rules | None:
        """None if they make no sense, with the reason beside its field."""
        raise NotImplementedError


class ExtraForm(Form):
    what = text_field("For what", LONGEST_EXTRA)
    points = SignedNumberField("Points")

    def validate_what(self, field: Field) -> None:
        if self.points.data and not field.data:
            raise ValidationError("Say what these points are for.")

    def validate_points(self, field: Field) -> None:
        if self.what.data and not field.data and not field.errors:
            raise ValidationError("Give the points, or clear the name.")


class RulesForm(SavingForm):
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
        "Points for one on the table", [_required], description="0 if they are only a penalty."
    )
    red_threes_need_meld = BooleanField("They count against a team that never melds")
    red_threes_need_book = SelectField(
        "They also count against a team without",
        choices=options({"": "No such rule"} | {k: f"A {book_name(k)}" for k in BOOK_KINDS}),
    )
    set_from = NumberField("For a set of at least", [_within(1, 24)])
    set_points = NumberField("A bonus of", [_within(1, MOST_POINTS)])
    all_red_threes_bonus = NumberField("Extra for tabling every one", [_required])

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
        {
            _key(kind): NumbersField(book_name(kind, 2).capitalize(), [_within(0, MOST_BOOKS)])
            for kind in BOOK_KINDS
        }
    )
    going_out_bonus = NumbersField("Points for going out", [_required], description=_PER_DEAL)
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
    permission_to_go_out = BooleanField("You must ask your partner first")
    all_partners_go_out = BooleanField("Every partner must go out")

    decks = NumberField("Decks", description="Leave it blank for one more than the players.")
    jokers_per_deck = NumberField("Jokers in each deck", [_required])
    piles = SelectField(
        "Each player gets",
        choices=options({2: "A hand and a foot", 3: "Three piles", 4: "Four piles", 1: "One pile"}),
        coerce=int,
    )
    pile_sizes = text_field(
        "Cards in each",
        _LONGEST_LIST,
        description="Such as “13” or “11, 13”. If it changes by deal, “11; 13; 15; 17”.",
    )
    perfect_cut_bonus = NumberField("Points for cutting the exact number", [_required])

    deals = NumberField("Deals in a match", [_required, _within(1, MOST_DEALS)])
    minimums = NumbersField("Points to open", [_required], description=_PER_DEAL)
    target_score = NumberField(
        "Or play on to a total of", description="Leave it blank to stop after the last deal."
    )
    step_totals = NumbersField(
        "Or the minimum rises at these totals", description="Such as 0, 2500, 5000, 7500."
    )
    step_minimums = NumbersField(
        "To these minimums", [_within(0, MOST_POINTS)], description="Such as 50, 90, 120, 150."
    )

    pile_take = text_field(
        "Cards you take", _LONGEST_LIST, description="A number, or “all”. Or one for each deal."
    )
    pile_match = RadioField(
        "What must you hold to take it?",
        choices=options(
            {
                PileMatch.PAIR: "Two like the top card",
                PileMatch.PAIR_OR_WILD: "Two, or one and a wild card",
                PileMatch.ONE: "One like the top card",
            }
        ),
    )
    pile_before_opening = BooleanField("You may take it to open")
    pile_wild_top = BooleanField("You may take it with a wild card on top")
    pile_wild_pair = RadioField(
        "Which wild cards take a wild card?",
        choices=options(
            {PileWildPair.ANY: "Any", PileWildPair.LIKE: "Deuces a deuce, and jokers a joker"}
        ),
    )
    wild_freezes_pile = BooleanField("A discarded wild card freezes it")

    book_bonus = _subform(
        {
            _key(kind): NumberField(
                book_name(kind).capitalize(), [_required] * (kind in STANDARD.book_bonus)
            )
            for kind in BOOK_KINDS
        }
    )
    card_values = _subform(
        {
            _key(card): NumberField(
                card.singular.capitalize(), [_required, _within(0, MOST_CARD_VALUE)]
            )
            for card in Card
        }
    )
    extras = FieldList(FormField(ExtraForm), max_entries=MOST_EXTRAS)

    def __init__(self, rules: Rules, **data: object) -> None:
        super().__init__(data=_to_fields(rules) | data)

    def to_rules(self) -> Rules | None:
        try:
            return read_rules(self._settings())
        except RulesError as error:
            add_error(self._field_for(error), error.reason)
            return None

    def _field_for(self, error: RulesError) -> Field:
        field = self["step_totals" if error.setting == "minimums_by_score" else error.setting]
        if isinstance(field, FieldList):
            rows = [
                row for row in field if row.form.what.data and row.form.what.data in error.reason
            ]
            field = (rows or field)[-1].form.what
        return field[_key(error.key)] if isinstance(field, FormField) else field

    def _settings(self) -> dict[str, Any]:
        settings = {name: self[name].data for name in all_settings(STANDARD) if name in self}
        for name in ("book_bonus", "card_values", "books_to_go_out"):
            given = settings[name].items()
            settings[name] = {k.removeprefix(_key("")): v for k, v in given if v is not None}
        books = {
            kind: self._by_deal(counts, "books_to_go_out", kind)
            for kind, counts in settings["books_to_go_out"].items()
        }
        return settings | {
            "books_to_go_out": [
                {kind: counts[deal] for kind, counts in books.items()}
                for deal in range(self.deals.data)
            ],
            "minimums": self._by_deal(self.minimums.data, "minimums"),
            "going_out_bonus": self._by_deal(self.going_out_bonus.data, "going_out_bonus"),
            "minimums_by_score": _steps(self.step_totals.data, self.step_minimums.data),
            "pile_sizes": self._by_deal(self._pile_sizes(), "pile_sizes"),
            "pile_take": self._by_deal(_pile_takes(self.pile_take.data or ""), "pile_take"),
            "red_threes_need_book": self.red_threes_need_book.data or None,
            "red_three_set_bonus": self._set_bonus(),
            "extras": self._extras(),
        }

    def _by_deal(self, values: list[Any], setting: str, key: str = "") -> list[Any]:
        deals: int = self.deals.data
        if len(values) not in (1, deals):
            reason = f"A match has {counted(deals, 'deal')}, so give one for all or one for each."
            raise RulesError(setting, reason, key)
        return values * (deals // len(values))

    def _pile_sizes(self) -> list[list[int]]:
        piles: int = self.piles.data
        try:
            deals = [read_numbers(d, MOST_POINTS) for d in (self.pile_sizes.data or "").split(";")]
        except ValueError as error:
            raise RulesError("pile_sizes", str(error)) from None
        # Only a rules file can give some deals more piles than others, and it keeps them.
        is_uneven = len({len(sizes) for sizes in deals}) > 1
        if any(len(sizes) not in (1, piles) and not (is_uneven and sizes) for sizes in deals):
            reason = f"Each player gets {counted(piles, 'pile')}, so give one number or {piles}."
            raise RulesError("pile_sizes", reason)
        return [sizes * piles if len(sizes) == 1 else sizes for sizes in deals]

    def _set_bonus(self) -> dict[str, int] | None:
        if (self.set_from.data is None) != (self.set_points.data is None):
            blank = "set_from" if self.set_from.data is None else "set_points"
            raise RulesError(blank, "Give both numbers, or neither.")
        return self.set_from.data and {"from": self.set_from.data, "points": self.set_points.data}

    def _extras(self) -> dict[str, int]:
        extras = {}
        for row in self.extras.data:
            if row["what"] in extras:
                raise RulesError("extras", f"“{row['what']}” is there twice.")
            if row["what"]:
                extras[row["what"]] = row["points"]
        return extras


def _to_fields(rules: Rules) -> dict[str, Any]:
    needed = {kind: [books.get(kind, 0) for books in rules.books_to_go_out] for kind in BOOK_KINDS}
    steps = rules.minimums_by_score or ()
    set_bonus = rules.red_three_set_bonus or {}
    extras = [{"what": name, "points": points} for name, points in rules.extras.items()]
    return all_settings(rules) | {
        "books_to_go_out": {_key(kind): counts for kind, counts in needed.items() if any(counts)},
        "book_bonus": {_key(kind): bonus for kind, bonus in rules.book_bonus.items()},
        "card_values": {_key(card): value for card, value in rules.card_values.items()},
        "deals": len(rules.minimums),
        "step_totals": [total for total, _ in steps],
        "step_minimums": [minimum for _, minimum in steps],
        "piles": min(map(len, rules.pile_sizes_by_deal)),
        "pile_sizes": "; ".join(", ".join(map(str, sizes)) for sizes in rules.pile_sizes_by_deal),
        "pile_take": ", ".join(str(take or WHOLE_PILE) for take in rules.pile_take_by_deal),
        "red_threes_need_book": rules.red_threes_need_book or "",
        "set_from": set_bonus.get("from"),
        "set_points": set_bonus.get("points"),
        "extras": [*extras, *[{}] * _BLANK_EXTRAS][:MOST_EXTRAS],
    }


def _pile_takes(text: str) -> list[int | str]:
    words = text.lower().replace(",", " ").replace(";", " ").split()
    try:
        return [word if word == WHOLE_PILE else read_number(word, MOST_POINTS) for word in words]
    except ValueError:
        raise RulesError("pile_take", "Give a number from 1 to 20, or “all”.") from None


def _steps(totals: list[int] | None, minimums: list[int] | None) -> list[list[int]] | None:
    if len(totals or ()) != len(minimums or ()):
        raise RulesError("minimums_by_score", "Give as many totals as minimums, or neither.")
    return [list(step) for step in zip(totals or (), minimums or (), strict=True)] or None
