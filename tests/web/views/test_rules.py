import io
import json
import random

import pytest

from companion.scoring.presets import PRESETS
from companion.scoring.settings import preset_rules
from companion.services import house_rules
from tests.support.app import (
    words,
)
from tests.support.forms import fill_in
from tests.support.tables import random_rules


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
