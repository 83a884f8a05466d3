"""What the rules ask of one team in one deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import TypeVar

from companion.scoring.cards import Card
from companion.scoring.rules import CLEAN, DIRTY, STANDARD, WILD, PileMatch, Rules, book_name
from companion.scoring.wording import listed

T = TypeVar("T")


@dataclass(frozen=True)
class Terms:
    rules: Rules = STANDARD
    deal: int = 1
    total: int = 0  # the team's score before this deal
    team_size: int = 2
    players: int = 4
    pile_is_frozen: bool = False  # only where a wild card freezes it

    @property
    def minimum(self) -> int:
        steps = self.rules.minimums_by_score
        if not steps:
            return self._for_this_deal(self.rules.minimums)
        reached = [minimum for total, minimum in steps if self.total >= total]
        return reached[-1] if reached else steps[0][1]

    @property
    def books_to_go_out(self) -> Mapping[str, int]:
        return self._for_this_deal(self.rules.books_to_go_out)

    @property
    def going_out_bonus(self) -> int:
        return self._for_this_deal(self.rules.going_out_bonus)

    @property
    def pile_sizes(self) -> tuple[int, ...]:
        return self._for_this_deal(self.rules.pile_sizes_by_deal)

    @property
    def pile_take(self) -> int | None:
        """None for the whole pile."""
        return self._for_this_deal(self.rules.pile_take_by_deal)

    @property
    def pile_match(self) -> PileMatch:
        return PileMatch.PAIR if self.pile_is_frozen else self.rules.pile_match

    @property
    def ends_with_no_cards(self) -> bool:
        """Whether the team holds no cards at all once it has gone out."""
        return self.team_size == 1 or self.rules.all_partners_go_out

    @property
    def waits_for_partner(self) -> bool:
        """Whether going out needs the partners to have reached their feet."""
        return self.rules.partner_in_foot and self.team_size > 1

    @property
    def decks(self) -> int:
        return self.rules.decks or self.players + 1

    @property
    def pack(self) -> Mapping[Card, int]:
        return _pack(self.decks, self.rules.jokers_per_deck)

    @property
    def pack_points(self) -> int:
        return sum(self.rules.card_values[card] * count for card, count in self.pack.items())

    @property
    def cards_dealt(self) -> int:
        """How many cards this team is dealt."""
        return self.team_size * sum(self.pile_sizes)

    def missing_books(self, books: Mapping[str, int]) -> dict[str, int]:
        """What a team with these books still needs to go out. Each book fills one place."""
        needed = self.books_to_go_out
        spare_rank_books = sum(
            max(0, count - needed.get(kind, 0))
            for kind, count in books.items()
            if kind not in (CLEAN, DIRTY, WILD)
        )
        held = {**books, CLEAN: books.get(CLEAN, 0) + spare_rank_books}
        lacking = {kind: count - held.get(kind, 0) for kind, count in needed.items()}
        return {kind: count for kind, count in lacking.items() if count > 0}

    def lacks_book_for_red_threes(self, books: Mapping[str, int]) -> bool:
        needed = self.rules.red_threes_need_book
        kinds = {kind for kind, count in books.items() if count}
        if kinds - {DIRTY, WILD}:  # a book of one rank is a clean one too
            kinds.add(CLEAN)
        return needed is not None and needed not in kinds

    def _for_this_deal(self, values: Sequence[T]) -> T:
        # A match played to a target can outlast the list.
        return values[min(self.deal, len(values)) - 1]


STANDARD_TERMS = Terms()


def name_books(books: Mapping[str, int]) -> str:
    """'a clean book and 2 dirty books'."""
    return listed(
        f"{'a' if count == 1 else count} {book_name(kind, count)}"
        for kind, count in books.items()
        if count
    )


@cache
def _pack(decks: int, jokers_per_deck: int) -> Mapping[Card, int]:
    per_deck = {Card.JOKER: jokers_per_deck, Card.RED_THREE: 2, Card.BLACK_THREE: 2}
    return MappingProxyType({card: decks * per_deck.get(card, 4) for card in Card})
