"""A hand, or one meld, as it was said or typed."""

from companion.dictation.side import read_melds
from companion.scoring.cards import Cards


def read_cards(text: str) -> Cards:
    """All the cards in the order given, however they were grouped."""
    return tuple(card for meld in read_melds(text) for card in meld.cards)
