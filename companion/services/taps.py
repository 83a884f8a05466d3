"""Applying taps: each once, in order, however often a phone sends it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from sqlalchemy import select

from companion.keypad.fields import WENT_OUT
from companion.keypad.keys import press
from companion.keypad.side import Edit, TapRefusedError
from companion.keypad.tap import Key, Tap
from companion.keypad.typed import CollisionError
from companion.services.drafts import DealInProgress, lock_deal
from companion.services.errors import NotFoundError
from companion.services.match_editing import notify_phones
from companion.storage.database import db, writing
from companion.storage.models import TapOutcome, TapRecord


def apply_taps(group_id: int, taps: Iterable[Tap]) -> tuple[list[TapRecord], DealInProgress | None]:
    """The committed record of every tap, refused ones too, and the last deal that they were for."""
    records, deal = [], None
    for (draft_id, team), run in groupby(taps, lambda tap: (tap.draft, tap.team)):
        batch = list(run)
        try:
            with writing():
                deal = lock_deal(group_id, draft_id, team)
                records += _apply_to_side(deal, team, batch)
        except NotFoundError:
            records += [
                _record(tap, TapOutcome.LATE, "Their match is no longer here.") for tap in batch
            ]
    return records, deal


def _apply_to_side(deal: DealInProgress, team: int, taps: Sequence[Tap]) -> list[TapRecord]:
    uids = [uid for tap in taps for uid in (tap.id, tap.refers_to)]
    earlier = select(TapRecord).where(TapRecord.draft_id == deal.draft.id, TapRecord.uid.in_(uids))
    known = {record.uid: record for record in db.session.scalars(earlier)}
    before = deal.sides[team]
    for tap in taps:
        if tap.id not in known:
            known[tap.id] = _apply(deal, tap, known.get(tap.refers_to))
            db.session.add(known[tap.id])
    after = deal.sides[team]
    # Other screens show only how far a side is, so most taps need not disturb them.
    if (after.is_begun, after.finished) != (before.is_begun, before.finished):
        notify_phones(deal.record)
    return [known[tap.id] for tap in taps]


def _apply(deal: DealInProgress, tap: Tap, earlier: TapRecord | None) -> TapRecord:
    if not deal.draft.is_open:
        message = (
            f"They were for {deal.match.labels[tap.team]} in deal {deal.draft.number}, "
            "which was closed by then. If they are missing, correct that deal."
        )
        return _record(tap, TapOutcome.LATE, message)
    if earlier and earlier.outcome == TapOutcome.COLLIDED:
        tap = replace(tap, seen=None)  # what it saw was its own refused text
    side = deal.sides[tap.team]
    try:
        edit = _undo(earlier, tap) if tap.key is Key.UNDO else press(side, tap, deal.record.rules)
        _check_only_one_is_out(deal, tap.team, edit)
        if edit != Edit():
            deal.set_side(tap.team, side.edited(edit))
    except CollisionError as error:
        return _record(tap, TapOutcome.COLLIDED, str(error))
    except TapRefusedError as error:
        return _record(tap, TapOutcome.REFUSED, str(error))
    return _record(tap, TapOutcome.KEPT, edit=edit)


def _record(
    tap: Tap, outcome: TapOutcome, message: str = "", edit: Edit | None = None
) -> TapRecord:
    return TapRecord(
        draft_id=tap.draft,
        uid=tap.id,
        team=tap.team,
        description=tap.describe(),
        outcome=outcome,
        message=message,
        edit=edit and edit.to_json(),
    )


def _undo(target: TapRecord | None, tap: Tap) -> Edit:
    if target is None or target.team != tap.team:
        raise TapRefusedError("There is nothing to undo on this phone.")
    return Edit.from_json(target.edit).inverse() if target.edit else Edit()


def _check_only_one_is_out(deal: DealInProgress, team: int, edit: Edit) -> None:
    _, goes_out = edit.fields.get(WENT_OUT, (None, None))
    for other, side in enumerate(deal.sides):
        if goes_out and other != team and WENT_OUT in side.fields:
            raise TapRefusedError(
                f"“Went out” is already ticked for {deal.match.labels[other]}. "
                "If that is wrong, untick it there first."
            )
