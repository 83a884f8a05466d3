"""Between SQLite and PostgreSQL, by backup and restore."""

from dataclasses import replace

import pytest
from sqlalchemy.exc import DataError

from companion.cli.options import opened_app
from companion.config import Config
from companion.storage.backups import restore_backup
from tests.support.app import start
from tests.support.database import file_of, rows, sql


def test_there_and_back_again(on_sqlite, config, companion, tmp_path):
    exported = companion(on_sqlite, "export", "--group", "Home").out
    on_postgres = replace(on_sqlite, database_url=config.database_url)
    at_home = Config(tmp_path / "home")
    for source, target in ((on_sqlite, on_postgres), (on_postgres, at_home)):
        made = companion(source, "backup").out.strip()
        assert companion(target, "restore", made).out == "Restored.\n"
        assert rows(target) == rows(on_sqlite)
        assert companion(target, "export", "--group", "Home").out == exported != ""


def test_the_id_of_a_replaced_match_is_not_given_out_again(filled, backup):
    with opened_app(filled):
        replaced = start(1)
    restore_backup(filled, backup)
    with opened_app(filled):
        assert start(1) > replaced


def test_a_restore_that_fails_halfway_changes_nothing(filled, on_sqlite):
    before = rows(filled)
    sql(on_sqlite, "UPDATE groups SET name = 'Other'")
    sql(on_sqlite, "UPDATE taps SET team = 1 << 40")  # which only SQLite can hold
    with pytest.raises(DataError):
        restore_backup(filled, file_of(on_sqlite))
    assert rows(filled) == before


def test_nothing_is_restored_among_another_programs_tables(config, backup, companion):
    sql(config, "CREATE TABLE recipes (name TEXT)")
    assert "another program’s tables" in companion(config, "restore", backup).err
    assert sql(config, "SELECT to_regclass('matches')") == [(None,)]
