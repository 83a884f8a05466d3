"""Whether a word counts the cards after it or is itself a card: "4 9s" or "4 9", "a 2" or "A 2"."""

from companion.dictation.errors import MOST_OF_A_CARD, NotUnderstoodError
from companion.dictation.symbols import read_symbols
from companion.dictation.vocabulary import (
    BOOK,
    BOOKS,
    CUT,
    CUTS,
    KINDS,
    LINKS,
    NUMBERS,
    PAIRS,
    PLURALS,
    SINGULARS,
    Link,
)
from companion.dictation.words import Cursor, Word
from companion.scoring.wording import quoted


def take_count(cursor: Cursor) -> int | None:
    """Step over a count, if one comes next."""
    if cursor.peek().key in ("a", "an") and cursor.sees(PAIRS, offset=1):
        cursor.advance()
    if cursor.sees(PAIRS):
        return cursor.take(PAIRS)
    word = cursor.peek()
    if _counts_plural(cursor):
        count = _number(cursor.advance())
        if count > MOST_OF_A_CARD:
            message = f"{quoted(word.written)} is more than any pack holds of one card."
            raise NotUnderstoodError(message, word.start, word.end)
        return count
    if _counts_singular(cursor):
        cursor.advance()
        return 1
    return None


def is_number(word: Word) -> bool:
    return word.key in NUMBERS or (word.key.isascii() and word.key.isdigit())


def _number(word: Word) -> int:
    return NUMBERS[word.key] if word.key in NUMBERS else int(word.key)


def _counts_plural(cursor: Cursor, offset: int = 0) -> bool:
    return is_number(cursor.peek(offset)) and cursor.sees(PLURALS, BOOKS, CUTS, offset=offset + 1)


def _counts_singular(cursor: Cursor) -> bool:
    word = cursor.peek()
    if not cursor.sees(SINGULARS, KINDS, BOOK, CUT, offset=1):
        return False
    if word.key == "a":
        return not _is_ace(cursor)
    return word.key == "an" or (is_number(word) and _number(word) == 1)


def _is_ace(cursor: Cursor) -> bool:
    """Whether the "a" at the cursor, with a singular after it, is an ace and not the article."""
    before, word, after = cursor.peek(-1), cursor.peek(), cursor.peek(1)
    is_capital = word.written == "A"
    if before.written == word.written or (is_capital and _is_typed(cursor, -1)):
        return True  # "a a a deuce", "K A clean fives"
    if _counts_plural(cursor, 1):
        return True  # "a 4 nines"
    if after.key != "joker" and not after.key.isdigit():
        return bool(read_symbols(after))  # "a k", but not "a king"
    # People both say and type digits and jokers, so the company they keep must decide.
    if LINKS.get(before.key) in (Link.AND, Link.WITH):
        return False
    if is_capital and after.written != "joker":
        return True
    if all(map(read_symbols, cursor.words)):
        return len(cursor.words) > 2 or after.key != "joker"
    return _is_typed(cursor, -1) or _is_typed(cursor, 2)


def _is_typed(cursor: Cursor, offset: int) -> bool:
    """Whether the word there is a card's symbol that is no part of a spoken phrase."""
    word = cursor.peek(offset)
    follows_article = offset < 0 and cursor.peek(offset - 1).written in ("a", "an")
    return (
        bool(read_symbols(word))
        and word.written != "a"
        and not follows_article
        and not cursor.sees(PLURALS, offset=offset)
        and not _counts_plural(cursor, offset)
    )
