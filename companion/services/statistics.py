"""Figures on players and partnerships. Each knows how many matches it rests on."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple, Self, TypeVar

from sqlalchemy import String, cast, func, select

from companion.scoring.pad import score_match
from companion.services.cached_totals import team_totals
from companion.storage.database import db
from companion.storage.models import (
    MatchRecord,
    Player,
    Result,
    Seat,
    Status,
    TeamRecord,
    Visibility,
)

FORM_LENGTH = 5
Who = TypeVar("Who")


class TeamResult(NamedTuple):
    """How one team did in one finished match."""

    players: tuple[int, ...]  # those for whom the result counts
    rules_key: str
    was_conceded: bool
    match_id: int
    result: str
    total: int
    deals: int
    best_deal: int
    comeback: int
    itemised_deals: int
    clean_books: int
    dirty_books: int
    wild_books: int
    known_endings: int
    times_out: int
    # Where a substitute played, each player's figures over their own deals.
    by_player: "Mapping[int, TeamResult] | None" = None


_CACHED = TeamResult._fields[3:-1]


def load_results(group_id: int) -> list[TeamResult]:
    """Every team's result in each finished match outside the bin, oldest first."""
    lineup = select(func.aggregate_strings(cast(Seat.player_id, String), " "))
    query = (
        select(
            lineup.where(Seat.team_id == TeamRecord.id).scalar_subquery(),
            MatchRecord.rules_key,
            MatchRecord.conceded.is_not(None),
            *(getattr(TeamRecord, column) for column in _CACHED),
        )
        .join_from(MatchRecord, TeamRecord)
        .where(
            MatchRecord.group_id == group_id,
            MatchRecord.visibility == Visibility.SHOWN,
            MatchRecord.status == Status.FINISHED,
        )
        .order_by(MatchRecord.day, MatchRecord.id, TeamRecord.position)
    )
    player_ids = cache(lambda text: tuple(sorted(map(int, text.split()))))
    rows = db.session.connection().execute(query)
    results = [TeamResult(player_ids(players), *figures) for players, *figures in rows]
    substituted = select(TeamRecord.match_id).join(Seat).where(Seat.from_deal.is_not(None))
    changed = set(db.session.scalars(substituted))
    return [_with_substitutes(team) if team.match_id in changed else team for team in results]


def _with_substitutes(result: TeamResult) -> TeamResult:
    """Each deal stays with those who played it, and the result with those who played half."""
    record = db.session.get_one(MatchRecord, result.match_id)
    pad = score_match(record.to_match())
    team = next(t for t in record.teams if t.seats[0].player_id in result.players)
    own = {s.player_id: team_totals(pad, team.position, s.player.name) for s in team.seats}
    return result._replace(
        players=tuple(p for p in sorted(own) if 2 * len(own[p]["scores"]) >= len(pad.deals)),
        by_player={
            player: result._replace(**{name: own[player][name] for name in _CACHED[1:]})
            for player in own
        },
    )


def player_names(group_id: int) -> dict[int, str]:
    players = db.session.scalars(select(Player).filter_by(group_id=group_id))
    return {player.id: player.name for player in players}


@dataclass(frozen=True)
class WinsAndLosses:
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
    def of(cls, teams: Sequence[TeamResult], amount: str, deals: str) -> Self:
        counts = list(map(attrgetter(deals), teams))
        amounts = compress(map(attrgetter(amount), teams), counts)
        return cls(sum(amounts), sum(counts), sum(map(bool, counts)))

    @property
    def per_deal(self) -> float | None:
        return self.amount / self.deals if self.deals else None


@dataclass(frozen=True)
class PlayerFigures:
    """Results span all rules. Rates hold for one set, since points differ between sets."""

    results: WinsAndLosses
    form: list[str]  # oldest first
    points: Rate
    clean_books: Rate
    dirty_books: Rate
    wild_books: Rate
    going_out: Rate


def matches_by_rules(history: Sequence[TeamResult]) -> dict[str, int]:
    """How many matches were played by each set of rules, the most played first."""
    rules_by_match = {team.match_id: team.rules_key for team in history}
    return dict(Counter(rules_by_match.values()).most_common())


def figures_by_player(history: Sequence[TeamResult], rules_key: str) -> dict[int, PlayerFigures]:
    """Each player's figures, most wins first."""
    theirs = defaultdict(list)
    for team in history:
        for player in team.by_player or team.players:
            theirs[player].append(team)
    figures = {player: _figures(player, teams, rules_key) for player, teams in theirs.items()}
    return dict(sorted(figures.items(), key=lambda item: _rank(item[1].results)))


def partnerships(history: Sequence[TeamResult]) -> dict[tuple[int, ...], WinsAndLosses]:
    results = defaultdict(list)
    for team in history:
        if len(team.players) > 1:
            results[team.players].append(team.result)
    return _ranked(results)


def partners_of(history: Sequence[TeamResult], player: int) -> dict[int, WinsAndLosses]:
    results = defaultdict(list)
    for team in history:
        if player in team.players:
            for partner in set(team.players) - {player}:
                results[partner].append(team.result)
    return _ranked(results)


def head_to_head(history: Sequence[TeamResult], player: int) -> dict[int, WinsAndLosses]:
    """A win here is finishing ahead of the opponent, whoever took the match."""
    results = defaultdict(list)
    for _, group in groupby(history, attrgetter("match_id")):
        table = list(group)
        for ours in (team for team in table if player in team.players):
            for theirs in (team for team in table if team is not ours):
                beat = (theirs.result == Result.LOST) - (ours.result == Result.LOST)
                lead = (
                    beat or ours.total - theirs.total
                )  # a concession or a settled tie comes first
                result = Result.WON if lead > 0 else Result.LOST if lead else Result.DRAWN
                for opponent in theirs.players:
                    results[opponent].append(result)
    return _ranked(results)


def _figures(player: int, teams: Sequence[TeamResult], rules_key: str) -> PlayerFigures:
    results = [team.result for team in teams if player in team.players]
    alike = [
        team.by_player[player] if team.by_player else team
        for team in teams
        if team.rules_key == rules_key
    ]
    return PlayerFigures(
        results=WinsAndLosses.of(results),
        form=results[-FORM_LENGTH:],
        points=Rate.of(alike, "total", "deals"),
        clean_books=Rate.of(alike, "clean_books", "itemised_deals"),
        dirty_books=Rate.of(alike, "dirty_books", "itemised_deals"),
        wild_books=Rate.of(alike, "wild_books", "itemised_deals"),
        going_out=Rate.of(alike, "times_out", "known_endings"),
    )


def _ranked(results: Mapping[Who, Sequence[str]]) -> dict[Who, WinsAndLosses]:
    summed = {who: WinsAndLosses.of(theirs) for who, theirs in results.items()}
    return dict(sorted(summed.items(), key=lambda item: _rank(item[1])))


def _rank(results: WinsAndLosses) -> tuple[int, float]:
    """Wins before the share won, so that one lucky match tops no table."""
    return -results.won, -results.share_won
