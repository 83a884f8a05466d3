import json

import pytest

from companion.formats.deal_json import deal_from_json, deal_to_json
from companion.scoring.entry import Adjustment, Entry, Tally
from companion.scoring.match import Deal
from tests.support.cards import entry


@pytest.mark.parametrize(
    "first",
    [
        entry("K K K", left="4 B3"),
        Entry(Tally({"clean": 2, "7": 1}, 0), left=0, red_threes=2, went_out=True, perfect_cuts=1),
        Entry(total=0, adjustment=Adjustment(-50, "Misdeal")),
    ],
)
def test_a_deal_comes_back_the_same(first):
    deal = Deal((first, Entry()), ruling="We allow it", stands=True)
    assert deal_from_json(json.loads(json.dumps(deal_to_json(deal)))) == deal


def test_a_stored_deal_is_not_held_to_the_limits_of_an_upload():
    deal = Deal((Entry(total=10**7), Entry(red_threes=1000)), ruling="Why  not " * 100)
    assert deal_from_json(deal_to_json(deal)) == deal
