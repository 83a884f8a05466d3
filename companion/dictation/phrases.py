"""A phrase: a few words with one meaning, such as "three clean" or "count 580"."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

from companion.dictation.errors import NotUnderstoodError
from companion.scoring.cards import Card, Cards
from companion.scoring.wording import quoted


class Either(Enum):
    """A name that fits two cards."""

    THREE = (Card.RED_THREE, Card.BLACK_THREE)
    WILD_CARD = (Card.DEUCE, Card.JOKER)


Name = Card | Either


class Link(IntEnum):
    """What ties a phrase to the one before it. Of several in a row, the highest counts."""

    SPACE = auto()
    COMMA = auto()
    AND = auto()
    WITH = auto()
    SEMICOLON = auto()


class Speaker(IntEnum):
    """Whom a new sentence or clause is about. Of several in a row, the highest counts."""

    SAME = 0  # no new clause begins
    ANYONE = auto()
    TEAM = auto()
    PLAYER = auto()
    PARTNER = auto()


class Means(Enum):
    """The kinds of phrase. `grammar` shows how each is said."""

    CARDS = auto()
    RANK = auto()
    NATURALS = auto()
    BOOK = auto()  # by its rank
    BOOK_KIND_LAST = auto()
    BOOKS = auto()  # by number
    BOOKS_OF_EACH_KIND = auto()
    WILDS = auto()  # wild cards or wild books
    EACH = auto()
    CUTS = auto()
    COUNT = auto()
    HAND_COUNT = auto()  # leftovers, unless the hand is the deal
    BASE = auto()
    BOOK_POINTS = auto()
    TOTAL = auto()
    MINUS = auto()
    POINTS = auto()  # of nothing that was named
    WORTH = auto()  # of the phrase before
    WORTH_OF_NEXT = auto()
    WENT_OUT = auto()
    STAYED_IN = auto()
    DENIAL = auto()
    NOTHING_LEFT = auto()
    NOTHING_MELDED = auto()
    HOLDS = auto()  # leftovers follow
    LEFT = auto()  # leftovers follow, or came before
    IN_HAND = auto()
    DASH = auto()  # a pause, or dictation's "minus"
    MELDED = auto()
    ON_TABLE = auto()
    CORRECTION = auto()
    HESITATION = auto()  # a correction only if what follows fits as one
    PAUSE = auto()  # a correction only if what follows is about the same thing
    RETRACTION = auto()
    FORGOTTEN = auto()  # an addition follows, or the reason for a correction
    NOTHING = auto()
    UNFINISHED_BOOK = auto()
    UNCLEAR_THREES = auto()
    UNCLEAR_PLAYER = auto()
    NUMBER = auto()  # that counts nothing


@dataclass(frozen=True)
class Phrase:
    means: Means
    text: str  # all that was said
    start: int
    end: int
    link: Link = Link.SPACE
    speaker: Speaker = Speaker.SAME
    number: int | None = None  # of cards, books or points
    name: Name | None = None
    symbols: tuple[Name, ...] = ()  # its cards, if it can be read as typed symbols
    bare_number: int | None = None  # of a word such as "four", which is a card unless it corrects
    three: Card | None = None  # the three that its suit makes
    kind: str = ""  # of book
    size: int | None = None  # the naturals of a book, as in "a clean book of nine kings"
    is_more: bool = False  # "another", "two more", "plus"
    is_part: bool = False  # "two of them", "the rest"

    @property
    def said(self) -> str:
        return self.text[self.start : self.end]

    @property
    def times(self) -> int:
        return 1 if self.number is None else self.number

    @cached_property
    def names(self) -> tuple[Name, ...]:
        if self.means is not Means.CARDS:
            return ()
        name = self.three if self.three and self.name is Either.THREE else self.name
        return (name,) * self.times if name else self.symbols

    @cached_property
    def cards(self) -> Cards:
        """Its cards, with a stand-in for any that is still to be asked about."""
        return tuple(name if isinstance(name, Card) else name.value[1] for name in self.names)

    @property
    def is_wild_cards(self) -> bool:
        return self.means is Means.CARDS and all(card.is_wild for card in self.cards)

    @property
    def is_red_threes(self) -> bool:
        return set(self.names) == {Card.RED_THREE}

    def refused(self, message: str) -> NotUnderstoodError:
        """The error about this phrase, which the message quotes in place of {}."""
        return NotUnderstoodError(message.replace("{}", quoted(self.said)), self.start, self.end)
