"""What the preview says about a faulty sheet, and how corrections take effect."""

import re
from datetime import date

import pytest

from companion.formats.files import read_file
from companion.formats.preview import MOST_REMARKS, Choices, Role


def read(text, roles=(), **answers):
    return read_file(text.replace("|", "\n").encode(), Choices(answers, dict(roles)))


def dated(*dates):
    return "Date,Team,R1,R2" + "".join(f"|{day},Ann,100,200|{day},Ben,300,400" for day in dates)


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("pad", "-310", "-31O", "Row 5, column B: “-31O” is not a whole number."),
        ("pad", "-310", "12.5", "Row 5, column B: “12.5” is not a whole number."),
        ("pad", "-310", "9999999", "Row 5, column B: “9999999” is not a number from"),
        ("pad", "-310", "", "Row 5, column B: North & South has no score for deal 2."),
        ("pad", '"1,610"', "", "Row 7, column C: East & West has no score for deal 4."),
        ("pad", '-310,"2,450"', ",", "Row 5, column B: North & South has no score for deal 2."),
        ("pad", '-310,"2,450"', "a,b", "Row 5, column B: “a” is not a whole number."),
        ("pad", '"2,450"', "2,450", "Row 5, column D: The row has more cells than the header."),
        ("pad", "Round 3", "Round 2", "Row 6: North & South has deal 2 twice"),
        ("pad", "Round 3", "Ruond 3", "Row 6, column A: “Ruond 3 (120)” is not a deal"),
        ("pad", "East", "north", "Row 4: “North” is there twice."),
        ("pad", "East", "E" * 41, "Row 3, column C: “EEE"),
        ("row-per-team", "3/21/2026,N", "2/30/2026,N", "Row 4, column A: “2/30/2026” is not a"),
        ("row-per-team", "3/21/2026,N", "3/21,N", "Row 4, column A: “3/21” is not a date"),
        ("row-per-team", "North/South,875", ",875", "Row 4, column B: A name cannot be blank."),
        ("row-per-team", "3/21/2026,E", "3/22/2026,E", "Row 4: North & South has no opponents."),
        ("row-per-deal", "1,1,North", "n/a,1,North", "Row 2, column A: “n/a” is not the number"),
        ("row-per-deal", "West,,500,505", "West,x,500,505", "Row 3, column D: Two teams went out"),
        ("row-per-deal", "West,,500,505", "West,eh,500,505", "Row 3, column D: “eh” does not say"),
        ("row-per-deal", "1,2,North", "1,2,Nroth", "Row 5: "),
    ],
)
def test_a_wrong_cell_is_named_and_the_columns_stay(sample, name, old, new, error):
    reading = read(sample(name).replace(old, new))
    assert any(each.startswith(error) for each in reading.errors), reading.errors
    assert reading.columns


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Dear Ann|See you on Friday", "There are no scores"),
        ("Apples,3|Pears,4", "The layout was not found."),
        ("Date,Team,Round 1,Round 2", "There are no scores"),
        ("Round,Ann|1,500|2,600", "two teams or more"),
        ("Round,Book points,Card points|1,500,150|2,600,250", "No column names the teams"),
        (",Ann,Ben|Round 1,,|Clean books,2,1|Cards,920,505", "Row 3: “Clean books” counts books"),
        ("Round,Ann,Ann|1,500,150|2,600,250", "“Ann” heads two columns"),
        ("Deal,Team,Books,Card points|1,Ann,2,500|1,Ben,1,150", "“Books” counts books"),
        ("Ann,Ben" + "".join(f"|{n}05,150" for n in range(1, 14)), "How many make a match?"),
    ],
)
def test_a_sheet_that_makes_no_sense_says_why(text, error):
    assert error in read(text, **{"each-row": "deal"}).errors[0]


def test_a_wrong_total_is_pointed_out_but_blocks_nothing(sample):
    reading = read(sample("pad").replace("5,380", "5,480"))
    assert reading.differences == (
        "Row 8, column B: The sheet has 5,480 for North & South, but the scores add up to 5,380.",
    )
    assert reading.errors == ()
    assert len(reading.matches) == 1


