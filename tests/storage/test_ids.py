"""An id that stood in an address or a form never comes to name another row."""

from companion.cli.options import opened_app
from companion.services import players
from companion.storage.backups import BackupReason, make_backup, restore_backup
from companion.storage.startup import prepare_database
from tests.support.app import start, store
from tests.support.cards import paper
from tests.support.database import RELEASED, file_of, released_database, sql

HOME = 1


def add_player(name):
    store(HOME, paper(f"{name} v Ben", (1, len(name))))
    return next(player.id for player in players.known_players(HOME) if player.name == name)


def merged_away(config):
    with opened_app(config):
        kept, gone = add_player("Zoe"), add_player("Zoey")
        players.merge_players(HOME, gone, kept)
    return gone


def next_id(config):
    with opened_app(config):
        return add_player("Newcomer")


def test_a_merge_posted_again_does_not_take_a_newcomer(client, group_id):
    ann, anne = add_player("Ann"), add_player("Anne")
    merge = f"/players/{anne}/merge?into={ann}"
    assert client.submit(merge).status_code == 302
    add_player("Zoe")
    assert client.submit(merge).status_code == 404
    assert [player.name for player in players.known_players(group_id)] == ["Ann", "Ben", "Zoe"]


def test_a_backup_knows_the_ids_of_deleted_rows(filled, on_sqlite):
    gone = merged_away(filled)
    restore_backup(on_sqlite, make_backup(filled, BackupReason.ASKED))
    assert next_id(on_sqlite) > gone


def test_a_restore_does_not_give_out_the_ids_that_it_replaced(on_sqlite, backup):
    gone = merged_away(on_sqlite)
    restore_backup(on_sqlite, backup)
    assert next_id(on_sqlite) > gone


def test_nor_those_of_a_database_that_was_lost(on_sqlite, backup):
    gone = merged_away(on_sqlite)
    file_of(on_sqlite).unlink()
    restore_backup(on_sqlite, backup)
    assert next_id(on_sqlite) > gone


def test_a_migration_that_rebuilds_a_table_keeps_its_counter(filled, update_app):
    with opened_app(filled):
        deleted = start(HOME)
    for table in ("seats", "teams", "drafts", "changes"):
        column = (
            "team_id IN (SELECT id FROM teams WHERE match_id = {})"
            if table == "seats"
            else "match_id = {}"
        )
        sql(filled, f"DELETE FROM {table} WHERE {column.format(deleted)}")
    sql(filled, f"DELETE FROM matches WHERE id = {deleted}")
    update_app()
    prepare_database(filled)
    with opened_app(filled):
        assert start(HOME) > deleted


def test_a_player_merged_away_before_the_first_upgrade_has_no_successor(tmp_path):
    old = released_database(RELEASED / "0001/dump.sql", tmp_path / "old")
    ((highest,),) = sql(old, "SELECT max(id) FROM players")
    assert next_id(old) > highest + 1
