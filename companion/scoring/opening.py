"""Whether melds open a team's deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.scoring.cards import Card
from companion.scoring.melds import Meld, check_melds, check_pack
from companion.scoring.problems import Code, Problem, errors
from companion.scoring.rules import SMALLEST_MELD, WILD, PileMatch, PileWildPair, Rules
from companion.scoring.terms import STANDARD_TERMS, Terms


@dataclass(frozen=True)
class Verdict:
    melds: tuple[Meld, ...]
    points: int
    minimum: int
    problems: tuple[Problem, ...]

    @property
    def opens(self) -> bool:
        return not errors(self.problems)

    @property
    def shortfall(self) -> int:
        return max(0, self.minimum - self.points)

    @property
    def broken_rules(self) -> list[Problem]:
        """The errors that more points would not mend."""
        return [error for error in errors(self.problems) if error.code is not Code.BELOW_MINIMUM]


def check_opening(melds: Sequence[Meld], terms: Terms, top: Card | None = None) -> Verdict:
    """Judge melds laid in one turn. They include the `top` card of the pile, if it is taken."""
    cards = tuple(card for meld in melds for card in meld.cards)
    points = terms.rules.points(cards)
    problems = check_melds(melds, terms.rules) + check_pack(cards, terms.pack)
    if top:
        problems.extend(check_top_card(top, terms.rules, opened=False, frozen=terms.pile_is_frozen))
        if not top.is_three and meld_with_top(melds, top, terms) is None:
            problems.append(needs_pair(top, terms))
    if points < terms.minimum or not melds:
        problems.append(_below_minimum(points, terms.minimum))
    return Verdict(tuple(melds), points, terms.minimum, tuple(problems))


def check_top_card(
    top: Card, rules: Rules, *, opened: bool, frozen: bool = False
) -> Iterator[Problem]:
    """What bars the pile, whatever the player holds."""
    if top.is_three:
        yield Problem(
            Code.PILE_BLOCKED, f"The pile cannot be taken with {top.with_article} on top."
        )
    elif top.is_wild and not rules.takes_wild_top:
        yield Problem(
            Code.PILE_BLOCKED, "At this table the pile cannot be taken with a wild card on top."
        )
    elif frozen and rules.frozen_pile_is_closed:
        yield Problem(Code.PILE_BLOCKED, "At this table a frozen pile cannot be taken.")
    if not opened and not rules.pile_before_opening:
        yield Problem(
            Code.PILE_BLOCKED, "At this table a team must open before it may take the pile."
        )


def meld_with_top(
    melds: Sequence[Meld], top: Card | None, terms: Terms = STANDARD_TERMS
) -> int | None:
    """The place of the meld that takes the pile."""
    fitting = (at for at, meld in enumerate(melds) if top and holds_top_and_pair(meld, top, terms))
    return next(fitting, None)


def holds_top_and_pair(meld: Meld, top: Card, terms: Terms = STANDARD_TERMS) -> bool:
    """Whether a new meld has the top card in it, with what these rules ask from the hand."""
    is_right_kind = meld.kind == WILD or not top.is_wild
    is_long_enough = len(meld.cards) >= SMALLEST_MELD
    return is_right_kind and is_long_enough and meld.cards.count(top) >= copies_of_top(top, terms)


def copies_of_top(top: Card, terms: Terms) -> int:
    """How many of that very card a new meld needs to take the pile, the top one among them."""
    if not top.is_wild:
        return SMALLEST_MELD if terms.pile_match is PileMatch.PAIR else 2
    if terms.rules.pile_wild_pair is PileWildPair.ANY:
        return 1
    return 2 if terms.pile_match is PileMatch.ONE else SMALLEST_MELD


def name_match(top: Card, terms: Terms) -> str:
    """What must come from the hand: 'two kings', 'a king'."""
    is_any_wild = top.is_wild and terms.rules.pile_wild_pair is PileWildPair.ANY
    one, two = top.with_article, f"two {top.plural}"
    if is_any_wild:
        one, two = "a wild card", "two wild cards"
    if terms.pile_match is PileMatch.PAIR_OR_WILD and not top.is_wild:
        return f"{two}, or {one} and a wild card,"
    return one if terms.pile_match is PileMatch.ONE else two


def needs_pair(top: Card, terms: Terms = STANDARD_TERMS) -> Problem:
    return Problem(
        Code.PILE_NEEDS_PAIR,
        f"To take the pile, meld its top {top.singular} with {name_match(top, terms)} "
        "from your hand.",
    )


def _below_minimum(points: int, minimum: int) -> Problem:
    if points >= minimum:
        return Problem(Code.BELOW_MINIMUM, "It takes at least one meld to open.")
    return Problem(
        Code.BELOW_MINIMUM,
        f"These cards make {points}, which is {minimum - points} short of the {minimum} to open.",
    )
