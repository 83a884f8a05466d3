"""The top five of each kind of record. Of equal figures, the earlier is listed first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from heapq import nlargest, nsmallest
from operator import attrgetter

from companion.scoring.pad import places
from companion.services.record_book.results import (
    Lineup,
    Results,
    TeamResult,
    by_match,
    in_name_order,
    under_one_set_of_rules,
)
from companion.storage.models import Player, Result

_TOP = 5
_SHORTEST_STREAK = 2


class RecordKind(StrEnum):
    BEST_DEAL = "Best deal"
    CLOSEST_FINISH = "Closest finish"
    BEST_MATCH = "Best match"
    BIGGEST_COMEBACK = "Biggest comeback"
    LONGEST_STREAK = "Longest streak"


@dataclass(frozen=True)
class Feat:
    figure: int
    players: Lineup
    team: TeamResult  # in the match where it was done, or a streak's last
    against: Lineup = ()  # the runners-up of a close finish


@dataclass(frozen=True)
class TopFive:
    kind: RecordKind
    feats: list[Feat]
    rules_key: str | None  # None where all rules count

    @property
    def places(self) -> list[int]:
        return places([feat.figure for feat in self.feats])


def top_fives(results: Results, rules_key: str) -> list[TopFive]:
    """Each list that has an entry. Points compare under one set of rules, streaks under all."""
    by_deal = [team for team in results if team.deals]
    deal_rules, by_deal = under_one_set_of_rules(by_deal, rules_key)
    played_out = [team for team in results if team.conceded is None]
    match_rules, played_out = under_one_set_of_rules(played_out, rules_key)
    lists = [
        TopFive(RecordKind.BEST_DEAL, _best_deals(by_deal), deal_rules),
        TopFive(RecordKind.CLOSEST_FINISH, _closest_finishes(played_out), match_rules),
        TopFive(RecordKind.BEST_MATCH, _highest(played_out, "total"), match_rules),
        TopFive(RecordKind.BIGGEST_COMEBACK, _highest(by_deal, "comeback"), deal_rules),
        TopFive(RecordKind.LONGEST_STREAK, longest_streaks(results), None),
    ]
    return [each for each in lists if each.feats]


def records_broken(results: Results, match_id: int) -> list[TopFive]:
    """The lists that this match topped when it was played. A first entry breaks no record."""
    indexes = [index for index, team in enumerate(results) if team.match_id == match_id]
    if not indexes:
        return []
    rules_key = results[indexes[0]].rules_key
    earlier = {(each.kind, each.rules_key) for each in top_fives(results[: indexes[0]], rules_key)}
    return [
        each
        for each in top_fives(results[: indexes[-1] + 1], rules_key)
        if each.feats[0].team.match_id == match_id and (each.kind, each.rules_key) in earlier
    ]


def longest_streaks(results: Results, only: Player | None = None) -> list[Feat]:
    """Wins in a row, which a draw ends too. Partners whose streaks end level share an entry."""
    running: dict[Player, tuple[int, int]] = {}  # the length, and the index of the last win
    holders: defaultdict[tuple[int, int], list[Player]] = defaultdict(list)
    for index, team in enumerate(results):
        has_won = team.result == Result.WON
        for player in team.players:
            if only and player is not only:
                continue
            if has_won:
                running[player] = (running[player][0] + 1 if player in running else 1, index)
            elif (streak := running.pop(player, None)) and streak[0] >= _SHORTEST_STREAK:
                holders[streak].append(player)
    for player, streak in running.items():
        if streak[0] >= _SHORTEST_STREAK:
            holders[streak].append(player)
    best = nsmallest(_TOP, holders, key=lambda streak: (-streak[0], streak[1]))
    return [Feat(size, in_name_order(holders[size, end]), results[end]) for size, end in best]


def _best_deals(results: Results) -> list[Feat]:
    # The five best deals are among those of the five teams with the best single deal.
    teams = nlargest(_TOP, results, key=attrgetter("best_deal"))
    teams.sort(key=attrgetter("day", "match_id", "position"))
    return _best(Feat(*scored, team) for team in teams for scored in team.deal_scores())


def _highest(results: Results, column: str) -> list[Feat]:
    figure = attrgetter(column)
    return _best(Feat(figure(t), t.players, t) for t in nlargest(_TOP, results, key=figure))


def _best(feats: Iterable[Feat]) -> list[Feat]:
    return nlargest(_TOP, (feat for feat in feats if feat.figure > 0), key=attrgetter("figure"))


def _closest_finishes(results: Results) -> list[Feat]:
    def margin(teams: list[TeamResult]) -> int:
        *_, second, first = sorted([team.total for team in teams])
        return first - second

    feats = []
    for teams in nsmallest(_TOP, by_match(results), key=margin):
        first, second, *_ = sorted(teams, key=lambda t: (t.result == Result.LOST, -t.total))
        feats.append(Feat(margin(teams), first.players, first, second.players))
    return feats
