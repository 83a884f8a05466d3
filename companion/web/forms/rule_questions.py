"""The few questions on which tables differ most, as the short way to a family's rules."""

from collections.abc import Mapping
from typing import Any

from wtforms import RadioField

from companion.scoring.rules import Rules
from companion.scoring.settings import RulesError, all_settings, read_rules
from companion.web.forms.fields import add_error, options
from companion.web.forms.rules import SavingForm

AS_NOW = "now"

# Each answer's settings. A pair of names stands for one key of a map, which None takes out.
Changes = Mapping[Any, Any]


def _red_threes(bonus: int, cost: int) -> Changes:
    return {"red_three_bonus": bonus, ("card_values", "R3"): cost}


def _wild_book(bonus: int) -> Changes:
    return {"wild_melds": True, ("book_bonus", "wild"): bonus}


def _to_go_out(clean: int, dirty: int, wild: int = 0) -> Changes:
    return {"books_to_go_out": {"clean": clean, "dirty": dirty, "wild": wild}}


def _minimums(*minimums: int) -> Changes:
    return {"minimums": list(minimums), "minimums_by_score": None}


QUESTIONS: dict[str, tuple[str, dict[str, Changes]]] = {
    "red_threes": (
        "What does a red three do?",
        {
            "Goes on the table, for 100": _red_threes(100, 100),
            "Costs 100 if you are caught with it": _red_threes(0, 100),
            "Costs 300 if you are caught with it": _red_threes(0, 300),
            "Costs 500 if you are caught with it": _red_threes(0, 500),
        },
    ),
    "sevens": (
        "Is a book of sevens special?",
        {"No": {("book_bonus", "7"): None}}
        | {f"Yes, {bonus:,}": {("book_bonus", "7"): bonus} for bonus in (1000, 1500, 5000)},
    ),
    "wild_books": (
        "What does a book of all wild cards earn?",
        {f"{bonus:,}": _wild_book(bonus) for bonus in (1000, 1500, 2000, 2500)}
        | {"We do not allow them": {"wild_melds": False}},
    ),
    "wilds": (
        "How many wild cards may a dirty book have?",
        {
            "Two": {"wild_limit": "standard", "max_wilds": None},
            "Three": {"wild_limit": "fewer_than_naturals", "max_wilds": None},
        },
    ),
    "going_out": (
        "Which books do you need to go out?",
        {
            "1 clean and 1 dirty": _to_go_out(1, 1),
            "1 clean and 2 dirty": _to_go_out(1, 2),
            "2 clean and 2 dirty": _to_go_out(2, 2),
            "2 clean and 3 dirty": _to_go_out(2, 3),
            "2 clean, 2 dirty and 1 wild": _to_go_out(2, 2, 1),
        },
    ),
    "opening": (
        "How many points open, deal by deal?",
        {
            "50, 90, 120, 150": _minimums(50, 90, 120, 150),
            "60, 90, 120, 150": _minimums(60, 90, 120, 150),
            "90, 120, 150, 180": _minimums(90, 120, 150, 180),
        },
    ),
    "dealt": (
        "How many cards are in the hand and the foot?",
        {
            f"{hand} and {foot}": {"pile_sizes": [hand, foot]}
            for hand, foot in ((11, 11), (11, 13), (13, 13), (15, 15))
        },
    ),
    "pile": (
        "How much of the discard pile do you take?",
        {f"The top {cards}": {"pile_take": cards} for cards in (5, 7)}
        | {"All of it": {"pile_take": "all"}},
    ),
}


def answered_rules(rules: Rules, answers: Mapping[str, str]) -> Rules:
    """These rules, changed by the answers. Raises RulesError if the answers clash."""
    settings = all_settings(rules)
    for name, (_, choices) in QUESTIONS.items():
        for setting, value in choices.get(answers.get(name, AS_NOW), {}).items():
            if isinstance(setting, str):
                settings[setting] = value
            else:
                changed = settings[setting[0]] | {setting[1]: value}
                settings[setting[0]] = {k: v for k, v in changed.items() if v is not None}
    return read_rules(settings)


def _answer_now(rules: Rules, name: str) -> str:
    """The answer that leaves these rules as they are."""
    for answer in QUESTIONS[name][1]:
        try:
            if answered_rules(rules, {name: answer}) == rules:
                return answer
        except RulesError:
            continue
    return AS_NOW


class QuestionsForm(SavingForm):
    start: Rules

    @property
    def questions(self) -> list[RadioField]:
        return [field for field in self if isinstance(field, RadioField)]

    @property
    def answers(self) -> dict[str, str]:
        return {field.name: field.data for field in self.questions}

    def to_rules(self) -> Rules | None:
        try:
            return answered_rules(self.start, self.answers)
        except RulesError as error:
            is_about_books = error.setting in ("books_to_go_out", "red_threes_need_book")
            add_error(
                self["going_out" if error.key and is_about_books else "opening"], error.reason
            )
            return None


def questions_form(rules: Rules, **data: object) -> QuestionsForm:
    """Each question starts at how these rules have it."""
    fields: dict[str, object] = {"start": rules}
    for name, (question, choices) in QUESTIONS.items():
        now = _answer_now(rules, name)
        labels = {answer: answer for answer in choices}
        if now == AS_NOW:
            labels[AS_NOW] = "Another way, as we have it now"
        fields[name] = RadioField(question, choices=options(labels), default=now)
    form: QuestionsForm = type("QuestionsForm", (QuestionsForm,), fields)(data=data)
    return form
