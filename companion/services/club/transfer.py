"""A club on its way into a file, and out of one."""

from dataclasses import replace
from datetime import date

from sqlalchemy import select

from companion.club.night import Club, Night
from companion.scoring.match import name_key
from companion.services.club import members, seasons
from companion.services.club.night_editing import add_night, assign_night
from companion.services.club.nights import find_nights, to_night
from companion.services.players import find_or_add_players
from companion.storage.database import db
from companion.storage.models import NightRecord


def exported_club(group_id: int) -> Club:
    records = [*find_nights(group_id), *find_nights(group_id, binned=True)]
    return Club(
        members=tuple(player.name for player in members.members(group_id)),
        wishes=tuple(members.wishes(group_id).values()),
        nights=tuple(map(to_night, sorted(records, key=lambda night: (night.played, night.id)))),
        seasons=tuple(seasons.seasons(group_id).values()),
    )


def new_in_club(group_id: int, in_file: Club) -> Club:
    """What a file would add or bring up to date. The group's own wishes and seasons stay."""
    if in_file == Club():
        return in_file
    ours = exported_club(group_id)
    listed = set(map(name_key, ours.members))
    wishes = list(ours.wishes)
    for wish in in_file.wishes:
        wishes += [] if members.clash(wish, wishes) else [wish]
    new_seasons = {name_key(season.name): season for season in in_file.seasons}
    for season in ours.seasons:
        new_seasons.pop(name_key(season.name), None)
    stored = {night.key: night for night in ours.nights}
    nights = [night for night in in_file.nights if _is_news(night, stored.get(night.key))]
    run_here = _days_run_here(ours)
    return Club(
        members=tuple(name for name in in_file.members if name_key(name) not in listed),
        wishes=tuple(wishes[len(ours.wishes) :]),
        nights=tuple(night for night in nights if night.seated or night.played not in run_here),
        seasons=tuple(new_seasons.values()),
    )


def _days_run_here(club: Club) -> set[date]:
    """A tally of such a day would count its scores twice."""
    return {night.played for night in club.nights if night.seated and not night.binned}


def add_club(group_id: int, in_file: Club, import_id: int) -> None:
    """Under the group's lock."""
    new = new_in_club(group_id, in_file)
    for player in find_or_add_players(group_id, new.members).values():
        player.in_club = True
    for wish in new.wishes:
        members.store_wish(group_id, wish)
    for season in new.seasons:
        seasons.store_season(group_id, season)
    for night in new.nights:
        record = db.session.scalar(select(NightRecord).filter_by(group_id=group_id, key=night.key))
        if record is None or record.binned:
            record = record or add_night(group_id, night)
            record.import_id = import_id
        assign_night(record, night)
        came = {name_key(attendee.name) for attendee in night.attendees}
        record.attendances = [each for each in record.attendances if each.player.key in came]
        record.revision += 1


def nights_added_by(import_id: int) -> list[NightRecord]:
    query = select(NightRecord).filter_by(import_id=import_id, binned=False)
    return list(db.session.scalars(query.order_by(NightRecord.played)))


def _is_news(night: Night, stored: Night | None) -> bool:
    """A night replaces its earlier self once it has gone further, or its tally was changed."""
    if stored is None or stored.binned or night.binned:
        return stored is None or (stored.binned and not night.binned)
    if night.seated or stored.seated:
        return night.seated > stored.seated
    theirs, ours = (
        {replace(attendee, name=name_key(attendee.name)) for attendee in each.attendees}
        for each in (night, stored)
    )
    return theirs != ours
