import pytest

from tests.support.app import (
    stored,
    words,
)
from tests.support.forms import fill_in, forms_of

NAMES = {"players__0": "Ann", "players__1": "Cal", "players__2": "Ben", "players__3": "Dot"}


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
