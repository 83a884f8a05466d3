"""Replaced matches and remembered answers of imports"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "earlier_matches",
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("replaced_by", sa.String()),
        sa.ForeignKeyConstraint(
            ["import_id"],
            ["imports.id"],
            name=op.f("fk_earlier_matches_import_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["match_id"],
            ["matches.id"],
            name=op.f("fk_earlier_matches_match_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("import_id", "match_id", name=op.f("pk_earlier_matches")),
    )
    op.create_index(op.f("ix_earlier_matches_match_id"), "earlier_matches", ["match_id"])
    op.add_column(
        "imports", sa.Column("replaced", sa.Integer(), server_default="0", nullable=False)
    )
    op.add_column("imports", sa.Column("headings", sa.String()))
    op.add_column("imports", sa.Column("choices", sa.JSON(none_as_null=True)))
