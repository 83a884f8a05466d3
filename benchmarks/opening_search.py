"""Times `advise` on the slowest hands of 60 cards that a search has found.

python benchmarks/opening_search.py               times the known hands
python benchmarks/opening_search.py --hunt 120    looks for slower ones for two minutes
"""

import argparse
import random
import time
import timeit
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.scoring.cards import NATURALS, WILDS, Card
from companion.scoring.rules import BooksGrow, WildLimit
from companion.scoring.search import advise
from companion.scoring.settings import read_rules
from companion.scoring.terms import Terms

MELDABLE = (*NATURALS, *WILDS)
LARGEST_PACK = {"decks": 12, "jokers_per_deck": 4}
HOUSE_RULES: dict[str, list[object]] = {
    "wild_limit": [limit.value for limit in WildLimit],
    "books_grow": [growth.value for growth in BooksGrow],
    "max_wilds": [None, 2, 3, 7],
    "wild_melds": [True, False],
    "minimums": [[points] for points in (0, 150, 300, 500, 800, 1200, 2000, 100_000)],
    "card_values": [
        {},
        {"2": 0, "Joker": 0},
        dict.fromkeys(NATURALS, 0),
        {str(card): 10 for card in MELDABLE},
        {str(card): 5 + index for index, card in enumerate(MELDABLE)},
    ],
}


@dataclass(frozen=True)
class Case:
    hand: Mapping[str, int]
    top: str
    settings: Mapping[str, object] = field(default_factory=dict)

    def milliseconds(self, repeat: int) -> float:
        """The quickest of several runs, since the others measure the machine's other work."""
        hand = tuple(map(Card, Counter(self.hand).elements()))
        terms, top = Terms(read_rules(self.settings), deal=4), Card(self.top)
        return 1000 * min(timeit.repeat(lambda: advise(hand, terms, top), number=1, repeat=repeat))


LOOSE_RULES = {**LARGEST_PACK, "books_grow": "any", "wild_limit": "up_to_half"}
WORTHLESS_NATURALS = {"card_values": dict.fromkeys(NATURALS, 0)}
SLOWEST = {
    "standard rules": Case(
        {"4": 4, "5": 7, "6": 3, "8": 3, "9": 5, "10": 4, "J": 13, "Q": 4, "K": 3, "A": 6}
        | {"7": 4, "2": 1, "Joker": 3},
        top="A",
    ),
    "house rules, many ranks": Case(
        {"5": 7, "6": 7, "7": 3, "8": 3, "9": 1, "K": 22, "2": 6, "Joker": 11},
        top="K",
        settings={**LOOSE_RULES, "minimums": [800]},
    ),
    "house rules, one long rank": Case(
        {"10": 40, "2": 1, "Joker": 19},
        top="2",
        settings={**LOOSE_RULES, **WORTHLESS_NATURALS, "minimums": [2000]},
    ),
    "house rules, many ties": Case(
        {"5": 5, "6": 1, "8": 1, "Q": 2, "K": 30, "2": 12, "Joker": 9},
        top="K",
        settings={**LOOSE_RULES, **WORTHLESS_NATURALS, "minimums": [2000]},
    ),
}


def measure() -> dict[str, float]:
    """Milliseconds for each of the slowest known hands."""
    return {name: case.milliseconds(repeat=20) for name, case in SLOWEST.items()}


def hunt(start: Case, seconds: float, rng: random.Random) -> Case:
    """Climb from case to slower case. The rules change too, unless they are the standard."""
    slowest, record = start, start.milliseconds(repeat=3)
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        case = slowest
        for _ in range(rng.choice((1, 1, 2, 5, 20))):
            case = _vary(case, rng)
        if case.milliseconds(repeat=1) > record and (taken := case.milliseconds(repeat=5)) > record:
            slowest, record = case, taken
    return slowest


def _vary(case: Case, rng: random.Random) -> Case:
    if case.settings and rng.random() < 0.3:
        name = rng.choice(list(HOUSE_RULES))
        return replace(case, settings={**case.settings, name: rng.choice(HOUSE_RULES[name])})
    if rng.random() < 0.1:
        return replace(case, top=str(rng.choice(MELDABLE)))
    hand = Counter(case.hand)
    source = rng.choice(list(hand))
    moved = rng.randint(1, min(hand[source], 6))
    hand[source] -= moved
    hand[str(rng.choice(MELDABLE))] += moved
    return replace(case, hand=dict(+hand))


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the opening search.")
    parser.add_argument("--hunt", type=float, metavar="SECONDS", help="look for slower hands")
    if seconds := parser.parse_args().hunt:
        for name, start in SLOWEST.items():
            case = hunt(start, seconds / len(SLOWEST), random.Random())
            print(f"{name}: {case.milliseconds(repeat=20):.1f} ms for {case}")
    else:
        for name, milliseconds in measure().items():
            print(f"{name}: {milliseconds:.1f} ms")


if __name__ == "__main__":
    main()
