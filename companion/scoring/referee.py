"""Answers to the two questions that stop a game: may I take the pile, and may we go out?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.scoring.cards import Card, Cards
from companion.scoring.melds import Meld, check_melds
from companion.scoring.opening import check_top_card, needs_pair
from companion.scoring.problems import errors
from companion.scoring.rules import BOOK_SIZE, SMALLEST_MELD, LastDiscard, Rules
from companion.scoring.terms import Terms, name_books
from companion.scoring.wording import counted

PAIR = 2


@dataclass(frozen=True)
class Answer:
    yes: bool
    headline: str
    reasons: tuple[str, ...]


def may_take_pile(
    terms: Terms,
    *,
    top: Card,
    matching: int,
    opened: bool,
    unfinished: int = 0,
    unfinished_wilds: int = 0,
    pile_size: int | None = None,
) -> Answer:
    """`matching` counts the naturals of the top card's rank in hand, or wild cards for a wild top.

    `unfinished` counts all the cards in the team's unfinished meld of that rank, and
    `unfinished_wilds` the wild ones among them. A team with such a meld has opened.
    """
    if unfinished and not SMALLEST_MELD <= unfinished < BOOK_SIZE:
        raise ValueError(f"An unfinished meld cannot have {counted(unfinished, 'card')}.")
    rules = terms.rules
    opened = opened or bool(unfinished)
    if bars := tuple(_bars_to_pile(rules, top, matching, opened, pile_size)):
        return Answer(False, "No, you may not take the pile.", bars)
    if not opened:
        return Answer(
            True,
            "Yes, if you open with it.",
            (_opening_with_top(terms, top), _cards_taken(rules, pile_size)),
        )
    if not unfinished:
        melding = f"Meld the top {top.singular} at once with two {_matches(top)} from your hand."
        return Answer(
            True, "Yes, you may take the pile.", (melding, _cards_taken(rules, pile_size))
        )

    wilds = 0 if top.is_wild else unfinished_wilds
    if wilds > rules.most_wilds(unfinished):
        reason = f"A meld of {unfinished} cards cannot hold {counted(wilds, 'wild card')}."
        return Answer(False, "Count your team’s meld again.", (reason,))
    on_table = (top,) * (unfinished - wilds) + (Card.DEUCE,) * wilds
    return _take_onto_meld(rules, top, matching, on_table, pile_size)


def may_go_out(
    terms: Terms, *, books: Mapping[str, int], partner_in_foot: bool, in_foot: bool, unplayable: int
) -> Answer:
    """`books` includes those that this turn would finish; `unplayable` cards cannot be melded.

    With more than two piles each, the foot is the last of them. With several partners,
    `partner_in_foot` means all of them.
    """
    rules = terms.rules
    has_foot = len(rules.pile_sizes) > 1
    foot = "foot" if len(rules.pile_sizes) == 2 else "last pile"
    reasons = []
    if missing := terms.missing_books(books):
        reasons.append(
            f"You still need {name_books(missing)}. "
            f"Going out takes {name_books(terms.books_to_go_out)}."
        )
    if has_foot and terms.waits_for_partner and not partner_in_foot:
        who = "Your partner" if terms.team_size == 2 else "Each of your partners"
        reasons.append(f"{who} must pick up their {foot} first.")
    if has_foot and not in_foot:
        reasons.append(f"You must pick up your {foot} first. You may play every card to get there.")
    elif reasons:
        reasons.append("Until then, keep two cards after melding: one to discard and one to hold.")
    reasons.extend(_stuck_cards(rules, unplayable))
    if reasons:
        return Answer(False, "No, you may not go out yet.", tuple(reasons))
    return _way_out(rules, unplayable)


def _bars_to_pile(
    rules: Rules, top: Card, matching: int, opened: bool, pile_size: int | None
) -> Iterator[str]:
    if pile_size == 0:
        yield "The pile is empty. Draw two cards from the stock."
        return
    problems = list(check_top_card(top, rules, opened=opened))
    yield from (problem.message for problem in problems)
    if matching < PAIR and not any(check_top_card(top, rules, opened=True)):
        stand_in = "" if top.is_wild else " A wild card cannot stand in."
        yield f"{needs_pair(top).message} You hold {'only one' if matching else 'none'}.{stand_in}"


def _opening_with_top(terms: Terms, top: Card) -> str:
    return (
        f"Meld the top {top.singular} with two {_matches(top)} from your hand, and lay at least "
        f"{terms.minimum} points in this turn. The top card and other melds from your hand count; "
        "the cards beneath it do not."
    )


def _cards_taken(rules: Rules, pile_size: int | None) -> str:
    limit = rules.pile_take
    if 1 in (limit, pile_size):
        return "You take the top card only."
    if pile_size is not None and (limit is None or pile_size <= limit):
        return f"You take the whole pile, all {pile_size} cards."
    if limit is None:
        return "You take the whole pile."
    if pile_size is None:
        return f"You take the top {limit} cards, or the whole pile if it has fewer."
    return f"You take the top {limit} cards and leave {pile_size - limit}."


def _take_onto_meld(
    rules: Rules, top: Card, matching: int, on_table: Cards, pile_size: int | None
) -> Answer:
    if way := _way_to_meld(rules, top, matching, on_table, wilds=0):
        return Answer(True, "Yes, you may take the pile.", (way, _cards_taken(rules, pile_size)))
    room = BOOK_SIZE - len(on_table)
    stranded = (
        f"Your team’s meld of {_matches(top)} has room for only {counted(room, 'more card')}. "
        f"That would leave {counted(matching + 1 - room, 'card')} stranded, "
        f"and a new meld needs {SMALLEST_MELD}."
    )
    # Two wild cards fill any book that is too full for a pair and the top card.
    for wilds in () if top.is_wild else (1, 2):
        if way := _way_to_meld(rules, top, matching, on_table, wilds):
            headline = f"Only if you also play {'a wild card' if wilds == 1 else 'two wild cards'}."
            return Answer(False, headline, (stranded, way, _cards_taken(rules, pile_size)))
    return Answer(False, "No, you may not take the pile.", (stranded,))


def _way_to_meld(rules: Rules, top: Card, matching: int, on_table: Cards, wilds: int) -> str | None:
    """How to lay the top card, a pair or more, and this many wild cards with none stranded."""
    # More than a book and a meld's worth is never needed.
    for from_hand in range(PAIR, min(matching, BOOK_SIZE) + 1):
        for added, apart in _splits(top, from_hand + 1, wilds):
            melds = [Meld(cards) for cards in (on_table + added, apart) if cards]
            if errors(check_melds(melds, rules)):
                continue
            if not apart:
                return f"Add {_name(added, top)} to your team’s meld, the top card among them."
            return (
                f"Finish your team’s book with {_name(added, top)}, and start a new meld with "
                f"{_name(apart, top)}. The top card is one of these."
            )
    return None


def _splits(top: Card, matches: int, wilds: int) -> Iterator[tuple[Cards, Cards]]:
    """Each way to share cards between the meld on the table and a new one."""
    for matches_apart in range(matches + 1):
        for wilds_apart in range(wilds + 1):
            yield (
                (top,) * (matches - matches_apart) + (Card.DEUCE,) * (wilds - wilds_apart),
                (top,) * matches_apart + (Card.DEUCE,) * wilds_apart,
            )


def _name(cards: Cards, top: Card) -> str:
    """'2 kings and 1 wild card'."""
    wilds = sum(card.is_wild for card in cards)
    naturals = len(cards) - wilds
    parts = (naturals and top.times(naturals), wilds and counted(wilds, "wild card"))
    return " and ".join(part for part in parts if part)


def _matches(top: Card) -> str:
    return "wild cards" if top.is_wild else top.plural


def _stuck_cards(rules: Rules, unplayable: int) -> Iterator[str]:
    held = f"You hold {counted(unplayable, 'card')} that you cannot meld"
    if unplayable and rules.last_discard is LastDiscard.FORBIDDEN:
        yield f"{held}. At this table you go out by melding every card, with no discard."
    elif unplayable > 1:
        yield f"{held}, and you may discard only one."


def _way_out(rules: Rules, unplayable: int) -> Answer:
    if unplayable:
        way = "Meld the rest, and discard the card that you cannot meld."
    elif rules.last_discard is LastDiscard.REQUIRED:
        way = (
            "At this table you go out with a discard. Keep back one card "
            "that your books and melds can do without, and meld the rest."
        )
        return Answer(True, "Yes, if you keep a card to discard.", (way,))
    elif rules.last_discard is LastDiscard.FORBIDDEN:
        way = "Meld every card. At this table there is no last discard."
    else:
        way = "Meld every card. You need not keep one to discard."
    return Answer(True, "Yes, you may go out.", (way,))
