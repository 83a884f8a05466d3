from datetime import date

import pytest

from companion.formats.files import read_file
from companion.formats.preview import Choices
from companion.formats.reading import UnreadableError

FIRST = date(2025, 12, 30)
BY_WEEK = {
    FIRST: {"Ann Lee": (4100,), "Ben Ray": (-85,)},
    date(2026, 1, 6): {"Ann Lee": (3900,), "Ben Ray": (None,)},
    date(2026, 1, 13): {"Ben Ray": (5200,)},
}
NAMES = (
    "Alma",
    "Bea",
    "Carl",
    "Dot",
    "Earl",
    "Fran",
    "Gwen",
    "Hal",
    "Irene",
    "Joan",
    "Ken",
    "Lois",
)
ROWS = "\nAnn Lee,4100,3900,\nBen Ray,-85,bye,5200"


def read(text, *, as_nights=True, first=FIRST):
    answers = {"tally": "nights" if as_nights else "rounds", "first-date": f"{first:%d %b %Y}"}
    reading = read_file(text.encode(), Choices(answers))
    if reading.errors:
        raise UnreadableError(reading.errors[0])
    nights = reading.club.nights
    return {night.played: {each.name: each.tally for each in night.attendees} for night in nights}


@pytest.mark.parametrize(
    "text",
    [
        "Name,2025-12-30,2026-01-06,2026-01-13" + ROWS,
        "Player,12/30/25,1/6/26,1/13/26" + ROWS,
        ",30/12,6/1,13/1" + ROWS,
        "MEMBER,Dec 30,Jan 6,Jan 13th" + ROWS,
        "Name,30-Dec,6-Jan,13-Jan" + ROWS,
        "Name,Week 1,Wk2,W 3" + ROWS,
        "Tuesday club 2026,,,\n\nName,1,2,3" + ROWS + "\n\nTotal,4015,3900,5200\nHigh score,4100,,",
        "#;Last name;First name;Week 1;Week 2;Week 3;Total;Average\n"
        "1;Lee;Ann;4.100;3 900;absent;8000;4000\n2;Ray;Ben;(85);BYE;5,200;5115;2557,5",
        "Name,1st week,2nd week,3rd week,Week 4\n"
        "Ann Lee,4100,3900,0,\nBen Ray,-85,bye,5200,-\nCal,,,,",
    ],
)
def test_a_tally_is_read_however_it_is_headed(text):
    assert read(text) == BY_WEEK


def test_rounds_make_one_night_and_a_couples_row_counts_for_both():
    nights = read("Name,Round 1,Round 2\nAnn & Ben,5,10\nCal,,20", as_nights=False)
    assert nights == {FIRST: {"Ann": (5, 10), "Ben": (5, 10), "Cal": (None, 20)}}


@pytest.mark.parametrize(
    ("headings", "asks_date"),
    [("1/6/2026,1/13/2026", False), ("1/6/2026,2/6/2026", True), ("Jan 6,Jan 13", True)],
)
def test_a_date_that_the_headings_do_not_tell_is_asked_for(headings, asks_date):
    reading = read_file(f"Name,{headings}\nAnn,5,10".encode(), Choices({"tally": "nights"}))
    assert [question.key for question in reading.open_questions] == ["first-date"] * asks_date
    assert bool(reading.club.nights) != asks_date


@pytest.mark.parametrize("heading", ["Week {}", "Round {}", "Game {}", "2026-01-0{}"])
def test_a_tally_among_other_files_is_asked_about_and_never_taken_for_matches(heading):
    rows = [
        f"{name},{2000 + 15 * n},{3100 - 35 * n},{900 + 55 * n}" for n, name in enumerate(NAMES)
    ]
    text = "\n".join([",".join(["Name", *map(heading.format, (1, 2, 3))]), *rows])
    assert [question.key for question in read_file(text.encode()).open_questions] == ["tally"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,100,2000\nBen,3000,4000", "No row of headings"),
        ("Name,Week 1,Week 2,Playoff\nAnn,5,10,15", "column D: It is unclear"),
        ("Name,Week 1,Week 2\nAnn,5,1O", "Row 2, column C: “1O” is not a whole number"),
        ("Name,Week 1,Week 2,Total\nAnn,5,10,20", "The total is 20, but the row adds up to 15"),
        ("Name,Week 1,Week 2\nAnn,5,10\nann,5,10", "Row 3, column A: “ann” has a row already"),
        ("Name,Week 1,Week 2\nAnn,5,10\n,5,10", "Row 3, column A: A name cannot be blank"),
        ('Name,Week 1,Week 2\n"Lee, Ann",5,10', "one person or two"),
        ("Name,Week 1,Week 1\nAnn,5,10", "do not run forward"),
        ("Name,Jan 6,Jan 13\nAnn,5,10", "do not run forward in time from 2025-12-30"),
        ("Name,Week 1,Week 2\nAnn,,", "no scores"),
    ],
)
def test_a_doubtful_tally_is_refused_with_its_place(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)
