import shutil

import pytest

from companion.storage import schema
from companion.storage.schema import known_versions
from tests.support.app import POSTGRES

collect_ignore = [] if POSTGRES else ["postgres"]

_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", {newest!r}

def upgrade():
    options = dict(recreate={recreate!r}, table_kwargs=dict(sqlite_autoincrement=True))
    with op.batch_alter_table("matches", **options) as matches:
        matches.add_column(sa.Column("place", sa.String()))
    {then}
"""


@pytest.fixture
def update_app(config, tmp_path, monkeypatch):
    """Gives the app one more migration, which on SQLite rebuilds the table of matches."""

    def update(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        recreate = "auto" if config.database_url else "always"
        script = _MIGRATION.format(newest=known_versions()[0], recreate=recreate, then=then)
        (folder / "versions" / "9000_next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return update
