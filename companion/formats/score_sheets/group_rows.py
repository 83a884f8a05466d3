"""Decides which match a row belongs to. Few sheets number their matches."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.formats import reading
from companion.formats.dates import WrittenDate
from companion.formats.grid import CellError, Row
from companion.formats.score_sheets.partial_match import PartialMatch, Slot
from companion.scoring.match import Team


class RowDetails(NamedTuple):
    """What a row says about its match."""

    date: WrittenDate | None
    number: str
    teams: Sequence[Team]
    slots: Sequence[Slot]  # none where deals are only counted off
    deal: int | None  # where the row names one


class RowGrouper:
    def __init__(self) -> None:
        self.drafts: list[PartialMatch] = []
        self.current: PartialMatch | None = None
        self._by_name: dict[tuple[WrittenDate | None, str], PartialMatch] = {}
        self._is_divided = False

    def divide(self) -> None:
        """A header or a gap ends the match, unless the next row plainly goes on with it."""
        self._is_divided = True
        self._by_name.clear()

    def draft_for(self, row: Row, told: RowDetails) -> PartialMatch:
        draft = self._candidate(told)
        if draft and draft.holds(told.teams[0], told.slots):
            if draft is self.current and _is_slip(draft, told):
                draft.has_wrong_cell = True
                reason = f"{told.teams[0].label} has deal {told.deal} twice in one match."
                raise CellError(row, None, reason)
            draft = None
        if draft is None or not draft.seats(told.teams):
            draft = PartialMatch(row)
            self.drafts.append(draft)
            reading.check_count(len(self.drafts), reading.MOST_MATCHES, "matches")
        draft.date = draft.date or told.date
        draft.number = draft.number or told.number
        if told.date or told.number:
            self._by_name[told.date, told.number] = draft
        self.current, self._is_divided = draft, False
        return draft

    def _candidate(self, told: RowDetails) -> PartialMatch | None:
        current = self.current
        if current and _goes_on(current, told):
            return current
        if current and not self._is_divided and _agrees(current, told):
            return current
        return self._by_name.get((told.date, told.number))  # in a sheet sorted by team


def _agrees(draft: PartialMatch, told: RowDetails) -> bool:
    """A blank date or number is that of the row above."""
    return told.date in (None, draft.date) and told.number in ("", draft.number)


def _goes_on(draft: PartialMatch, told: RowDetails) -> bool:
    """The next deal, even on another day or page, or the opponents of a team still alone."""
    if draft.number and told.number not in ("", draft.number):
        return False
    last = draft.last_deal(told.teams[0])
    if last:
        return told.deal == last + 1
    return len(draft.lines) == 1 and (draft.date is None or told.date in (None, draft.date))


def _is_slip(draft: PartialMatch, told: RowDetails) -> bool:
    """A deal that comes again starts the next match only if the last one began with it."""
    last = draft.last_deal(told.teams[0])
    if told.deal is None:
        return False
    first_told = next(iter(draft.lines.values())).first_deal
    return told.deal not in (1, first_told) or last == 1
