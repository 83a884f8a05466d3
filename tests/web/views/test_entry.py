from companion.keypad.tap import Key
from companion.scoring.settings import preset_rules
from tests.support.app import (
    draft_of,
    play,
    start,
    tap,
    words,
)
from tests.support.cards import case, paper
from tests.support.forms import fill_in

(REFERENCE,) = case("reference-deal")[0].deals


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
    assert "not counted: Melded cards: 355" in page
    assert "North & South 1,920" in page


def test_without_scripts_the_later_of_two_typists_sees_both_values(client, group_id):
    draft = draft_of(group_id, start(group_id))
    later = client.get(f"/counts/{draft}/0?by=points")
    tap(group_id, draft, 0, Key.TYPE, target="meld_points", text="350")
    asked = fill_in(client, later, meld_points="355", left_points="30")
    assert "another phone entered 350, and you entered 355" in words(asked)
    assert fill_in(client, asked).status_code == 302
    assert "325 ready" in client.read("/")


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
