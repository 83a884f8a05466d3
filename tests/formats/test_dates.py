from datetime import date

import pytest

from companion.formats.dates import DateReader, find_date
from companion.formats.grid import Row


@pytest.mark.parametrize(
    "text",
    ["2026-03-14", "2026/3/14", "2026-03-14T23:10:00", "20260314", "3/14/26", "14.03.2026",
     "3/14/2026 7:30 PM", "14-Mar-26", "Sat, March 14th, 2026", "14th of March 2026", "46095"],
)  # fmt: skip
def test_spellings_of_a_date(text):
    reader = DateReader(day_first=None)
    assert reader.resolve(reader.read(Row("", 1, [text]), 0)) == date(2026, 3, 14)


@pytest.mark.parametrize("text", ["March 14", "March 2026", "3/14", "2019-2026", "13/13/2026"])
def test_what_is_no_whole_date(text):
    assert find_date(text) is None
