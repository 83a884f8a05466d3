"""Reads who plays in a row: from its cells, from the header, or from a list of teams elsewhere."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from companion.formats.cells import is_blank, is_pair, read_players, read_text
from companion.formats.grid import Row
from companion.formats.preview import TOTALS, Findings, Role, Topic
from companion.formats.score_sheets.headings import (
    has_word,
    heading_role,
    plain_role,
    plain_words,
    split_side,
)
from companion.formats.score_sheets.layout import Layout, TeamColumns
from companion.formats.score_sheets.tables import Table
from companion.scoring.match import LONGEST_NAME, Team, name_key

PARTS = (Role.SCORE, Role.PENALTY, Role.WENT_OUT, *TOTALS)
DITTO = ('"', "''", "〃", "”", "ditto", "same")

Legend = dict[str, Team]  # by the key of a team's name


class TeamReader:
    """Reads the teams of one table's rows."""

    def __init__(self, header: Row, layout: Layout, legend: Legend, findings: Findings) -> None:
        self._header, self._layout, self._legend, self._findings = header, layout, legend, findings
        self._above: dict[int, str] = {}
        self._in_place_of_header: dict[TeamColumns, Team] = {}

    def read(self, row: Row, columns: TeamColumns, *, carries: bool = False) -> Team:
        """With `carries`, a row without names is of the team above."""
        if columns.heading:
            team = self._in_place_of_header.get(columns)
            return team or self._header.read(
                columns.figures[0].column, lambda _: self._team(columns.heading)
            )
        texts = [row.cell(column) for column in columns.names]
        is_unnamed = not any(texts) or plain_role(texts[0]) in PARTS
        if texts and ((carries and is_unnamed) or texts[0] in DITTO):
            row = row._replace(
                cells=[self._above.get(c, "") for c in range(max(columns.names) + 1)]
            )
        self._above.update((column, row.cell(column)) for column in columns.names)
        players = self._read_players(row, columns)
        if not players or (len(players) == len(columns.names) == 1):
            return row.read(columns.names[0], self._team)
        name = "" if columns.team is None else row.read(columns.team, _read_name)
        return Team(players, name)

    def read_row_of_names(self, row: Row) -> bool:
        """Note the names in a row without figures. Whether they now head a pad's columns."""
        self._above |= {c: row.cell(c) for c in self._layout.names if row.cell(c)}
        first = {team: team.figures[0].column for team in self._layout.teams if team.heading}
        texts = {row.cell(column) for column in first.values()}
        are_names = len(texts) == len(first) > 0 and all(map(_is_name, texts))
        if are_names and plain_role(row.cell(0)) not in (Role.IGNORE, Role.NOTE):
            self._in_place_of_header = {t: row.read(c, self._team) for t, c in first.items()}
            return True
        return False

    def _read_players(self, row: Row, columns: TeamColumns) -> tuple[str, ...]:
        players: list[str] = []
        for column in (c for c in columns.players if not is_blank(row.cell(c))):
            names = row.read(column, read_players)
            is_surname = players and has_word(self._header.cell(column), {"last", "surname"})
            players += [f"{players.pop()} {names[0]}"] if is_surname else names
        headings = [plain_words(self._header.cell(c)).removeprefix("my ") for c in columns.names]
        if headings in ([], ["partner"]):
            text = f"{self._header.place()}: The sheet does not say whose it is. Who keeps it?"
            keeper = self._findings.ask(Topic.KEEPER, text) or "Us"
            players[:0] = self._header._replace(cells=[keeper]).read(0, read_players)
        return tuple(players)

    def _team(self, text: str) -> Team:
        return self._legend.get(name_key(text)) or _read_named_team(text)


def read_legend(row: Row, legend: Legend) -> None:
    """Note teams that a row introduces, as in 'Us: Ann & Ben' or 'Aces | Ann & Ben'."""
    cells = [text.rstrip(":") for text in row.cells if text]
    pairs = (f"{name}: {players}" for name, players in pairwise(cells) if not is_pair(name))
    for text in (*(piece for cell in cells for piece in re.split(r"[;|]| {2,}", cell)), *pairs):
        with suppress(ValueError):
            if (team := _read_named_team(text.strip())).name and team.players[1:]:
                legend[name_key(team.name)] = team


def read_roster(table: Table, legend: Legend) -> None:
    """Note the teams of a table without scores, which may have a column for each player."""
    players: list[int] = []
    for row in (*table.titles, table.header, *table.body):
        headed = [c for c, text in enumerate(row.cells) if plain_role(text) is Role.PLAYER]
        players = headed or players
        if len(players) > 1 and players[0] and not headed:
            names = " & ".join(filter(None, map(row.cell, players)))
            for name in row.cells[: players[0]]:
                read_legend(row._replace(cells=[name, names]), legend)
        else:
            read_legend(row, legend)


@lru_cache(maxsize=4096)
def _read_named_team(text: str) -> Team:
    """A team such as 'Ann & Ben', 'Aces (Ann & Ben)' or 'Us: Ann'."""
    name, *players = re.split(r" ?[:=(] ?", text[:200].removesuffix(")"), maxsplit=1)
    if players and (is_pair(players[0]) or (": " in text and _is_name(players[0]))):
        return Team(read_players(players[0]), _read_name(name))
    return Team(read_players(text))


def _read_name(text: str) -> str:
    return read_text(text, LONGEST_NAME)


def _is_name(text: str) -> bool:
    is_word = len(text) > 1 and text[0].isalpha() and text.count(" ") < 2
    return is_pair(text) or (is_word and not (heading_role(text) or split_side(text)[0]))
