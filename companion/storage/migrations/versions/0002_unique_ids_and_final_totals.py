"""Never reuse an id, and mark matches that are known only by their final totals"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

matches = sa.table(
    "matches",
    *map(sa.column, ("id", "rules_name", "settings")),
    sa.column("final_totals_only", sa.Boolean),
)
deals = sa.table("deals", sa.column("match_id"), sa.column("document", sa.JSON))
teams = sa.table(
    "teams", *map(sa.column, ("id", "match_id", "deals", "best_deal")), sa.column("scores", sa.JSON)
)


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        _stop_reusing_ids()
    flag: sa.Column[bool] = sa.Column(
        "final_totals_only", sa.Boolean(), nullable=False, server_default=sa.false()
    )
    op.add_column("matches", flag)
    _mark_final_totals()


def _stop_reusing_ids() -> None:
    never_reuse = {"sqlite_autoincrement": True}
    for table in ("groups", "wrong_codes", "players", "teams", "taps", "changes"):
        with op.batch_alter_table(table, recreate="always", table_kwargs=never_reuse):
            pass
    # Nothing recorded the ids of players who were merged away, so leave room for them.
    op.execute("UPDATE sqlite_sequence SET seq = seq + 1000 WHERE name = 'players' AND seq > 0")


def _mark_final_totals() -> None:
    """The name of the rules was the mark, so a family's own rules of that name lost figures."""
    connection = op.get_bind()
    named = matches.select().where(matches.c.rules_name == "Final totals only")
    for match in connection.execute(named).all():
        documents = connection.scalars(sa.select(deals.c.document).filter_by(match_id=match.id))
        entries = [entry for document in documents for entry in document["teams"]]
        has_one_deal = len(json.loads(match.settings)["minimums"]) == 1
        if has_one_deal and entries and all("total" in entry for entry in entries):
            connection.execute(
                matches.update().filter_by(id=match.id).values(final_totals_only=True)
            )
            continue
        for team in connection.execute(teams.select().filter_by(match_id=match.id)).all():
            mended = {"deals": len(team.scores), "best_deal": max(team.scores, default=0)}
            connection.execute(teams.update().filter_by(id=team.id).values(mended))
