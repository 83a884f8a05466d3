import socket
from dataclasses import replace

import pytest
from sqlalchemy import make_url

from companion.storage.database import db
from companion.storage.errors import DAMAGED, DISK_FULL, NOT_ALLOWED, UNREACHABLE
from tests.support.app import words
from tests.support.database import sql


def with_url(config, **changes):
    url = make_url(config.database_url).set(**changes)
    return replace(config, database_url=url.render_as_string(hide_password=False))


def test_a_server_that_is_down(config, companion):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        down = with_url(config, port=unanswered.getsockname()[1])
        assert companion(down, "group", "list").err == f"companion: {UNREACHABLE}\n"
    assert not config.data_dir.exists()


def test_a_user_who_does_not_own_the_database(config, companion):
    name = make_url(config.database_url).database
    sql(config, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    sql(config, f"CREATE USER {name} PASSWORD 'guest'")
    refused = companion(with_url(config, username=name, password="guest"), "group", "list")
    sql(config, f"DROP USER {name}")
    assert refused.err == f"companion: {NOT_ALLOWED}\n"


def test_a_database_that_turns_read_only(config, client):
    name = make_url(config.database_url).database
    sql(config, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    db.engine.dispose()
    page = client.submit("/invite/renew")
    assert (page.status_code, NOT_ALLOWED in words(page)) == (503, True)


@pytest.mark.parametrize(
    ("condition", "message"), [("disk_full", DISK_FULL), ("data_corrupted", DAMAGED)]
)
def test_what_the_server_reports_is_put_plainly(config, client, condition, message):
    sql(
        config,
        f"CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE {condition}; END' "
        "LANGUAGE plpgsql; CREATE TRIGGER fail BEFORE UPDATE ON groups EXECUTE FUNCTION fail()",
    )
    page = client.submit("/invite/renew")
    assert (page.status_code, message in words(page)) == (503, True)
