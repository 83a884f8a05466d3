"""Every result of a group, read once for its statistics and records."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import String, cast, func, select

from companion.storage.database import db
from companion.storage.models import MatchRecord, Player, Seat, Shelf, Status, TeamRecord


class Showing(NamedTuple):
    """How one team did in one finished match."""

    players: tuple[int, ...]
    rules_key: str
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


def load_season(group_id: int) -> list[Showing]:
    """Oldest first. Unfinished and binned matches count in no result."""
    lineup = select(func.aggregate_strings(cast(Seat.player_id, String), " "))
    query = (
        select(
            lineup.where(Seat.team_id == TeamRecord.id).scalar_subquery(),
            MatchRecord.rules_key,
            *(getattr(TeamRecord, column) for column in Showing._fields[2:]),
        )
        .join_from(MatchRecord, TeamRecord)
        .where(
            MatchRecord.group_id == group_id,
            MatchRecord.shelf == Shelf.SHOWN,
            MatchRecord.status == Status.FINISHED,
        )
        .order_by(MatchRecord.day, MatchRecord.id, TeamRecord.position)
    )
    player_ids = cache(lambda text: tuple(sorted(map(int, text.split()))))
    rows = db.session.connection().execute(query)
    return [Showing(player_ids(players), *figures) for players, *figures in rows]


def player_names(group_id: int) -> dict[int, str]:
    players = db.session.scalars(select(Player).filter_by(group_id=group_id))
    return {player.id: player.name for player in players}
