"""The group's records. Whoever reached a figure first holds it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from companion.services.season import Showing
from companion.storage.models import Result

_POINT_RECORDS = {"Best deal": "best_deal", "Best match": "total", "Biggest comeback": "comeback"}
_SHORTEST_STREAK = 2


@dataclass(frozen=True)
class Record:
    title: str
    figure: int
    unit: str
    players: tuple[int, ...]
    match_id: int


def records(season: Sequence[Showing], rules_key: str) -> list[Record]:
    """Records in points hold under one set of rules. Streaks span them all."""
    alike = [showing for showing in season if showing.rules_key == rules_key]
    found = []
    for title, column in _POINT_RECORDS.items():
        best = max(alike, key=attrgetter(column), default=None)
        if best and (figure := getattr(best, column)) > 0:
            found.append(Record(title, figure, "points", best.players, best.match_id))
    return found + _longest_streak(season)


def records_broken(season: Sequence[Showing], match_id: int) -> list[Record]:
    """The earlier records that this match beat. A first match beats none."""
    places = [place for place, showing in enumerate(season) if showing.match_id == match_id]
    if not places:
        return []
    rules_key = season[places[0]].rules_key
    earlier = {record.title for record in records(season[: places[0]], rules_key)}
    return [
        record
        for record in records(season[: places[-1] + 1], rules_key)
        if record.match_id == match_id and record.title in earlier
    ]


def _longest_streak(season: Sequence[Showing]) -> list[Record]:
    streaks: defaultdict[int, int] = defaultdict(int)
    longest, found = _SHORTEST_STREAK - 1, []
    for showing in season:
        won = showing.result == Result.WON
        for player in showing.players:
            streaks[player] = streaks[player] + 1 if won else 0
        if won and (length := max(streaks[player] for player in showing.players)) > longest:
            longest = length
            holders = tuple(player for player in showing.players if streaks[player] == length)
            found = [Record("Longest streak", length, "wins in a row", holders, showing.match_id)]
    return found
