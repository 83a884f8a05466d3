"""Whole copies between PostgreSQL and a SQLite file of the same schema version."""

from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, func, select

from companion.storage.database import sqlite_url
from companion.storage.errors import StorageError
from companion.storage.schema import begin_exclusively, direct_connection, migrate, version_of

_BATCH = 1000


def copy_from_postgres(url: URL, path: Path) -> None:
    with direct_connection(url) as source, direct_connection(sqlite_url(path)) as target:
        source.execution_options(isolation_level="REPEATABLE READ")  # one moment for all tables
        version = version_of(source)
        if version is None:
            raise StorageError("The PostgreSQL database holds no scores to back up.")
        begin_exclusively(target)
        migrate(target, version)
        _copy_rows(_tables(target), source, target)
        target.commit()


def copy_into_postgres(path: Path, url: URL) -> None:
    with direct_connection(sqlite_url(path)) as source, direct_connection(url) as target:
        begin_exclusively(target)
        migrate(target)
        metadata = _tables(source)
        for table in reversed(metadata.sorted_tables):
            target.execute(table.delete())
        _copy_rows(metadata, source, target)
        for table in metadata.sorted_tables:
            if "id" in table.c and table.c.id.type.python_type is int:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                # Never lower, because a rollback does not undo this.
                last = func.greatest(func.max(table.c.id), func.nextval(sequence))
                target.execute(select(func.setval(sequence, last)))
        target.commit()


def _tables(sqlite: Connection) -> MetaData:
    """Read from the file, since a backup before an upgrade predates today's models."""
    metadata = MetaData()
    metadata.reflect(sqlite, only=lambda name, _: name != "alembic_version")
    for table in metadata.sorted_tables:
        for column in table.columns:
            column.type = column.type.as_generic()
            if hasattr(column.type, "none_as_null"):
                column.type.none_as_null = True
    return metadata


def _copy_rows(metadata: MetaData, source: Connection, target: Connection) -> None:
    for table in metadata.sorted_tables:
        rows = source.execute(table.select().execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
