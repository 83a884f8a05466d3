"""The words that people head their columns and label their rows with."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from companion.formats.cells import as_number
from companion.formats.preview import TOTALS, Role
from companion.scoring.settings import MOST_DEALS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BOOK_WORDS = _words("book books canasta canastas clean dirty natural naturals mixed base basic")
PART_WORDS = BOOK_WORDS | _words(
    "card cards meld melds melded count bonus bonuses red black wild wilds three threes 3s cut plus"
)
POINT_WORDS = _words("score scores point points pts punkte puntos punten")
OPPONENT_WORDS = _words("opponent opponents opp opps against vs versus")
STANDINGS_WORDS = _words("wins losses games matches average avg gp")
FIRST_MINIMUMS = ([50, 90, 120], [60, 90, 120], [30, 60, 90], [90, 120, 150])
_DEAL_WORDS = _words("round rounds rnd rd hand hands deal deals runde ronde ronda mano manche")

# The first line with a word of the heading gives its role: "Book total" is a part, not a total.
_KEYWORDS = (
    (Role.IGNORE, _words("minimum min needed required opening target dealer dealt rank keeper")),
    (Role.IGNORE, _words("mean difference diff margin spread lead leader ahead behind best")),
    (Role.IGNORE, _words("high highest low lowest scorer scorekeeper") | STANDINGS_WORDS),
    (Role.NOTE, _words("note notes comment comments remark remarks memo")),
    (Role.DATE, _words("date dates datum fecha")),
    (Role.RUNNING_TOTAL, _words("running cumulative cum subtotal subtotals sub far after ytd")),
    (Role.PENALTY, _words("penalty penalties minus left leftover leftovers unplayed held stuck")),
    (Role.PENALTY, _words("deduct deduction deductions negative negatives subtract less")),
    (Role.PENALTY, _words("caught deadwood remaining")),
    (Role.SCORE, PART_WORDS),
    (Role.TOTAL, _words("total totals tot final sum summe gesamt totaal suma")),
    (Role.SCORE, POINT_WORDS | {"net"}),
    (Role.WENT_OUT, _words("out")),
    (Role.IGNORE, _words("winner winners winning won loser losers losing lost result place")),
    (Role.IGNORE, _words("position time minutes duration location venue host where email seat")),
    (Role.TABLE, _words("table tbl year season week night session event tisch mesa")),
    (Role.PLAYER, _words("player players partner member members spieler jugador joueur")),
    (Role.TEAM, _words("team teams pair pairs couple side partnership partners equipo pareja")),
    (Role.PLAYER, _words("name names who") | OPPONENT_WORDS),
    (Role.DEAL, _DEAL_WORDS),
    (Role.MATCH, _words("game match spiel partie partida")),
)
_FILLERS = _words(
    "of the by in on for to so no nr num number id went go going open over grand played foot"
)
_KNOWN = _FILLERS.union(*(words for _, words in _KEYWORDS))
_SIDES = {
    "1": _words("1 a one i us we our ours my me home ns north south for"),
    "2": _words("2 b two ii them they their theirs away visitor visitors guest guests ew east west")
    | OPPONENT_WORDS,
    "3": _words("3 c"),
    "4": _words("4 d"),
    "won": _words("winner winners winning win"),
    "lost": _words("loser losers losing"),
}
_SIDE_OF = {word: side for side, words in _SIDES.items() for word in words}
_RUN_TOGETHER = re.compile(
    r"\b(game|match|round|hand|team|player|went|book|card)(id|no|number|name|score|out|points)\b"
)
_NUMBER_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "i ii iii iv v vi vii viii ix",  # an x is a tick
)
_NAMED_NUMBERS = {name: n for names in _NUMBER_NAMES for n, name in enumerate(names.split(), 1)}
_NUMBER = rf"(?P<number>\d{{1,3}}|{'|'.join(_NAMED_NUMBERS)})(?:st|nd|rd|th|s)?\b"
_DEAL_WORD = f"(?:{'|'.join(sorted(_DEAL_WORDS))})"
_MINIMUM = r"(?:\W+(?:min\w* |meld )?\d\d?0\b(?: points| pts| meld| min)?\)?)?"
_NAMED_DEALS = [
    re.compile(rf"\b(?:{_DEAL_WORD}\W*(?:n[or]\W+)?|[rhd] ?(?=\d)){_NUMBER}{_MINIMUM}", re.I),
    re.compile(rf"\b{_NUMBER}\W(?:points? )?{_DEAL_WORD}\b{_MINIMUM}", re.I),
]
_BARE_DEAL = re.compile(
    rf"(?:score |points |meld )?{_NUMBER}{_MINIMUM}(?: points| pts| meld| min)?"
)
MATCH_LABEL = re.compile(rf"\b(?:(?:game|match|week|spiel)\W*(?:no\W+)?|g ?(?=\d)){_NUMBER}", re.I)
_LONGEST_HEADING = 100


class DealLabel(NamedTuple):
    number: int  # or the deal's minimum, which some tables call it by
    rest: str  # 'books' in 'Round 1 books'
    is_named: bool  # with a word such as "round"


@lru_cache(maxsize=4096)
def plain_words(text: str) -> str:
    """A heading in plain words: 'Went_Out?' and 'WentOut' are both 'went out'."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _spaced(text)).casefold()
    spaced = re.sub(
        r"(?:^| )\(?([-+−])\)?$", lambda s: " plus" if s[1] == "+" else " minus", spaced
    )
    words = " ".join(re.findall(r"[^\W_]+", _RUN_TOGETHER.sub(r"\1 \2", spaced)))
    return re.sub(r"\b(n|e) (s|w)\b", r"\1\2", words)


