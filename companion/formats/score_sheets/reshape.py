"""Rearranges a worksheet into tables with one header row, one value to a cell, and matches down."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from companion.formats import reading
from companion.formats.cells import as_number, is_blank, is_pair
from companion.formats.dates import is_date
from companion.formats.grid import Row, Sheet
from companion.formats.preview import Findings, Role, Topic
from companion.formats.score_sheets.headings import (
    MATCH_LABEL,
    POINT_WORDS,
    STANDINGS_WORDS,
    deal_label,
    has_word,
    heading_role,
    is_plain,
    plain_role,
    plain_words,
)
from companion.formats.score_sheets.tables import Table, find_tables, has_figures
from companion.scoring.settings import MOST_DEALS
from companion.scoring.wording import quoted

# The middle score of a sheet is seldom higher for deals, or lower for whole matches.
USUAL_DEAL, USUAL_MATCH = 3000, 4000

_ROWS_TO_JUDGE_BY = 30
_NAMES = (Role.TEAM, Role.PLAYER)
_SCORE = r"[-−]?\d[\d,]*\d\d"
_NAME, _RESULT = r"(\D{2,90}?)", rf"(?!20\d\d.20\d\d$)({_SCORE}) ?(?:[-–:/(]|to) ?({_SCORE})\)?"
# Cells with several values, and the headings for them. Without any, the heading is repeated.
_SEVERAL_VALUES = [
    (re.compile(pattern, re.IGNORECASE), headings)
    for pattern, headings in (
        (_RESULT, ()),
        (rf"{_NAME} (?:vs?\.?|versus) {_NAME}", ("Team", "Team")),
        (rf"{_NAME} (?:beat|def\.?|over) {_NAME},? {_RESULT}", ("Team", "Team", "Score", "Score")),
        (rf"{_NAME} ({_SCORE})[,;] {_NAME} ({_SCORE})", ("Team", "Score", "Team", "Score")),
        (rf"(\D{{2,40}}(?:[&/+]| and )\D{{2,40}}?)[ :(]+({_SCORE})\)?", ("Team", "Score")),
        (r"[ ,;/]+".join([r"(-?\d{1,4})"] * 4), ("R1", "R2", "R3", "R4")),
    )
]


def reshaped_tables(rows: Sheet, findings: Findings) -> Iterator[Table]:
    for table in find_tables(_split_cells(_turned(rows))):
        for block in map(_join_header_rows, _side_by_side(table)):
            _join_partners(block, findings)
            yield from (each for each in _split_matches(block, findings) if each.body)


def _turned(rows: Sheet) -> Sheet:
    """The sheet on its side, if its first column has the headings: Date, Team 1, Score 1."""
    wide = [row for row in rows if sum(map(bool, row.cells)) > 2]
    if not wide or len(rows) > reading.MOST_COLUMNS:
        return rows
    labels = [plain_role(next(filter(None, row.cells))) for row in wide]
    dated = [r for r in wide if sum(map(is_date, r.cells)) > max(1, len(r.cells) // 2)]
    has_fields = Role.SCORE in labels and Role.DEAL_SCORE not in labels
    has_fields = has_fields and sum(label in _NAMES for label in labels) > 1
    if not (has_fields and not any(map(is_plain, wide[1].cells[2:]))) and (
        len(dated) != 1 or Role.DATE not in labels
    ):
        return rows
    sources = tuple(row.number - 1 for row in wide)
    turned = (
        Row(wide[0].worksheet, column + 1, [row.cell(column) for row in wide], sources, True)
        for column in range(max(len(row.cells) for row in wide))
    )
    return [row for row in turned if any(row.cells)]


def _split_cells(rows: Sheet) -> Sheet:
    """Make several columns of one with cells like '6120-5480' or 'Ann & Ben v Cal & Dot'."""
    sample = [row for row in rows[:_ROWS_TO_JUDGE_BY] if sum(map(bool, row.cells)) > 1]
    for column in reversed(range(max((len(row.cells) for row in sample), default=0))):
        texts = [text for row in sample if (text := row.cell(column))]
        for pattern, headings in _SEVERAL_VALUES:
            if texts and 2 * sum(bool(pattern.fullmatch(t)) for t in texts) >= len(texts):
                rows = [_split_cell(row, column, pattern, headings) for row in rows]
                break
    return rows


def _split_cell(row: Row, column: int, pattern: re.Pattern[str], headings: tuple[str, ...]) -> Row:
    text, width = row.cell(column), max(len(row.cells), column + 1)
    cells: Sequence[str] = [text] + [""] * (pattern.groups - 1)
    if found := pattern.fullmatch(text):
        cells = found.groups()
    elif text and sum(map(bool, row.cells)) > 1 and not re.search(r"\d\d", text):  # a heading
        # Under a team's name, the second figure is its running total.
        cells = headings or (
            ["Score"] * 2
            if heading_role(text) is Role.IGNORE
            else [text] * 2
            if is_plain(text)
            else cells
        )
    split = row.select((*range(column), *[column] * len(cells), *range(column + 1, width)))
    split.cells[column : column + len(cells)] = cells
    return split


def _side_by_side(table: Table) -> list[Table]:
    """Split a table where its first column comes again, or where standings begin beside it."""
    header, width = table.header, table.width
    used = [c for c in range(width) if header.cell(c) or table.filled(c, _ROWS_TO_JUDGE_BY)]

    def label(column: int) -> object:
        deals = [each and each.number for each in map(deal_label, table.filled(column)[:2])]
        role = plain_role(header.cell(column))
        if role in (Role.DEAL, Role.DATE, Role.MATCH) and not MATCH_LABEL.match(
            header.cell(column)
        ):
            return plain_words(header.cell(column))
        return deals in ([1, 2], [50, 90]) and role in (None, Role.MATCH)

    starts = [c for c in used[2:] if label(c) and label(c) == label(used[0])]
    for before, column in pairwise(used):
        is_standings = any(has_word(text, STANDINGS_WORDS) for text in header.cells[column:])
        if column > before + 1 and is_standings and not starts:
            starts.append(column)
    if not starts:
        return [table]
    return [_select(table, range(*span)) for span in pairwise([used[0], *starts, width])]


def _join_header_rows(table: Table) -> Table:
    """Join a header of two rows: 'Ann' above 'Score | Total' is 'Ann Score' and 'Ann Total'."""
    if table.body[1:] and (joined := _join(table.header, table.body[0])):
        return Table(table.titles, joined, table.body[1:])
    if table.titles and (joined := _join(table.titles[-1], table.header)):
        return Table(table.titles[:-1], joined, table.body)
    return table


def _join(upper: Row, lower: Row) -> Row | None:
    counts = Counter(text for text in lower.cells if not is_blank(text))
    repeated = [column for column, text in enumerate(lower.cells) if counts[text] > 1]
    groups = {upper.cell(c) for c in range(repeated[0], len(lower.cells))} if repeated else set()
    is_grouped = len(groups - {""}) > 1 and len(repeated) > 3
    matches = [c for c, text in enumerate(upper.cells) if MATCH_LABEL.match(text) or is_date(text)]
    if len(matches) > 1 and matches[0] and matches[1] > matches[0] + 1 and not is_grouped:
        repeated, is_grouped = list(range(matches[0], len(lower.cells))), True
    if not is_grouped or upper.number + 1 != lower.number or has_figures(lower):
        return None
    cells, group = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        group, own = upper.cell(column) or group, lower.cell(column)
        is_in_group = column in repeated and (column or upper.cell(0)) and group != own
        if is_in_group and own.isdecimal() and not is_plain(group):
            own = f"Round {own}"
        cells.append(f"{group} {own}".strip() if is_in_group else own or upper.cell(column))
    return lower._replace(cells=cells)


def _join_partners(table: Table, findings: Findings) -> None:
    """Where a pad's header has each player in a cell of their own, say who is with whom."""
    header = table.header
    alone = [c for c, t in enumerate(header.cells) if t.isalpha() and not heading_role(t)]
    scored = [c for c in alone if any(map(as_number, table.filled(c)))]
    upper = next((row for row in table.titles[-1:] if row.number + 1 == header.number), header)
    above = {c: t for c in alone if upper is not header and (t := upper.cell(c)) and not is_date(t)}
    if len(alone) == 4 and list(above) == alone[::2]:  # 'Us' over 'Ann | Ben'
        names = [f"{above[alone[n - n % 2]]}: {header.cell(c)}" for n, c in enumerate(alone)]
    elif len(scored) > 1 and list(above) == alone and not any(map(heading_role, above.values())):
        names = [f"{above[column]} & {header.cell(column)}" for column in alone]
    elif len(alone) == 4 and scored == alone[::2] and len(table.body) <= MOST_DEALS:
        names = [f"{header.cell(c)} & {header.cell(c + 1)}" if c in scored else "" for c in alone]
    else:
        return
    text = f"{header.place()}: Is {quoted(names[0])} a team?"
    if ":" in names[0] or findings.ask(Topic.PARTNERS, text, add="Yes", alone="No") == "add":
        joined = dict(zip(alone, names, strict=True))
        table.header = header._replace(cells=[joined.get(c, t) for c, t in enumerate(header.cells)])


