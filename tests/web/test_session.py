"""Each phone carries on where it was, and no other phone is moved by that."""

import re

from companion.keypad.tap import Key
from companion.services import deals, matches
from tests.support.app import draft_of, play, start, tap
from tests.support.cards import case

(REFERENCE,) = case("reference-deal")[0].deals


def next_side(phone, match_id):
    return re.search(r'id="score-deal" href="[^"]*/(\d)"', phone.get(f"/matches/{match_id}").text)[
        1
    ]


def test_the_checker_follows_the_match_that_this_phone_is_playing(app, client, group_id):
    ours, _theirs = start(group_id), start(group_id)
    play(group_id, ours, REFERENCE)
    client.get(f"/matches/{ours}")
    assert "90 to open" in client.read("/check")
    assert "120 to open" in client.read("/check", deal=3)
    assert "Which table are you at?" in app.test_client().read("/check")
    assert "50 to open" in app.test_client().read("/check")
    matches.set_binned(group_id, ours, binned=True)
    assert "50 to open" in client.read("/check")


def test_a_second_phone_is_sent_to_the_team_that_nobody_is_counting(app, client, group_id):
    match_id = start(group_id)
    draft = draft_of(group_id, match_id)
    client.get(f"/counts/{draft}/0")
    tap(group_id, draft, 0, Key.SAY, text="clean kings")
    assert (next_side(client, match_id), next_side(app.test_client(), match_id)) == ("0", "1")


def test_cards_are_corrected_as_cards_by_a_phone_that_likes_points(client, group_id):
    match_id = start(group_id)
    play(group_id, match_id, REFERENCE)
    blank = f"/counts/{draft_of(group_id, match_id)}/0"
    client.get(f"{blank}?by=points&remember=1")
    assert "Tap the cards instead" in client.read(blank)
    copy = f"/counts/{deals.begin_correction(group_id, match_id, 1).id}/0"
    assert "Type points instead" in client.read(copy)
    assert "take their place" in client.read(copy, by="points")


def test_the_pad_tells_of_a_correction_that_was_changed_and_not_saved(client, group_id):
    match_id = start(group_id)
    play(group_id, match_id, REFERENCE)
    copy = deals.begin_correction(group_id, match_id, 1).id
    assert "not saved" not in client.read(f"/matches/{match_id}")
    tap(group_id, copy, 0, Key.STEP_UP, target="red_threes")
    assert "A correction to deal 1 is not saved" in client.read(f"/matches/{match_id}")
    deals.cancel_correction(group_id, copy)
    assert "not saved" not in client.read(f"/matches/{match_id}")
