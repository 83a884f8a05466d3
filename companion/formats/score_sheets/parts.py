"""Where a deal's score is written in parts: which of them to add, and which is their sum."""

from collections.abc import Sequence

from companion.formats.cells import as_number
from companion.formats.grid import Row
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import BOOK_WORDS, PART_WORDS, has_word
from companion.formats.score_sheets.samples import Sample, with_role

_POINTS = (Role.SCORE, Role.PENALTY, Role.DEAL_SCORE, *TOTALS)
_SCORE = frozenset({"score"})


def guess_parts(samples: Sequence[Sample], rows: Sequence[Row]) -> None:
    free = [
        s
        for s in samples
        if s.is_free and not s.lists_minimums and (s.said is Role.TOTAL or not s.has_counts)
    ]
    known = [s for s in free if s.said in _POINTS or (s.said is Role.WENT_OUT and s.has_points)]
    unknown = [s for s in free if s.said is None and s.has_points]
    for sample in known or unknown:
        sample.role = (
            sample.said if sample.said and sample.said in (Role.PENALTY, *TOTALS) else Role.SCORE
        )
    if known:
        _guess_unknown_parts(unknown, samples, rows)
    _guess_whole(samples, rows)


def _guess_unknown_parts(
    unknown: Sequence[Sample], samples: Sequence[Sample], rows: Sequence[Row]
) -> None:
    """Beside mere parts, points under a word of the family's own are a part too, or the sum."""
    for sample in unknown:
        added = _added(samples)
        if not added or any(map(is_whole, added)) or _have_total(samples, rows):
            return
        if adds_up(added, sample, rows):
            sample.role = Role.TOTAL
        elif len(set(sample.numbers)) > 1 and not any(number % 5 for number in sample.numbers):
            sample.role = Role.SCORE


def _guess_whole(samples: Sequence[Sample], rows: Sequence[Row]) -> None:
    added = _added(samples)
    for whole in filter(is_whole, added):
        if adds_up([part for part in added if part is not whole], whole, rows):
            whole.role = Role.TOTAL
            return
    if _have_total(samples, rows):
        return
    wholes = [s for s in (*added, *with_role(samples, Role.TOTAL)) if is_whole(s)]
    counted = any(s.has_counts and has_word(s.heading, PART_WORDS) for s in samples)
    scores = [s for s in wholes if has_word(s.heading, _SCORE)] or (wholes if counted else [])
    if scores and added:  # the parts are not all there
        for sample in added:
            sample.role = Role.IGNORE
        scores[0].role = Role.SCORE


def uncounted_books(samples: Sequence[Sample]) -> Sample | None:
    """A column that counts books, where no added column can hold their points."""
    added = [sample.heading for sample in with_role(samples, Role.SCORE)]
    if not added or not all(has_word(heading, PART_WORDS) for heading in added):
        return None
    if any(has_word(heading, BOOK_WORDS | {"bonus", "bonuses"}) for heading in added):
        return None
    counting = (s for s in samples if s.has_counts and has_word(s.heading, BOOK_WORDS))
    return next(counting, None)


def is_whole(sample: Sample) -> bool:
    is_part = has_word(sample.heading, PART_WORDS | {"out"})
    return sample.said in (Role.SCORE, Role.TOTAL) and not is_part


def adds_up(parts: Sequence[Sample], whole: Sample, rows: Sequence[Row]) -> bool:
    """Whether `whole` is the sum of `parts`, or their running sum. One slip changes nothing."""

    def value(sample: Sample, row: Row) -> int:
        number = as_number(row.cell(sample.column)) or 0
        return -abs(number) if sample.role is Role.PENALTY else number

    agreeing, earlier_totals = [], {0}
    for row in rows:
        if parts and (total := as_number(row.cell(whole.column))) is not None:
            agreeing.append(total - sum(value(part, row) for part in parts) in earlier_totals)
            earlier_totals.add(total)
    return 2 * sum(agreeing) > len(agreeing)


def _added(samples: Sequence[Sample]) -> list[Sample]:
    return with_role(samples, Role.SCORE, Role.PENALTY)


def _have_total(samples: Sequence[Sample], rows: Sequence[Row]) -> bool:
    return any(adds_up(_added(samples), total, rows) for total in with_role(samples, *TOTALS))
