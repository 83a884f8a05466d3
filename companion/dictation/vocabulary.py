"""The words that the parser knows, in lower case and with straight apostrophes."""

from enum import Enum, IntEnum, auto

from companion.scoring.cards import Card
from companion.scoring.rules import CLEAN, DIRTY, WILD


class Link(IntEnum):
    """What ties a phrase to the one before it. Of several in a row, the highest counts."""

    SPACE = auto()
    COMMA = auto()
    AND = auto()
    WITH = auto()
    SEMICOLON = auto()


class Either(Enum):
    """A name that fits two cards."""

    THREE = (Card.RED_THREE, Card.BLACK_THREE)
    WILD_CARD = (Card.DEUCE, Card.JOKER)


class Remark(Enum):
    """What is said about a side, besides its cards."""

    MELDED = auto()
    LEFT_OVER = auto()
    NOTHING_LEFT = auto()
    WENT_OUT = auto()
    STAYED_IN = auto()


Name = Card | Either

LINKS = (
    dict.fromkeys(",.!?…-–—", Link.COMMA)
    | dict.fromkeys(("and", "&", "+", "plus", "then"), Link.AND)
    | {"with": Link.WITH}
    | dict.fromkeys(";/|\n", Link.SEMICOLON)
)

# They say nothing about the cards.
FILLERS = dict.fromkeys(("um", "uh", "er", "okay", "ok", "also"), Link.SPACE) | dict.fromkeys(
    ("i have", "we have", "i had", "we had", "i got", "we got", "i've got", "we've got"), Link.COMMA
)

_NUMERALS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
_SOUND_ALIKES = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}
NUMBERS = {word: number for number, word in enumerate(_NUMERALS)} | _SOUND_ALIKES | {"no": 0}

_SYMBOLS: dict[str, Name] = {
    **{card.lower(): card for card in Card},
    "t": Card.TEN,
    "3": Either.THREE,
}
_SPELLED: dict[str, Name] = {
    **{card.singular: card for card in Card if not card.is_three},
    **{word: _SYMBOLS[str(number)] for word, number in NUMBERS.items() if 2 <= number <= 10},
    **dict.fromkeys(("wild", "wild card", "wildcard"), Either.WILD_CARD),
    "duce": Card.DEUCE,
    "trey": Either.THREE,
}

_COLOURS = {"red": Card.RED_THREE, "read": Card.RED_THREE, "black": Card.BLACK_THREE}
_THREES = {
    f"{colour} {three}": card
    for colour, card in _COLOURS.items()
    for three in ("three", "3", "trey")
}

SINGULARS: dict[str, Name] = _SYMBOLS | _SPELLED | _THREES
PLURALS: dict[str, Name] = {
    singular + ending: name for singular, name in SINGULARS.items() for ending in ("s", "'s")
} | {"sixes": Card.SIX}
NAMES = SINGULARS | PLURALS

# The three that each suit makes. No other rank cares.
SUITS = {
    f"of {suit}{ending}": three
    for suit, three in (
        ("heart", Card.RED_THREE),
        ("diamond", Card.RED_THREE),
        ("club", Card.BLACK_THREE),
        ("spade", Card.BLACK_THREE),
    )
    for ending in ("", "s")
}

PAIRS = {"pair of": 2, "pair": 2}
KINDS = {"clean": CLEAN, "natural": CLEAN, "pure": CLEAN, "dirty": DIRTY, "mixed": DIRTY}
BOOK = {f"{word} book": kind for word, kind in KINDS.items()} | {"wild book": WILD, "book": ""}
BOOK |= {"red book": CLEAN, "black book": DIRTY}  # by the card that is put on top
BOOKS = {f"{words}s": kind for words, kind in BOOK.items()}
CUT = {"perfect cut": 1}
CUTS = {"perfect cuts": 1}

REMARKS = {
    words: remark
    for remark, wordings in {
        Remark.MELDED: ("melded", "melds", "on the table"),
        Remark.LEFT_OVER: (
            *("left over", "left overs", "leftover", "leftovers", "left"),
            *("in hand", "in my hand", "left in hand", "left in my hand", "stuck with"),
        ),
        Remark.NOTHING_LEFT: ("nothing left over", "nothing left", "no leftovers"),
        Remark.WENT_OUT: ("went out", "going out", "out"),
        Remark.STAYED_IN: ("did not go out", "didn't go out", "not out"),
    }.items()
    for words in wordings
}
REMARKS |= {
    f"{who} {words}": REMARKS[words]
    for who in ("we", "i")
    for words in ("went out", "did not go out", "didn't go out", "melded")
}
