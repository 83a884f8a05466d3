"""What was said in numbers: books, a count, a base, a total, and what something was worth."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import gcd

from companion.dictation.books import check_book
from companion.dictation.melds import Group, make_melds
from companion.dictation.phrases import Link, Means, Phrase, Speaker
from companion.dictation.questions import ask, spanning
from companion.scoring.cards import Card
from companion.scoring.entry import Entry, Tally
from companion.scoring.melds import Meld
from companion.scoring.rules import BOOK_SIZE, CLEAN, DIRTY, WILD, Rules
from companion.scoring.score import Source, score_entry
from companion.scoring.terms import Terms
from companion.scoring.wording import points

LUMP_SUMS = (Means.BASE, Means.BOOK_POINTS)
_BESIDE_A_TOTAL = (Means.WENT_OUT, Means.STAYED_IN)
_LEAST_LIKELY_COUNT = 150
_LEAST_IN_A_BOOK = 35  # seven cards of five points
_LEAST_SURE_TOTAL = 1500  # said alone, this much is no count of cards
_EXCEPTION = re.compile(r"\W+but \w+ (is|are|was|were)\b", re.I)  # three clean but one is dirty
_BASE = (Source.BOOKS, Source.RED_THREES, Source.GOING_OUT, Source.EXTRAS)


def only(phrases: Sequence[Phrase], *means: Means) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.means in means]


def added(phrases: Sequence[Phrase]) -> int:
    """The sum of phrases about one thing. Saying it twice may be a slip, so that takes an "and"."""
    total = sum(phrase.times for phrase in phrases)
    for earlier, later in pairwise(phrases):
        if later.is_more or later.link is Link.AND or later.speaker >= Speaker.PLAYER:
            continue
        is_retold = later.means is Means.CUTS and earlier.said.lower() != later.said.lower()
        if earlier.times == later.times and (later.times > 1 or is_retold):
            total -= later.times
        else:
            between = earlier.text[earlier.end : later.start]
            answers = {"instead": f"{between} {later.said}"}
            answers["as well"] = f"{earlier.said}{between} and {later.said}"
            question = f"Is “{later.said}” instead of “{earlier.said}”, or as well?"
            raise ask(spanning([earlier, later]), question, answers)
    return total


def settle_points(phrases: Sequence[Phrase], terms: Terms) -> list[Phrase]:
    """Give a meaning to each number that was said without one, or ask for it."""
    settled: list[Phrase] = []
    step = gcd(*terms.rules.card_values.values()) or 1
    for place, phrase in enumerate(phrases):
        before = settled[-1] if settled else phrase
        if phrase.means is Means.WORTH and all(p.means in _BESIDE_A_TOTAL for p in settled):
            phrase = replace(phrase, means=Means.POINTS)  # "it came to 1975"
        if phrase.means is Means.POINTS:
            is_bonus = phrase.times == worth(before, terms) and before is not phrase
            others = [*settled, *phrases[place + 1 :]]
            sums = only(others, Means.COUNT, Means.POINTS)
            if is_bonus and any(other.speaker is not Speaker.PARTNER for other in sums):
                phrase = replace(phrase, means=Means.WORTH)
            else:
                phrase = _name_points(phrase, before, others, terms)
        elif phrase.means is Means.HAND_COUNT or _goes_on_with_leftovers(phrase, before):
            if all(other is phrase for other in only(phrases, Means.COUNT)):
                answers = {
                    "the count": f"count {phrase.times}",
                    "left over": f"minus {phrase.times}",
                }
                raise ask(phrase, "Is {} the count of melded cards, or left over?", answers)
            phrase = replace(phrase, means=Means.MINUS)
        elif before.means is Means.WORTH_OF_NEXT and before is not phrase:
            phrase = _count_by_worth(settled.pop(), phrase, terms)
        if phrase.means in (Means.COUNT, Means.MINUS) and phrase.times % step:
            raise phrase.refused(f"{{}} cannot be points, since cards count in {step}s.")
        settled.append(phrase)
    return settled


def _goes_on_with_leftovers(phrase: Phrase, before: Phrase) -> bool:
    """'Stuck with a red three and 45 points'."""
    is_bare = phrase.means is Means.COUNT and phrase.said.lower().endswith("points")
    return (
        is_bare and before.means is Means.HOLDS and phrase.link is Link.AND and not phrase.speaker
    )


def _is_one_hand(phrase: Phrase) -> bool:
    return phrase.speaker >= Speaker.PLAYER and phrase.times < _LEAST_LIKELY_COUNT


def _is_below_books(phrase: Phrase, others: Sequence[Phrase]) -> bool:
    """Whether the cards in the books alone come to more than this."""
    books = sum(other.times for other in only(others, Means.BOOK, Means.BOOKS))
    return phrase.times < books * _LEAST_IN_A_BOOK


def _was_held(phrase: Phrase, before: Phrase, others: Sequence[Phrase]) -> bool:
    """'We went out and my partner had 200', 'I had 25, and Joe had 60 left'."""
    is_counted = bool(only(others, Means.COUNT))
    if phrase.speaker is Speaker.PARTNER and (
        is_counted or before.means in (Means.MINUS, Means.WENT_OUT)
    ):
        return True
    has_held = any(other.speaker >= Speaker.PLAYER for other in only(others, Means.MINUS))
    return _is_one_hand(phrase) and (has_held or is_counted or _is_below_books(phrase, others))


def _name_points(phrase: Phrase, before: Phrase, others: Sequence[Phrase], terms: Terms) -> Phrase:
    is_counted = bool(only(others, Means.COUNT))
    base = sum(worth(other, terms) or 0 for other in only(others, Means.BOOK, Means.BOOKS))
    if _was_held(phrase, before, others):
        return replace(phrase, means=Means.MINUS)
    if phrase.link is Link.AND and is_counted and before.means in (Means.COUNT, Means.MINUS):
        return replace(phrase, means=before.means)
    if is_counted:
        if base:
            return replace(phrase, means=Means.WORTH)
        answers = {"the base": "base {}", "left over": "minus {}"}
        raise ask(phrase, "Is {} the base, or left over?", answers)
    if phrase.times >= _LEAST_SURE_TOTAL and len(others) == len(only(others, *_BESIDE_A_TOTAL)):
        return replace(phrase, means=Means.TOTAL)
    is_bonus = phrase.times in (base, worth(before, terms))
    if (_is_below_books(phrase, others) or (base and _is_one_hand(phrase))) and not is_bonus:
        answers = {"the count": "count {}", "left over": "minus {}"}
        raise ask(phrase, "Is {} the count, or left over?", answers)
    if only(others, *LUMP_SUMS) or (
        phrase.times < 2 * base and not is_bonus and phrase.times < max(base, 1000)
    ):
        return replace(phrase, means=Means.COUNT)
    if not base and only(others, Means.POINTS) and phrase.times % 100 == 0:
        answers = {"the base": "base {}", "the count": "count {}"}
        raise ask(phrase, "Is {} the base, or the count of the cards?", answers)
    answers = {"the count": "count {}", "the whole score": "total {}"}
    if is_bonus:
        answers = {"the count": "count {}", "the bonus": "worth {}"}
    raise ask(phrase, f"Is {{}} {' or '.join(answers)}?", answers)


def worth(phrase: Phrase, terms: Terms) -> int | None:
    """The bonus that a phrase earns, if it earns one."""
    rules = terms.rules
    if phrase.means in (Means.BOOK, Means.BOOKS) and phrase.kind:
        return phrase.times * rules.bonus_for(_kind_by_rank(phrase, phrase.kind, rules))
    if phrase.is_red_threes:
        return phrase.times * rules.red_three_bonus
    if phrase.means is Means.CUTS:
        return phrase.times * rules.perfect_cut_bonus
    return terms.going_out_bonus if phrase.means is Means.WENT_OUT else None


def _count_by_worth(said: Phrase, phrase: Phrase, terms: Terms) -> Phrase:
    """'200 for red threes' is two of them, where each earns 100."""
    each = worth(replace(phrase, number=1), terms)
    count = said.times // each if each and phrase.number is None else phrase.times
    if not each or count * each != said.times or (phrase.means is Means.WENT_OUT and count != 1):
        raise spanning([said, phrase]).refused("{} does not fit what these rules give for that.")
    is_more = said.link is not Link.WITH
    return replace(phrase, number=count, start=said.start, link=said.link, is_more=is_more)


def without_repeats(phrases: Sequence[Phrase], groups: Sequence[Group]) -> list[Phrase]:
    """In 'clean kings and clean fours, that is two clean books', the last are no further books."""
    kept = []
    for phrase in phrases:
        named = [
            group[0] for group in groups if phrase.kind and _kind_as_said(group) == phrase.kind
        ]
        is_as_many = phrase.means is Means.BOOKS and 0 < phrase.times == len(named)
        if not is_as_many or phrase.is_more:
            kept.append(phrase)
        elif Link.AND in (p.link for p in phrases if p.start == max(phrase.start, named[0].start)):
            answers = {"the same": ";", "more": "plus {}"}
            raise ask(phrase, "Is {} the same as what you named by rank, or more?", answers)
    return kept


def _kind_as_said(group: Group) -> str:
    """Blank where the phrases make no book, or one whose kind is still to be asked."""
    cards = [card for phrase in group for card in phrase.cards]
    if group[0].means is Means.BOOK:
        return group[0].kind or (DIRTY if cards else "")
    return Meld(tuple(cards)).kind if len(cards) >= BOOK_SIZE else ""


def count_books(phrases: Sequence[Phrase], groups: Sequence[Group], rules: Rules) -> Tally:
    """The books by kind, whether they were counted or named, and the count."""
    books: Counter[str] = Counter()
    counts = only(phrases, Means.COUNT)
    for group in groups:
        if group[0].means is Means.BOOK:
            books[_kind_of_named(group, rules)] += group[0].times
            continue
        for meld in make_melds([group]):
            if meld.is_book:
                books[meld.book_kind(rules)] += 1
            elif not counts or counts[0].start < group[0].start:
                message = "With books by number, {} belongs in the count of all melded cards."
                raise spanning(group).refused(message)
    counted = only(phrases, Means.BOOKS)
    for kind in (CLEAN, DIRTY, WILD):
        books[kind] += added([p for p in counted if p.kind == kind and not _is_rest(p)])
    _check_all_books(books, counted)
    count = added(counts)
    return Tally(dict(+books), count, is_net=count < 0)


def _is_rest(phrase: Phrase) -> bool:
    return phrase.is_part and phrase.number is None


def _check_all_books(books: Counter[str], counted: Sequence[Phrase]) -> None:
    """'Five books, three of them clean' leaves two dirty ones."""
    for phrase in counted:
        if (
            phrase.number is None
            and phrase.kind != WILD
            and not phrase.is_part
            and not phrase.said.lower().endswith(("book", "canasta", "pile"))
        ):
            raise phrase.refused("Say how many or which rank with {}, as in “two clean”.")
    for earlier, later in pairwise(counted):
        if earlier.kind and _EXCEPTION.match(earlier.text, earlier.end):
            raise later.refused("Say how many books of each kind there are, in place of {}.")
    whole = next((phrase for phrase in counted if not phrase.kind), None)
    parts = [phrase for phrase in counted if phrase.is_part and phrase.kind]
    if whole is None:
        if parts:
            raise parts[0].refused("Say how many books of each kind there are, in place of {}.")
        return
    rest = whole.times - books.total()
    if rest > 0 and parts and (_is_rest(parts[-1]) or len(+books) == 1):
        other = CLEAN if parts[-1].kind == DIRTY else DIRTY
        books[parts[-1].kind if _is_rest(parts[-1]) else other] += rest
    elif rest and not books.total():
        answers = {kind: f"{whole.times} {kind}" for kind in (CLEAN, DIRTY)}
        raise ask(whole, "Is {} clean or dirty?", answers)
    elif rest:
        raise whole.refused("{} is not the number of the clean, dirty and wild books together.")


def _kind_of_named(group: Group, rules: Rules) -> str:
    check_book(group)
    book = group[0]
    if book.name is None or (isinstance(book.name, Card) and book.name.is_wild):
        return WILD
    if book.kind or any(phrase.cards for phrase in group):
        return _kind_by_rank(book, book.kind or DIRTY, rules)
    if len(group) > 1 or (book.size or 0) >= BOOK_SIZE or book.name in rules.special_ranks:
        return _kind_by_rank(book, CLEAN, rules)
    raise ask(book, "Is {} clean or dirty?", {kind: f"{{}}, {kind}," for kind in (CLEAN, DIRTY)})


def _kind_by_rank(book: Phrase, kind: str, rules: Rules) -> str:
    return str(book.name) if kind == CLEAN and book.name in rules.special_ranks else kind


def with_lump_sums(entry: Entry, phrases: Sequence[Phrase], terms: Terms) -> Entry:
    """A base or a total must agree with its parts. Without books, it makes the score a total."""
    has_books = bool(entry.tally(terms.rules).books)
    lumps = only(phrases, *LUMP_SUMS)
    totals = only(phrases, Means.TOTAL)
    if lumps and not has_books:
        if lumps[0].times % 50:
            raise lumps[0].refused("{} is no base: books, red threes and going out count in 50s.")
        bonuses = _bonuses_beside(lumps[0], phrases, terms)
        cards = entry.tally(terms.rules).points - entry.leftover_points(terms.rules)
        entry = Entry(total=added(lumps) + bonuses + cards, went_out=entry.went_out)
    elif totals and not (only(phrases, Means.COUNT) or entry.melds):
        return _from_total(entry, totals, terms)
    checked = only(phrases, Means.WORTH, Means.TOTAL, *(LUMP_SUMS if has_books else ()))
    for phrase in checked:
        if abs(phrase.times) not in map(abs, _figures(phrase, entry, phrases, terms)):
            total = points(score_entry(entry, terms).total)
            raise phrase.refused(f"{{}} does not agree with the rest, which comes to {total}.")
    return entry


def _bonuses_beside(lump: Phrase, phrases: Sequence[Phrase], terms: Terms) -> int:
    """A base has the red threes and going out in it, unless they are expressly added to it."""
    beside = 0
    for phrase in phrases:
        bonus = worth(phrase, terms)
        if not bonus:
            continue
        if lump.means is Means.BOOK_POINTS or phrase.is_more:
            beside += bonus
        elif phrase.is_red_threes and phrase.link is not Link.WITH:
            answers = {"in the base": "with {}", "on top of it": "plus {}"}
            raise ask(phrase, "Is {} in the base, or on top of it?", answers)
    return beside


def _from_total(entry: Entry, totals: Sequence[Phrase], terms: Terms) -> Entry:
    total = added(totals)
    if not entry.has_melded:
        if entry.left and total != score_entry(entry, terms).total:
            answers = {"the count": f"count {total}", "the base": f"base {total}"}
            raise ask(totals[0], "With leftovers beside it, is {} the count or the base?", answers)
        return entry if entry.left else Entry(total=total, went_out=entry.went_out)
    count = total - score_entry(entry, terms).total
    if count < 0:
        raise totals[0].refused("{} is less than the books earn. If it is the cards, say “count”.")
    books = entry.tally(terms.rules).books
    return replace(entry, melded=Tally(books, count, is_net=not entry.left))


def _figures(said: Phrase, entry: Entry, phrases: Sequence[Phrase], terms: Terms) -> set[int]:
    """The sums that a player might rightly name at this point."""
    score = score_entry(entry, terms)
    if said.means is Means.TOTAL:
        return {score.total}
    books = sum(line.points for line in score.lines if line.source is Source.BOOKS)
    base = sum(line.points for line in score.lines if line.source in _BASE)
    bonuses = [worth(p, terms) or 0 for p in phrases if p.start < said.start and worth(p, terms)]
    figures = {books, base, sum(bonuses)}
    if said.means is Means.WORTH:
        cards, left = entry.tally(terms.rules).points, entry.leftover_points(terms.rules)
        figures |= {score.total, *bonuses[-1:], left, cards - left}
    return figures
