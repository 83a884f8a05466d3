"""The tables that a number of players make, and whose turn it is for a bye or an odd table."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from companion.club.night import OddNumber, Seating

TABLE_OF_FOUR = 4
# The sizes of the teams at a table of each size.
TEAM_SIZES = {2: (1, 1), 3: (1, 1, 1), 4: (2, 2), 5: (3, 2), 6: (2, 2, 2)}
# The odd tables, by how many players are left over from fours.
_ODD_TABLES: Mapping[OddNumber, Sequence[Sequence[int]]] = {
    OddNumber.THREE: ((), (3, 3, 3), (3, 3), (3,)),
    OddNumber.FIVE: ((), (5,), (5, 5), (5, 5, 5)),
    OddNumber.SIX: ((), (5,), (6,), (5, 6)),
    OddNumber.BYE: ((), (), (), ()),
}


def table_sizes(players: int, odd_number: OddNumber) -> list[int]:
    """Fours first. Where the players are too few for the chosen odd tables, others serve."""
    if players < TABLE_OF_FOUR:
        return [players]
    choices = (odd_number, OddNumber.SIX, OddNumber.THREE)
    options = (_ODD_TABLES[choice][players % TABLE_OF_FOUR] for choice in choices)
    odd = next(sizes for sizes in options if sum(sizes) <= players)
    return [TABLE_OF_FOUR] * ((players - sum(odd)) // TABLE_OF_FOUR) + list(odd)


@dataclass
class Turns:
    """How often each player has had a bye, or an odd table."""

    tonight: Counter[str] = field(default_factory=Counter)
    earlier: Counter[str] = field(default_factory=Counter)

    def take(
        self, count: int, players: Sequence[str], mates: Mapping[str, str], rng: random.Random
    ) -> list[str]:
        """The players whose turn it is. Mates go together, where that is no less fair."""
        waiting = sorted(rng.sample(players, len(players)), key=self._had)
        taken: list[str] = []
        while room := count - len(taken):
            due = [p for p in waiting if self.tonight[p] == self.tonight[waiting[0]]]
            groups = [[p, mates[p]] if mates.get(p) in due else [p] for p in due]
            group = next((each for each in groups if len(each) <= room), due[:1])
            if len(group) == 1 and room % 2 == 0:  # a single would leave a couple one place
                singles = [each[0] for each in groups if len(each) == 1]
                group = singles[:2] if singles[1:] else max(groups, key=len)
            taken += group
            waiting = [player for player in waiting if player not in group]
        self.tonight.update(taken)
        return taken

    def _had(self, player: str) -> tuple[int, int]:
        return self.tonight[player], self.earlier[player]


def count_byes(rounds: Iterable[Seating]) -> Counter[str]:
    return Counter(player for seating in rounds for player in seating.byes)


def count_odd_tables(rounds: Iterable[Seating]) -> Counter[str]:
    tables = (list(chain(*table)) for seating in rounds for table in seating.tables)
    return Counter(player for table in tables if len(table) != TABLE_OF_FOUR for player in table)