def _split_matches(table: Table, findings: Findings) -> list[Table]:
    """Make a table of each match, where they run across: 'Player | Game 1 | Game 2'."""
    header, groups = table.header, defaultdict(list)
    figures = [c for c in range(table.width) if any(map(as_number, table.filled(c, 200)))]
    for column, text in enumerate(header.cells):
        label = MATCH_LABEL.search(text) or (is_date(text) and re.match(r".*\d\b", text))
        if label and column:
            groups[label[0]].append(column)
    is_labelled = len(groups) > 1
    if not is_labelled and _has_one_column_of_names(table, figures):
        bare = [c for c in figures if not is_plain(t := header.cell(c)) or t.isdecimal()]
        if any(
            has_word(text, POINT_WORDS | {"us", "we", "for"})
            for text in header.cells[: max(bare, default=0) + 1]
        ):
            return [table]
        groups = defaultdict(list, {header.cell(column): [column] for column in bare})
    columns = [column for group in groups.values() for column in group]
    if len(groups) < 2 or not _are_matches(table, columns, is_labelled, len(groups), findings):
        return [table]
    tables: list[Table] = []
    for name, group in groups.items():
        each = _select(table, [*range(min(columns)), *group])
        for index, column in enumerate(group, min(columns)):
            each.header.cells[index] = header.cell(column).replace(name, "").strip(" :-") or "Score"
        title = header._replace(cells=[name if is_labelled else f"Game {len(tables) + 1}"])
        tables.append(Table([*table.titles, title], each.header, each.body))
    return tables


