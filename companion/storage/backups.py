"""Backups. Each is a whole SQLite database, also when the app runs on PostgreSQL."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.exc import DBAPIError

from companion.config import Config
from companion.storage.database import (
    BUSY_SECONDS,
    DATABASE_FILE,
    IN_USE_LOCK,
    database_url,
    sqlite_url,
)
from companion.storage.errors import BUSY, DAMAGED, StorageError, explain
from companion.storage.postgres_copy import copy_from_postgres, copy_into_postgres
from companion.storage.schema import (
    begin_exclusively,
    check_is_empty,
    direct_connection,
    migrate,
    version_of,
)

DAYS_KEPT = 14
MONTHS_KEPT = 24
STILL_RUNNING = "The app is running on these scores. Stop it, then restore. Nothing was changed."
_UNFINISHED = ".unfinished-"
_ABANDONED_AFTER = timedelta(days=1)
_PATIENCE_MS = 500  # for an app that is just stopping
_OWN_TABLE = "taps"  # in every version, whereas any program may have a version table


class BackupReason(StrEnum):
    DAILY = "daily"  # the only kind that is ever thinned out
    ASKED = "by-hand"
    MIGRATION = "before-upgrade"
    RESTORE = "before-restore"


def list_backups(config: Config) -> list[Path]:
    """Oldest first."""
    return sorted(_folder(config).glob("*.sqlite"))


def make_backup(config: Config, occasion: BackupReason, target: Path | None = None) -> Path:
    """Safe while the app runs. A backup appears whole, or not at all."""
    if not config.database_url and not has_sqlite_file(config):
        raise StorageError(f"There are no scores in {config.data_dir} to back up.")
    if target and not os.access(target.parent, os.W_OK):
        raise StorageError(f"{target.parent} cannot be written to. Choose another folder.")
    target = target or _new_path(config, occasion)
    with _scratch_file(target.parent) as copy:
        if config.database_url:
            copy_from_postgres(database_url(config), copy)
        else:
            _copy_sqlite(config.data_dir / DATABASE_FILE, copy)
        with direct_connection(sqlite_url(copy)) as connection:
            if not is_intact(connection):
                raise StorageError(DAMAGED)
            connection.exec_driver_sql("PRAGMA journal_mode=DELETE")  # one file, with no log
        copy.replace(target)
    return target


def make_daily_backup(config: Config) -> None:
    """Unless today has one. Older ones are thinned out only once the new one is whole."""
    if not _daily_backups(config, f"{local_time():%Y-%m-%d}"):
        _remove_unfinished(config)
        _thin_out(config, make_backup(config, BackupReason.DAILY))


def has_sqlite_file(config: Config) -> bool:
    live = config.data_dir / DATABASE_FILE
    return live.exists() and live.stat().st_size > 0


def is_intact(connection: Connection, *, quick: bool = False) -> bool:
    """A quick check does not compare the indexes with their tables."""
    if connection.dialect.name != "sqlite":
        return True
    check = "quick_check" if quick else "integrity_check"
    try:
        return bool(connection.exec_driver_sql(f"PRAGMA {check}(1)").scalar() == "ok")
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        return False


def local_time() -> datetime:
    return datetime.now().astimezone()


def restore_backup(config: Config, backup: Path) -> Path | None:
    """Check the backup, then put it in place. Returns where the replaced scores are kept."""
    _check_app_is_stopped(config)
    with _scratch_file(_made_folder(config)) as copy:
        _check_and_upgrade(backup, copy)
        replaced = _keep_current(config)
        if config.database_url:
            copy_into_postgres(copy, database_url(config))
        else:
            _copy_sqlite(copy, config.data_dir / DATABASE_FILE)
    return replaced


def _daily_backups(config: Config, day: str = "????-??-??") -> list[Path]:
    return sorted(_folder(config).glob(f"{day}-*-{BackupReason.DAILY}.sqlite"))


def _thin_out(config: Config, newest: Path) -> None:
    """The newest is named, because a Raspberry Pi's clock can be wrong after a power cut."""
    daily = _daily_backups(config)
    last_of_month = {path.name[: len("2026-03")]: path for path in daily}
    kept = {newest, *daily[-DAYS_KEPT:], *list(last_of_month.values())[-MONTHS_KEPT:]}
    for path in set(daily) - kept:
        path.unlink(missing_ok=True)


def _remove_unfinished(config: Config) -> None:
    """What a backup left behind when the app was stopped in the middle of it."""
    for scratch in _folder(config).glob(f"{_UNFINISHED}*"):
        if scratch.stat().st_mtime < time.time() - _ABANDONED_AFTER.total_seconds():
            shutil.rmtree(scratch, ignore_errors=True)


def _check_app_is_stopped(config: Config) -> None:
    """A running app would go on to acknowledge taps that the restore then drops."""
    if not config.database_url and not has_sqlite_file(config):
        return
    try:
        with direct_connection(database_url(config)) as connection:
            if config.database_url:
                connection.exec_driver_sql(f"SET lock_timeout = {_PATIENCE_MS}")
                connection.execute(select(func.pg_advisory_xact_lock(IN_USE_LOCK)))
            else:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
                connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
                connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except DBAPIError as error:
        if explain(error) == BUSY:
            raise StorageError(STILL_RUNNING) from None
        if explain(error) != DAMAGED:
            raise


def _check_and_upgrade(backup: Path, copy: Path) -> None:
    unusable = StorageError(f"{backup} is not a whole backup of this app. Nothing was changed.")
    try:
        _copy_sqlite(backup, copy)
        with direct_connection(sqlite_url(copy)) as connection:
            ours = is_intact(connection) and inspect(connection).has_table(_OWN_TABLE)
            if not ours or version_of(connection) is None:
                raise unusable
            begin_exclusively(connection)
            migrate(connection)
            connection.commit()
    except (DBAPIError, sqlite3.Error) as error:
        if explain(error) == DAMAGED:
            raise unusable from None
        raise


def _keep_current(config: Config) -> Path | None:
    if config.database_url:
        with direct_connection(database_url(config)) as connection:
            if version_of(connection) is None:
                check_is_empty(connection)
                return None
    elif not has_sqlite_file(config):
        return None
    try:
        return make_backup(config, BackupReason.RESTORE)
    except (StorageError, DBAPIError, sqlite3.Error) as error:
        if explain(error) != DAMAGED or config.database_url:
            raise
    # Too damaged to copy, so set its files aside for an expert.
    folder = _new_path(config, BackupReason.RESTORE).with_suffix(".damaged")
    folder.mkdir()
    for name in (DATABASE_FILE, f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm"):
        with suppress(FileNotFoundError):
            shutil.move(config.data_dir / name, folder)
    return folder


def _copy_sqlite(source: Path, target: Path) -> None:
    # Without a mode, SQLite would make up an empty source where there is none.
    uri = f"{source.absolute().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)) as reader,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writer,
    ):
        reader.backup(writer)


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=folder, prefix=_UNFINISHED) as scratch:
        path = Path(scratch, DATABASE_FILE)
        path.touch(mode=0o600)  # a backup holds the invitations and the key that signs cookies
        yield path


def _folder(config: Config) -> Path:
    return config.data_dir / "backups"


def _made_folder(config: Config) -> Path:
    for folder in (config.data_dir, _folder(config)):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _folder(config)


def _new_path(config: Config, occasion: BackupReason) -> Path:
    return _made_folder(config) / f"{local_time():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite"
