"""The rules in sentences, with every number taken from the rules object."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.scoring.cards import NATURALS, WILDS, Card
from companion.scoring.rules import (
    BOOK_SIZE,
    SMALLEST_MELD,
    STANDARD,
    BooksGrow,
    LastDiscard,
    Rules,
    WildLimit,
    book_name,
)
from companion.scoring.terms import Terms, name_books
from companion.scoring.wording import counted, listed, points

ADVICE = (
    "Keep your wild cards. They finish books, and whoever picks one up will thank you.",
    "A black three is the safest discard, because nobody can use it.",
    "Aces and kings are worth saving for the deals with a high minimum.",
    "Get into your foot early. Until you do, your partner cannot go out.",
)

_GROWTH = {
    BooksGrow.NO: "A book is closed: nothing more is added to it.",
    BooksGrow.ANY: "Books may grow past seven cards. One wild card makes a clean book dirty.",
    BooksGrow.NATURALS: "Books may grow past seven cards, but only with naturals.",
    BooksGrow.CLEAN: "Only clean books may grow past seven cards.",
    BooksGrow.DIRTY: "Only dirty books may grow past seven cards.",
}
_LAST_DISCARD = {
    LastDiscard.OPTIONAL: "The last card may be melded or discarded.",
    LastDiscard.REQUIRED: "The last card must be discarded.",
    LastDiscard.FORBIDDEN: "The last card must be melded, never discarded.",
}


def chapters(rules: Rules) -> dict[str, list[str]]:
    return {
        "Setting up": list(_setting_up(rules)),
        "What cards are worth": list(_card_values(rules)),
        "A turn": list(_turn(rules)),
        "Melds and books": list(_melds(rules)),
        "Opening": list(_opening(rules)),
        "Going out": list(_going_out(rules)),
        "Scoring": list(_scoring(rules)),
    }


def differences(rules: Rules) -> list[str]:
    """The sentences that the standard rules do not have."""
    standard = {sentence for chapter in chapters(STANDARD).values() for sentence in chapter}
    return [s for chapter in chapters(rules).values() for s in chapter if s not in standard]


def rulings(rules: Rules) -> Iterator[tuple[str, str]]:
    """Questions that tables argue about, and their answers under these rules."""
    loose = (
        "Yes, though the app points it out." if rules.wild_limit is WildLimit.STANDARD else "Yes."
    )
    yield "May three naturals take two wild cards?", loose if rules.most_wilds(5) >= 2 else "No."
    yield (
        "What does a red three cost in a hand or foot?",
        f"{rules.card_values[Card.RED_THREE]:,}, whether or not the team has melded.",
    )
    if rules.wild_melds:
        yield "Can a wild book stand in for a clean or dirty one?", "No. It is a kind of its own."
        yield "May a team have two unfinished wild melds?", "No. Wild cards count as one rank."
    if rules.wild_melds and rules.pile_wild_top:
        yield (
            "May a joker and a deuce take a pile with a deuce on top?",
            "Yes. Any two wild cards will do.",
        )
    yield (
        "May I take the pile when our meld of that rank has five or six cards?",
        "Only if no card is stranded. Your pair and the top card may finish the book, "
        "but any that do not fit must start a legal new meld.",
    )
    yield "Must I keep two cards when melding from my hand?", "No, only when playing the foot."
    yield "What if the totals are equal?", "The match is a draw."


def score_sheet_lines(terms: Terms) -> Iterator[str]:
    """What to add up for one deal on paper."""
    rules = terms.rules
    for kind in rules.book_kinds:
        yield f"{book_name(kind, 2).capitalize()} × {rules.bonus_for(kind):,}"
    yield "Melded cards"
    if rules.red_threes_are_tabled:
        yield f"Red threes × {rules.red_three_bonus:,}"
    if rules.perfect_cut_bonus:
        yield f"Perfect cuts × {rules.perfect_cut_bonus:,}"
    yield f"Went out: {terms.going_out_bonus:,}"
    yield from ("Less left over", "This deal", "Total so far")


def _setting_up(rules: Rules) -> Iterator[str]:
    decks = f"{rules.decks} decks" if rules.decks else "one deck more than there are players"
    jokers = counted(rules.jokers_per_deck, "joker") if rules.jokers_per_deck else "no jokers"
    yield f"Shuffle together {decks}, with {jokers} in each."
    yield "Partners sit apart, with an opponent between them."
    yield (
        f"Each player gets {counted(len(rules.pile_sizes), 'pile')}, of "
        f"{listed(map(str, rules.pile_sizes))} cards."
    )
    yield "The first is the hand. The last is the foot, face down until the rest is played."
    yield "Turn one card up to start the discard pile. If it is wild or a red three, turn another."


def _card_values(rules: Rules) -> Iterator[str]:
    by_value = defaultdict(list)
    for card in NATURALS:
        by_value[rules.card_values[card]].append(card)
    for value, cards in sorted(by_value.items()):
        yield f"{', '.join(cards)}: {counted(value, 'point')}."
    for card in WILDS:
        yield f"{card.plural.capitalize()} are wild: {counted(rules.card_values[card], 'point')}."
    for card in (Card.BLACK_THREE, Card.RED_THREE):
        cost = rules.card_values[card]
        yield f"{card.with_article.capitalize()} is never melded. Left over, it costs {cost:,}."


def _turn(rules: Rules) -> Iterator[str]:
    yield "Draw two cards from the stock, or take the pile. Meld if you wish. Discard one card."
    if rules.pile_take:
        yield f"Taking the pile gives you its top {counted(rules.pile_take, 'card')} at most."
    else:
        yield "Taking the pile gives you all of it."
    yield "To take it, meld its top card at once with two naturals of that rank from your hand."
    yield "A three on top blocks the pile."
    if rules.pile_wild_top and rules.wild_melds:
        yield "A wild card on top is taken with two wild cards."
    else:
        yield "A wild card on top blocks the pile too."
    if rules.red_threes_are_tabled:
        yield "Put a red three face up on the table as soon as you have it, and draw another card."
    yield (
        "Meld the last card of your hand and you play on from your foot at once. "
        "Discard it, and you pick up the foot on your next turn."
    )


def _melds(rules: Rules) -> Iterator[str]:
    yield (
        f"A meld is at least {SMALLEST_MELD} cards of one rank. At {BOOK_SIZE} it is a book, "
        "and the rank may be started again. A team has one unfinished meld of a rank at most."
    )
    yield f"The most wild cards in a meld: {_wild_limits(rules)}."
    yield f"A meld {'may' if rules.wild_melds else 'may not'} be made of wild cards alone."
    yield _GROWTH[rules.books_grow]
    yield "A clean book is all naturals. A dirty book has wild cards among them."


def _wild_limits(rules: Rules) -> str:
    largest = BOOK_SIZE + 3 if rules.may_grow("dirty") else BOOK_SIZE
    limits = []
    for most, group in groupby(range(SMALLEST_MELD, largest + 1), rules.most_wilds):
        first, *rest = group
        sizes = f"{first} {'to' if len(rest) > 1 else 'or'} {rest[-1]}" if rest else str(first)
        limits.append(f"{most or 'none'} if it has {sizes} cards")
    cap = "" if rules.max_wilds is None else f", and never more than {rules.max_wilds}"
    return "; ".join(limits) + cap


def _opening(rules: Rules) -> Iterator[str]:
    yield "A team’s first melds in a deal, laid in one turn, must reach a minimum."
    if steps := rules.minimums_by_score:
        later = (f"{minimum} from {points(total)}" for total, minimum in steps[1:])
        yield f"It follows the team’s own total: {listed([f'{steps[0][1]} at first', *later])}."
    else:
        yield f"The minimum is {_deal_by_deal([str(minimum) for minimum in rules.minimums])}."
    yield "Only the cards’ own points count towards it, not book bonuses or red threes."
    if rules.pile_before_opening:
        yield "You may take the pile to open. Its top card counts, and those beneath do not."
    else:
        yield "A team must open before it may take the pile."


def _going_out(rules: Rules) -> Iterator[str]:
    yield "A player goes out by playing every card of the foot."
    books = [name_books(needed) or "no books" for needed in rules.books_to_go_out]
    yield f"To go out, the team needs {_deal_by_deal(books, separator='; ')}."
    if rules.partner_in_foot:
        yield "Every partner must have picked up the foot."
    else:
        yield "A partner need not have picked up the foot."
    yield _LAST_DISCARD[rules.last_discard]
    yield "Until the team may go out, a player in the foot must keep two cards after melding."
    yield "The deal also ends, with nobody out, when the stock runs out."


def _scoring(rules: Rules) -> Iterator[str]:
    yield "Every melded card counts for its team. Every card left in a hand or foot counts against."
    for kind in rules.book_kinds:
        yield f"A {book_name(kind)} earns a bonus of {rules.bonus_for(kind):,}."
    if not rules.red_threes_are_tabled:
        yield "Red threes earn nothing, and are never put on the table."
    else:
        proviso = "or costs as much if" if rules.red_threes_need_meld else "even if"
        yield f"A tabled red three earns {rules.red_three_bonus:,}, {proviso} the team never melds."
    if rules.all_red_threes_bonus:
        yield f"Tabling every red three in the pack earns {rules.all_red_threes_bonus:,} more."
    yield f"Going out earns {_deal_by_deal([f'{bonus:,}' for bonus in rules.going_out_bonus])}."
    if rules.perfect_cut_bonus:
        cut = Terms(rules, team_size=1).cards_dealt
        yield f"A player who cuts exactly {cut} cards to deal earns {rules.perfect_cut_bonus:,}."
    if rules.target_score:
        yield f"Play until a team reaches {rules.target_score:,}. The highest total wins."
    else:
        yield f"The highest total after {counted(len(rules.minimums), 'deal')} wins."


def _deal_by_deal(values: Sequence[str], separator: str = ", ") -> str:
    if len(values) == 1:
        return values[0]
    return separator.join(f"{value} in deal {deal}" for deal, value in enumerate(values, 1))
