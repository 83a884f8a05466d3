"""The cards of a book that was named rather than spelled out."""

from collections.abc import Sequence

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.phrases import Book, Phrase
from companion.dictation.questions import ask_cards_of_wild_book, ask_wilds_of_book
from companion.scoring.cards import Card, Cards
from companion.scoring.rules import BOOK_SIZE, CLEAN, DIRTY
from companion.scoring.wording import counted, quoted


def fill_book(text: str, book: Book, phrases: Sequence[Phrase]) -> Cards:
    """`phrases` are the one that names the book and those that give its wild cards."""
    start, end = phrases[0].start, phrases[-1].end
    named = tuple(card for phrase in phrases for card in phrase.cards)

    def refuse(reason: str) -> NotUnderstoodError:
        return NotUnderstoodError(f"{quoted(text[start:end])} {reason}.", start, end)

    if not all(card.is_wild for card in named):
        raise refuse("adds naturals to a book: count them all instead, as in “nine kings”")
    if book.kind == CLEAN and named:
        raise refuse("cannot be, since a clean book has no wild cards")
    if book.copies > 1 and book.kind != CLEAN:
        raise refuse("is several books: say each by itself, with its wild cards")
    if not named:
        _ask_for_wilds(text, book, phrases)
    if book.rank is None:
        cards = _fill_wild_book(named)
    elif book.rank_count is not None:
        cards = (book.rank,) * book.rank_count + named
    elif len(named) < BOOK_SIZE:
        cards = (book.rank,) * (BOOK_SIZE - len(named)) + named
    else:
        raise refuse(f"leaves no room for the {book.rank.plural}")
    if len(cards) < BOOK_SIZE:
        raise refuse(f"is only {counted(len(cards), 'card')}, and a book has {BOOK_SIZE}")
    return cards


def _ask_for_wilds(text: str, book: Book, phrases: Sequence[Phrase]) -> None:
    start, end = phrases[0].start, phrases[-1].end
    if book.rank is None:
        raise ask_cards_of_wild_book(text, start, end)
    # "A book of kings with no deuces" and "a book of seven kings" leave nothing to ask.
    is_open = not book.kind and book.rank.is_natural and len(phrases) == 1
    if book.kind == DIRTY or (is_open and (book.rank_count or 0) < BOOK_SIZE):
        raise ask_wilds_of_book(text, start, end, may_be_clean=is_open and not book.rank_count)


def _fill_wild_book(named: Cards) -> Cards:
    """Where only the jokers are named the rest are deuces, and the other way round."""
    unnamed = BOOK_SIZE - len(named)
    if Card.DEUCE not in named:
        return (Card.DEUCE,) * unnamed + named
    if Card.JOKER not in named:
        return named + (Card.JOKER,) * unnamed
    return named
