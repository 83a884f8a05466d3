from datetime import date

import pytest

from companion.formats.cells import as_number, read_players
from companion.formats.dates import DateReader, find_date
from companion.formats.grid import Row, column_letters


@pytest.mark.parametrize(
    "text",
    ["1250", "+1250", "1,250", "1.250", "1 250", "1’250", "1,250.00", "1250,0", "1.25E+03",
     "1250 pts", "'1250", "\N{FULLWIDTH DIGIT ONE}250"],
)  # fmt: skip
def test_spellings_of_a_number(text):
    assert as_number(text) == 1250


@pytest.mark.parametrize("text", ["-85", "−85", "– 85", "(85)", "85-", "(85.00)"])
def test_spellings_of_a_negative_number(text):
    assert as_number(text) == -85


@pytest.mark.parametrize(
    "text", ["", "-", "12.5", "1,25", "12 50", "(-85)", "NaN", "1_0", "9" * 31]
)
def test_what_is_no_whole_number(text):
    assert as_number(text) is None


@pytest.mark.parametrize(
    "text",
    ["2026-03-14", "2026/3/14", "2026-03-14T23:10:00", "20260314", "3/14/26", "14.03.2026",
     "3/14/2026 7:30 PM", "14-Mar-26", "Sat, March 14th, 2026", "14th of March 2026", "46095"],
)  # fmt: skip
def test_spellings_of_a_date(text):
    calendar = DateReader(day_first=None)
    assert calendar.settle(calendar.read(Row("", 1, [text]), 0)) == date(2026, 3, 14)


@pytest.mark.parametrize("text", ["March 14", "March 2026", "3/14", "2019-2026", "13/13/2026"])
def test_what_is_no_whole_date(text):
    assert find_date(text) is None


@pytest.mark.parametrize("text", ["Ann & Ben", "Ann/Ben", "Ann AND Ben", "Ann+Ben", "Ann\nBen"])
def test_spellings_of_a_pair(text):
    assert read_players(text) == ("Ann", "Ben")


@pytest.mark.parametrize("name", ["Sandy Anderson", "Mary-Jo", "=1+1"])
def test_one_name_stays_whole(name):
    assert read_players(name) == (name,)


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letters(column) for column in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]
