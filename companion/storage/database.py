"""Connections and transactions, on SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from companion.config import Config
from companion.storage.errors import StorageError
from companion.storage.models import Base

DATABASE_FILE = "companion.sqlite"
BUSY_SECONDS = 15
# PostgreSQL's advisory locks: any numbers that every process agrees on.
_SETUP_LOCK = 270
IN_USE_LOCK = 271

# SQLite's own waiting is a series of ever longer naps. Threads queue here instead.
_sqlite_turn = Lock()

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def database_url(config: Config) -> URL:
    if not config.database_url:
        return sqlite_url(config.data_dir / DATABASE_FILE)
    try:
        url = make_url(config.database_url)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise StorageError("Write COMPANION_DATABASE_URL like postgresql://user:secret@host/name.")
    return url.set(drivername="postgresql+psycopg")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def engine_options(url: URL) -> dict[str, Any]:
    if url.get_backend_name() != "sqlite":
        connect_args = {"client_encoding": "utf8", "connect_timeout": BUSY_SECONDS}
        return {"pool_pre_ping": True, "connect_args": connect_args}
    # The driver's own transactions begin too late to stop lost updates; `writing` begins them.
    return {"connect_args": {"isolation_level": None, "timeout": BUSY_SECONDS}}


def connect(app: Flask, url: URL) -> None:
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=engine_options(url))
    db.init_app(app)
    on_connect = _tune_sqlite if url.get_backend_name() == "sqlite" else _mark_in_use
    with app.app_context():
        event.listen(db.engine, "connect", on_connect)


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _mark_in_use(connection: DBAPIConnection, _record: object) -> None:
    """How a restore knows that the app is running. SQLite holds such a lock by itself."""
    connection.cursor().execute(f"SELECT pg_advisory_lock_shared({IN_USE_LOCK})")
    connection.commit()


@contextmanager
def writing() -> Iterator[Session]:
    """One transaction, all or nothing.

    On SQLite it is the only writer. On PostgreSQL, lock the row that guards the change.
    """
    session = db.session()
    session.expire_all()  # what was read before the lock may be stale
    has_turn = False
    try:
        connection = session.connection()
        if connection.dialect.name == "sqlite":
            has_turn = _sqlite_turn.acquire(timeout=BUSY_SECONDS)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield session
        session.commit()
    except BaseException:
        session.rollback()
        raise
    finally:
        if has_turn:
            _sqlite_turn.release()


def lock_server(connection: Connection) -> None:
    """Within a transaction, wait for other processes doing work that no single row guards."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_SETUP_LOCK)))
