"""Cards typed as symbols within one word: K, KKK2, 101010, KhKd, 3♥."""

import re

from companion.dictation.phrases import Either, Name
from companion.dictation.vocabulary import SYMBOLS
from companion.dictation.words import Word
from companion.scoring.cards import Card

_SYMBOL = re.compile(r"joker|[rb]3|(?P<rank>10|[2-9tjqka])(?P<suit>[hdcs♥♦♣♠♡♢♧♤])?")
_SUIT_LETTERS = set("hdcs")
_RED_SUITS = set("hd♥♦♡♢")
_ENGLISH = {"at", "aka", "ta", "tat"}


def read_symbols(word: Word) -> list[Name]:
    """The cards that the word spells out, or none if it is anything else."""
    if "'" in word.written or "’" in word.written:
        return []
    symbols = list(_SYMBOL.finditer(word.key))
    if "".join(symbol[0] for symbol in symbols) != word.key:
        return []
    if word.key in _ENGLISH and not word.written.isupper():
        return []
    # Unless every card has a suit, "that" would pass for a ten of hearts, an ace and a ten.
    suits = {symbol["suit"] for symbol in symbols if symbol["rank"]}
    if None in suits and suits & _SUIT_LETTERS:
        return []
    return [_name(symbol) for symbol in symbols]


def colour_first_three(written: str, three: Card) -> str:
    """The word, with `three` in place of its first three of no colour."""
    return re.sub(r"(?i)(?<![rb])3(?![hdcs♥♦♣♠♡♢♧♤])", three, written, count=1)


def _name(symbol: re.Match[str]) -> Name:
    name = SYMBOLS[symbol["rank"] or symbol[0]]
    if name is Either.THREE and symbol["suit"]:
        return Card.RED_THREE if symbol["suit"] in _RED_SUITS else Card.BLACK_THREE
    return name
