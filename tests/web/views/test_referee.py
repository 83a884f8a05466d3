from companion.scoring.settings import preset_rules
from tests.support.app import (
    everything_stored,
    store,
)
from tests.support.cards import paper


def test_the_checker_stores_nothing_and_follows_each_teams_minimum(client, group_id):
    (match_id,) = store(
        group_id, paper("Ann v Ben", (2500, 0), rules=preset_rules("race-to-10000"))
    )
    before = everything_stored()
    answers = [client.read("/check", match=match_id, team=team, said="A A A") for team in (1, 2)]
    assert ["30 short" in answers[0], "Opens with 60" in answers[1]] == [True, True]
    assert "needs 90" in client.read(f"/matches/{match_id}")
    assert everything_stored() == before
