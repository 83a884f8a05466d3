import io
import json
import random

import pytest

from companion.keypad.tap import Key
from companion.scoring.presets import PRESETS
from companion.scoring.rules import STANDARD
from companion.scoring.settings import preset_rules
from companion.services import history, house_rules
from companion.services.drafts import find_deal
from companion.storage.database import db
from tests.support.app import draft_of, enter, everything_stored, play, start, store, tap, words
from tests.support.cards import case, paper
from tests.support.forms import fill_in, forms_of
from tests.support.tables import random_rules

NAMES = {"players__0": "Ann", "players__1": "Cal", "players__2": "Ben", "players__3": "Dot"}
(REFERENCE,) = case("reference-deal")[0].deals


def stored(group_id):
    return list(history.every_match(group_id))


def test_a_match_starts_once_on_the_phones_date_with_the_chosen_dealer(client, group_id):
    page = client.get("/matches/new")
    first, second = (fill_in(client, page, **NAMES, dealer=1, today="2026-03-14") for _ in "12")
    (match,) = stored(group_id)
    assert (first.location, str(match.played), match.dealer(1)) == (
        second.location,
        "2026-03-14",
        "Cal",
    )
    assert client.get("/").location == first.location


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("  ", "cannot be blank"),
        ("\u200b", "cannot be blank"),
        (" ann ", "has a seat already"),
        ("x" * 41, "at most 40"),
        ("x" * 500, "at most 40"),
    ],
)
def test_a_bad_name_is_explained_and_the_others_are_kept(client, group_id, name, message):
    response = fill_in(client, "/matches/new", **NAMES | {"players__3": name})
    assert (response.status_code, stored(group_id)) == (422, [])
    assert message in words(response)
    assert forms_of(response)[0].fields["players-2"] == "Ben"


def test_a_name_of_forty_letters_is_allowed(client):
    assert fill_in(client, "/matches/new", **NAMES | {"players__3": "x" * 40}).status_code == 302


def test_markup_in_a_name_stays_text_on_every_page(client, table, routes):
    markup = "<i a='\"'>Al</i>"
    match_id = table.path_values["match_id"]
    fill_in(
        client,
        f"/matches/{match_id}/details",
        players__0=markup,
        players__2=f"{markup}2",
        note=markup,
    )
    fill_in(client, f"/players/{table.path_values['player_id']}/name", name=f"{markup}3")
    fill_in(client, "/rules/edit", name=markup)
    pages = [client.get(route.path) for route in routes if route.method == "GET"]
    pages = [page.text for page in pages if page.mimetype == "text/html"]
    assert sum("&lt;i a=" in page for page in pages) > 10
    assert not any("<i a=" in page for page in pages)


def test_date_and_note_are_edited_and_a_date_can_be_cleared(client, group_id):
    path = f"/matches/{start(group_id)}/details"
    assert "Give a date like" in words(fill_in(client, path, played="Tuesday"))
    fill_in(client, path, played="2026-03-14", note="At the lake")
    assert "14 March 2026" in client.read("/history", words="lake")
    fill_in(client, path, played="")
    assert stored(group_id)[0].played is None


def test_a_stale_edit_does_not_erase_another_phones_note_unseen(client, group_id):
    path = f"/matches/{start(group_id)}/details"
    stale = client.get(path)
    fill_in(client, path, note="At the lake")
    asked = fill_in(client, stale, played="2026-03-14")
    assert "with the note “At the lake”" in words(asked)
    assert fill_in(client, asked).status_code == 302


def test_the_bin_hides_a_match_until_it_is_restored(client, group_id):
    (match_id,) = store(group_id, paper("Ann v Ben", *[(1, 2)] * 4))
    client.submit(f"/matches/{match_id}/bin")
    assert ["Ben" in client.read(path) for path in ("/history", "/stats", "/history/bin")] == [
        False,
        False,
        True,
    ]
    client.submit(f"/matches/{match_id}/restore")
    assert "Ben won 8" in client.read("/history")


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


def test_a_deal_can_be_entered_as_totals(client, group_id):
    draft = draft_of(group_id, start(group_id))
    for team, total in enumerate(("1,695", "−85")):
        fill_in(client, f"/counts/{draft}/{team}?by=points", total=total)
    assert "Total 1,695 −85" in client.read("/")


def test_an_old_tab_is_told_what_was_not_counted(client, group_id):
    match_id = start(group_id)
    old_tab = client.get(f"/counts/{draft_of(group_id, match_id)}/0?by=points")
    play(group_id, match_id, REFERENCE)
    page = client.read(fill_in(client, old_tab, meld_points="355").location)
    assert "not counted: Points of all melded cards: 355" in page
    assert "North & South 1,920" in page


