"""Whether melds open a team's deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.scoring.cards import Card
from companion.scoring.melds import Meld, check_melds, check_pack
from companion.scoring.problems import Code, Problem, errors
from companion.scoring.rules import SMALLEST_MELD, WILD, Rules
from companion.scoring.terms import Terms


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
        problems.extend(check_top_card(top, terms.rules, opened=False))
        if not top.is_three and meld_with_top(melds, top) is None:
            problems.append(needs_pair(top))
    if points < terms.minimum or not melds:
        problems.append(_below_minimum(points, terms.minimum))
    return Verdict(tuple(melds), points, terms.minimum, tuple(problems))


def check_top_card(top: Card, rules: Rules, *, opened: bool) -> Iterator[Problem]:
    """What bars the pile, whatever the player holds."""
    if top.is_three:
        yield Problem(
            Code.PILE_BLOCKED, f"The pile cannot be taken with {top.with_article} on top."
        )
    elif top.is_wild and not (rules.pile_wild_top and rules.wild_melds):
        yield Problem(
            Code.PILE_BLOCKED, "At this table the pile cannot be taken with a wild card on top."
        )
    if not opened and not rules.pile_before_opening:
        yield Problem(
            Code.PILE_BLOCKED, "At this table a team must open before it may take the pile."
        )


def meld_with_top(melds: Sequence[Meld], top: Card | None) -> int | None:
    """The place of the meld that takes the pile."""
    fitting = (place for place, meld in enumerate(melds) if top and holds_top_and_pair(meld, top))
    return next(fitting, None)


def holds_top_and_pair(meld: Meld, top: Card) -> bool:
    if top.is_wild:
        return meld.kind == WILD and top in meld.cards and len(meld.cards) >= SMALLEST_MELD
    return meld.cards.count(top) >= SMALLEST_MELD


def needs_pair(top: Card) -> Problem:
    pair = "two wild cards" if top.is_wild else f"two {top.plural}"
    return Problem(
        Code.PILE_NEEDS_PAIR,
        f"To take the pile, meld its top {top.singular} with {pair} from your hand.",
    )


def _below_minimum(points: int, minimum: int) -> Problem:
    if points >= minimum:
        return Problem(Code.BELOW_MINIMUM, "It takes at least one meld to open.")
    return Problem(
        Code.BELOW_MINIMUM,
        f"These cards make {points}, which is {minimum - points} short of the {minimum} to open.",
    )
