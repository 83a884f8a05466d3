"""Cards, melds, or a team's whole side of a deal, as they were said or typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.dictation.books import settle_books
from companion.dictation.corrections import apply_corrections
from companion.dictation.errors import NotUnderstoodError
from companion.dictation.leftovers import Parted, ask_left_or_table, part_leftovers
from companion.dictation.melds import Group, group_melds, is_scrap, known_cards, make_melds
from companion.dictation.parser import read_phrases
from companion.dictation.phrases import Either, Link, Means, Phrase, Speaker
from companion.dictation.questions import ask
from companion.dictation.sums import (
    LUMP_SUMS,
    added,
    count_books,
    only,
    settle_points,
    with_lump_sums,
    without_repeats,
)
from companion.scoring.cards import Card, Cards
from companion.scoring.entry import Entry
from companion.scoring.melds import Meld
from companion.scoring.terms import STANDARD_TERMS, Terms

_CONTRARIES = {
    Means.STAYED_IN: (Means.WENT_OUT,),
    Means.NOTHING_MELDED: (Means.BOOK, Means.BOOKS, Means.COUNT, Means.WENT_OUT),
}


@dataclass(frozen=True)
class Reading:
    entry: Entry
    doubts: tuple[NotUnderstoodError, ...]  # questions to which the entry has the likelier answer
    is_base: bool  # the entry's total is only a base so far, to which a count may be added


def read_melds(text: str) -> tuple[Meld, ...]:
    phrases = [phrase for phrase in _phrases(text) if phrase.means is not Means.DASH]
    for phrase in phrases:
        if phrase.means is Means.BOOKS:
            raise phrase.refused("Say the rank after {}, as in “a clean book of kings”.")
        if phrase.means not in (Means.CARDS, Means.BOOK):
            raise phrase.refused("Only cards belong here, so take out {}.")
    return make_melds(group_melds(phrases))


def read_cards(text: str) -> Cards:
    """All the cards in the order given, however they were grouped."""
    return tuple(card for meld in read_melds(text) for card in meld.cards)


def read_side(text: str, terms: Terms = STANDARD_TERMS) -> Entry:
    """Any part of a side, for a text that its speaker has seen read and has agreed to."""
    return read_with_doubts(text, terms).entry


def read_with_doubts(text: str, terms: Terms) -> Reading:
    phrases = _phrases(text)
    _check_remarks(phrases)
    parted = part_leftovers(phrases)
    by_number = bool(only(phrases, Means.BOOKS, Means.COUNT, Means.POINTS, *LUMP_SUMS))
    table = list(_split_red_threes(parted.table, by_number=by_number))
    table = settle_points(table, terms)
    groups = group_melds([replace(p, means=Means.NOTHING) if p.is_red_threes else p for p in table])
    table = without_repeats(table, groups)
    is_tally = bool(only(table, Means.BOOKS, Means.COUNT))
    entry = Entry(
        melded=count_books(table, groups, terms.rules) if is_tally else make_melds(groups),
        left=_left(parted, table, terms),
        red_threes=_red_threes(table),
        went_out=bool(only(table, Means.WENT_OUT)),
        perfect_cuts=added([phrase for phrase in only(table, Means.CUTS) if phrase.times]),
    )
    if is_tally and not entry.has_melded:
        entry = replace(entry, melded=())
    doubts = (*parted.doubts, *_doubt_scraps(groups, table))
    is_base = bool(only(table, *LUMP_SUMS)) and not only(table, Means.TOTAL)
    return Reading(with_lump_sums(entry, table, terms), doubts, is_base)


def _phrases(text: str) -> list[Phrase]:
    phrases = apply_corrections(read_phrases(text))
    if len(only(phrases, Means.WENT_OUT)) > len(only(phrases, Means.UNCLEAR_PLAYER)):
        phrases = [phrase for phrase in phrases if phrase.means is not Means.UNCLEAR_PLAYER]
    for phrase in phrases:
        if phrase.means is Means.NUMBER:
            raise phrase.refused("Say what {} counts.")
        if phrase.means is Means.UNFINISHED_BOOK:
            raise phrase.refused("{} is no book yet, so name its cards or put them in the count.")
        if phrase.means is Means.UNCLEAR_PLAYER:
            raise ask(phrase, "Is {} on this team?", {"yes": "we", "no": "they"})
        if phrase.means is Means.UNCLEAR_THREES:
            threes = Card.RED_THREE.times(phrase.times)
            answers = {threes: threes, "two cards": f"{phrase.times}, R3"}
            raise ask(phrase, f"Does {{}} mean {threes}?", answers)
    return settle_books(phrases)


def _check_remarks(phrases: Sequence[Phrase]) -> None:
    for remark, contraries in _CONTRARIES.items():
        if any(phrase.times for phrase in only(phrases, *contraries)):
            for phrase in only(phrases, remark):
                raise phrase.refused("{} goes against the rest, so take out one or the other.")


def _split_red_threes(table: Sequence[Phrase], *, by_number: bool) -> Iterator[Phrase]:
    """Red threes lie by themselves, even if typed within a run. No other three lies on a table."""
    for phrase in table:
        if phrase.name is Either.THREE and phrase.number and not phrase.three and by_number:
            yield replace(phrase, name=Card.RED_THREE)
        elif Card.RED_THREE in phrase.names and not phrase.is_red_threes:
            others = tuple(name for name in phrase.names if name is not Card.RED_THREE)
            yield replace(phrase, symbols=others, link=Link.SEMICOLON)
            yield replace(phrase, symbols=(Card.RED_THREE,) * (len(phrase.names) - len(others)))
        else:
            yield phrase


def _red_threes(table: Sequence[Phrase]) -> int:
    """Single ones add up, but "two red threes" may be said twice of the same two."""
    said = [phrase for phrase in table if phrase.is_red_threes]
    singles = [phrase for phrase in said if phrase.times == 1]
    retold = sum(
        b.link is Link.COMMA and not b.speaker and b.said.lower().startswith(("one", "1 "))
        for a, b in pairwise(singles)
        if a.said.lower() != b.said.lower()  # "a red three, just the one red three"
    )
    several = added([phrase for phrase in said if phrase.times > 1])
    return sum(len(phrase.cards) for phrase in singles) - retold + several


def _left(parted: Parted, table: Sequence[Phrase], terms: Terms) -> Cards | int:
    cards = known_cards(parted.left)
    sums = only(table, Means.MINUS)
    _check_leftover_sums(table)
    points = terms.rules.points(cards)
    # "Caught with two kings, so minus 20" says one thing twice.
    if cards and len(sums) == 1 and sums[0].times == points and sums[0].link is not Link.AND:
        return cards
    return points + sum(phrase.times for phrase in sums) if sums else cards


def _check_leftover_sums(table: Sequence[Phrase]) -> None:
    """Ask about what follows a sum of leftovers, and may be in it already."""
    for minus, after in pairwise(table):
        if minus.means is not Means.MINUS:
            continue
        if after.is_red_threes and after.link is Link.WITH:
            answers = {"part of it": ";", "on the table": "; melded {}"}
            raise ask(after, f"Is {{}} part of “{minus.said}”, or on the table?", answers)
        is_joined = after.is_more or after.link is Link.AND or after.speaker >= Speaker.PLAYER
        if after.means is Means.MINUS and after.times == minus.times > 0 and not is_joined:
            answers = {"the same": ";", "more": "and {}"}
            raise ask(after, f"Is {{}} the same as “{minus.said}”, or more?", answers)


def _doubt_scraps(groups: Sequence[Group], table: Sequence[Phrase]) -> Iterator[NotUnderstoodError]:
    """Cards that make no meld were probably left over, unless they were said to be melded."""
    marked = {after.start for mark, after in pairwise(table) if mark.means is Means.MELDED}
    return (ask_left_or_table(g) for g in groups if is_scrap(g) and g[0].start not in marked)
