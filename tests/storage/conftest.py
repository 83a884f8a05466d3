import shutil
from types import SimpleNamespace

import pytest

from companion.cli import main
from companion.storage import schema
from companion.storage.backups import restore_backup
from companion.storage.schema import known_versions
from tests.storage.helpers import file_of, released_database
from tests.support.app import POSTGRES

collect_ignore = [] if POSTGRES else ["postgres"]

_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {newest!r}

def upgrade():
    with op.batch_alter_table("matches", recreate={recreate!r}) as matches:
        matches.add_column(sa.Column("place", sa.String()))
    {then}
"""


@pytest.fixture
def on_sqlite(tmp_path):
    """A filled database that is SQLite in every run."""
    return released_database(known_versions()[0], tmp_path / "sqlite")


@pytest.fixture
def backup(tmp_path):
    return file_of(released_database(known_versions()[0], tmp_path / "stick"))


@pytest.fixture
def filled(config, backup):
    restore_backup(config, backup)
    return config


@pytest.fixture
def companion(monkeypatch, capsys):
    """Runs a command in this process."""

    def run(config, *arguments):
        monkeypatch.setenv("COMPANION_DATA", str(config.data_dir))
        monkeypatch.setenv("COMPANION_DATABASE_URL", config.database_url)
        monkeypatch.setenv("COMPANION_PUBLIC_URL", config.public_url)
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def update_app(config, tmp_path, monkeypatch):
    """Gives the app one more migration, which on SQLite rebuilds the table of matches."""

    def update(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        recreate = "auto" if config.database_url else "always"
        script = _MIGRATION.format(newest=known_versions()[0], recreate=recreate, then=then)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return update
