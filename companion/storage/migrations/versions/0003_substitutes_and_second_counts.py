"""Substitutes, conceded matches, settled ties, and which phone made a tap"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("matches", sa.Column("conceded", sa.Integer()))
    op.add_column("matches", sa.Column("tie_winner", sa.Integer()))
    op.add_column("seats", sa.Column("from_deal", sa.Integer()))
    op.add_column("seats", sa.Column("takes_seat", sa.Integer()))
    op.add_column("taps", sa.Column("phone", sa.String()))
    op.add_column("taps", sa.Column("revision", sa.Integer()))
