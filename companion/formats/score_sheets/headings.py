"""The words that people head their columns and label their rows with."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from companion.formats.cells import as_number
from companion.formats.preview import TOTALS, Role
from companion.scoring.rules import STANDARD
from companion.scoring.settings import MOST_DEALS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BOOK_WORDS = _words("book books canasta canastas clean dirty natural naturals mixed base basic")
PART_WORDS = BOOK_WORDS | _words(
    "card cards meld melds melded count bonus bonuses red black wild wilds three threes 3s cut"
)
POINT_WORDS = _words("score scores point points pts")
DEAL_WORDS = _words("round rounds rnd rd hand hands deal deals")
FIRST_MINIMUMS = list(STANDARD.minimums[:3])

# The first line with a word of the heading gives its role: "Book total" is a part, not a total.
_KEYWORDS = (
    (
        Role.IGNORE,
        _words("minimum min needed required opening target dealer dealt rank wins"),
    ),
    (Role.IGNORE, _words("average avg mean difference diff margin lead ahead behind best")),
    (Role.IGNORE, _words("high highest low lowest")),
    (Role.NOTE, _words("note notes comment comments remark remarks memo")),
    (Role.DATE, _words("date dates")),
    (Role.RUNNING_TOTAL, _words("running cumulative cum subtotal subtotals sub far after")),
    (Role.PENALTY, _words("penalty penalties minus left leftover leftovers unplayed held")),
    (Role.PENALTY, _words("deduct deduction deductions negative negatives subtract less")),
    (Role.SCORE, PART_WORDS),
    (Role.TOTAL, _words("total totals tot final sum")),
    (Role.SCORE, POINT_WORDS),
    (Role.WENT_OUT, _words("out")),
    (Role.IGNORE, _words("winner winners won loser losers lost result place position id")),
    (Role.IGNORE, _words("table year season week time minutes duration location venue host")),
    (Role.PLAYER, _words("player players partner")),
    (
        Role.TEAM,
        _words("team teams pair pairs couple side partnership partners name names who"),
    ),
    (Role.DEAL, DEAL_WORDS),
    (Role.MATCH, _words("game games match")),
)
_FILLERS = _words(
    "of the in on for to so no nr num number went go going open over grand played foot"
)
_KNOWN = _FILLERS.union(*(words for _, words in _KEYWORDS))
_IN_HAND = re.compile(r"\bin (hand|foot)\b")
_TO_OPEN = re.compile(r"\bto (meld|open)\b")

_NUMBER_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "i ii iii iv v vi vii viii ix",  # an x is a tick
)
_NAMED_NUMBERS = {name: n for names in _NUMBER_NAMES for n, name in enumerate(names.split(), 1)}
_NUMBER = rf"(?:(?P<digits>\d{{1,3}})(?:st|nd|rd|th|s)?|(?P<name>{'|'.join(_NAMED_NUMBERS)}))"
_DEAL_WORD = f"(?:{'|'.join(sorted(DEAL_WORDS))})"
_DEAL_LABELS = [
    re.compile(label)
    for label in (
        rf"(?:{_DEAL_WORD} ?(?:no |nr )?|[rhd] ?(?=\d)){_NUMBER}\b(?P<rest>.*)",
        rf"{_NUMBER} (?:points? )?{_DEAL_WORD}\b(?P<rest>.*)",
        rf"(?:score |points |meld )?{_NUMBER}(?: \d\d?0)?(?: points| pts| meld| min)?(?P<rest>)",
    )
]
_LONGEST_HEADING = 100
_LOWEST_MINIMUM = 30


class DealLabel(NamedTuple):
    number: int  # or the deal's minimum, which some tables call it by
    part: str  # 'books' in 'Round 1 books'

    @property
    def is_minimum(self) -> bool:
        return self.number > MOST_DEALS


@lru_cache(maxsize=4096)
def plain_words(text: str) -> str:
    """A heading in plain words: 'Went_Out?' and 'WentOut' are both 'went out'."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST_HEADING])
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|\d)", " ", plain)
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def has_word(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(plain_words(text).split())


@lru_cache(maxsize=4096)
def heading_role(text: str) -> Role | None:
    """The role that a heading's words suggest. The cells below may overrule it."""
    if deal_label(text):
        return Role.DEAL_SCORE
    if _IN_HAND.search(plain_words(text)):
        return Role.PENALTY
    if _TO_OPEN.search(plain_words(text)):
        return Role.IGNORE
    return next((role for role, words in _KEYWORDS if has_word(text, words)), None)


@lru_cache(maxsize=4096)
def is_plain(text: str) -> bool:
    """Whether a heading has only the words of any score sheet, unlike 'Total Chaos' or 'Ann'."""
    words = plain_words(re.sub(r"\(.*\)", "", text[:_LONGEST_HEADING])).split()
    known = all(word in _KNOWN or word.isdecimal() for word in words)
    return heading_role(text) is not None and (known or deal_label(text) is not None)


def is_total_label(text: str) -> bool:
    return is_plain(text) and heading_role(text) in TOTALS


@lru_cache(maxsize=4096)
def deal_label(text: str) -> DealLabel | None:
    """The deal named by '3', 'Round 3 (120)', 'R3 books', 'Third hand' or '120'."""
    number, part = as_number(text), ""
    if number is None:
        words = plain_words(text)
        found = next(filter(None, (label.fullmatch(words) for label in _DEAL_LABELS)), None)
        if not found:
            return None
        number = int(found["digits"]) if found["digits"] else _NAMED_NUMBERS[found["name"]]
        if not re.search(r"\d", found["rest"]):  # else it tells the minimum
            part = found["rest"].strip()
    is_minimum = _LOWEST_MINIMUM <= number <= 300 and number % 10 == 0
    return DealLabel(number, part) if 1 <= number <= MOST_DEALS or is_minimum else None


def split_heading(text: str) -> tuple[str, str]:
    """The name in a heading such as 'Ann & Ben running total', and what the column holds."""
    words = text.split()
    end = len(words)
    while end and _ends_a_heading(words[end - 1]):
        end -= 1
    name = " ".join(words[:end]).rstrip(" :-–")
    return re.sub(r"['’]s$", "", name) if end < len(words) else name, " ".join(words[end:])


def _ends_a_heading(word: str) -> bool:
    names_someone = heading_role(word) in (Role.TEAM, Role.PLAYER, Role.IGNORE)
    return plain_words(word) in _KNOWN and not names_someone
