"""Tables with like headers share one description, so one correction mends a hundred pads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from companion.formats import reading
from companion.formats.cells import as_number, is_blank
from companion.formats.grid import Row, Sheet, column_letters
from companion.formats.preview import Column, Findings, MarkedTable, Role
from companion.formats.score_sheets.columns import FIGURES, Sample, having, propose_roles
from companion.formats.score_sheets.group_rows import TeamScores
from companion.formats.score_sheets.headings import is_plain, plain_words, split_name
from companion.formats.score_sheets.layout import Layout, LayoutError, make_layout
from companion.formats.score_sheets.lines import Line
from companion.formats.score_sheets.parts import Parts
from companion.formats.score_sheets.reshape import reshaped_tables
from companion.formats.score_sheets.tables import Table
from companion.scoring.match import tidy_text
from companion.scoring.wording import listed, quoted

MOST_TABLE_KINDS = 100

_CELLS_TO_JUDGE_BY = 200
_ROWS_SHOWN = 1000
_MOST_ROW_LABELS = 50
_PLAIN_SCORES = (Role.TEAM_SCORE, Role.DEAL_SCORE)


@dataclass
class TableKind:
    name: str
    findings: Findings
    tables: list[Table] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    layouts: dict[Table, Layout] = field(default_factory=dict)
    faults: dict[Table, LayoutError] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    row_labels: list[Column] = field(default_factory=list)

    @property
    def header(self) -> Row:
        return self.tables[0].header

    def choose_roles(self) -> None:
        """Give each column the user's role for it, or else the one proposed."""
        chosen, width = self.findings.choices.roles, max(table.width for table in self.tables)
        self.samples = [Sample(column, self.header.cell(column), []) for column in range(width)]
        for row in (row for table in self.tables for row in table.body):
            for sample, text in zip(self.samples, row.cells, strict=False):
                if text and len(sample.cells) < _CELLS_TO_JUDGE_BY and not is_blank(text):
                    sample.cells.append(text)
        self.samples = [replace(s, role=chosen.get(self._key(s.column))) for s in self.samples]
        propose_roles(self.samples)

    def ask_roles(self) -> None:
        for sample in self.samples:
            self._ask_role(self._column(sample), self.header.place(sample.column), sample.doubts)

    def lay_out(self) -> None:
        """Describe each table. Those that make no score sheet are put down in `faults`."""
        made: dict[tuple[str, ...], Layout] = {}  # a hundred pads may have one header
        for table in self.tables:
            try:
                if (headings := tuple(table.header.cells)) not in made:
                    made[headings] = make_layout(table.header, self.samples)
                self.layouts[table] = made[headings]
            except LayoutError as error:
                self.faults[table] = error

    def choose_parts(self, layout: Layout, teams: Iterable[TeamScores]) -> Parts:
        """Choose the figures to add, by the user's word where there is any, and say which."""
        part_of = {each.column: each.part for team in layout.teams for each in team.figures}
        sources = {  # a part has its own rows, or else its own columns
            part: (self._column(self.samples[column]), self.header.place(column))
            for column, part in reversed(part_of.items())
        }
        first_rows = {line.part: line.row for line in reversed(self.lines) if line.part}
        for part, row in first_rows.items():
            label = next((text for text in row.cells if plain_words(text) == part), part)
            column = Column(f"{self.name}_rows_{part.encode().hex()}", label, "", Role.IGNORE)
            sources[part] = column, row.place()
        keys = [(part, self._key(c)) for c, part in part_of.items() if part not in first_rows]
        keys += [(part, sources[part][0].key) for part in first_rows]
        chosen = self.findings.choices.roles
        said = {part: chosen[key] for part, key in keys if key in chosen}
        parts = Parts(teams, {p: Role.SCORE if r in _PLAIN_SCORES else r for p, r in said.items()})
        for sample in parts.samples:
            column, place = sources.get(sample.heading) or next(iter(sources.values()))
            self._ask_role(column, place, sample.doubts)
            if sample is parts.uncounted_books:
                reason = "counts books, and nothing gives their points. Add each deal’s score."
                self.findings.errors.add(f"{place}: {quoted(column.heading)} {reason}")
        for sample in having(self.samples, *FIGURES):
            part = part_of.get(sample.column, "")
            role = parts.roles.get(part, Role.SCORE) if sample.column in part_of else Role.IGNORE
            if role is Role.SCORE and (layout.is_pad or (layout.has_deals_across and not part)):
                role = Role.TEAM_SCORE if layout.is_pad else Role.DEAL_SCORE
            sample.role = role
        self.row_labels = [
            sources[part][0]._replace(role=parts.roles.get(part) or Role.IGNORE)
            for part in islice(reversed(first_rows), _MOST_ROW_LABELS)
        ]
        self._describe_parts()
        return parts

    def marked(self) -> MarkedTable:
        rows = (
            (row, "Headings" if row is table.header else table.marks.get(row.number, "Left out"))
            for table in self.tables
            for row in (*table.titles, table.header, *table.body)
            if row.cells
        )
        shown = list(islice(rows, _ROWS_SHOWN))
        return MarkedTable(self.header.place(), self._columns(), shown, sum(1 for _ in rows))

    def _key(self, column: int) -> str:
        return f"{self.name}_{column_letters(column).lower()}"

    def _column(self, sample: Sample) -> Column:
        heading, letters = tidy_text(sample.heading[:100]), self.header.column_name(sample.column)
        role = sample.role or Role.IGNORE
        return Column(self._key(sample.column), heading, letters, role, sample.column)

    def _columns(self) -> list[Column]:
        return [self._column(s) for s in self.samples if s.heading or s.cells] + self.row_labels

    def _ask_role(self, column: Column, place: str, roles: Sequence[Role]) -> None:
        if roles:
            name = quoted(column.heading) if column.heading else "this column"
            answers = {role.value: role.label for role in (*roles, Role.IGNORE)}
            self.findings.ask(column.key, f"{place}: What does {name} hold?", **answers)

    def _describe_parts(self) -> None:
        for role, words in (
            (Role.SCORE, "Added up for each deal"),
            (Role.PENALTY, "Taken off"),
            (Role.IGNORE, "Left out"),
        ):
            columns = (each for each in self._columns() if each.role is role)
            names = {quoted(c.heading) if c.heading else f"column {c.letters}": c for c in columns}
            if len(names) > (role is Role.SCORE and not self.row_labels):
                self.findings.notes.add(f"{words}: {listed(names)}.")


