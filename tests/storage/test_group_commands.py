from dataclasses import replace

import pytest


def listed(companion, config):
    return [line.split("\t") for line in companion(config, "group", "list").out.splitlines()]


def test_each_group_has_its_own_code_and_invitation(config, companion):
    hosted = replace(config, public_url="https://cards.test")
    added = companion(hosted, "group", "add", " Tuesday \t club ").out
    home, club = listed(companion, hosted)
    assert (home[0], club[0], added) == ("Home", "Tuesday club", "\t".join(club) + "\n")
    assert not set(home) & set(club)
    assert club[2].startswith("https://cards.test/join/")


@pytest.mark.parametrize("name", ["HOME", " ", "x" * 500])
def test_a_taken_or_unusable_name_is_refused(config, companion, name):
    assert companion(config, "group", "add", name).status == 2
    assert [group[0] for group in listed(companion, config)] == ["Home"]


def test_with_a_second_group_the_host_computer_needs_an_invitation(config, client, companion):
    assert client.get("/").status_code == 200
    *_, invitation = companion(config, "group", "add", "Club").out.split()
    assert client.get("/").location == "/join"
    client.get(invitation)
    assert client.get("/").status_code == 200
