"""Figures on players and partnerships. Each knows how many matches it rests on."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from operator import attrgetter
from typing import Self, TypeVar

from companion.services.season import Showing
from companion.storage.models import Result

FORM_LENGTH = 5
Who = TypeVar("Who")


@dataclass(frozen=True)
class Results:
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, results: Sequence[str]) -> Self:
        counts = Counter(results)
        return cls(counts[Result.WON], counts[Result.DRAWN], counts[Result.LOST])

    @property
    def matches(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def share_won(self) -> float:
        return self.won / self.matches if self.matches else 0


@dataclass(frozen=True)
class Rate:
    """So much per deal, over the deals in which it is known."""

    amount: int
    deals: int
    matches: int

    @classmethod
    def of(cls, showings: Sequence[Showing], amount: str, deals: str) -> Self:
        counts = list(map(attrgetter(deals), showings))
        amounts = compress(map(attrgetter(amount), showings), counts)
        return cls(sum(amounts), sum(counts), sum(map(bool, counts)))

    @property
    def per_deal(self) -> float | None:
        return self.amount / self.deals if self.deals else None


@dataclass(frozen=True)
class PlayerFigures:
    """Results span all rules. Rates hold for one set, since points differ between sets."""

    results: Results
    form: list[str]  # oldest first
    points: Rate
    clean_books: Rate
    dirty_books: Rate
    wild_books: Rate
    going_out: Rate


def matches_by_rules(season: Sequence[Showing]) -> dict[str, int]:
    """The most played first."""
    rules_by_match = {showing.match_id: showing.rules_key for showing in season}
    return dict(Counter(rules_by_match.values()).most_common())


def figures_by_player(season: Sequence[Showing], rules_key: str) -> dict[int, PlayerFigures]:
    """Most wins first."""
    theirs = defaultdict(list)
    for showing in season:
        for player in showing.players:
            theirs[player].append(showing)
    figures = {player: _figures(showings, rules_key) for player, showings in theirs.items()}
    return dict(sorted(figures.items(), key=lambda item: _rank(item[1].results)))


def partnerships(season: Sequence[Showing]) -> dict[tuple[int, ...], Results]:
    results = defaultdict(list)
    for showing in season:
        if len(showing.players) > 1:
            results[showing.players].append(showing.result)
    return _ranked(results)


def partners_of(season: Sequence[Showing], player: int) -> dict[int, Results]:
    results = defaultdict(list)
    for showing in season:
        if player in showing.players:
            for partner in set(showing.players) - {player}:
                results[partner].append(showing.result)
    return _ranked(results)


def head_to_head(season: Sequence[Showing], player: int) -> dict[int, Results]:
    """A win here is finishing ahead of the opponent, whoever took the match."""
    results = defaultdict(list)
    for _, group in groupby(season, attrgetter("match_id")):
        table = list(group)
        for ours in (showing for showing in table if player in showing.players):
            for theirs in (showing for showing in table if showing is not ours):
                lead = ours.total - theirs.total
                result = Result.WON if lead > 0 else Result.LOST if lead else Result.DRAWN
                for opponent in theirs.players:
                    results[opponent].append(result)
    return _ranked(results)


def _figures(showings: Sequence[Showing], rules_key: str) -> PlayerFigures:
    results = [showing.result for showing in showings]
    alike = [showing for showing in showings if showing.rules_key == rules_key]
    return PlayerFigures(
        results=Results.of(results),
        form=results[-FORM_LENGTH:],
        points=Rate.of(alike, "total", "deals"),
        clean_books=Rate.of(alike, "clean_books", "itemised_deals"),
        dirty_books=Rate.of(alike, "dirty_books", "itemised_deals"),
        wild_books=Rate.of(alike, "wild_books", "itemised_deals"),
        going_out=Rate.of(alike, "times_out", "known_endings"),
    )


def _ranked(results: Mapping[Who, Sequence[str]]) -> dict[Who, Results]:
    summed = {who: Results.of(theirs) for who, theirs in results.items()}
    return dict(sorted(summed.items(), key=lambda item: _rank(item[1])))


def _rank(results: Results) -> tuple[int, float]:
    """Wins before the share won, so that one lucky match tops no table."""
    return -results.won, -results.share_won
