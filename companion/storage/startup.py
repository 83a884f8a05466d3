"""Make the database ready for use, without ever replacing one."""

import os

from sqlalchemy import URL

from companion.config import Config
from companion.storage import backups
from companion.storage.database import DATABASE_FILE, database_url, direct_connection
from companion.storage.errors import DAMAGED, READ_ONLY, StorageError
from companion.storage.schema import (
    begin_exclusively,
    check_is_empty,
    create_tables,
    known_versions,
    migrate,
    version_of,
)


def prepare_database(config: Config) -> URL:
    url = database_url(config)
    if not config.database_url:
        _prepare_folder(config)
    with direct_connection(url) as connection:
        if not backups.is_intact(connection, quick=True):
            raise StorageError(DAMAGED)
        begin_exclusively(connection)
        version = version_of(connection)
        if version is None:
            check_is_empty(connection)
            _check_nothing_is_lost(config)
            create_tables(connection)
        elif version != known_versions()[0]:
            backups.make_backup(config, backups.BackupReason.MIGRATION)
            migrate(connection)
        connection.commit()
    return url


def _prepare_folder(config: Config) -> None:
    config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not backups.has_sqlite_file(config):
        _check_nothing_is_lost(config)  # before connecting, which would make an empty file
    elif not os.access(config.data_dir / DATABASE_FILE, os.W_OK):
        raise StorageError(READ_ONLY)  # SQLite would open it, and only refuse the first tap


def _check_nothing_is_lost(config: Config) -> None:
    # An empty PostgreSQL database beside old backups is the first step of moving to it.
    if not config.database_url and backups.list_backups(config):
        raise StorageError(
            f"The database in {config.data_dir} is missing or empty, but it has backups. Run "
            "“companion restore” to bring one back, or move the backups folder to start afresh."
        )
