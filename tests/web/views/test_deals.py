import pytest

from companion.scoring.rules import STANDARD
from companion.services.drafts import find_deal
from companion.storage.database import db
from tests.support.app import (
    draft_of,
    enter,
    start,
    stored,
    words,
)
from tests.support.cards import case
from tests.support.forms import fill_in


@pytest.mark.parametrize(
    ("number", "sentence"),
    [
        (0, "come to 35, but it takes 50"),
        (1, "Still missing: a dirty book"),
        (3, "11 red threes in all, but the pack holds 10"),
        (4, "has 3 wild cards"),
        (5, "2 unfinished melds of kings"),
        (6, "worth at least 205"),
    ],
)
def test_each_refused_deal_is_explained_and_kept(client, group_id, number, sentence):
    (deal,) = case("refused")[number].deals
    draft = draft_of(group_id, start(group_id))
    if deal.entries[0].is_by_card:
        enter(group_id, draft, 0, deal.entries[0])
    else:
        fill_in(
            client, f"/counts/{draft}/0?by=points", books_clean=3, books_dirty=2, meld_points=120
        )
    enter(group_id, draft, 1, deal.entries[1])
    client.submit(f"/counts/{draft}/1/finish")
    response = client.submit(f"/counts/{draft}/0/finish", follow_redirects=True)
    assert sentence in words(response)
    assert stored(group_id)[0].deals == ()
    assert find_deal(group_id, draft).reading(0).entry.tally(STANDARD) == deal.entries[0].tally(
        STANDARD
    )


def test_a_ruling_needs_a_note_and_stays_marked(client, group_id):
    match_id = start(group_id)
    draft = draft_of(group_id, match_id)
    for team, side in enumerate(case("refused")[0].deals[0].entries):
        enter(group_id, draft, team, side)
    assert "Say what the table decided" in words(client.submit(f"/counts/{draft}/ruling"))
    client.submit(f"/counts/{draft}/1/finish")
    db.session.expire_all()
    seen = find_deal(group_id, draft).version
    client.submit(f"/counts/{draft}/ruling", {"ruling": "Noticed too late", "seen": seen})
    assert "ruling" in client.read(f"/matches/{match_id}")
    for file_format in ("json", "csv"):
        assert "Noticed too late" in client.get(f"/export.{file_format}").text