def test_a_wrong_running_total_is_pointed_out():
    reading = read("Team,R1,R2,Subtotal,R3,Total|Ann,100,200,350,300,600|Ben,50,60,110,70,180")
    assert [each.partition(":")[0] for each in reading.differences] == ["Row 2, column D"]


def test_skipped_rows_and_columns_are_named():
    reading = read("Our pad|Round,Ann,Ben,Snack|1,500,150,nuts|Average,500,150|Well played")
    assert reading.skipped == (
        "Row 1: “Our pad” is a title.",
        "Row 4: “Average, 500, 150” is no deal.",
        "Row 5: “Well played” is no deal.",
    )
    assert "Left out: “Snack”." in reading.notes


def test_a_flood_of_errors_is_cut_short():
    reading = read("Round,Ann,Ben" + "|1,500,150|2,600,oops|3,700,350" * (MOST_REMARKS + 7))
    assert len(reading.errors) == MOST_REMARKS + 1
    assert reading.errors[-1] == "And 7 more."


def test_ambiguous_dates_are_asked_about():
    reading = read(dated("3/4/2026"))
    assert [question.key for question in reading.open_questions] == ["first"]
    assert reading.errors[0].startswith("Row 2, column A: “3/4/2026” may be March 4 or 3 April.")


@pytest.mark.parametrize(("first", "month"), [("day", 4), ("month", 3)])
def test_the_answer_settles_the_dates(first, month):
    reading = read(dated("3/4/2026"), first=first)
    assert (reading.errors, reading.questions[0].answer) == ((), first)
    assert reading.matches[0].played.month == month


@pytest.mark.parametrize(("later", "month"), [("21/4/2026", 4), ("3/21/2026", 3)])
def test_one_plain_date_settles_the_others(later, month):
    reading = read(dated("3/4/2026", later))
    assert reading.errors == reading.questions == ()
    assert reading.matches[0].played.month == month


def test_a_date_that_goes_against_the_answer_is_named():
    [error] = read(dated("3/4/2026", "13/6/2026"), first="month").errors
    assert error == "Row 4, column A: “13/6/2026” has the day first, though you said the month."


def test_dates_in_both_orders_settle_nothing():
    assert read(dated("3/4/2026", "21/4/2026", "4/22/2026")).open_questions


def test_the_date_of_a_title_is_not_given_to_a_list_of_matches(sample):
    reading = read("Scores from 2026-01-01\n" + sample("row-per-deal"))
    assert [match.played for match in reading.matches] == [None, None]


def test_a_column_can_be_left_out(sample):
    before = read(sample("row-per-deal"))
    after = read(sample("row-per-deal"), roles={before.columns[4].key: Role.IGNORE})
    assert after.matches[0].deals[0].entries[0].total == 920
    assert after.columns[4].role is Role.IGNORE
    assert [c.key for c in after.columns] == [c.key for c in before.columns]
    assert all(re.fullmatch(r"\w+", column.key, re.ASCII) for column in after.columns)


def test_a_sheet_with_unknown_headings_can_be_put_right():
    text = "Tag,Runde,Wer,Plus,Weg|2026-03-14,1,Ann,500,50|2026-03-14,1,Ben,300,25"
    roles = [
        Role.DATE,
        Role.DEAL,
        Role.TEAM,
        Role.SCORE,
        Role.PENALTY,
    ]
    keys = [column.key for column in read(text).columns]
    [match] = read(text, roles=dict(zip(keys, roles, strict=True))).matches
    assert [entry.total for entry in match.deals[0].entries] == [450, 275]
    assert (match.labels, match.played) == (["Ann", "Ben"], date(2026, 3, 14))


@pytest.mark.parametrize("name", ["pad", "row-per-team", "row-per-deal"])
def test_confirming_the_guesses_changes_nothing(sample, name):
    guessed = read(sample(name))
    confirmed = read(sample(name), roles={c.key: c.role for c in guessed.columns})
    assert (confirmed.matches, confirmed.tables) == (guessed.matches, guessed.tables)


def test_every_role_has_its_own_label():
    assert len({role.label for role in Role}) == len(Role)