def find_kinds(sheets: Sequence[Sheet], findings: Findings) -> list[TableKind]:
    kinds: dict[str, TableKind] = {}
    for rows in sheets:
        is_left_out = f"{rows[0].worksheet}!" in findings.choices.left_out
        if is_left_out:
            findings.skipped.add(f"Worksheet {quoted(rows[0].worksheet)}, as you said.")
        # Its kinds are numbered all the same, or a column's key would depend on what is left out.
        for table in reshaped_tables(rows, Findings() if is_left_out else findings):
            pattern = "|".join(_pattern(table, c) for c in range(table.width)).rstrip("|")
            kind = kinds.setdefault(pattern, TableKind(f"table{len(kinds) + 1}", findings))
            reading.check_count(len(kinds), MOST_TABLE_KINDS, "different kinds of table")
            kind.tables += [] if is_left_out else [table]
    return [kind for kind in kinds.values() if kind.tables]


def _pattern(table: Table, column: int) -> str:
    """A column's heading without the names in it, which change from pad to pad."""
    heading, cells = table.header.cell(column), table.filled(column, _CELLS_TO_JUDGE_BY)
    if is_plain(heading):
        return plain_words(heading).rstrip("0123456789") or "#"
    if cells and all(as_number(text) is None for text in cells):
        return "(words)"
    return f"(name) {split_name(heading)[1]}" if heading else "(figures)" if cells else ""