def test_without_scripts_the_later_of_two_typists_sees_both_values(client, group_id):
    draft = draft_of(group_id, start(group_id))
    later = client.get(f"/counts/{draft}/0?by=points")
    tap(group_id, draft, 0, Key.TYPE, target="meld_points", text="350")
    asked = fill_in(client, later, meld_points="355", left_points="30")
    assert "another phone entered 350, and you entered 355" in words(asked)
    assert fill_in(client, asked).status_code == 302
    assert "325 ready" in client.read("/")


def test_a_poll_is_answered_with_204_until_something_changes(client, group_id):
    match_id = start(group_id)
    poll = {"query_string": {"revision": f"{match_id}.0"}, "headers": {"HX-Request": "true"}}
    assert client.get(f"/matches/{match_id}", **poll).status_code == 204
    tap(group_id, draft_of(group_id, match_id), 0, Key.WENT_OUT)
    assert "counting…" in words(client.get(f"/matches/{match_id}", **poll))


def test_the_checker_stores_nothing_and_follows_each_teams_minimum(client, group_id):
    (match_id,) = store(
        group_id, paper("Ann v Ben", (2500, 0), rules=preset_rules("race-to-10000"))
    )
    before = everything_stored()
    answers = [client.read("/check", match=match_id, team=team, said="A A A") for team in (1, 2)]
    assert ["30 short" in answers[0], "Opens with 60" in answers[1]] == [True, True]
    assert "needs 90" in client.read(f"/matches/{match_id}")
    assert everything_stored() == before


def test_controls_appear_only_where_the_rules_call_for_them(client, group_id):
    controls = {
        "Perfect cuts": "cards",
        "one card more": "cards",
        "Red threes": "cards",
        "Books of sevens": "points",
    }

    def shown(preset):
        draft = draft_of(group_id, start(group_id, paper("Ann v Ben", rules=preset_rules(preset))))
        return [
            name
            for name, way in controls.items()
            if name in client.get(f"/counts/{draft}/0?by={way}").text
        ]

    assert shown("standard") == ["Red threes"]
    assert shown("red-threes-hurt") == ["Perfect cuts", "one card more"]
    assert shown("progressive") == ["Red threes", "Books of sevens"]


@pytest.mark.parametrize(
    "rules",
    [*map(preset_rules, PRESETS), *(random_rules(random.Random(seed)) for seed in range(12))],
)
def test_the_editor_gives_back_any_rules_untouched(client, group_id, rules):
    saved = house_rules.save_rules(group_id, "Before", rules, is_default=False)
    fill_in(client, f"/rules/edit?rules={saved.key}", name="After")
    edited = house_rules.find_rules(group_id, saved.key)
    assert (edited.name, edited.rules) == ("After", rules)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"red_three_bonus": "-5"}, "Points for one on the table: “-5” is below zero"),
        ({"card_values__of_K": ""}, "King: Give a number here"),
        ({"going_out_bonus": "100, 200"}, "Points for going out: There are 4 deals"),
        ({"books_to_go_out__of_clean": "1, 2"}, "Clean books: There are 4 deals"),
        ({"step_totals": "0, 2500"}, "as many totals as minimums"),
        ({"decks": "99"}, "Decks: “99” is not a whole number from 2 to 12"),
    ],
)
def test_the_editor_names_the_setting_that_makes_no_sense(client, changes, message):
    assert message in words(fill_in(client, "/rules/edit", name="Ours", **changes))


def test_rules_travel_to_another_home_as_a_file(client, group_id):
    content = client.get("/rules/file?rules=three-piles").data
    saved = client.submit("/rules/file", {"file": (io.BytesIO(content), "Cabin.json")})
    assert "Rules: Cabin" in client.read(saved.location)
    assert house_rules.available_rules(group_id)[1].rules == preset_rules("three-piles")
    nonsense = io.BytesIO(json.dumps({"jokers": 3}).encode())
    assert "“jokers”: There is no such setting" in words(
        client.submit("/rules/file", {"file": (nonsense, "x.json")})
    )


def test_an_ambiguous_date_is_asked_about_before_anything_is_stored(client):
    sheet = b"Date,Team,Round 1\n3/4/2026,Ann,100\n3/4/2026,Ben,200\n"
    preview = client.submit("/imports", {"file": (io.BytesIO(sheet), "old.csv")}).location
    assert "Import 1 match" not in client.read(preview)
    assert "3 April 2026" in client.read(preview, first="day")


def test_a_new_record_is_announced(client, group_id):
    _, second = store(
        group_id, paper("Ann v Ben", *[(1, 2)] * 4), paper("Ann v Ben", *[(9, 2)] * 4)
    )
    assert "New record! Best match: 36 points, by Ann." in client.read(f"/matches/{second}/records")
