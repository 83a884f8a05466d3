"""Words read into phrases: some cards, the name of a book, or a remark about the side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.dictation.counts import is_number, take_count
from companion.dictation.errors import MOST_OF_A_CARD, NotUnderstoodError
from companion.dictation.questions import ask_about_unknown, ask_colour, ask_which
from companion.dictation.symbols import read_symbols
from companion.dictation.vocabulary import (
    BOOK,
    BOOKS,
    CUT,
    CUTS,
    FILLERS,
    KINDS,
    LINKS,
    NAMES,
    PLURALS,
    REMARKS,
    SINGULARS,
    SUITS,
    Either,
    Link,
    Name,
    Remark,
)
from companion.dictation.words import Cursor
from companion.scoring.cards import Card, Cards
from companion.scoring.rules import WILD
from companion.scoring.wording import quoted


@dataclass(frozen=True)
class Book:
    """A book by name. Its wild cards follow in phrases of their own."""

    kind: str  # blank when it was not said
    rank: Card | None  # None for a wild book
    rank_count: int | None = None  # as in "a clean book of nine kings"
    copies: int = 1


@dataclass(frozen=True)
class Cuts:
    count: int


Meaning = Cards | Book | Cuts | Remark


@dataclass(frozen=True)
class Phrase:
    meaning: Meaning
    link: Link
    is_counted: bool  # "a deuce" and "two jokers" are; "2" and "joker" are not
    start: int
    end: int

    @property
    def cards(self) -> Cards:
        return self.meaning if isinstance(self.meaning, tuple) else ()


def read_phrases(text: str) -> list[Phrase]:
    phrases = []
    seen: Counter[Card] = Counter()
    for phrase in _read_all(Cursor(text)):
        seen.update(phrase.cards)
        check_any_pack(seen, phrase)
        phrases.append(phrase)
    return phrases


def check_any_pack(seen: Counter[Card], latest: Phrase) -> None:
    for card, count in seen.items():
        if count > MOST_OF_A_CARD:
            message = f"That makes {card.times(count)}, which is more than any pack holds."
            raise NotUnderstoodError(message, latest.start, latest.end)


def _read_all(cursor: Cursor) -> Iterator[Phrase]:
    link = _take_link(cursor)
    while not cursor.at_end:
        start = cursor.peek().start
        count = None if cursor.sees(REMARKS) else take_count(cursor)
        meaning = _take_meaning(cursor, count, start)
        yield Phrase(meaning, link, count is not None, start, cursor.peek(-1).end)
        link = _take_link(cursor)
        if link is Link.SPACE and meaning == Book(WILD, None) and cursor.peek().key == "of":
            cursor.advance()
            link = Link.WITH


def _take_link(cursor: Cursor) -> Link:
    words, links = [], [Link.SPACE]
    while cursor.sees(LINKS, FILLERS):
        if filler := cursor.take(FILLERS):
            links.append(filler)
        else:
            words.append(cursor.advance())
    for word in words:
        if cursor.at_end and LINKS[word.key] in (Link.AND, Link.WITH):
            message = f"Something is missing after {quoted(word.written)}."
            raise NotUnderstoodError(message, word.start, word.end)
    return max(links + [LINKS[word.key] for word in words])


def _take_meaning(cursor: Cursor, count: int | None, start: int) -> Meaning:
    if count is None and (remark := cursor.take(REMARKS)):
        return remark
    if cursor.take(CUT if count is None else CUT | CUTS):
        return Cuts(1 if count is None else count)
    if cursor.sees(KINDS, BOOK) or (count is not None and cursor.sees(BOOKS)):
        return _take_book(cursor, 1 if count is None else count, start)
    if count is not None:
        return _take_named(cursor, count, start)
    _refuse_number_before_kind(cursor)
    if read_symbols(cursor.peek()) and not cursor.sees(SUITS, offset=1):
        return _take_symbols(cursor)
    if cursor.take(PLURALS):
        raise _error(cursor, start, "Put a number before {} to say how many.")
    return _take_named(cursor, 1, start)


def _take_symbols(cursor: Cursor) -> Cards:
    word = cursor.advance()
    names = read_symbols(word)
    if Either.THREE in names:
        raise ask_colour(cursor.text, word)
    return tuple(name for name in names if isinstance(name, Card))


def _take_named(cursor: Cursor, count: int, start: int) -> Cards:
    name = _take_name(cursor)
    if name is None:
        if cursor.at_end:
            raise _error(cursor, start, "Something is missing after {}.")
        raise ask_about_unknown(cursor.text, cursor.peek())
    if isinstance(name, Card):
        return (name,) * count
    if count:
        raise ask_which(cursor.text, start, cursor.peek(-1).end, name, count)
    return ()


def _take_name(cursor: Cursor) -> Name | None:
    name = cursor.take(NAMES)
    three = cursor.take(SUITS) if name else None
    return three if three and name is Either.THREE else name


def _take_book(cursor: Cursor, copies: int, start: int) -> Book:
    kind = cursor.take(BOOK | BOOKS | KINDS) or ""
    if kind == WILD:
        return Book(WILD, None, copies=copies)
    if cursor.peek().key == "of":
        cursor.advance()
    rank_count = take_count(cursor)
    rank = cursor.take(NAMES)
    if rank is None:
        raise _error(cursor, start, "Say the rank after {}, as in “a clean book of kings”.")
    if rank is Either.WILD_CARD and not kind and rank_count is None:
        return Book(WILD, None, copies=copies)
    if isinstance(rank, Either) or rank.is_three or (rank.is_wild and kind):
        raise _error(cursor, start, "{} is no book: name a rank from four to ace, or a wild book.")
    return Book(kind, rank, rank_count, copies)


def _refuse_number_before_kind(cursor: Cursor) -> None:
    """'Two clean kings' is hardly a deuce and a book, though 'K K 2 clean fives' is."""
    word = cursor.peek()
    ends_a_row = cursor.peek(-1).key in SINGULARS or read_symbols(cursor.peek(-1))
    is_run = len(read_symbols(word)) > 1
    if is_number(word) and not is_run and not ends_a_row and cursor.sees(KINDS, BOOK, offset=1):
        raise NotUnderstoodError(
            f"If {quoted(word.written)} is a card, put a comma after it; "
            "books are counted as in “two clean books of kings”.",
            word.start,
            word.end,
        )


def _error(cursor: Cursor, start: int, message: str) -> NotUnderstoodError:
    """About the phrase read so far, which the message quotes in place of {}."""
    end = cursor.peek(-1).end
    return NotUnderstoodError(message.format(quoted(cursor.text[start:end])), start, end)
