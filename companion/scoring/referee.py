"""Answers to the two questions that stop a game: may I take the pile, and may we go out?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from companion.scoring.cards import Card, Cards
from companion.scoring.melds import Meld, check_melds
from companion.scoring.opening import check_top_card, name_match, needs_pair
from companion.scoring.problems import errors
from companion.scoring.rules import (
    BOOK_SIZE,
    SMALLEST_MELD,
    LastDiscard,
    PileMatch,
    PileWildPair,
    Rules,
)
from companion.scoring.terms import Terms, name_books
from companion.scoring.wording import counted

PAIR = 2
_NO_PILE = "No, you may not take the pile."


@dataclass(frozen=True)
class Answer:
    yes: bool
    headline: str
    reasons: tuple[str, ...]
    is_conditional: bool = False  # the headline has an "if" in it


def may_take_pile(
    terms: Terms,
    *,
    top: Card,
    matching: int,
    opened: bool,
    unfinished: int = 0,
    unfinished_wilds: int = 0,
    pile_size: int | None = None,
    spare_wilds: int | None = None,
) -> Answer:
    """`matching` counts the naturals of the top card's rank in hand, or for a wild top card the
    wild cards that the rules accept. `spare_wilds` are the hand's other wild cards, if known.

    `unfinished` counts all the cards in the team's unfinished meld of that rank, and
    `unfinished_wilds` the wild ones among them. A team with such a meld has opened.
    """
    if unfinished and not SMALLEST_MELD <= unfinished < BOOK_SIZE:
        raise ValueError(f"An unfinished meld cannot have {counted(unfinished, 'card')}.")
    opened = opened or bool(unfinished)
    if bars := tuple(_bars_to_pile(terms, top, matching, opened, pile_size)):
        return Answer(False, _NO_PILE, bars)
    wilds = 0 if top.is_wild or not unfinished else unfinished_wilds
    if wilds and wilds > terms.rules.most_wilds(unfinished):
        reason = f"A meld of {unfinished} cards cannot hold {counted(wilds, 'wild card')}."
        return Answer(False, "Count your team’s meld again.", (reason,))
    on_table = (top,) * (unfinished - wilds) + (Card.DEUCE,) * wilds

    lacking = _why_wilds_are_needed(top, matching, on_table)
    has_other_wilds = not top.is_wild or terms.rules.pile_wild_pair is PileWildPair.LIKE
    # Two wild cards fill any book that is too full for a pair and the top card.
    most = 0 if not has_other_wilds else PAIR if spare_wilds is None else min(spare_wilds, PAIR)
    for added in range(most + 1):
        if way := _way_to_meld(terms, top, matching, on_table, added):
            how = (way, _cards_taken(terms, pile_size))
            if added and spare_wilds is None:
                cards = "a wild card" if added == 1 else "two wild cards"
                return Answer(
                    False, f"Only if you also play {cards}.", (lacking, *how), is_conditional=True
                )
            if not opened:
                reasons = (_opening_with_top(terms, top), how[1])
                return Answer(True, "Yes, if you open with it.", reasons, is_conditional=True)
            return Answer(True, "Yes, you may take the pile.", how)
    return Answer(False, _NO_PILE, (lacking,))


def may_go_out(
    terms: Terms,
    *,
    books: Mapping[str, int],
    partner_in_foot: bool,
    in_foot: bool,
    unplayable: int,
    partner_agreed: bool = False,
    partner_is_out: bool = False,
) -> Answer:
    """`books` includes those that this turn would finish; `unplayable` cards cannot be melded.

    With more than two piles each, the foot is the last of them. With several partners,
    each answer about the partner means all of them.
    """
    rules = terms.rules
    has_foot = len(terms.pile_sizes) > 1
    foot = "foot" if len(terms.pile_sizes) == 2 else "last pile"
    reasons = []
    if missing := terms.missing_books(books):
        reasons.append(
            f"You still need {name_books(missing)}. "
            f"Going out takes {name_books(terms.books_to_go_out)}."
        )
    who = "Your partner" if terms.team_size == 2 else "Each of your partners"
    if has_foot and terms.waits_for_partner and not (partner_in_foot or partner_is_out):
        reasons.append(f"{who} must pick up their {foot} first.")
    if rules.permission_to_go_out and terms.team_size > 1 and not partner_agreed:
        reasons.append(f"{who} must agree first. Ask, and abide by the answer.")
    if has_foot and not in_foot:
        reasons.append(f"You must pick up your {foot} first. You may play every card to get there.")
    elif reasons:
        reasons.append("Until then, keep two cards after melding: one to discard and one to hold.")
    reasons.extend(_stuck_cards(rules, unplayable))
    if reasons:
        return Answer(False, "No, you may not go out yet.", tuple(reasons))
    way = _way_out(rules, unplayable)
    if rules.all_partners_go_out and terms.team_size > 1 and not partner_is_out:
        reason = f"{who} must play every card too, and the deal goes on until then."
        headline = "You may play out, but the deal is not over."
        return Answer(False, headline, (*way.reasons, reason), is_conditional=True)
    return way


def _bars_to_pile(
    terms: Terms, top: Card, matching: int, opened: bool, pile_size: int | None
) -> Iterator[str]:
    if pile_size == 0:
        yield "The pile is empty. Draw two cards from the stock."
        return
    check = partial(check_top_card, top, terms.rules, frozen=terms.pile_is_frozen)
    yield from (problem.message for problem in check(opened=opened))
    if matching < _fewest_from_hand(terms, top, wilds=1) and not any(check(opened=True)):
        is_strict = terms.pile_match is PileMatch.PAIR and not top.is_wild
        stand_in = " A wild card cannot stand in." if is_strict else ""
        held = "only one" if matching else "none"
        yield f"{needs_pair(top, terms).message} You hold {held}.{stand_in}"


def _fewest_from_hand(terms: Terms, top: Card, wilds: int) -> int:
    """How many matches must be melded with the top card, beside this many other wild cards."""
    wild_stands_in = terms.pile_match is PileMatch.PAIR_OR_WILD and wilds and not top.is_wild
    return 1 if terms.pile_match is PileMatch.ONE or wild_stands_in else PAIR


def _opening_with_top(terms: Terms, top: Card) -> str:
    return (
        f"Meld the top {top.singular} with {name_match(top, terms)} from your hand, and lay at "
        f"least {terms.minimum} points in this turn. The top card and other melds from your hand "
        "count; the cards beneath it do not."
    )


def _cards_taken(terms: Terms, pile_size: int | None) -> str:
    limit = terms.pile_take
    if 1 in (limit, pile_size):
        return "You take the top card only."
    if pile_size is not None and (limit is None or pile_size <= limit):
        return f"You take the whole pile, all {pile_size} cards."
    if limit is None:
        return "You take the whole pile."
    if pile_size is None:
        return f"You take the top {limit} cards, or the whole pile if it has fewer."
    return f"You take the top {limit} cards and leave {pile_size - limit}."


def _why_wilds_are_needed(top: Card, matching: int, on_table: Cards) -> str:
    room = BOOK_SIZE - len(on_table)
    if not on_table:
        return f"The top card and yours are only two, and a meld needs {SMALLEST_MELD}."
    if matching < room:
        return f"One {top.singular} takes the pile only with a wild card that fits your meld."
    return (
        f"Your team’s meld of {_matches(top)} has room for only {counted(room, 'more card')}. "
        f"That would leave {counted(matching + 1 - room, 'card')} stranded, "
        f"and a new meld needs {SMALLEST_MELD}."
    )


def _way_to_meld(terms: Terms, top: Card, matching: int, on_table: Cards, wilds: int) -> str | None:
    """How to lay the top card, its matches, and this many wild cards with none stranded."""
    # More than a book and a meld's worth is never needed.
    for from_hand in range(_fewest_from_hand(terms, top, wilds), min(matching, BOOK_SIZE) + 1):
        for added, apart in _splits(top, from_hand + 1, wilds):
            melds = [Meld(cards) for cards in (on_table + added, apart) if cards]
            if errors(check_melds(melds, terms.rules)):
                continue
            if not on_table:
                is_pair = from_hand == PAIR and not wilds and terms.pile_match is PileMatch.PAIR
                held = name_match(top, terms) if is_pair else _name((*added, *apart)[1:], top)
                return f"Meld the top {top.singular} at once with {held} from your hand."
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
        return Answer(True, "Yes, if you keep a card to discard.", (way,), is_conditional=True)
    elif rules.last_discard is LastDiscard.FORBIDDEN:
        way = "Meld every card. At this table there is no last discard."
    else:
        way = "Meld every card. You need not keep one to discard."
    return Answer(True, "Yes, you may go out.", (way,))
