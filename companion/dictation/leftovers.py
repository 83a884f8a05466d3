"""Which cards were left over: "caught with a king", "two fives in my foot", "- 1 red three"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.melds import group_melds, is_scrap
from companion.dictation.phrases import Link, Means, Phrase, Speaker
from companion.dictation.questions import ask, ask_which_are_left, spanning
from companion.scoring.rules import CLEAN

_DASH_AS_PAUSE = re.compile(r"\s[-–]\s+[^\d\s]")
_BEFORE_OR_AFTER = (Means.LEFT, Means.IN_HAND)


@dataclass
class Parted:
    table: list[Phrase] = field(default_factory=list)  # all but the leftover cards
    left: list[Phrase] = field(default_factory=list)
    doubts: list[NotUnderstoodError] = field(default_factory=list)  # about a likely reading


def part_leftovers(phrases: Sequence[Phrase]) -> Parted:
    parted = Parted()
    by_number = any(phrase.means in (Means.BOOKS, Means.COUNT, Means.BASE) for phrase in phrases)
    holding = False  # whether the cards that come next are left over
    for place, phrase in enumerate(phrases):
        before = phrases[place - 1] if place else None
        following = phrases[place + 1 :]
        if phrase.means is Means.CARDS:
            holding = _is_held(parted, phrases[place:], holding=holding)
            (parted.left if holding else parted.table).append(phrase)
            continue
        if phrase.means in _BEFORE_OR_AFTER and _looks_back(parted, before, phrase, following):
            if not holding:
                _take_from_table(parted, phrase, by_number=by_number)
            holding = False
        elif phrase.means in (Means.HOLDS, *_BEFORE_OR_AFTER):
            if not any(p.means in (Means.CARDS, Means.HOLDS, Means.MINUS) for p in following[:1]):
                raise phrase.refused("Say {} first and then its cards, as in “left over a queen”.")
            holding = True
        elif phrase.means is Means.DASH:
            holding = holding or _is_minus(phrases, place)
        else:
            if phrase.means is Means.ON_TABLE and holding and before and before.cards:
                _give_back(parted, phrase, following)
            holding = False
        parted.table.append(phrase)
    return parted


def _cards_ahead(phrases: Sequence[Phrase]) -> list[Phrase]:
    return list(takewhile(lambda phrase: phrase.means is Means.CARDS, phrases))


def _is_held(parted: Parted, ahead: Sequence[Phrase], *, holding: bool) -> bool:
    """Whether the first phrase ahead, which is cards, is left over by what was said so far."""
    phrase = ahead[0]
    is_listed = bool(parted.left) and all(p.end < parted.left[-1].end for p in parted.table[-1:])
    if phrase.is_red_threes and holding:
        if is_listed and phrase.speaker is Speaker.TEAM:
            return False
        is_counted = phrase.number is not None and not phrase.said.lower().startswith("a ")
        is_placed = any(p.means in (*_BEFORE_OR_AFTER, Means.ON_TABLE) for p in ahead[1:2])
        is_apart = phrase.speaker or (is_counted and phrase.link is not Link.AND)
        if is_listed and is_apart and not is_placed:
            parted.doubts.append(ask_left_or_table([phrase]))
    if holding:
        is_new_meld = phrase.speaker is Speaker.TEAM and not _starts_with_scrap(ahead)
        return not (is_new_meld and parted.left)
    # "My partner had a king and a five" can be no meld.
    return (
        phrase.speaker >= Speaker.PLAYER and not phrase.is_red_threes and _starts_with_scrap(ahead)
    )


def _starts_with_scrap(phrases: Sequence[Phrase]) -> bool:
    return is_scrap(
        group_melds(
            list(takewhile(lambda p: p.cards and not p.is_red_threes, phrases)) or phrases[:1]
        )[0]
    )


def _looks_back(
    parted: Parted, before: Phrase | None, marker: Phrase, following: Sequence[Phrase]
) -> bool:
    """Whether a "left over" is about the cards before it."""
    if before is None or before.means is not Means.CARDS:
        return False
    ahead = _cards_ahead(following)
    if not ahead:
        return True
    if marker.link is not Link.SPACE:
        return False
    if ahead[0].link is not Link.SPACE or (parted.left and parted.left[-1] is before):
        return ahead[0].link is not Link.SPACE or ahead[0].is_red_threes or _is_closed(following)
    # In "two kings left two red threes" the kings can be no meld.
    last = group_melds([p for p in parted.table if not p.is_red_threes] or [before])[-1]
    return (is_scrap(last) and bool(before.cards) and not before.is_red_threes) or (
        marker.means is Means.IN_HAND and _is_closed(following)
    )


def _is_closed(following: Sequence[Phrase]) -> bool:
    """Whether the cards ahead have their own "in my foot" or "on the table" after them."""
    rest = following[len(_cards_ahead(following)) :]
    is_placed = bool(rest) and rest[0].means in (Means.IN_HAND, Means.ON_TABLE)
    return is_placed and not any(phrase.link is Link.SPACE for phrase in _cards_ahead(rest[1:])[:1])


def _take_from_table(parted: Parted, marker: Phrase, *, by_number: bool) -> None:
    """Move the cards that a "left over" follows. Asks if a meld before them may be among them."""
    run = _cards_ahead(parted.table[::-1])[::-1]
    head = parted.table[-len(run) - 1] if len(parted.table) > len(run) else None
    if head and head.means is Means.BOOK and head.kind != CLEAN and run[0].is_wild_cards:
        run = run[1:] or run
    starts = [
        at for at, p in enumerate(run) if p.speaker or (p.link is Link.WITH and not p.is_wild_cards)
    ]
    run = run[starts[-1] if starts else 0 :]
    firsts = [0]
    for group in group_melds(run)[:-1]:
        could_lie_there = group[0].is_red_threes or not (is_scrap(group) or by_number)
        if not could_lie_there:
            break
        firsts.append(firsts[-1] + len(group))
    if run[0].is_red_threes and len(run) > 1 and len(firsts) == 1:
        firsts.append(1)
    if len(firsts) > 1:
        raise ask_which_are_left(marker, [run[first:] for first in firsts if run[first:]])
    del parted.table[-len(run) :]
    parted.left += run


def _give_back(parted: Parted, marker: Phrase, following: Sequence[Phrase]) -> None:
    """'Left over a five, two red threes on the table'."""
    last = parted.left[-1]
    heads_cards = any(phrase.link is Link.SPACE for phrase in _cards_ahead(following)[:1])
    if marker.link is Link.SPACE and (last.is_red_threes or not heads_cards):
        group = [last] if last.is_red_threes else group_melds(parted.left)[-1]
        del parted.left[-len(group) :]
        parted.table += [replace(group[0], link=Link.SEMICOLON), *group[1:]]


def _is_minus(phrases: Sequence[Phrase], place: int) -> bool:
    """Whether a dash before cards is a "minus". Before a meld or a book's wild cards it is not."""
    ahead = _cards_ahead(phrases[place + 1 :])
    if not ahead or ahead[0].number is None:
        return False
    if ahead[0].is_red_threes:
        if _DASH_AS_PAUSE.search(ahead[0].text):
            return False
        if ahead[0].text.count(" - ") > 1:
            raise ask_left_or_table([phrases[place], ahead[0]], ahead[0].said)
        return True
    return not ahead[0].is_wild_cards and _starts_with_scrap(ahead)


def ask_left_or_table(phrases: Sequence[Phrase], cards: str = "{}") -> NotUnderstoodError:
    answers = {"left over": f", left over {cards};", "on the table": f"melded {cards}"}
    return ask(spanning(phrases), "Is {} left over, or on the table?", answers)
