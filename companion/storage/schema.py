"""Schema versions, and moving a database from one to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect

from companion.storage.database import engine_options, lock_server
from companion.storage.errors import StorageError

MIGRATIONS = Path(__file__).parent / "migrations"


@contextmanager
def direct_connection(url: URL) -> Iterator[Connection]:
    """Outside the app's pool, and on SQLite with foreign keys off.

    With them on, a migration that rebuilds a table would delete every row that refers to it.
    """
    try:
        engine = create_engine(url, poolclass=NullPool, **engine_options(url))
    except ImportError:
        raise StorageError('PostgreSQL needs its driver: pip install ".[postgres]".') from None
    with engine.connect() as connection:
        yield connection


def begin_exclusively(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    lock_server(connection)


def known_versions() -> list[str]:
    """Newest first."""
    return _versions(MIGRATIONS)


def version_of(connection: Connection) -> str | None:
    version = MigrationContext.configure(connection).get_current_revision()
    if version is not None and version not in known_versions():
        raise StorageError(
            "These scores were saved by a newer version of the app, and have been left as they "
            "are. Update the app to open them."
        )
    return version


def check_is_empty(connection: Connection) -> None:
    if inspect(connection).get_table_names():
        raise StorageError("The database holds another program’s tables. Choose an empty one.")


def migrate(connection: Connection, version: str = "head") -> None:
    """Within the caller's transaction, so a migration that fails leaves no trace."""
    command.upgrade(alembic_config(connection), version)
    if connection.dialect.name == "sqlite":  # whose foreign keys were off meanwhile
        orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        if orphan:
            raise StorageError(
                f"The table “{orphan.table}” would refer to rows that are gone, "
                "so the scores have been left as they are."
            )


def alembic_config(connection: Connection) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def _versions(folder: Path) -> list[str]:
    return [script.revision for script in ScriptDirectory(folder).walk_revisions()]
