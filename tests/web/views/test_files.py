import io
import json
import subprocess
import sys

import pytest

from companion.services import players
from companion.web import create_app
from tests.support.app import everything_stored, store, words
from tests.support.cards import CASES, paper
from tests.support.server import companion_environment

KILLED_AFTER_ONE_BATCH = """
import os
from companion import create_app
from companion.scoring import score_match
from companion.services import imports
from tests.support.cards import paper

with create_app().app_context():
    pads = [score_match(paper("Zoe v Ben", (deal, 0))) for deal in range(60)]
    imports.import_at_once(1, "old.csv", pads, lambda *_: os._exit(9))
"""


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\xff\xd8\xff" + bytes(100_000), "This is a picture"),
        (json.dumps({"format": "other"}).encode(), "The format is"),
        ((CASES / "refused.json").read_bytes(), "Match 1, deal 1"),
    ],
    ids=["photo", "unreadable", "illegal"],
)
def test_a_refused_upload_is_not_stored(client, content, reason):
    before = everything_stored()
    response = client.submit("/imports", {"file": (io.BytesIO(content), "scores")})
    assert (response.status_code, reason in words(response)) == (422, True)
    assert everything_stored() == before


@pytest.mark.parametrize("then", ["restart", "look", "rename"])
def test_a_killed_import_leaves_nothing_in_the_way(client, config, group_id, then):
    store(group_id, paper("Ann v Ben", (1, 2)))
    ann = players.known_players(group_id)[0].id
    environment = companion_environment(
        COMPANION_DATA=config.data_dir, COMPANION_DATABASE_URL=config.database_url
    )
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_ONE_BATCH], env=environment)
    assert (killed.returncode, len(everything_stored()["matches"])) == (9, 51)
    if then == "restart":
        create_app(config)
    elif then == "look":
        assert "The app stopped in the middle of it" in client.read("/imports/2")
    else:
        assert client.submit(f"/players/{ann}/name", {"name": "Zoe"}).status_code == 302
    stored = everything_stored()
    assert (len(stored["matches"]), len(stored["players"])) == (1, 2)
    assert list(config.data_dir.glob("*import*")) == []


def test_an_ambiguous_date_is_asked_about_before_anything_is_stored(client):
    sheet = b"Date,Team,Round 1\n3/4/2026,Ann,100\n3/4/2026,Ben,200\n"
    preview = client.submit("/imports", {"file": (io.BytesIO(sheet), "old.csv")}).location
    assert "Import 1 match" not in client.read(preview)
    assert "3 April 2026" in client.read(preview, first="day")
