"""Player against player and couple against couple.

A win here is finishing ahead of the other, whoever took the match.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import accumulate, combinations, product, takewhile
from typing import NamedTuple

from companion.services.record_book.results import (
    Lineup,
    Results,
    TeamResult,
    WinsAndLosses,
    by_match,
)
from companion.storage.models import Player, Result

_REVERSED = {Result.WON: Result.LOST, Result.DRAWN: Result.DRAWN, Result.LOST: Result.WON}
_STEP = {Result.WON: 1, Result.DRAWN: 0, Result.LOST: -1}

_Counts = defaultdict[tuple[Lineup, Lineup], Counter[str]]


class Meeting(NamedTuple):
    ours: TeamResult
    theirs: TeamResult
    result: Result


@dataclass(frozen=True)
class HeadToHead:
    players: Lineup
    rivals: Lineup
    results: WinsAndLosses


@dataclass(frozen=True)
class Rivalry(HeadToHead):
    meetings: list[Meeting]  # oldest first

    @property
    def leads(self) -> list[int]:
        """Wins less losses, before the first meeting and after each."""
        return list(accumulate((_STEP[each.result] for each in self.meetings), initial=0))

    @property
    def current_run(self) -> int:
        """How many of the latest meetings ended as the last did."""
        latest = reversed(self.meetings)
        return len(list(takewhile(lambda each: each.result == self.meetings[-1].result, latest)))


def rivalry(results: Results, players: Lineup, rivals: Lineup) -> Rivalry:
    """A single player counts with any partner, and a couple only as a team of those two."""
    meetings = [
        Meeting(ours, theirs, _result(ours, theirs))
        for teams in by_match(results)
        for ours in teams
        if _is_team_of(ours, players)
        for theirs in teams
        if theirs is not ours and _is_team_of(theirs, rivals)
    ]
    return Rivalry(players, rivals, WinsAndLosses.of(each.result for each in meetings), meetings)


def opponents(results: Results, player: Player) -> list[HeadToHead]:
    """A player against each of the others, the most often met first."""
    counts: _Counts = defaultdict(Counter)
    for ours, theirs, result, times in _lineups_met(results):
        if player in ours:
            for rival in theirs:
                counts[(player,), (rival,)][result] += times
    return _most_met(counts, len(counts))


def main_rivalries(results: Results, most: int) -> tuple[list[HeadToHead], list[HeadToHead]]:
    """The couples, and the players, who met most often. Whoever leads is named first."""
    couples: _Counts = defaultdict(Counter)
    singles: _Counts = defaultdict(Counter)
    for ours, theirs, result, times in _lineups_met(results):
        if len(ours) == len(theirs) == 2 and ours[0].key < theirs[0].key:
            couples[ours, theirs][result] += times
        for player, rival in product(ours, theirs):
            if player.key < rival.key:
                singles[(player,), (rival,)][result] += times
    return (
        [_leader_first(each) for each in _most_met(couples, most)],
        [_leader_first(each) for each in _most_met(singles, most)],
    )


def _is_team_of(team: TeamResult, players: Lineup) -> bool:
    return players[0] in team.players if len(players) == 1 else team.players == players


def _result(ours: TeamResult, theirs: TeamResult) -> Result:
    """A win by concession or a settled tie comes before the totals, and so does giving up."""
    our_finish = (ours.result != Result.LOST, ours.conceded != ours.position, ours.total)
    their_finish = (theirs.result != Result.LOST, theirs.conceded != theirs.position, theirs.total)
    if our_finish == their_finish:
        return Result.DRAWN
    return Result.WON if our_finish > their_finish else Result.LOST


def _lineups_met(results: Results) -> Iterator[tuple[Lineup, Lineup, Result, int]]:
    """How often one lineup had each result against another, from both points of view."""
    counts = Counter(
        (ours.players, theirs.players, _result(ours, theirs))
        for teams in by_match(results)
        for ours, theirs in combinations(teams, 2)
    )
    for (ours, theirs, result), times in counts.items():
        yield ours, theirs, result, times
        yield theirs, ours, _REVERSED[result], times


def _most_met(counts: _Counts, most: int) -> list[HeadToHead]:
    def order(pair: tuple[Lineup, Lineup]) -> tuple[int, list[str]]:
        return -counts[pair].total(), [player.key for player in pair[0] + pair[1]]

    pairs = nsmallest(most, counts, key=order)
    return [HeadToHead(*pair, WinsAndLosses.of(counts[pair])) for pair in pairs]


def _leader_first(pair: HeadToHead) -> HeadToHead:
    results = pair.results
    if results.won >= results.lost:
        return pair
    reverse = WinsAndLosses(results.lost, results.drawn, results.won)
    return HeadToHead(pair.rivals, pair.players, reverse)
