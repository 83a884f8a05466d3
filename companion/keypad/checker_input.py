"""Cards tapped into the checker. Nothing is stored: the phone sends all its steps each time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.side import read_cards, read_melds
from companion.scoring.cards import Card, Cards
from companion.scoring.melds import Meld
from companion.scoring.rules import SMALLEST_MELD

SAY = "say:"
PICK = "pick:"
_CARDS = {card.value: card for card in Card}


@dataclass(frozen=True)
class CheckerInput(ABC):
    top: Card | None = None
    awaits_top: bool = False  # the next card is the top of the pile
    unread: tuple[str, NotUnderstoodError] | None = None  # the last step, if it was not understood

    def after(self, steps: Iterable[str]) -> Self:
        states = [self]
        for step in steps:
            if step != "undo":
                states.append(replace(states[-1], unread=None)._take(step))
            elif len(states) > 1:
                states.pop()
        return states[-1]

    def _take(self, step: str) -> Self:
        if step == "top":
            return replace(self, top=None, awaits_top=not (self.top or self.awaits_top))
        if step == "clear":
            return type(self)()
        if card := _CARDS.get(step):
            return self._lay(card, from_pile=self.awaits_top)
        if step.startswith(SAY):
            try:
                return self._hear(step.removeprefix(SAY))
            except NotUnderstoodError as error:
                return replace(self, unread=(step.removeprefix(SAY), error))
        return self._arrange(step)

    @abstractmethod
    def _lay(self, card: Card, *, from_pile: bool) -> Self: ...

    @abstractmethod
    def _hear(self, text: str) -> Self: ...

    @abstractmethod
    def _arrange(self, step: str) -> Self: ...


@dataclass(frozen=True)
class MeldInput(CheckerInput):
    """Melds as the player has arranged them, the top of the pile among them."""

    melds: tuple[Meld, ...] = ()
    selected: int | None = None
    starts_anew: bool = False

    def _lay(self, card: Card, *, from_pile: bool) -> Self:
        place = self._place_for(card, from_pile=from_pile)
        cards = self.melds[place].cards if place < len(self.melds) else ()
        laid = self._with(place, (card, *cards) if from_pile else (*cards, card))
        return replace(laid, top=card, awaits_top=False) if from_pile else laid

    def _place_for(self, card: Card, *, from_pile: bool) -> int:
        new = len(self.melds)
        if self.starts_anew:
            return new
        if card.is_wild and not from_pile:
            return new if self.selected is None else self.selected
        rank = None if card.is_wild else card
        # A natural also joins wild cards that were tapped first and are no meld yet.
        fitting = [
            place
            for place, meld in enumerate(self.melds)
            if (meld.rank == rank and not meld.is_book)
            or (place == self.selected and meld.rank is None and len(meld.cards) < SMALLEST_MELD)
        ]
        return fitting[0] if fitting else new

    def _hear(self, text: str) -> Self:
        melds = self.melds + read_melds(text)
        return replace(self, melds=melds, selected=len(melds) - 1 if melds else None)

    def _arrange(self, step: str) -> Self:
        picks = {f"{PICK}{place}": place for place in range(len(self.melds))}
        if step in picks:
            return replace(self, selected=picks[step], starts_anew=False)
        if step == "new":
            return replace(self, selected=None, starts_anew=True)
        if step == "less" and self.selected is not None:
            return self._with(self.selected, self.melds[self.selected].cards[:-1])
        return self

    def _with(self, place: int, cards: Cards) -> Self:
        melds = (*self.melds[:place], *([Meld(cards)] if cards else []), *self.melds[place + 1 :])
        top = self.top if any(self.top in meld.cards for meld in melds) else None
        selected = place if cards else None
        return replace(self, melds=melds, selected=selected, top=top, starts_anew=False)


@dataclass(frozen=True)
class HandInput(CheckerInput):
    """A whole hand in any order, without the top of the pile."""

    hand: Cards = ()
    selected: Card | None = None

    def _lay(self, card: Card, *, from_pile: bool) -> Self:
        if from_pile:
            return replace(self, top=card, awaits_top=False)
        return replace(self, hand=(*self.hand, card), selected=card)

    def _hear(self, text: str) -> Self:
        return replace(self, hand=self.hand + read_cards(text))

    def _arrange(self, step: str) -> Self:
        if step == "less" and self.selected in self.hand:
            place = self.hand.index(self.selected)
            return replace(self, hand=self.hand[:place] + self.hand[place + 1 :])
        return replace(self, selected=_CARDS.get(step.removeprefix(PICK), self.selected))
