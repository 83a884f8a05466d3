import csv
import io
import random
import re
from html import unescape

import pytest
from openpyxl import load_workbook

from companion.club.night import Season
from companion.services.club import members, seasons, seating
from companion.services.club.paper_scores import save_slips
from companion.services.players import known_players
from companion.web.context import local_today
from tests.support.app import everything_stored, words
from tests.support.club import TUESDAY, hand_in, names, slip, so_far, start_night

GRID = "/nights/1/rounds/1/scores"


@pytest.fixture
def tables(group_id):
    return so_far(group_id, start_night(group_id, names(16), local_today(), rounds=2)).tables


def grid_fields(client):
    found = re.findall(r'<input [^>]*name="([\w-]+)"[^>]* value="([^"]*)"', client.get(GRID).text)
    return {name: unescape(value) for name, value in found}


def typed(table, *scores):
    return {f"score-{table.match_id}-{team}": score for team, score in enumerate(scores)}


def totals(group_id):
    return [table.totals for table in so_far(group_id, 1).tables if table.scores]


def test_a_half_typed_table_saves_nothing_and_keeps_all_that_was_typed(client, group_id, tables):
    fields = grid_fields(client) | typed(tables[0], "1,250", "-85") | typed(tables[1], "900")
    response = client.submit(GRID, fields)
    assert (response.status_code, totals(group_id)) == (422, [])
    assert "A blank is not 0" in words(response)
    assert 'value="1,250"' in response.text


def test_a_grid_left_open_does_not_undo_another_phones_scores(client, group_id, tables):
    save_slips(group_id, 1, slip(group_id, tables[0], 100, 200))
    fields = grid_fields(client)
    save_slips(group_id, 1, slip(group_id, tables[0], 150, 200) | slip(group_id, tables[1], 5, 10))
    client.submit(GRID, fields | typed(tables[2], "30", "41"))
    assert totals(group_id) == [(150, 200), (5, 10), (30, 41)]
    assert "41 is saved, but does not end in 0 or 5" in client.read("/nights/1")

    clash = client.submit(GRID, fields | typed(tables[1], "15", "20"))
    assert "Table 2 has changed on another phone" in words(clash)
    assert totals(group_id)[1] == (5, 10)


def test_scores_typed_for_a_round_that_was_drawn_again_are_not_dropped_unsaid(
    client, group_id, tables
):
    fields = grid_fields(client) | typed(tables[0], "5", "10")
    seating.draw_again(group_id, 1, 1)
    assert "was drawn again" in words(client.submit(GRID, fields))


def test_a_night_in_play_takes_the_score_tab_and_the_scoreboard(client, tables):
    assert client.get("/").location == "/nights/1"
    assert client.get("/watch").location == "/club/room"
    assert client.get("/club/tables/3").location == f"/matches/{tables[2].match_id}"


def test_the_room_is_redrawn_only_when_something_changed(client, group_id, tables):
    poll = {"HX-Request": "true"}
    revision = re.search(r'data-revision="([^"]+)', client.get("/club/room").text)[1]
    assert client.get(f"/club/room?revision={revision}", headers=poll).status_code == 204
    save_slips(group_id, 1, slip(group_id, tables[0], 4321, 5))
    assert "4,321" in client.get(f"/club/room?revision={revision}", headers=poll).text


def test_a_night_is_in_history_and_on_players_pages_but_its_rounds_are_no_matches(
    client, group_id, tables
):
    save_slips(group_id, 1, slip(group_id, tables[0], 9995, 5))
    winner = next(p for p in known_players(group_id) if p.name in tables[0].lineups[0])
    history = client.get("/history")
    assert "Tuesday club" in words(history)
    assert f"/matches/{tables[0].match_id}" not in history.text
    assert "Tuesday club Place 1 9,995" in client.read(f"/players/{winner.id}")
    assert "9,995" not in client.read("/stats/records")


def test_too_few_ticks_are_refused_and_stay_ticked(client, group_id):
    members.add_members(group_id, names(8))
    before = everything_stored()
    response = client.submit("/nights/new", {"came": names(2), "guests": "Zoe", "name": "Club"})
    assert "A night takes 4 to 200 players, not 3" in words(response)
    assert (response.text.count(" checked>"), everything_stored()) == (2, before)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_the_league_table_is_a_spreadsheet_in_which_names_stay_text(client, group_id, file_format):
    hand_in(group_id, start_night(group_id, ["=1+1", *names(3)], rounds=1), random.Random(1))
    season_id = seasons.save_season(group_id, Season("Spring", TUESDAY, TUESDAY))
    content = client.get(f"/seasons/{season_id}.{file_format}").data
    if file_format == "csv":
        header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
        assert "'=1+1" in [row[1] for row in rows]
    else:
        sheet = load_workbook(io.BytesIO(content)).active
        header, *rows = sheet.values
        assert {cell.data_type for cell in sheet["B"]} == {"s"}
    assert (header[3], header[-1]) == ("Points", str(TUESDAY))
    expected = [row.points for row in so_far(group_id, 1).standings]
    assert [int(row[3]) for row in rows] == [int(row[-1]) for row in rows] == expected
