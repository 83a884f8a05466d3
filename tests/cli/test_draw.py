import json

import pytest

NAMES = ("Ann", "Ben", "Cal", "Dot", "Eve", "Flo", "Gus")


def test_the_draw_is_printed_as_json_and_nothing_is_stored(companion, config):
    done = companion(config, "draw", "--seed", 3, "--rounds", 2, "--json", *NAMES)
    rounds = json.loads(done.out)["rounds"]
    assert [[[len(team) for team in table] for table in each["tables"]] for each in rounds] == [
        [[2, 2], [1, 1, 1]]
    ] * 2
    assert [each["byes"] for each in rounds] == [[], []]
    assert not config.data_dir.exists()


def test_with_byes_all_tables_have_four_and_a_seed_repeats_itself(companion, config):
    first, second = (companion(config, "draw", "--seed", 3, "--byes", *NAMES).out for _ in "12")
    heading, table, byes = first.splitlines()
    assert (heading, table.count(" & "), byes[:15]) == ("Round 1", 2, "  Sitting out: ")
    assert first == second


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(NAMES[:3], "not 3"), ((*NAMES, "ann"), "twice"), (("--rounds", 0, *NAMES), "--rounds")],
)
def test_a_draw_that_cannot_be_made_is_refused_in_one_line(companion, config, arguments, cause):
    done = companion(config, "draw", *arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
