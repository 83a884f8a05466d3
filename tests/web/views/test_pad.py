from companion.keypad.tap import Key
from tests.support.app import (
    draft_of,
    start,
    store,
    tap,
    words,
)
from tests.support.cards import paper


def test_a_poll_is_answered_with_204_until_something_changes(client, group_id):
    match_id = start(group_id)
    poll = {"query_string": {"revision": f"{match_id}.0"}, "headers": {"HX-Request": "true"}}
    assert client.get(f"/matches/{match_id}", **poll).status_code == 204
    tap(group_id, draft_of(group_id, match_id), 0, Key.WENT_OUT)
    assert "counting…" in words(client.get(f"/matches/{match_id}", **poll))


def test_a_new_record_is_announced(client, group_id):
    teams = "Ann O'Dea v Ben Dot"
    _, second = store(group_id, paper(teams, *[(1, 2)] * 4), paper(teams, *[(9, 2)] * 4))
    records = client.read(f"/matches/{second}/records")
    assert "New record! Best match: 36 points, by Ann & O'Dea." in records
