"""Phrases gathered into melds, whether or not commas say where each one ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from companion.dictation.books import fill_book
from companion.dictation.errors import NotUnderstoodError
from companion.dictation.phrases import Book, Phrase, check_any_pack
from companion.dictation.vocabulary import Link
from companion.scoring.cards import Card, Cards
from companion.scoring.melds import Meld
from companion.scoring.rules import BOOK_SIZE, CLEAN, SMALLEST_MELD
from companion.scoring.wording import quoted

Group = list[Phrase]


def gather_melds(text: str, phrases: Sequence[Phrase]) -> tuple[Meld, ...]:
    """The melds as they were said, legal or not. Judging them is the checker's job."""
    for phrase in phrases:
        if not isinstance(phrase.meaning, tuple | Book):
            said = quoted(text[phrase.start : phrase.end])
            message = f"Only cards belong here, so take out {said}."
            raise NotUnderstoodError(message, phrase.start, phrase.end)
    melds = []
    seen: Counter[Card] = Counter()
    for clause in _clauses(phrases):
        for group in _join_strays(_groups(clause)):
            for meld in _melds(text, group):
                seen.update(meld.cards)
                check_any_pack(seen, group[0])
                melds.append(meld)
    return tuple(melds)


def _clauses(phrases: Sequence[Phrase]) -> list[Group]:
    """Cut at the punctuation, except for commas that only list the cards of one meld."""
    parts: list[Group] = []
    for phrase in phrases:
        if not parts or phrase.link in (Link.COMMA, Link.SEMICOLON):
            parts.append([])
        parts[-1].extend(_split_run(phrase))
    clauses = parts[:1]
    for before, part in pairwise(parts):
        if part[0].link is Link.COMMA and _carries_on(before, part):
            clauses[-1] = clauses[-1] + part
        else:
            clauses.append(part)
    return clauses


def _split_run(phrase: Phrase) -> Iterator[Phrase]:
    """'555AAA' is two melds, though 'KKQ' is one."""
    runs = [tuple(run) for _, run in groupby(phrase.cards)]
    if len(runs) > 1 and all(len(run) >= SMALLEST_MELD and run[0].is_natural for run in runs):
        yield replace(phrase, meaning=runs[0])
        yield from (replace(phrase, meaning=run, link=Link.SPACE) for run in runs[1:])
    else:
        yield phrase


def _carries_on(before: Group, part: Group) -> bool:
    """As in '10, 10, 10', 'king, king and a joker' and 'five aces, a deuce and a joker'."""
    cards = _cards(part)
    if any(isinstance(phrase.meaning, Book) for phrase in part):
        return False
    if len(_cards(before)) == 1 and len(before) == 1 and _is_list_item(part):
        return True
    if not cards or _ranks(cards):
        return False
    if len(cards) >= SMALLEST_MELD:
        book = _book(before[-1:])
        return book is not None and book.rank is None and len(cards) >= BOOK_SIZE
    return part[0].is_counted or len(cards) == 1


def _is_list_item(part: Group) -> bool:
    """One card, or the last two of a list."""
    return all(len(phrase.cards) == 1 for phrase in part) and (
        len(part) == 1 or (len(part) == 2 and part[1].link is Link.AND)
    )


def _groups(clause: Group) -> list[Group]:
    groups = [clause[:1]]
    for index, phrase in enumerate(clause[1:], 1):
        if _starts_meld(groups[-1], clause[index:]):
            groups.append([])
        groups[-1].append(phrase)
    return groups


def _starts_meld(group: Group, rest: Group) -> bool:
    """Whether the first of the `rest` leaves the `group` behind."""
    phrase, book, held = rest[0], _book(group), _cards(group)
    if isinstance(phrase.meaning, Book):
        return True
    if phrase.link is Link.WITH:
        return False
    if not _ranks(phrase.cards):
        if book and book.kind == CLEAN:
            return len(_leading_wilds(rest)) >= SMALLEST_MELD
        takes_wilds = not held or (book and book.rank is None and len(held) < BOOK_SIZE)
        is_whole_meld = phrase.link is Link.SPACE and len(phrase.cards) >= SMALLEST_MELD
        return is_whole_meld and not takes_wilds and (bool(book) or len(held) >= 2)
    if book:
        return True
    if not _ranks(held):
        return len(held) >= SMALLEST_MELD
    return len(phrase.cards) > 1 or phrase.cards[0] is not _ranks(held)[-1]


def _join_strays(groups: list[Group]) -> list[Group]:
    """The queen in 'K K K Q' was meant for the kings: it is too little for a meld of its own."""
    joined = groups[:1]
    for group in groups[1:]:
        before = joined[-1]
        if not _book(before) and not _book(group) and (_is_stray(before) or _is_stray(group)):
            joined[-1] = before + group
        else:
            joined.append(group)
    return joined


def _melds(text: str, group: Group) -> list[Meld]:
    if book := _book(group):
        return [Meld(fill_book(text, book, group))] * book.copies
    return [Meld(cards)] if (cards := _cards(group)) else []


def _is_stray(group: Group) -> bool:
    return len(group[0].cards) == 1 and len(_cards(group)) < SMALLEST_MELD


def _leading_wilds(phrases: Group) -> Cards:
    wilds: list[Card] = []
    for phrase in phrases:
        if not phrase.cards or _ranks(phrase.cards):
            break
        wilds += phrase.cards
    return tuple(wilds)


def _book(group: Group) -> Book | None:
    meaning = group[0].meaning
    return meaning if isinstance(meaning, Book) else None


def _cards(group: Group) -> Cards:
    return tuple(card for phrase in group for card in phrase.cards)


def _ranks(cards: Cards) -> Cards:
    return tuple(card for card in cards if not card.is_wild)
