from dataclasses import replace
from datetime import date

import pytest

from companion.scoring.match import Team
from companion.services.history import PAGE_SIZE
from tests.support.app import store
from tests.support.cards import paper


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("grandma's", "2 matches"),
        ("GRANDMA’S", "2 matches"),
        ("grandmas", "2 matches"),
        ('"cafe"', "1 match"),
        ("mary-lou,", "1 match"),
        ("lucja 2019", "1 match"),
        ("march", "2 matches"),
        ("aces", "1 match"),
        ("al", "No match"),
    ],
)
def test_a_search_forgives_typing_and_counts_what_it_found(client, group_id, typed, found):
    named = (Team(("Ann", "Cal"), "The Aces"), Team(("Ben", "Dot")))
    store(
        group_id,
        paper("Łucja v Cal", note="Grandma’s “Café”", played=date(2019, 3, 1)),
        paper("Łucja v Cal", note="At grandma's with Mary–Lou", played=date(2020, 3, 1)),
        replace(paper("Ann v Ben"), teams=named),
    )
    assert f"{found} for “{typed}”" in client.read("/history", words=typed)


def test_a_search_is_counted_across_its_pages(client, group_id):
    store(group_id, *[paper("Ann v Ben", note="Lake")] * (PAGE_SIZE + 1))
    page = client.read("/history", words="lake", page=2)
    assert (f"{PAGE_SIZE + 1} matches" in page, page.count("Lake")) == (True, 1)
