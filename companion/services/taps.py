"""Applying taps: each once, in order, however often a phone sends it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from sqlalchemy import bindparam, select

from companion.counting.fields import WENT_OUT
from companion.counting.keypad import press
from companion.counting.side import Edit, TapRefusedError
from companion.counting.tap import Key, Tap
from companion.counting.typed import CollisionError
from companion.services.bookkeeping import touch
from companion.services.drafts import Count, lock_count
from companion.services.errors import NotFoundError
from companion.storage.database import writing
from companion.storage.models import Outcome, TapRecord

_EARLIER_TAPS = select(TapRecord).where(
    TapRecord.draft_id == bindparam("draft"), TapRecord.uid.in_(bindparam("uids", expanding=True))
)


@dataclass(frozen=True)
class Receipt:
    """Given only once the tap is committed."""

    id: str
    outcome: str
    description: str
    message: str


def apply_taps(group_id: int, taps: Iterable[Tap]) -> tuple[list[Receipt], Count | None]:
    """A receipt for every tap, refused ones too, and the last count as they left it."""
    receipts, count = [], None
    for (draft_id, team), run in groupby(taps, lambda tap: (tap.draft, tap.team)):
        batch = list(run)
        try:
            records, count = _apply_to_side(group_id, draft_id, team, batch)
        except NotFoundError:
            gone = "Their match is no longer here."
            receipts += [Receipt(tap.id, Outcome.LATE, tap.describe(), gone) for tap in batch]
        else:
            receipts += [Receipt(r.uid, r.outcome, r.description, r.message) for r in records]
    return receipts, count


def _apply_to_side(
    group_id: int, draft_id: str, team: int, taps: Sequence[Tap]
) -> tuple[list[TapRecord], Count]:
    with writing() as session:
        count = lock_count(group_id, draft_id, team)
        uids = [uid for tap in taps for uid in (tap.id, _refers_to(tap)) if uid]
        earlier = session.scalars(_EARLIER_TAPS, {"draft": draft_id, "uids": uids})
        known = {record.uid: record for record in earlier}
        before = count.sides[team]
        for tap in taps:
            if tap.id not in known:
                known[tap.id] = _apply(count, tap, known.get(_refers_to(tap)))
                session.add(known[tap.id])
        after = count.sides[team]
        if after != before:
            count.draft.sides = count.sides
        # Other screens show only how far a side is, so most taps need not disturb them.
        if (after.is_begun, after.finished) != (before.is_begun, before.finished):
            touch(count.record)
    return [known[tap.id] for tap in taps], count


def _refers_to(tap: Tap) -> str:
    return tap.target if tap.key is Key.UNDO else tap.follows


def _apply(count: Count, tap: Tap, earlier: TapRecord | None) -> TapRecord:
    record = TapRecord(
        uid=tap.id, draft_id=tap.draft, team=tap.team, description=tap.describe(), message=""
    )
    if not count.draft.is_open:
        record.outcome = Outcome.LATE
        record.message = (
            f"They were for {count.match.labels[tap.team]} in deal {count.draft.number}, "
            "which was closed by then. If they are missing, correct that deal."
        )
        return record
    if earlier and earlier.outcome == Outcome.COLLIDED:
        tap = replace(tap, seen=None)  # what it saw was its own refused text
    side = count.sides[tap.team]
    try:
        edit = _undo(earlier, tap) if tap.key is Key.UNDO else press(side, tap, count.match.rules)
        _check_only_one_is_out(count, tap.team, edit)
        if edit != Edit():
            count.sides[tap.team] = side.edited(edit)
        record.outcome, record.edit = Outcome.KEPT, edit.to_json()
    except TapRefusedError as error:
        record.outcome = Outcome.COLLIDED if isinstance(error, CollisionError) else Outcome.REFUSED
        record.message = str(error)
    return record


def _undo(target: TapRecord | None, tap: Tap) -> Edit:
    if target is None or target.team != tap.team:
        raise TapRefusedError("There is nothing to undo on this phone.")
    return Edit.from_json(target.edit).inverse() if target.edit else Edit()


def _check_only_one_is_out(count: Count, team: int, edit: Edit) -> None:
    _, goes_out = edit.fields.get(WENT_OUT, (None, None))
    for other, side in enumerate(count.sides):
        if goes_out and other != team and WENT_OUT in side.fields:
            raise TapRefusedError(
                f"“Went out” is already ticked for {count.match.labels[other]}. "
                "If that is wrong, untick it there first."
            )
