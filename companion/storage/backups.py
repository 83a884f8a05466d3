"""Backups. Each is a whole SQLite database, also when the app runs on PostgreSQL."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from companion.config import Config
from companion.storage.database import BUSY_SECONDS, DATABASE_FILE, database_url, sqlite_url
from companion.storage.faults import DAMAGED, StorageError, explain
from companion.storage.postgres_copy import copy_from_postgres, copy_into_postgres
from companion.storage.schema import begin_exclusively, direct_connection, migrate, version_of

DAYS_KEPT = 14
MONTHS_KEPT = 24


class Occasion(StrEnum):
    DAILY = "daily"  # the only kind that is ever thinned out
    ASKED = "by-hand"
    MIGRATION = "before-upgrade"
    RESTORE = "before-restore"


def list_backups(config: Config) -> list[Path]:
    """Oldest first."""
    return sorted(_folder(config).glob("*.sqlite"))


def make_backup(config: Config, occasion: Occasion, target: Path | None = None) -> Path:
    """Safe while the app runs. A backup appears whole, or not at all."""
    target = target or _new_path(config, occasion)
    with TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
        copy = Path(scratch, DATABASE_FILE)
        if config.database_url:
            copy_from_postgres(database_url(config), copy)
        else:
            _copy_sqlite(config.data_dir / DATABASE_FILE, copy)
        with direct_connection(sqlite_url(copy)) as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=DELETE")  # one file, with no log
            if not is_intact(connection):
                raise StorageError(DAMAGED)
        copy.replace(target)
    return target


def make_daily_backup(config: Config) -> None:
    def daily() -> list[Path]:
        return [path for path in list_backups(config) if path.stem.endswith(Occasion.DAILY)]

    if any(path.name.startswith(f"{_local_time():%Y-%m-%d}") for path in daily()):
        return
    make_backup(config, Occasion.DAILY)
    last_of_month = {path.name[: len("2026-03")]: path for path in daily()}
    kept = {*daily()[-DAYS_KEPT:], *list(last_of_month.values())[-MONTHS_KEPT:]}
    for path in set(daily()) - kept:
        path.unlink(missing_ok=True)


def restore_backup(config: Config, backup: Path) -> Path | None:
    """Check the backup, then put it in place. Returns where the replaced scores are kept."""
    _folder(config).mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=_folder(config), prefix=".unfinished-") as scratch:
        copy = Path(scratch, DATABASE_FILE)
        _check_and_upgrade(backup, copy)
        replaced = _keep_current(config)
        if config.database_url:
            copy_into_postgres(copy, database_url(config))
        else:
            _copy_sqlite(copy, config.data_dir / DATABASE_FILE)
    return replaced


def is_intact(connection: Connection) -> bool:
    if connection.dialect.name != "sqlite":
        return True
    return bool(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok")


def _check_and_upgrade(backup: Path, copy: Path) -> None:
    unusable = StorageError(f"{backup} is not a whole backup of this app. Nothing was changed.")
    try:
        _copy_sqlite(backup, copy)
        with direct_connection(sqlite_url(copy)) as connection:
            if not is_intact(connection) or version_of(connection) is None:
                raise unusable
            begin_exclusively(connection)
            migrate(connection)
            connection.commit()
    except (DBAPIError, sqlite3.Error) as error:
        if explain(error) == DAMAGED:
            raise unusable from None
        raise


def _keep_current(config: Config) -> Path | None:
    live = config.data_dir / DATABASE_FILE
    if config.database_url:
        with direct_connection(database_url(config)) as connection:
            if version_of(connection) is None:
                return None
    elif not live.exists() or not live.stat().st_size:
        return None
    try:
        return make_backup(config, Occasion.RESTORE)
    except (StorageError, DBAPIError, sqlite3.Error) as error:
        if explain(error) != DAMAGED or config.database_url:
            raise
    # Too damaged to copy, so set its files aside for an expert.
    folder = _new_path(config, Occasion.RESTORE).with_suffix(".damaged")
    folder.mkdir()
    for path in config.data_dir.glob(f"{DATABASE_FILE}*"):
        shutil.move(path, folder)
    return folder


def _copy_sqlite(source: Path, target: Path) -> None:
    # Without a mode, SQLite would make up an empty source where there is none.
    uri = f"{source.absolute().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)) as reader,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writer,
    ):
        reader.backup(writer)


def _folder(config: Config) -> Path:
    return config.data_dir / "backups"


def _new_path(config: Config, occasion: Occasion) -> Path:
    _folder(config).mkdir(mode=0o700, parents=True, exist_ok=True)
    return _folder(config) / f"{_local_time():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite"


def _local_time() -> datetime:
    return datetime.now().astimezone()
