import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from companion.config import Config
from companion.storage.backups import list_backups
from companion.storage.database import database_url
from companion.storage.errors import StorageError
from companion.storage.models import Base
from companion.storage.schema import direct_connection, known_versions
from companion.storage.startup import prepare_database
from tests.storage.helpers import rows, sql

VERSION = "SELECT version_num FROM alembic_version"


def columns(config):
    with direct_connection(database_url(config)) as connection:
        found = inspect(connection).get_multi_columns()
    return {table: [column["name"] for column in each] for (_, table), each in found.items()}


def test_models_and_migrations_agree(config):
    with direct_connection(prepare_database(config)) as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, Base.metadata) == []


def test_they_agree_on_which_ids_sqlite_never_reuses(tmp_path):
    """Alembic does not compare this, and a batch alter drops it unless told."""
    prepare_database(fresh := Config(tmp_path))
    migrated = sql(fresh, "SELECT name FROM sqlite_master WHERE instr(sql, 'AUTOINCREMENT')")
    tables = Base.metadata.tables.values()
    modelled = {table.name for table in tables if table.kwargs.get("sqlite_autoincrement")}
    assert {name for (name,) in migrated} == modelled


def test_a_start_with_nothing_to_upgrade_makes_no_backup(config):
    prepare_database(config)
    prepare_database(config)
    assert list_backups(config) == []


def test_an_upgrade_is_backed_up_first_and_keeps_every_child_row(filled, update_app):
    before, old_version = rows(filled), known_versions()[0]
    update_app()
    prepare_database(filled)
    assert (sql(filled, VERSION), columns(filled)["matches"][-1]) == ([("next",)], "place")
    (saved,) = list_backups(filled)
    assert saved.name.endswith("-before-upgrade.sqlite")
    assert sql(saved, VERSION) == [(old_version,)]
    assert rows(filled) == rows(saved) == before


def test_without_its_backup_there_is_no_upgrade(filled, update_app, companion):
    before = columns(filled)
    (filled.data_dir / "backups").rmdir()
    (filled.data_dir / "backups").write_text("in the way")
    update_app()
    assert "cannot be written to" in companion(filled, "group", "list").err
    assert columns(filled) == before


def test_a_failing_migration_leaves_no_trace(filled, update_app):
    before = rows(filled), columns(filled), sql(filled, VERSION)
    update_app(then='op.execute("DELETE FROM taps"); op.drop_table("changes"); 1 / 0')
    with pytest.raises(ZeroDivisionError):
        prepare_database(filled)
    assert (rows(filled), columns(filled), sql(filled, VERSION)) == before


def test_a_migration_that_orphans_rows_is_taken_back(on_sqlite, update_app):
    before = rows(on_sqlite)
    update_app(then='op.execute("DELETE FROM drafts")')
    with pytest.raises(StorageError, match="“taps” would refer to rows that are gone"):
        prepare_database(on_sqlite)
    assert rows(on_sqlite) == before
