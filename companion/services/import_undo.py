"""Taking a finished import back, by way of the bin."""

from dataclasses import dataclass

from sqlalchemy import func, select, update

from companion.services.club.transfer import nights_added_by
from companion.services.groups import editing_group, find_owned
from companion.services.match_editing import move_matches
from companion.storage.database import db
from companion.storage.models import (
    EarlierMatch,
    Import,
    ImportStage,
    MatchRecord,
    NightRecord,
    Visibility,
)

_MATCHES_SHOWN = 6


@dataclass(frozen=True)
class UndoPlan:
    """What undoing an import would do, by the ids of matches."""

    binned: list[int]
    restored: list[int]  # those that the import replaced
    kept: dict[int, int]  # each with the other import whose file holds it too
    nights: list[NightRecord]  # for the bin as well


def plan_undo(group_id: int, import_id: int) -> UndoPlan:
    find_owned(Import, group_id, import_id)
    its = select(MatchRecord.id).filter_by(import_id=import_id, visibility=Visibility.SHOWN)
    also_held = (
        select(EarlierMatch.match_id, func.min(Import.id))
        .join(Import)
        .where(Import.stage == ImportStage.DONE, Import.id != import_id)
        .where(EarlierMatch.replaced_by.is_(None), EarlierMatch.match_id.in_(its))
        .group_by(EarlierMatch.match_id)
    )
    kept = {row[0]: row[1] for row in db.session.execute(also_held)}
    rows = db.session.execute(its.add_columns(MatchRecord.imported_as))
    binned = {match_id: fingerprint for match_id, fingerprint in rows if match_id not in kept}
    replaced = (
        select(EarlierMatch.match_id, EarlierMatch.replaced_by)
        .join(MatchRecord)
        .where(EarlierMatch.import_id == import_id, MatchRecord.visibility == Visibility.BIN)
    )
    successors = set(binned.values()) - {None}
    restored = [match_id for match_id, by in db.session.execute(replaced) if by in successors]
    staying = select(MatchRecord.night_key).where(
        MatchRecord.group_id == group_id,
        MatchRecord.visibility == Visibility.SHOWN,
        MatchRecord.night_key.is_not(None),
    )
    rows_staying = db.session.execute(staying.add_columns(MatchRecord.id))
    in_use = {key for key, match_id in rows_staying if match_id not in binned}
    nights = [night for night in nights_added_by(import_id) if night.key not in in_use]
    return UndoPlan(list(binned), restored, kept, nights)


def undo_import(group_id: int, import_id: int) -> None:
    with editing_group(group_id) as session:
        record = find_owned(Import, group_id, import_id)
        if record.stage != ImportStage.DONE:
            return
        plan = plan_undo(group_id, import_id)
        record.stage = ImportStage.UNDONE
        reason = f"as the import of {record.filename} was undone"
        move_matches(plan.binned, Visibility.BIN, f"Moved to the bin, {reason}")
        move_matches(plan.restored, Visibility.SHOWN, f"Restored from the bin, {reason}")
        for night in plan.nights:
            night.binned, night.revision = True, night.revision + 1
        if plan.kept:  # so that undoing the other import takes them
            heirs = [{"id": match_id, "import_id": other} for match_id, other in plan.kept.items()]
            session.execute(update(MatchRecord), heirs)


def first_to_go(plan: UndoPlan) -> list[MatchRecord]:
    """A few of the matches that would go to the bin, by which to recognise them all."""
    query = select(MatchRecord).where(MatchRecord.id.in_(plan.binned[:_MATCHES_SHOWN]))
    return list(db.session.scalars(query.order_by(MatchRecord.id)))
