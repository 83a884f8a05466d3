"""Melds, or a team's whole side of a deal, as they were said or typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.melds import gather_melds
from companion.dictation.phrases import Book, Cuts, Phrase, read_phrases
from companion.dictation.questions import ask_which_are_left, check_is_no_points
from companion.dictation.vocabulary import Link, Remark
from companion.scoring.cards import Card, Cards
from companion.scoring.entry import Entry
from companion.scoring.melds import Meld
from companion.scoring.wording import quoted


def read_melds(text: str) -> tuple[Meld, ...]:
    return gather_melds(text, read_phrases(text))


def read_side(text: str) -> Entry:
    """Any part of a side. Leftovers run from "left over" to the next book or remark."""
    phrases = read_phrases(text)
    _check_remarks(text, phrases)
    on_table, left = _part_leftovers(text, phrases)
    meanings = [phrase.meaning for phrase in phrases]
    return Entry(
        melded=gather_melds(text, list(_melded(on_table))),
        left=left,
        red_threes=sum(phrase.cards.count(Card.RED_THREE) for phrase in on_table),
        went_out=Remark.WENT_OUT in meanings,
        perfect_cuts=sum(meaning.count for meaning in meanings if isinstance(meaning, Cuts)),
    )


def _part_leftovers(text: str, phrases: Sequence[Phrase]) -> tuple[list[Phrase], Cards]:
    on_table: list[Phrase] = []
    left: list[Card] = []
    in_leftovers = False
    for phrase in phrases:
        if not isinstance(phrase.meaning, tuple):
            in_leftovers = phrase.meaning is Remark.LEFT_OVER
            on_table.append(phrase)
        elif in_leftovers:
            check_is_no_points(text, phrase.start, phrase.end, phrase.cards)
            left += phrase.cards
        else:
            on_table.append(phrase)
    return on_table, tuple(left)


def _melded(on_table: Sequence[Phrase]) -> Iterator[Phrase]:
    """The phrases that make melds. Whatever stood between two of them keeps them apart."""
    interrupted = False
    for phrase in on_table:
        if Card.RED_THREE in phrase.cards:
            others = tuple(card for card in phrase.cards if card is not Card.RED_THREE)
            if others:
                yield replace(phrase, meaning=others, link=Link.SEMICOLON)
            interrupted = True
        elif isinstance(phrase.meaning, tuple | Book):
            yield replace(phrase, link=Link.SEMICOLON) if interrupted else phrase
            interrupted = False
        else:
            interrupted = True


def _check_remarks(text: str, phrases: Sequence[Phrase]) -> None:
    meanings = {phrase.meaning for phrase in phrases}
    for index, phrase in enumerate(phrases):
        if phrase.meaning is Remark.LEFT_OVER and not _heads_cards(phrases, index):
            raise ask_which_are_left(text, phrase.start, phrase.end, _endings(phrases[:index]))
        if (phrase.meaning is Remark.STAYED_IN and Remark.WENT_OUT in meanings) or (
            phrase.meaning is Remark.NOTHING_LEFT and Remark.LEFT_OVER in meanings
        ):
            said = quoted(text[phrase.start : phrase.end])
            message = f"{said} goes against the rest, so take out one or the other."
            raise NotUnderstoodError(message, phrase.start, phrase.end)


def _endings(phrases: Sequence[Phrase]) -> dict[int, Cards]:
    """The last cards that were said, by each place at which a list of them could begin."""
    run = list(takewhile(lambda phrase: phrase.cards, reversed(phrases)))[::-1]
    return {
        first.start: tuple(card for phrase in run[index:] for card in phrase.cards)
        for index, first in enumerate(run)
        if first.link is not Link.WITH and (index == 0 or first.link is not Link.SPACE)
    }


def _heads_cards(phrases: Sequence[Phrase], index: int) -> bool:
    """Not so in 'a queen left over, four nines', where it is about the cards before it."""
    if index + 1 == len(phrases) or not isinstance(phrases[index + 1].meaning, tuple):
        return False
    ends_cards = index > 0 and phrases[index - 1].cards and phrases[index].link is Link.SPACE
    return not (ends_cards and phrases[index + 1].link is not Link.SPACE)


def read_cards(text: str) -> Cards:
    """All the cards in the order given, however they were grouped."""
    return tuple(card for meld in read_melds(text) for card in meld.cards)
