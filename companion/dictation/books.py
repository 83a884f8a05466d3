"""Books: which kind each rank in a list is, and the cards of one that was only named."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from companion.dictation.phrases import Either, Link, Means, Phrase
from companion.dictation.questions import ask, ask_cards_of_wild_book, ask_wilds_of_book, spanning
from companion.scoring.cards import NATURALS, Card, Cards
from companion.scoring.rules import BOOK_SIZE, CLEAN, DIRTY, WILD
from companion.scoring.wording import counted

_LEFTOVER_MARKS = (Means.HOLDS, Means.LEFT, Means.IN_HAND)


def settle_books(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Afterwards a book is either a BOOK with its rank or among BOOKS with their number."""
    settled: list[Phrase] = []
    by_number = _speaks_in_numbers(phrases)
    phrases = _without_spelled_out_wilds(phrases)
    for place, phrase in enumerate(phrases):
        following = phrases[place + 1 :]
        match phrase.means:
            case Means.BOOKS_OF_EACH_KIND:
                kinds = (CLEAN, DIRTY, WILD) if phrase.kind == WILD else (CLEAN, DIRTY)
                settled += [replace(phrase, means=Means.BOOKS, kind=kind) for kind in kinds]
            case Means.BOOK_KIND_LAST:
                _name_ranks_before(settled, replace(phrase, means=Means.BOOK))
            case Means.BOOKS:
                _add_books(settled, phrase, following, by_number=by_number)
            case Means.NATURALS | Means.CARDS if _give_size(settled, phrase, following):
                pass
            case Means.NATURALS:
                settled.append(replace(phrase, means=Means.BOOKS))
            case Means.WILDS:
                settled.append(
                    _wild_cards_or_books(settled, phrase, following, by_number=by_number)
                )
            case Means.EACH:
                _share_wilds(settled, phrase, following)
            case _:
                settled.append(phrase)
    return list(_name_ranks_after(settled))


def _without_spelled_out_wilds(phrases: Sequence[Phrase]) -> list[Phrase]:
    """'With two wilds, a deuce and a joker' is two cards."""
    kept = list(phrases)
    for place, wilds in reversed(list(enumerate(phrases))):
        if wilds.means is Means.WILDS or wilds.name is Either.WILD_CARD:
            named = list(takewhile(lambda phrase: phrase.is_wild_cards, kept[place + 1 :]))
            is_all = sum(len(phrase.cards) for phrase in named) == wilds.times
            if named and is_all and named[0].link <= Link.COMMA:
                kept[place : place + 2] = [replace(named[0], link=wilds.link)]
    return kept


def _speaks_in_numbers(phrases: Sequence[Phrase]) -> bool:
    """Whether the side is told by its number of books or its count, and not card by card."""
    return any(
        phrase.means in (Means.COUNT, Means.POINTS, Means.BOOKS_OF_EACH_KIND)
        or (phrase.means is Means.BOOKS and phrase.kind != WILD and bool(phrase.number))
        for phrase in phrases
    )


def _last_book(settled: Sequence[Phrase]) -> int | None:
    """The place of the book that nothing but wild cards has followed."""
    for place in reversed(range(len(settled))):
        if settled[place].means in (Means.BOOK, Means.RANK):
            return place
        if not settled[place].is_wild_cards:
            break
    return None


def _name_ranks_before(settled: list[Phrase], book: Phrase) -> None:
    """'Kings and queens are clean'."""
    ranks = list(takewhile(lambda phrase: phrase.means is Means.RANK, reversed(settled)))
    first = len(settled) - len(ranks)
    if not first or settled[first - 1].means not in (Means.BOOK, Means.BOOKS):
        settled[first:] = [replace(rank, means=Means.BOOK, kind=book.kind) for rank in ranks[::-1]]
    elif ranks and book.link is not Link.COMMA:
        raise spanning([*ranks, book]).refused("Say “clean” or “dirty” before each rank in {}.")
    settled.append(book)


def _add_books(
    settled: list[Phrase], phrase: Phrase, following: Sequence[Phrase], *, by_number: bool
) -> None:
    after = following[0] if following else phrase
    if not phrase.times:  # "no dirty books"
        settled.append(replace(phrase, means=Means.NOTHING))
        return
    if phrase.kind == WILD:
        is_spelled_out = after.is_wild_cards or after.means is Means.WILDS
        is_alone = not settled and not following and not phrase.said.lower().startswith("a")
        is_counted = phrase.number is not None and (is_alone or phrase.times != 1)
        if is_spelled_out or not (by_number or is_counted):
            phrase = replace(phrase, means=Means.BOOK)
    elif phrase.number is None and after.means is not Means.RANK and _give_kind(settled, phrase):
        return
    settled.append(phrase)


