"""A season's league table as a spreadsheet, with a column for each night."""

from collections.abc import Sequence
from datetime import date

from companion.club.league import LeagueRow
from companion.club.standings import NightStanding
from companion.formats.csv import write_csv

_HEADINGS = ("Place", "Player", "Nights", "Points", "Average", "Wins", "Moved", "Tie won on")


def write_league_table(
    rows: Sequence[LeagueRow],
    nights: Sequence[tuple[date, Sequence[NightStanding]]],
    file_format: str,
) -> bytes:
    points = [
        {each.player: each.points if each.scores else "bye" for each in standings}
        for _, standings in nights
    ]
    table: list[list[object]] = [[*_HEADINGS, *(played.isoformat() for played, _ in nights)]]
    for row in rows:
        wins = int(row.wins) if row.wins.denominator == 1 else round(float(row.wins), 2)
        figures = (row.nights, row.points, row.average, wins, row.moved, row.ahead_on or None)
        table.append([row.place, row.player, *figures, *(each.get(row.player) for each in points)])
    if file_format == "csv":
        return write_csv(table)

    from companion.formats.export.workbook import write_workbook

    widths = [7, 24, *[12] * (len(table[0]) - 2)]
    return write_workbook(table, "League table", widths, frozen_columns=2)
