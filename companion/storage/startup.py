"""Make the database ready for use, without ever replacing one."""

from sqlalchemy import URL, Connection, inspect

from companion.config import Config
from companion.storage import backups
from companion.storage.database import database_url
from companion.storage.faults import DAMAGED, StorageError
from companion.storage.schema import (
    begin_exclusively,
    direct_connection,
    known_versions,
    migrate,
    version_of,
)


def prepare_database(config: Config) -> URL:
    url = database_url(config)
    if not config.database_url:
        config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with direct_connection(url) as connection:
        if not backups.is_intact(connection):
            raise StorageError(DAMAGED)
        begin_exclusively(connection)
        version = version_of(connection)
        if version is None:
            _check_is_new(connection, config)
        if version != known_versions()[0]:
            if version:
                backups.make_backup(config, backups.Occasion.MIGRATION)
            migrate(connection)
        connection.commit()
    return url


def _check_is_new(connection: Connection, config: Config) -> None:
    if inspect(connection).get_table_names():
        raise StorageError("The database holds another program’s tables. Choose an empty one.")
    if not config.database_url and backups.list_backups(config):
        raise StorageError(
            f"The database in {config.data_dir} is missing or empty, but it has backups. Run "
            "“companion restore” to bring one back, or move the backups folder to start afresh."
        )