def _give_kind(settled: list[Phrase], kind: Phrase) -> bool:
    """'Books of nines and tens, all clean', 'three books, all dirty', 'seven kings, clean'."""
    if kind.is_part or not kind.kind:
        return False
    for place in reversed(range(len(settled))):
        phrase = settled[place]
        if phrase.means is Means.CARDS and len(phrase.cards) >= BOOK_SIZE and kind.kind == CLEAN:
            return True
        if phrase.means in (Means.BOOK, Means.BOOKS) and phrase.kind in ("", kind.kind):
            settled[place] = replace(phrase, kind=kind.kind)
            return True
        if phrase.means is not Means.RANK and not phrase.is_wild_cards:
            break
    return False


def _give_size(settled: list[Phrase], phrase: Phrase, following: Sequence[Phrase]) -> bool:
    """'Dirty eights, six naturals and a joker', or 'six eights and a joker'."""
    place = _last_book(settled)
    if place is None or settled[place].size or not settled[place].name:
        return False
    book = settled[place]
    if phrase.means is Means.NATURALS:
        is_size = phrase.times >= (BOOK_SIZE if book.kind == CLEAN else BOOK_SIZE // 2 + 1)
    else:
        wilds = takewhile(lambda p: p.is_wild_cards or p.means is Means.WILDS, following)
        wild_count = sum(wild.times for wild in wilds)
        is_retold = phrase.times == BOOK_SIZE and not wild_count and phrase.link is Link.COMMA
        is_size = place == len(settled) - 1 and phrase.name is book.name
        is_size = is_size and (book.kind != CLEAN or is_retold)
        is_size = is_size and phrase.times + wild_count >= BOOK_SIZE
    if is_size:
        settled[place] = replace(book, size=phrase.number)
    return is_size


def _wild_cards_or_books(
    settled: Sequence[Phrase], phrase: Phrase, following: Sequence[Phrase], *, by_number: bool
) -> Phrase:
    """'Two clean and one wild' counts books, but 'two kings and one wild' counts cards."""
    cards = replace(phrase, means=Means.CARDS, name=Either.WILD_CARD, kind="")
    before = settled[-1] if settled else phrase
    if not phrase.times and before.means in (Means.BOOK, Means.RANK):  # "jacks, no wilds"
        return replace(cards, link=Link.WITH)
    is_held = before.means in _LEFTOVER_MARKS or any(
        after.means in _LEFTOVER_MARKS[1:] and after.link is Link.SPACE for after in following[:1]
    )
    follows_cards = before.means is Means.CARDS and not before.is_red_threes
    if not by_number or phrase.link is Link.WITH or follows_cards or is_held:
        return cards
    if before.means in (Means.BOOK, Means.RANK) and before.kind != CLEAN:
        answers = {"wild cards": f"with {phrase.times} wild cards", "wild books": "{} books"}
        raise ask(phrase, "Does {} count cards or books?", answers)
    return replace(phrase, means=Means.BOOKS)


def _share_wilds(settled: list[Phrase], each: Phrase, following: Sequence[Phrase]) -> None:
    """'Dirty sixes and nines, each with a deuce', or 'with a deuce each'."""
    last = _last_book(settled)
    wilds = [] if last is None else settled[last + 1 :]
    wilds = wilds or list(takewhile(lambda phrase: phrase.is_wild_cards, following))
    if last is None or not wilds or not _shares_with_last(settled[: last + 1]):
        raise each.refused("{} is not understood here, so say each book by itself.")
    while _shares_with_last(settled[: last + 1]):
        settled[last:last] = [replace(wilds[0], link=Link.WITH), *wilds[1:]]
        last -= 1


def _shares_with_last(books: Sequence[Phrase]) -> bool:
    """Whether the last two are of one list: 'dirty sixes and nines', or 'and dirty nines'."""
    if len(books) < 2 or books[-2].name not in NATURALS:
        return False
    return books[-1].means is Means.RANK or books[-2].kind == books[-1].kind == DIRTY


def _name_ranks_after(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """'Clean fours, sixes and tens', and 'two dirty: kings with a joker, nines with a deuce'."""
    head: Phrase | None = None
    for place, phrase in enumerate(phrases):
        following = phrases[place + 1 :]
        if phrase.means in (Means.BOOK, Means.BOOKS):
            head = phrase
            yield from _head_of_list(phrase, following)
        elif (
            phrase.means is Means.RANK and place and phrases[place - 1].means is Means.WORTH_OF_NEXT
        ):
            yield replace(phrase, means=Means.CARDS)
        elif phrase.means is Means.RANK and head:
            has_wilds = following and following[0].link is Link.WITH and following[0].cards
            kind = DIRTY if has_wilds and following[0].is_wild_cards else head.kind
            yield replace(phrase, means=Means.BOOK, kind=kind)
        elif phrase.means is Means.RANK and phrase.symbols:
            yield replace(phrase, means=Means.CARDS, name=None)
        elif phrase.means is Means.RANK:
            raise phrase.refused("Put a number before {} to say how many.")
        else:
            head = head if phrase.is_wild_cards else None
            yield phrase


def _head_of_list(head: Phrase, following: Sequence[Phrase]) -> Iterator[Phrase]:
    """Its number is that of the ranks in the list, which then stand for themselves."""
    listed = takewhile(lambda phrase: phrase.means is Means.RANK or phrase.is_wild_cards, following)
    ranks = sum(phrase.means is Means.RANK for phrase in listed)
    if not ranks:
        yield head
    elif head.times not in (1, ranks + (head.means is Means.BOOK)):
        raise head.refused("{} is followed by another number of ranks. Say each book by itself.")
    elif head.means is Means.BOOK:
        yield replace(head, number=None)


def fill_book(phrases: Sequence[Phrase]) -> Cards:
    """The cards of a book, from the phrase that names it and those that give its wild cards."""
    book, whole = phrases[0], spanning(phrases)
    rank = book.name
    named = tuple(card for phrase in phrases for card in phrase.cards)
    check_book(phrases)
    assert not isinstance(rank, Either)
    if book.times > 1 and book.kind != CLEAN:
        raise whole.refused("{} is several books: say each by itself, with its wild cards.")
    if not named:
        _ask_for_wilds(phrases)
    if rank is None:
        cards = _fill_wild_book(named)
    elif book.size is not None:
        cards = (rank,) * book.size + named
    elif len(named) < BOOK_SIZE:
        cards = (rank,) * (BOOK_SIZE - len(named)) + named
    else:
        raise whole.refused(f"{{}} leaves no room for the {rank.plural}.")
    if len(cards) < BOOK_SIZE:
        size = counted(len(cards), "card")
        raise whole.refused(f"{{}} is only {size}, and a book has {BOOK_SIZE}.")
    return cards


def check_book(phrases: Sequence[Phrase]) -> None:
    book, whole = phrases[0], spanning(phrases)
    rank = book.name
    if isinstance(rank, Either) or (
        rank and (rank.is_three or (rank.is_wild and book.kind in (CLEAN, DIRTY)))
    ):
        raise book.refused("{} is no book: name a rank from four to ace, or a wild book.")
    if not all(phrase.is_wild_cards for phrase in phrases[1:]):
        raise whole.refused("{} adds naturals to a book: count them all, as in “nine kings”.")
    if book.kind == CLEAN and any(phrase.cards for phrase in phrases):
        raise whole.refused("{} cannot be, since a clean book has no wild cards.")


def _ask_for_wilds(phrases: Sequence[Phrase]) -> None:
    book = phrases[0]
    if book.name is None:
        raise ask_cards_of_wild_book(spanning(phrases))
    # "A book of kings with no deuces" and "a book of seven kings" leave nothing to ask.
    is_open = not book.kind and book.name in NATURALS and len(phrases) == 1
    if book.kind == DIRTY or (is_open and (book.size or 0) < BOOK_SIZE):
        raise ask_wilds_of_book(spanning(phrases), may_be_clean=is_open and not book.size)


def _fill_wild_book(named: Cards) -> Cards:
    """Where only the jokers are named the rest are deuces, and the other way round."""
    unnamed = BOOK_SIZE - len(named)
    if Card.DEUCE not in named:
        return (Card.DEUCE,) * unnamed + named
    if Card.JOKER not in named:
        return named + (Card.JOKER,) * unnamed
    return named
