"""Whole copies between PostgreSQL and a SQLite file of the same schema version."""

from pathlib import Path

from sqlalchemy import URL, Connection, MetaData

from companion.storage.database import direct_connection, sqlite_url
from companion.storage.errors import StorageError
from companion.storage.ids import continue_after, last_ids
from companion.storage.schema import begin_exclusively, migrate, version_of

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
        migrate(target, version_of(source))
        metadata = _tables(source)
        for table in reversed(metadata.sorted_tables):
            target.execute(table.delete())
        _copy_rows(metadata, source, target)
        target.commit()


def _tables(sqlite: Connection) -> MetaData:
    """The tables of the file, since a backup before an upgrade predates today's models."""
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
    continue_after(target, last_ids(source))
