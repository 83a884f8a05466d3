"""A pad with rows such as "Books" and "Cards" under each deal, guessed as columns would be."""

from dataclasses import dataclass

from companion.formats.cells import as_number, is_blank
from companion.formats.grid import Row
from companion.formats.preview import Role
from companion.formats.score_sheets.headings import deal_label, heading_role, plain_words
from companion.formats.score_sheets.layout import Layout
from companion.formats.score_sheets.parts import guess_parts, is_whole, uncounted_books
from companion.formats.score_sheets.samples import ROWS_TO_GUESS_BY, Sample
from companion.formats.score_sheets.tables import Table

_OF_A_SCORE = (Role.SCORE, Role.PENALTY, Role.TOTAL, Role.WENT_OUT)


@dataclass(frozen=True)
class PartRows:
    roles: dict[str, Role]  # by `part_name`
    uncounted_books: Row | None = None


def part_name(label: str) -> str:
    """'books' for both 'Books' and 'Round 1 books'. Blank for a deal's own row."""
    deal = deal_label(label)
    return deal.part if deal else plain_words(label)


def guess_part_rows(table: Table, plan: Layout) -> PartRows:
    deals = _rows_by_deal(table, plan) if plan.is_pad else []
    first_rows = {name: row for deal in reversed(deals) for name, row in deal.items()}
    names = [name for name in first_rows if heading_role(name) in _OF_A_SCORE]
    # Turned on its side, the pad has a row for each deal and team.
    rows = [
        Row("", 0, [deal[n].cell(side.scores[0].column) if n in deal else "" for n in names])
        for deal in deals
        for side in plan.sides
    ]
    samples = [
        Sample(column, name, [text for row in rows if not is_blank(text := row.cell(column))])
        for column, name in enumerate(names)
    ]
    deals_have_points = "" in first_rows
    parts = []
    for sample in samples:
        stands_once = len(sample.cells) <= len(plan.sides) < len(rows)
        if is_whole(sample) and (deals_have_points or stands_once):
            sample.role = Role.TOTAL
        else:
            parts.append(sample)
    guess_parts(parts, rows)
    books = None if deals_have_points else uncounted_books(parts)
    roles = {sample.heading: sample.role for sample in samples}
    return PartRows(roles, first_rows[books.heading] if books else None)


def _rows_by_deal(table: Table, plan: Layout) -> list[dict[str, Row]]:
    """Each deal's rows of figures, by the name of their part."""
    deals: list[dict[str, Row]] = []
    number = None
    for row in table.body[:ROWS_TO_GUESS_BY]:
        label = row.cell(plan.deal)
        if (deal := deal_label(label)) and deal.number != number:
            number = deal.number
            deals.append({})
        figures = (as_number(row.cell(side.scores[0].column)) for side in plan.sides)
        if deals and label and any(figure is not None for figure in figures):
            deals[-1].setdefault(part_name(label), row)
    return deals
