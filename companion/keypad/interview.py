"""The referee's questions about the pile and about going out, one at a time.

No rule is here. The engine in `scoring.referee` says which questions matter, and what follows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from companion.scoring.cards import NATURALS, Card
from companion.scoring.referee import Answer, may_go_out, may_take_pile
from companion.scoring.rules import BOOK_SIZE, CLEAN, SMALLEST_MELD, PileWildPair, book_name
from companion.scoring.terms import Terms, name_books

Facts = Mapping[str, int]

_YES_OR_NO = {1: "Yes", 0: "No"}


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    options: Mapping[int, str]  # labels by value
    hint: str = ""


@dataclass(frozen=True)
class Interview:
    """What has been answered, and then either the next question or the ruling."""

    answered: tuple[tuple[Question, str], ...]  # with the label that was chosen
    question: Question | None = None
    ruling: Answer | None = None


FROZEN = Question("frozen", "Is the pile frozen?", _YES_OR_NO, "By a wild card discarded into it.")


def about_the_pile(terms: Terms, top: Card, answers: Facts) -> Interview:
    """Ask the first question whose answer could change the ruling, however the rest turn out."""
    questions = list(_pile_questions(terms, top, answers))
    known = _known(questions, answers)
    unknown = [question for question in questions if question.name not in known]

    @cache
    def ruling(*values: int) -> Answer:
        guessed = {question.name: value for question, value in zip(unknown, values, strict=True)}
        return _pile_ruling(terms, top, known | guessed)

    def cases() -> Iterator[tuple[int, ...]]:
        return product(*(question.options for question in unknown))

    answered = _answered(questions, known)
    for place, question in enumerate(unknown):
        first = next(iter(question.options))
        if any(
            ruling(*case).headline != ruling(*case[:place], first, *case[place + 1 :]).headline
            for case in cases()
        ):
            return Interview(answered, question)
    return Interview(answered, ruling=_in_any_case([ruling(*case) for case in cases()]))


def about_going_out(terms: Terms, answers: Facts) -> Interview:
    """Going out takes every one of its conditions, so the first that fails ends the questions."""
    questions = list(_going_out_questions(terms, answers))
    known = _known(questions, answers)
    at_best = {f"books_{kind}": count for kind, count in terms.books_to_go_out.items()} | {
        "in_foot": 1,
        "partner_in_foot": 1,
        "partner_agreed": 1,
        "partner_is_out": int(terms.rules.all_partners_go_out),
        "unplayable": 0,
    }
    facts = at_best | known
    ruling = may_go_out(
        terms,
        books={kind: facts[f"books_{kind}"] for kind in terms.books_to_go_out},
        in_foot=bool(facts["in_foot"]),
        partner_in_foot=bool(facts["partner_in_foot"]),
        partner_agreed=bool(facts["partner_agreed"]),
        partner_is_out=bool(facts["partner_is_out"]),
        unplayable=facts["unplayable"],
    )
    unknown = [question for question in questions if question.name not in known]
    if unknown and (ruling.yes or ruling.is_conditional):
        return Interview(_answered(questions, known), unknown[0])
    return Interview(_answered(questions, known), ruling=ruling)


def _known(questions: Sequence[Question], answers: Facts) -> dict[str, int]:
    return {q.name: answers[q.name] for q in questions if answers.get(q.name) in q.options}


def _answered(questions: Sequence[Question], known: Facts) -> tuple[tuple[Question, str], ...]:
    return tuple((q, q.options[known[q.name]]) for q in questions if q.name in known)


def _counts(counts: Sequence[int], *, or_more: bool = False) -> dict[int, str]:
    labels = {count: str(count) if count else "None" for count in counts}
    return labels | {counts[-1]: f"{counts[-1]} or more"} if or_more else labels


def _pile_questions(terms: Terms, top: Card, answers: Facts) -> Iterator[Question]:
    rules = terms.rules
    is_any_wild = top.is_wild and rules.pile_wild_pair is PileWildPair.ANY
    matches = "wild cards" if is_any_wild else top.plural
    if rules.wild_freezes_pile:
        yield FROZEN
    yield Question("matching", f"How many {matches} do you hold?", _counts(range(5), or_more=True))
    yield Question("opened", "Has your team opened?", _YES_OR_NO, "That is, melded in this deal.")
    if answers.get("opened") != 0:
        rank = "wild cards" if top.is_wild else matches
        yield Question(
            "unfinished",
            f"How many cards are in your unfinished meld of {rank}?",
            _counts([0, *range(SMALLEST_MELD, BOOK_SIZE)]),
            "On the table. Books do not count.",
        )
        size = answers.get("unfinished", BOOK_SIZE - 1)
        if size and not top.is_wild:
            wilds = _counts(range(rules.most_wilds(min(size, BOOK_SIZE)) + 1))
            yield Question("unfinished_wilds", "How many of them are wild?", wilds)
    if not is_any_wild:
        others = "other wild cards" if top.is_wild else "wild cards"
        counts = _counts(range(3), or_more=True)
        yield Question("spare_wilds", f"How many {others} do you hold?", counts)


def _pile_ruling(terms: Terms, top: Card, facts: Facts) -> Answer:
    unfinished = facts.get("unfinished", 0) if facts["opened"] else 0
    most_wilds = terms.rules.most_wilds(unfinished) if unfinished else 0
    return may_take_pile(
        replace(terms, pile_is_frozen=bool(facts.get("frozen"))),
        top=top,
        matching=facts["matching"],
        opened=bool(facts["opened"]),
        unfinished=unfinished,
        unfinished_wilds=min(facts.get("unfinished_wilds", 0), most_wilds),
        spare_wilds=facts.get("spare_wilds", 0),
    )


def _in_any_case(rulings: Sequence[Answer]) -> Answer:
    """Their one headline, with only the reasons that do not rest on what was never asked."""
    first = rulings[0]
    reasons = tuple(r for r in first.reasons if all(r in ruling.reasons for ruling in rulings))
    if first.yes and reasons != first.reasons:
        reasons = ("Meld the top card at once with yours, so that none is stranded.", *reasons)
    return replace(first, reasons=reasons or first.reasons)


def _going_out_questions(terms: Terms, answers: Facts) -> Iterator[Question]:
    rules, needed = terms.rules, terms.books_to_go_out
    piles = len(terms.pile_sizes)
    foot = "foot" if piles == 2 else "last pile"
    partner = "your partner" if terms.team_size == 2 else "each of your partners"
    ranks = {kind: count for kind, count in needed.items() if kind in NATURALS}
    for kind in sorted(needed, key=lambda kind: kind not in ranks):
        hint = "Count those that this turn would finish."
        if kind == CLEAN and ranks:
            hint = f"Besides {name_books(ranks)}. {hint}"
        if needed[kind] == 1:
            yield Question(f"books_{kind}", f"Do you have a {book_name(kind)}?", _YES_OR_NO, hint)
        else:
            counts = _counts(range(needed[kind] + 1), or_more=True)
            yield Question(f"books_{kind}", f"How many {book_name(kind, 2)}?", counts, hint)
    if piles > 1:
        yield Question("in_foot", f"Have you picked up your {foot}?", _YES_OR_NO)
    is_partner_out = rules.all_partners_go_out and answers.get("partner_is_out") == 1
    if rules.all_partners_go_out and terms.team_size > 1:
        yield Question("partner_is_out", f"Has {partner} played every card?", _YES_OR_NO)
    if piles > 1 and terms.waits_for_partner and not is_partner_out:
        yield Question("partner_in_foot", f"Has {partner} picked up their {foot}?", _YES_OR_NO)
    yield Question(
        "unplayable", "How many of your cards can you not meld?", _counts(range(3), or_more=True)
    )
    if rules.permission_to_go_out and terms.team_size > 1:
        yield Question("partner_agreed", f"Has {partner} agreed?", _YES_OR_NO)
