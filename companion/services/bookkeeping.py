"""What every change to a match has in common: its lock, its caches and its list of changes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlalchemy import select

from companion.counting.side import Side
from companion.scoring.match import name_key
from companion.scoring.pad import Pad, score_match
from companion.scoring.rules import DIRTY, WILD
from companion.scoring.settings import rules_title
from companion.scoring.story import comeback
from companion.services.errors import NotFoundError
from companion.storage.database import db, writing
from companion.storage.models import (
    PUBLISHED,
    Change,
    DealRecord,
    Draft,
    MatchRecord,
    Player,
    Result,
    Seat,
    Status,
    TeamRecord,
    now,
    rules_key,
)
from companion.transfer.deal_document import write_deal
from companion.transfer.sheets.finishing import FINAL_TOTALS


def find_match(group_id: int, match_id: int, *, lock: bool = False) -> MatchRecord:
    record = db.session.get(MatchRecord, match_id, with_for_update=lock or None)
    if record is None or record.group_id != group_id or record.shelf not in PUBLISHED:
        raise NotFoundError
    return record


@contextmanager
def editing_match(group_id: int, match_id: int) -> Iterator[MatchRecord]:
    """Change a match under its lock, then bring up to date all that follows from it."""
    with writing():
        record = find_match(group_id, match_id, lock=True)
        yield record
        pad = score_match(record.to_match())
        cache_results(record, pad)
        open_next_deal(record, pad)
        touch(record)


def touch(record: MatchRecord) -> None:
    """Tell the phones that are polling."""
    record.revision += 1
    record.touched_at = now()


def log_change(record: MatchRecord, description: str, **details: Any) -> None:
    db.session.add(Change(match_id=record.id, description=description, **details))


def build_record(group_id: int, pad: Pad, players: Mapping[str, Player]) -> MatchRecord:
    """`players` go by their keys."""
    match = pad.match
    record = MatchRecord(
        group_id=group_id,
        played=match.played,
        note=match.note,
        rules=match.rules,
        rules_name=match.rules_name or rules_title(match.rules),
        first_dealer=match.first_dealer,
        abandoned=match.abandoned,
        teams=[
            TeamRecord(
                position=position,
                name=team.name,
                seats=[
                    Seat(position=seat, player=players[name_key(name)])
                    for seat, name in enumerate(team.players)
                ],
            )
            for position, team in enumerate(match.teams)
        ],
        deals=[
            DealRecord(number=number, document=stored_deal(write_deal(deal)))
            for number, deal in enumerate(match.deals, 1)
        ],
    )
    cache_results(record, pad)
    return record


def stored_deal(document: dict[str, Any]) -> dict[str, Any]:
    """A stored deal stands: a later change may flag it, but never drops it."""
    return {**document, "stands": True}


def open_draft(match_id: int, number: int) -> Draft | None:
    query = select(Draft).filter_by(match_id=match_id, number=number, is_open=True)
    return db.session.scalar(query)


def open_next_deal(record: MatchRecord, pad: Pad) -> None:
    """Ahead of time, so that opening the keypad changes nothing and all phones share one."""
    if not pad.finished and open_draft(record.id, pad.next_deal) is None:
        sides = [Side()] * len(pad.match.teams)
        db.session.add(Draft(match_id=record.id, number=pad.next_deal, sides=sides))


def cache_results(record: MatchRecord, pad: Pad) -> None:
    unfinished = Status.ABANDONED if record.abandoned else Status.PLAYING
    record.status = Status.FINISHED if pad.finished else unfinished
    record.day = record.played.toordinal() if record.played else 0
    record.note_key = name_key(record.note)
    record.rules_key = rules_key(record.settings)
    for team in record.teams:
        _cache_team(team, pad)


def _cache_team(team: TeamRecord, pad: Pad) -> None:
    index = team.position
    entries = [scored.deal.entries[index] for scored in pad.deals]
    itemised = [entry for entry in entries if entry.total is None]
    books: Counter[str] = Counter()
    for entry in itemised:
        books.update(entry.tally(pad.match.rules).books)
    team.scores = [scored.scores[index].total for scored in pad.deals]
    team.total = pad.totals[index]
    team.result = _result(pad, index)
    deal_scores = [] if pad.match.rules_name == FINAL_TOTALS else team.scores
    team.deals = len(deal_scores)
    team.best_deal = max(deal_scores, default=0)
    team.comeback = comeback(pad, index)
    team.itemised_deals = len(itemised)
    team.clean_books = books.total() - books[DIRTY] - books[WILD]
    team.dirty_books = books[DIRTY]
    team.wild_books = books[WILD]
    team.known_endings = sum(scored.deal.ending_is_known for scored in pad.deals)
    team.times_out = sum(entry.went_out for entry in entries)


def _result(pad: Pad, team: int) -> Result | None:
    if not pad.finished:
        return None
    if team not in pad.winners:
        return Result.LOST
    return Result.WON if len(pad.winners) == 1 else Result.DRAWN