def _has_one_column_of_names(table: Table, figures: list[int]) -> bool:
    words = [c for c in range(table.width) if c not in figures and table.filled(c)]
    names = [c for c in words if heading_role(table.header.cell(c)) in _NAMES]
    pairs = [c for c in words[:1] if all(map(is_pair, table.filled(c)))]
    return len(names or pairs) == 1


def _are_matches(
    table: Table, columns: list[int], is_labelled: bool, count: int, findings: Findings
) -> bool:
    scores = [n for column in columns for n in map(as_number, table.filled(column)) if n]
    middle, first = median_low(scores or [0]), table.header.cell(columns[0])
    if is_labelled and (middle > USUAL_MATCH or len(columns) > count or is_date(first)):
        return True
    if middle < (USUAL_DEAL if is_labelled else USUAL_MATCH) and (count == 4 or not is_labelled):
        return findings.choices.answers.get(Topic.EACH_COLUMN) == "match"
    text = f"{table.header.place(columns[0])}: Is {quoted(first)} one deal, or a whole game?"
    return findings.ask(Topic.EACH_COLUMN, text, deal="One deal", match="A whole game") == "match"


def _select(table: Table, columns: Iterable[int]) -> Table:
    kept = tuple(columns)

    def cut(rows: list[Row]) -> list[Row]:
        return [each for row in rows if any((each := row.select(kept)).cells)]

    return Table(cut(table.titles), table.header.select(kept), cut(table.body))
