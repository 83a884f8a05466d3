import pytest

from tests.support.crashing import survive_kills


@pytest.mark.slow
def test_no_kill_loses_an_acknowledged_change_or_leaves_half_of_one(config):
    counts = survive_kills(config.data_dir, rounds=20, seed=270, database_url=config.database_url)
    assert counts["rounds"] == 20
    assert counts["taps"] > 0
    assert counts["deals"] > 0
