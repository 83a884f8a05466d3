"""Phrases gathered into melds, whether or not commas say where each one ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise, takewhile

from companion.dictation.books import fill_book
from companion.dictation.errors import MOST_OF_A_CARD
from companion.dictation.phrases import Link, Means, Phrase
from companion.dictation.questions import ask_which_cards
from companion.scoring.cards import NATURALS, Card, Cards
from companion.scoring.melds import Meld
from companion.scoring.rules import BOOK_SIZE, CLEAN, SMALLEST_MELD

Group = list[Phrase]


def group_melds(phrases: Sequence[Phrase]) -> list[Group]:
    """The phrases of each meld. Any that is no card or book keeps its neighbours apart."""
    laid: list[Phrase] = []
    is_apart = False
    for phrase in phrases:
        is_laid = phrase.means in (Means.CARDS, Means.BOOK)
        if is_laid:
            laid.append(replace(phrase, link=Link.SEMICOLON) if is_apart else phrase)
        is_apart = not is_laid
    return [group for clause in _clauses(laid) for group in _join_strays(_groups(clause))]


def make_melds(groups: Sequence[Group]) -> tuple[Meld, ...]:
    """The melds as they were said, legal or not. Judging them is the checker's job."""
    melds = []
    seen: Counter[Card] = Counter()
    for group in groups:
        cards = known_cards(group)
        copies = group[0].times if _book(group) else 1
        if _book(group):
            cards = fill_book(group)
        melds += [Meld(cards)] * copies if cards else []
        seen.update(cards * copies)
        for card in set(cards):
            if seen[card] > MOST_OF_A_CARD:
                message = f"That makes {card.times(seen[card])}, which is more than any pack holds."
                raise group[0].refused(message)
    return tuple(melds)


def known_cards(phrases: Sequence[Phrase]) -> Cards:
    """Raises the question about any card that could be one of two."""
    for phrase in phrases:
        if phrase.cards != phrase.names:
            raise ask_which_cards(phrase)
    return _cards(phrases)


def is_scrap(group: Sequence[Phrase]) -> bool:
    """Whether these cards cannot be a meld, under any rules."""
    cards = _cards(group)
    is_meld = len(cards) >= SMALLEST_MELD and len(set(_ranks(cards))) <= 1
    return bool(cards) and not _book(group) and not (is_meld and not any(c.is_three for c in cards))


def _clauses(phrases: Sequence[Phrase]) -> list[Group]:
    """Cut at the punctuation, except for commas that only list the cards of one meld."""
    parts: list[Group] = []
    for phrase in phrases:
        if not parts or phrase.link in (Link.COMMA, Link.SEMICOLON):
            parts.append([])
        parts[-1].extend(_split_run(phrase))
    clauses = parts[:1]
    for before, part in pairwise(parts):
        if part[0].link is Link.COMMA and _carries_on(before, part):
            clauses[-1] = clauses[-1] + part
        else:
            clauses.append(part)
    return clauses


def _split_run(phrase: Phrase) -> Iterator[Phrase]:
    """'555AAA' is two melds, though 'KKQ' is one."""
    runs = [tuple(run) for _, run in groupby(phrase.symbols)]
    if len(runs) > 1 and all(len(run) >= SMALLEST_MELD and run[0] in NATURALS for run in runs):
        yield replace(phrase, symbols=runs[0])
        yield from (replace(phrase, symbols=run, link=Link.SPACE) for run in runs[1:])
    else:
        yield phrase


def _carries_on(before: Group, part: Group) -> bool:
    """As in '10, 10, 10', 'king, king and a joker' and 'five aces, a deuce and a joker'."""
    part = list(takewhile(lambda phrase: phrase.means is not Means.BOOK, part))
    cards = _cards(part)
    if not part:
        return False
    if len(_cards(before)) == 1 and len(before) == 1 and _is_list_item(part):
        return True
    if not cards or _ranks(cards):
        return False
    if len(cards) >= SMALLEST_MELD:
        book = _book(before[-1:])
        return book is not None and book.name is None and len(cards) >= BOOK_SIZE
    return part[0].number is not None or len(cards) == 1


def _is_list_item(part: Group) -> bool:
    """One card, or the last two of a list."""
    return all(len(phrase.cards) == 1 for phrase in part) and (
        len(part) == 1 or (len(part) == 2 and part[1].link is Link.AND)
    )


def _groups(clause: Group) -> list[Group]:
    groups = [clause[:1]]
    for index, phrase in enumerate(clause[1:], 1):
        if _starts_meld(groups[-1], clause[index:]):
            groups.append([])
        groups[-1].append(phrase)
    return groups


def _starts_meld(group: Group, rest: Group) -> bool:
    """Whether the first of the `rest` leaves the `group` behind."""
    phrase, book = rest[0], _book(group)
    latest_first = (card for earlier in reversed(group) for card in reversed(earlier.cards))
    if phrase.means is Means.BOOK:
        return True
    if phrase.link is Link.WITH:
        return False
    if not _ranks(phrase.cards):
        held = tuple(islice(latest_first, BOOK_SIZE))
        if book and book.kind == CLEAN:
            return len(_leading_wilds(rest)) >= SMALLEST_MELD
        takes_wilds = not held or (book and book.name is None and len(held) < BOOK_SIZE)
        is_whole_meld = phrase.link is Link.SPACE and len(phrase.cards) >= SMALLEST_MELD
        return is_whole_meld and not takes_wilds and (bool(book) or len(held) >= 2)
    if book:
        return True
    last_rank = next((card for card in latest_first if not card.is_wild), None)
    if last_rank is None:
        return len(_cards(group)) >= SMALLEST_MELD
    return len(phrase.cards) > 1 or phrase.cards[0] is not last_rank


def _join_strays(groups: list[Group]) -> list[Group]:
    """The queen in 'K K K Q' was meant for the kings: it is too little for a meld of its own."""
    joined = groups[:1]
    for group in groups[1:]:
        before = joined[-1]
        if not _book(before) and not _book(group) and (_is_stray(before) or _is_stray(group)):
            joined[-1] = before + group
        else:
            joined.append(group)
    return joined


def _is_stray(group: Group) -> bool:
    return len(group[0].cards) == 1 and len(_cards(group)) < SMALLEST_MELD


def _leading_wilds(phrases: Group) -> Cards:
    wilds: list[Card] = []
    for phrase in phrases:
        if not phrase.cards or _ranks(phrase.cards):
            break
        wilds += phrase.cards
    return tuple(wilds)


def _book(group: Sequence[Phrase]) -> Phrase | None:
    return group[0] if group[0].means is Means.BOOK else None


def _cards(group: Sequence[Phrase]) -> Cards:
    return tuple(card for phrase in group for card in phrase.cards)


def _ranks(cards: Cards) -> Cards:
    return tuple(card for card in cards if not card.is_wild)
