"""Openings found by trying every way to lay the cards."""

from collections import Counter
from itertools import product

from companion.scoring.cards import NATURALS, Card
from companion.scoring.melds import Meld, check_melds
from companion.scoring.opening import check_opening
from companion.scoring.problems import errors


def every_layout(cards, rules):
    """Every set of melds within these cards that the checker accepts, by trying them all."""
    held = Counter(cards)
    candidates = [
        meld
        for rank in (*(rank for rank in NATURALS if held[rank]), None)
        for naturals in (range(1, held[rank] + 1) if rank else [0])
        for deuces, jokers in product(range(held[Card.DEUCE] + 1), range(held[Card.JOKER] + 1))
        for meld in [Meld((rank,) * naturals + (Card.DEUCE,) * deuces + (Card.JOKER,) * jokers)]
        if not errors(check_melds([meld], rules))
    ]
    needs = [Counter(meld.cards) for meld in candidates]

    def extend(layout, left, first):
        yield layout
        for index in range(first, len(candidates)):
            if all(left[card] >= count for card, count in needs[index].items()):
                longer = (*layout, candidates[index])
                if not errors(check_melds(longer, rules)):
                    yield from extend(longer, left - needs[index], index)

    return extend((), held, 0)


def brute_force(hand, deal_terms, top):
    """The verdicts on every layout that breaks no rule, whether or not it is worth enough."""
    layouts = every_layout((*hand, top) if top else hand, deal_terms.rules)
    verdicts = (check_opening(layout, deal_terms, top) for layout in layouts)
    return [verdict for verdict in verdicts if not verdict.broken_rules]