def has_word(text: str, words: frozenset[str] | set[str]) -> bool:
    return not words.isdisjoint(plain_words(text).split())


@lru_cache(maxsize=4096)
def heading_role(text: str) -> Role | None:
    """The role that a heading's words suggest. The cells below may overrule it."""
    if deal_label(text):
        return Role.DEAL_SCORE
    if re.search(r"\bin (hand|foot)\b", plain_words(text)):
        return Role.PENALTY
    if re.search(r"\bto (meld|open)\b", plain_words(text)):
        return Role.IGNORE
    return next((role for role, words in _KEYWORDS if has_word(text, words)), None)


@lru_cache(maxsize=4096)
def is_plain(text: str) -> bool:
    """Whether a heading has only the words of any score sheet, unlike 'Total Chaos' or 'Ann'."""
    label = deal_label(text)
    words = plain_words(re.sub(r"\(.*\)", "", (label.rest if label else text)[:_LONGEST_HEADING]))
    known = all(word in _KNOWN or word.isdecimal() for word in words.split())
    return known and heading_role(text) is not None


def plain_role(text: str) -> Role | None:
    return heading_role(text) if is_plain(text) else None


def is_total_label(text: str) -> bool:
    return plain_role(text) in TOTALS


@lru_cache(maxsize=4096)
def deal_label(text: str) -> DealLabel | None:
    """The deal named by '3', 'Round 3 (120)', 'Ann R3', 'Third hand' or '120'."""
    number, rest, spaced = as_number(text), "", _spaced(text)
    named = next(filter(None, (label.search(spaced) for label in _NAMED_DEALS)), None)
    if found := number is None and (named or _BARE_DEAL.fullmatch(plain_words(text))):
        written = found["number"].lower()
        number = int(written) if written.isdecimal() else _NAMED_NUMBERS.get(written)
    if named:
        rest = f"{spaced[: named.start()]} {spaced[named.end() :]}".strip(" :-–().,")
    if number and (1 <= number <= MOST_DEALS or number in range(30, 301, 10)):
        return DealLabel(number, rest, bool(named))
    return None


def split_deal(text: str) -> tuple[int | None, str]:
    """The deal that a heading names in words, and the rest: 'R2 books' gives 2 and 'books'."""
    label = deal_label(text)
    return (label.number, label.rest) if label and label.is_named else (None, text)


def split_side(text: str) -> tuple[str, str]:
    """Which of a row's teams a heading is of, and the rest: 'T2 books' gives '2' and 'books'."""
    words = re.sub(r"\b(?:team|t|pair|side|player|p) (?=\w\b|one|two)", "", plain_words(text))
    by_team = re.search(r"\b(?:team|t|pair|side) (\w+)", plain_words(text))
    marks = [w for w in (*(by_team.groups() if by_team else ()), *words.split()) if w in _SIDE_OF]
    if as_number(text) is not None or words in ("red 3", "black 3"):
        marks = []
    rest = [word for word in words.split() if word not in (*marks[:1], "team", "s")]
    return _SIDE_OF[marks[0]] if marks else "", " ".join(rest)


def split_name(text: str) -> tuple[str, str]:
    """The name in a heading such as 'Ann & Ben running total', and what the column holds."""
    words = text.split()
    start, end = 0, len(words)
    while end and _tells_what_is_held(words[end - 1]):
        end -= 1
    if end == len(words) > 1 and heading_role(words[0]) in (Role.SCORE, Role.PENALTY, *TOTALS):
        start = next(i for i, word in enumerate(words) if not _tells_what_is_held(word))
    name, holds = " ".join(words[start:end]).strip(" :-–"), " ".join(words[:start] + words[end:])
    return re.sub(r"['’]s?$", "", name) if holds else name, plain_words(holds)


def _tells_what_is_held(word: str) -> bool:
    names_someone = heading_role(word) in (Role.TEAM, Role.PLAYER, Role.IGNORE)
    return plain_words(word) in _KNOWN and not names_someone


def _spaced(text: str) -> str:
    """'Team1Round2' as 'Team 1 Round 2', but '3rd' whole."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST_HEADING]).replace("_", " ")
    edges = r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])(?!(?:st|nd|rd|th|s)\b)"
    return re.sub(edges, " ", plain, flags=re.I)
