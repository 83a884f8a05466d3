import json
import random

import pytest

from companion.scoring.rules import STANDARD
from companion.services.match_editing import find_match
from companion.storage.models import SavedRules, dump_rules, rules_key
from tests.support.app import store
from tests.support.cards import paper
from tests.support.database import sql
from tests.support.tables import random_rules


@pytest.mark.parametrize("seed", range(40))
def test_rules_come_back_as_they_were_stored(seed):
    rules = random_rules(random.Random(seed))
    assert SavedRules(rules=rules).rules == rules


def test_a_new_setting_leaves_the_key_of_stored_rules_alone():
    assert rules_key(dump_rules(STANDARD)) == "c8919ae27a12"


def test_stored_rows_open_though_a_file_like_them_would_be_refused(config, group_id):
    (match_id,) = store(group_id, paper("Ann v Ben", (1, 2)))
    settings = json.dumps(json.loads(dump_rules(STANDARD)) | {"decks": 99})
    deal = json.dumps({"teams": [{"total": 10**7}, {"total": 2}], "ruling": "x" * 999})
    sql(config, f"UPDATE matches SET settings = '{settings}'")
    sql(config, f"UPDATE deals SET document = '{deal}'")
    match = find_match(group_id, match_id).to_match()
    assert (match.rules.decks, match.deals[0].entries[0].total) == (99, 10**7)
