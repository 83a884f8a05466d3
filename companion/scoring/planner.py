"""The exact search behind suggestions: how to share a hand's wild cards among its ranks.

Ranks compete only for wild cards, and a wild card scores the same wherever it lies. So it is
enough to know the most that the naturals can score beside each number of wild cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from companion.scoring.cards import NATURALS, WILDS, Card, Cards
from companion.scoring.layouts import Layouts, Shape, natural_layouts, wild_layouts
from companion.scoring.melds import Meld
from companion.scoring.opening import copies_of_top
from companion.scoring.rules import SMALLEST_MELD
from companion.scoring.terms import Terms


class _Holding(NamedTuple):
    """What a hand holds of one rank."""

    rank: Card | None  # None for melds of wild cards only
    naturals: int
    fewest: int  # cards of its own that it must lay, to take the pile


_Holdings = tuple[_Holding, ...]
_Plan = tuple[tuple[Card | None, Shape], ...]
# Plans and their points, by the wild cards still to place and the naturals laid.
_Plans = dict[tuple[int, int], tuple[int, _Plan]]


class Planner:
    """Lays out hands that are at most two cards larger than the one it was made for.

    Its methods take the hand without the pile's `top` card, and meld that card if it is given.
    """

    def __init__(self, hand: Cards, terms: Terms) -> None:
        held = Counter(hand)
        self._terms = terms
        self._rules = terms.rules
        self._minimum = terms.minimum
        # The two more are the top of the pile and a card yet to be drawn.
        self._most_wilds = sum(held[card] for card in WILDS) + 2
        most_naturals = max(held[rank] for rank in NATURALS) + 2
        self._natural_layouts = natural_layouts(terms.rules, most_naturals, self._most_wilds)
        self._wild_layouts = wild_layouts(terms.rules, self._most_wilds)
        self._known_layouts: dict[tuple[bool, int, int], Layouts] = {}
        self._known_points: dict[_Holdings, dict[int, int]] = {(): {0: 0}}

    def may_open(self, hand: Cards, top: Card | None) -> bool:
        if not self._minimum:  # points cannot tell a meld from none
            return bool(self.thriftiest(hand, top))
        return any(points >= self._minimum for points in self._totals(hand, top).values())

    def thriftiest(self, hand: Cards, top: Card | None) -> tuple[Meld, ...]:
        """The opening with the fewest wild cards, then the fewest cards. Empty if there is none."""
        for wilds, points in sorted(self._totals(hand, top).items()):
            if points >= self._minimum and (melds := self._lay(hand, top, wilds, self._minimum)):
                return melds
        return ()

    def richest(self, hand: Cards, top: Card | None) -> tuple[Meld, ...]:
        """The melds worth the most points, whether or not they open."""
        totals = self._totals(hand, top)
        for wilds in sorted(totals, key=lambda wilds: (-totals[wilds], wilds)):
            if melds := self._lay(hand, top, wilds, totals[wilds]):
                return melds
        return ()

    def _totals(self, hand: Cards, top: Card | None) -> dict[int, int]:
        """The most points in all, by the number of wild cards melded."""
        if top and hand.count(top) + 1 < len(self._wilds_to_take(top)):
            return {}
        values = (self._rules.card_values[card] for card in self._dearest_wilds(hand, top))
        wild_points = list(accumulate(values, initial=0))
        return {
            wilds: points + wild_points[wilds]
            for wilds, points in self._natural_points(self._holdings(hand, top)).items()
            if wilds < len(wild_points)
        }

    def _natural_points(self, holdings: _Holdings) -> dict[int, int]:
        """The most that these ranks' naturals score, by the number of wild cards melded."""
        if holdings not in self._known_points:
            value = self._value(holdings[0])
            # Sorting leaves the most naturals for each number of wild cards.
            most = {wilds: naturals for naturals, wilds in sorted(self._layouts(holdings[0]))}
            best: dict[int, int] = {}
            for other_wilds, other_points in self._natural_points(holdings[1:]).items():
                for own_wilds, naturals in most.items():
                    wilds, points = other_wilds + own_wilds, other_points + naturals * value
                    if wilds <= self._most_wilds and points > best.get(wilds, -1):
                        best[wilds] = points
            self._known_points[holdings] = best
        return self._known_points[holdings]

    def _lay(self, hand: Cards, top: Card | None, wilds: int, target: int) -> tuple[Meld, ...]:
        """The fewest cards that reach the target with exactly this many wild cards."""
        dearest = self._dearest_wilds(hand, top)
        needed = target - self._rules.points(dearest[:wilds])
        points, plan = self._plan(self._holdings(hand, top), wilds, needed)
        # Keep the jokers where deuces will do.
        wild_cards = next(
            cards
            for cards in _cheapest_first(dearest, wilds, keep=len(self._wilds_to_take(top)))
            if not plan or points + self._rules.points(cards) >= target
        )
        return _deal_out(plan, wild_cards)

    def _plan(self, holdings: _Holdings, wilds: int, needed: int) -> tuple[int, _Plan]:
        """The fewest naturals that score enough beside these wild cards, and their points."""
        plans: _Plans = {(wilds, 0): (0, ())}
        for index, holding in enumerate(holdings, 1):
            value, choices = self._value(holding), self._choices(holding)
            still_possible = self._natural_points(holdings[index:])
            earlier, plans = _worth_keeping(plans), {}
            for (wilds_left, laid), (points, plan) in earlier.items():
                for spent, layouts in choices.items():
                    if (to_come := still_possible.get(wilds_left - spent)) is None:
                        continue
                    for naturals, melds in layouts:
                        total = points + naturals * value
                        if total + to_come < needed:
                            break
                        key = (wilds_left - spent, laid + naturals)
                        if key not in plans or total > plans[key][0]:
                            plans[key] = (total, plan + melds)
        return next((plans[key] for key in sorted(plans) if plans[key][1]), (0, ()))

    def _choices(self, holding: _Holding) -> dict[int, list[tuple[int, _Plan]]]:
        """A rank's layouts by the wild cards that they spend, those with most naturals first."""
        choices = defaultdict(list)
        for (naturals, spent), shapes in sorted(self._layouts(holding).items(), reverse=True):
            choices[spent].append((naturals, tuple([(holding.rank, shape) for shape in shapes])))
        return choices

    def _layouts(self, holding: _Holding) -> Layouts:
        is_wild = holding.rank is None
        key = (is_wild, holding.naturals, holding.fewest)
        if key not in self._known_layouts:
            # Books are mostly naturals, so three naturals laid means three in one meld.
            layouts = self._wild_layouts if is_wild else self._natural_layouts
            self._known_layouts[key] = {
                (naturals, wilds): shapes
                for (naturals, wilds), shapes in layouts.items()
                if holding.fewest <= (wilds if is_wild else naturals)
                and naturals <= holding.naturals
            }
        return self._known_layouts[key]

    def _value(self, holding: _Holding) -> int:
        return self._rules.card_values[holding.rank] if holding.rank else 0

    def _dearest_wilds(self, hand: Cards, top: Card | None) -> Cards:
        """Those that take the pile come first, since they must be melded."""
        first = self._wilds_to_take(top)
        held = Counter((*hand, top)) - Counter(first)
        wilds = [card for card in WILDS for _ in range(held[card])]
        return (*first, *sorted(wilds, key=self._rules.card_values.__getitem__, reverse=True))

    def _wilds_to_take(self, top: Card | None) -> Cards:
        """A wild top card, and those like it that the rules ask from the hand."""
        return (top,) * copies_of_top(top, self._terms) if top and top.is_wild else ()

    def _holdings(self, hand: Cards, top: Card | None) -> _Holdings:
        held = Counter((*hand, top))
        naturals = (
            _Holding(rank, held[rank], copies_of_top(rank, self._terms) if rank is top else 0)
            for rank in NATURALS
            if held[rank]
        )
        return (*naturals, _Holding(None, 0, SMALLEST_MELD if top in WILDS else 0))


def _worth_keeping(plans: _Plans) -> _Plans:
    """Without the plans that lay more naturals than another for no more points."""
    kept: _Plans = {}
    record: dict[int, int] = {}
    for (wilds_left, laid), (points, plan) in sorted(plans.items()):
        if points > record.get(wilds_left, -1):
            kept[wilds_left, laid] = (points, plan)
            if laid:  # laying nothing is no opening, so it beats no other plan
                record[wilds_left] = points
    return kept


def _cheapest_first(dearest: Cards, count: int, *, keep: int) -> Iterator[Cards]:
    """Every choice of `count` wild cards: with two kinds, each is a slice of the sorted cards."""
    kept, rest = dearest[:keep], dearest[keep:]
    count -= len(kept)
    for start in reversed(range(len(rest) - count + 1)):
        yield kept + rest[start : start + count]


def _deal_out(plan: _Plan, wild_cards: Cards) -> tuple[Meld, ...]:
    stock = iter(wild_cards)
    # Melds of wild cards end the plan and are served first, so that they get a wild top card.
    melds = [
        Meld((*([rank] * shape.naturals if rank else ()), *sorted(islice(stock, shape.wilds))))
        for rank, shape in reversed(plan)
    ]
    return tuple(reversed(melds))
