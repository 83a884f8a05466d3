"""The group's records. Whoever reached a figure first holds it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from companion.services.statistics import TeamResult
from companion.storage.models import Result

_POINT_RECORDS = {"Best deal": "best_deal", "Best match": "total", "Biggest comeback": "comeback"}
_SHORTEST_STREAK = 2


@dataclass(frozen=True)
class GroupRecord:
    title: str
    figure: int
    unit: str
    players: tuple[int, ...]
    match_id: int


def records(history: Sequence[TeamResult], rules_key: str) -> list[GroupRecord]:
    """Records in points hold under one set of rules. Streaks span them all."""
    alike = [team for team in history if team.rules_key == rules_key]
    found = []
    for title, column in _POINT_RECORDS.items():
        rivals = [team for team in alike if column == "best_deal" or not team.was_conceded]
        best = max(rivals, key=attrgetter(column), default=None)
        if best and (figure := getattr(best, column)) > 0:
            players = best.players
            if best.by_player and column == "best_deal":
                players = tuple(p for p, own in best.by_player.items() if own.best_deal == figure)
            found.append(GroupRecord(title, figure, "points", players, best.match_id))
    return found + _longest_streak(history)


def records_broken(history: Sequence[TeamResult], match_id: int) -> list[GroupRecord]:
    """The earlier records that this match beat. A first match beats none."""
    places = [place for place, team in enumerate(history) if team.match_id == match_id]
    if not places:
        return []
    rules_key = history[places[0]].rules_key
    earlier = {record.title for record in records(history[: places[0]], rules_key)}
    return [
        record
        for record in records(history[: places[-1] + 1], rules_key)
        if record.match_id == match_id and record.title in earlier
    ]


def _longest_streak(history: Sequence[TeamResult]) -> list[GroupRecord]:
    streaks: defaultdict[int, int] = defaultdict(int)
    longest, found = _SHORTEST_STREAK - 1, []
    for team in history:
        won = team.result == Result.WON
        for player in team.players:
            streaks[player] = streaks[player] + 1 if won else 0
        if (
            won
            and (length := max((streaks[player] for player in team.players), default=0)) > longest
        ):
            longest = length
            holders = tuple(player for player in team.players if streaks[player] == length)
            found = [GroupRecord("Longest streak", length, "wins in a row", holders, team.match_id)]
    return found
