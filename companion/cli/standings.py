"""The command that ranks the players."""

import json
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli.options import data_option, group_option, json_option, opened_group
from companion.scoring.wording import counted, percent, rounded

if TYPE_CHECKING:
    from companion.services.record_book.standings import Standing

_DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option("--from", "first", type=_DATE, metavar="DATE", help="The first day, as 2026-03-14.")
@click.option("--to", "last", type=_DATE, metavar="DATE", help="The last day, which is included.")
@click.option(
    "--by",
    type=click.Choice(["share", "average", "points"], case_sensitive=False),
    default="share",
    help="The share of matches won (the default), points per match, or all points.",
)
@click.option(
    "--min-matches",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="Leave out those who played fewer.",
)
@json_option
@data_option
@group_option
def standings(
    first: datetime | None,
    last: datetime | None,
    by: str,
    min_matches: int,
    as_json: bool,
    data: Path | None,
    group_name: str | None,
) -> None:
    """Rank the players of finished matches."""
    from companion.services.record_book.results import Period, load_results
    from companion.services.record_book.standings import RankBy, player_standings

    if first and last and last < first:
        raise click.ClickException("--to is before --from. Swap them.")
    period = Period(first.date() if first else None, last.date() if last else None)
    with opened_group(data, group_name) as group_id:
        results = period.select(load_results(group_id))
        ranked = player_standings(results, RankBy(by), max(min_matches, 1)).ranked
        if as_json:
            click.echo(json.dumps([_as_json(row) for row in ranked]))
        elif ranked:
            click.echo(_as_text(ranked))
        elif results:
            click.echo(f"Nobody has played {counted(min_matches, 'match', 'matches')}.")
        else:
            click.echo(f"No match was finished{'' if period.is_all_time else ' on those dates'}.")
    if by != "share" and len({team.rules_key for team in results}) > 1:
        click.echo("These points were scored under more than one set of rules.", err=True)


def _as_json(row: "Standing") -> dict[str, Any]:
    return {
        "player": row.players[0].name,
        "played": row.results.played,
        "won": row.results.won,
        "share": float(row.results.share),
        "points": row.points,
        "average": float(row.average),
    }


def _as_text(ranked: "list[Standing]") -> str:
    table = [["", "Player", "Played", "Won", "Share", "Points", "Average"]]
    for row in ranked:
        played, won, share = row.results.played, row.results.won, percent(row.results.share)
        figures = [f"{played:,}", f"{won:,}", share, f"{row.points:,}", f"{rounded(row.average):,}"]
        table.append([str(row.place), row.players[0].name, *figures])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map("{:{}{}}".format, cells, "><>>>>>", widths)) for cells in table)
