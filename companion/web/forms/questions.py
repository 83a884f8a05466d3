"""What the referee needs to know about the pile, and about going out."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Form, RadioField

from companion.scoring.cards import Card
from companion.scoring.rules import BOOK_SIZE, SMALLEST_MELD, book_name
from companion.scoring.terms import Terms
from companion.web.forms.fields import NumberField, options


def _count(
    label: str, counts: list[int], *, default: int | None = 0, or_more: bool = False
) -> RadioField:
    labels = {count: str(count) if count else "None" for count in counts}
    if or_more:
        labels[counts[-1]] += "+"
    return RadioField(label, choices=options(labels), coerce=int, default=default)


def _yes_or_no(label: str) -> RadioField:
    return RadioField(label, choices=options({"yes": "Yes", "no": "No"}), default="yes")


class PileForm(Form):
    top = RadioField("Which card is on top?", choices=options({card: card for card in Card}))
    matching = _count(
        "How many like it do you hold?", [0, 1, 2, 3, 4, 5], default=None, or_more=True
    )
    opened = _yes_or_no("Has your team opened?")
    unfinished = _count(
        "Cards in your team’s unfinished meld of that rank", [0, *range(SMALLEST_MELD, BOOK_SIZE)]
    )
    unfinished_wilds = _count("Wild cards among them", [0, 1, 2, 3])

    @property
    def facts(self) -> dict[str, Any]:
        return self.data | {"top": Card(self.top.data), "opened": self.opened.data == "yes"}


class GoingOutForm(Form):
    in_foot = _yes_or_no("Are you playing your foot?")
    partner_in_foot = _yes_or_no("Has every partner picked up the foot?")
    unplayable = _count("Cards in your hand that you cannot meld", [0, 1, 2], or_more=True)

    @property
    def books(self) -> list[NumberField]:
        return [field for field in self if isinstance(field, NumberField)]

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "books": {field.name.removeprefix("books_"): field.data or 0 for field in self.books},
            "in_foot": self.in_foot.data == "yes",
            "partner_in_foot": self.partner_in_foot.data == "yes",
            "unplayable": self.unplayable.data,
        }


def going_out_form(terms: Terms, answers: MultiDict[str, str]) -> GoingOutForm:
    books = {
        f"books_{kind}": NumberField(book_name(kind, 2).capitalize())
        for kind in terms.rules.book_kinds
    }
    form: GoingOutForm = type("GoingOutForm", (GoingOutForm,), books)(answers)
    return form
