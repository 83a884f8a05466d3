"""Applying taps: each once, in order, however often a phone sends it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm.attributes import set_committed_value

from companion.keypad.fields import WENT_OUT
from companion.keypad.keys import press
from companion.keypad.side import Edit, TapRefusedError
from companion.keypad.tap import Key, Tap
from companion.keypad.typed import CollisionError
from companion.services.drafts import DealInProgress, lock_deal
from companion.services.errors import NotFoundError
from companion.services.match_editing import touch
from companion.storage.database import db, writing
from companion.storage.models import Draft, Outcome, TapRecord


class _Done(NamedTuple):
    """A row of `taps`."""

    uid: str
    team: int
    outcome: str
    description: str
    message: str = ""
    edit: list[Any] | None = None


# Plain statements, built once: the ORM's bookkeeping would slow every tap.
_EARLIER = select(*(getattr(TapRecord, column) for column in _Done._fields)).where(
    TapRecord.draft_id == bindparam("draft"), TapRecord.uid.in_(bindparam("uids", expanding=True))
)
_ADD_TAPS = insert(TapRecord)
_SAVE_SIDES = update(Draft).where(Draft.id == bindparam("draft"))


@dataclass(frozen=True)
class Receipt:
    """Given only once the tap is committed."""

    id: str
    outcome: str
    description: str
    message: str


def apply_taps(group_id: int, taps: Iterable[Tap]) -> tuple[list[Receipt], DealInProgress | None]:
    """A receipt for every tap, refused ones too, and the last count as they left it."""
    receipts, deal = [], None
    for (draft_id, team), run in groupby(taps, lambda tap: (tap.draft, tap.team)):
        batch = list(run)
        try:
            with writing():
                deal = lock_deal(group_id, draft_id, team)
                done = _apply_to_side(deal, team, batch)
        except NotFoundError:
            gone = "Their match is no longer here."
            done = [_Done(tap.id, team, Outcome.LATE, tap.describe(), gone) for tap in batch]
        receipts += [Receipt(d.uid, d.outcome, d.description, d.message) for d in done]
    return receipts, deal


def _apply_to_side(deal: DealInProgress, team: int, taps: Sequence[Tap]) -> list[_Done]:
    connection, draft = db.session.connection(), deal.draft
    uids = [uid for tap in taps for uid in (tap.id, _refers_to(tap)) if uid]
    rows = connection.execute(_EARLIER, {"draft": draft.id, "uids": uids})
    known, new = {row.uid: _Done(*row) for row in rows}, []
    before = deal.sides[team]
    for tap in taps:
        if tap.id not in known:
            known[tap.id] = _apply(deal, tap, known.get(_refers_to(tap)))
            new.append(known[tap.id]._asdict() | {"draft_id": draft.id})
    if new:
        connection.execute(_ADD_TAPS, new)
    after = deal.sides[team]
    if after != before:
        sides = [side.to_json() for side in deal.sides]
        connection.execute(_SAVE_SIDES, {"draft": draft.id, "sides": sides})
        set_committed_value(draft, "stored_sides", sides)
    # Other screens show only how far a side is, so most taps need not disturb them.
    if (after.is_begun, after.finished) != (before.is_begun, before.finished):
        touch(deal.record)
    return [known[tap.id] for tap in taps]


def _refers_to(tap: Tap) -> str:
    return tap.target if tap.key is Key.UNDO else tap.follows


def _apply(deal: DealInProgress, tap: Tap, earlier: _Done | None) -> _Done:
    done = _Done(tap.id, tap.team, Outcome.KEPT, tap.describe())
    if not deal.draft.is_open:
        message = (
            f"They were for {deal.match.labels[tap.team]} in deal {deal.draft.number}, "
            "which was closed by then. If they are missing, correct that deal."
        )
        return done._replace(outcome=Outcome.LATE, message=message)
    if earlier and earlier.outcome == Outcome.COLLIDED:
        tap = replace(tap, seen=None)  # what it saw was its own refused text
    side = deal.sides[tap.team]
    try:
        edit = _undo(earlier, tap) if tap.key is Key.UNDO else press(side, tap, deal.match.rules)
        _check_only_one_is_out(deal, tap.team, edit)
        if edit != Edit():
            deal.sides[tap.team] = side.edited(edit)
    except TapRefusedError as error:
        outcome = Outcome.COLLIDED if isinstance(error, CollisionError) else Outcome.REFUSED
        return done._replace(outcome=outcome, message=str(error))
    return done._replace(edit=edit.to_json())


def _undo(target: _Done | None, tap: Tap) -> Edit:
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
