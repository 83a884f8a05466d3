"""The two ways of counting a deal, and the slips that they catch."""

import pytest
from playwright.sync_api import expect

from tests.support.cards import case

FULL_SIZE = case("whole-match")[0].deals[0]


@pytest.fixture
def counting(phone):
    phone.page.set_viewport_size({"width": 375, "height": 553})
    phone.at_the_keypad().use_way("Count")
    return phone


def books(phone, clean=0, dirty=0):
    for name in ["Clean"] * clean + ["Dirty"] * dirty:
        phone.tap(f"{name} books: one more")


def test_the_number_pad_takes_products_and_keys_that_add(counting):
    books(counting, clean=3, dirty=2)
    counting.digits("6×100+90")
    counting.has_total("2,790")
    counting.touch(counting.find("#left_points"))
    for amount in ("+20", "+5", "+5"):
        counting.tap(amount)
    expect(counting.find("#left_points")).to_have_value("30")
    counting.has_total("2,760")
    counting.keys("undo")
    counting.has_total("2,765")
    expect(counting.find("[data-number]").first).to_have_attribute("inputmode", "none")


@pytest.mark.parametrize(("count", "total"), [("525−340", "985"), ("−40", "760")])
def test_a_count_may_have_had_its_leftovers_cancelled(counting, count, total):
    books(counting, clean=1, dirty=1)
    counting.digits(count)
    counting.has_total(total)
    counting.finish()
    counting.enter_count(FULL_SIZE.entries[0])
    counting.finish()
    expect(counting.find(".sides h2 b")).to_have_text([total, "2,960"])
    expect(counting.find(".sides .note")).to_have_count(0)


def test_a_count_without_leftovers_asks_where_they_went(counting):
    books(counting, clean=1, dirty=1)
    counting.digits(185)
    counting.finish()
    counting.tap("Already taken off the count")
    counting.sees("Ben & Dot", "h1")
    counting.go("/").sees("985 ready")


@pytest.mark.parametrize("count", [2050, 9000])
def test_an_impossible_count_shows_at_once_and_holds_its_side(counting, count):
    books(counting, clean=1, dirty=1)
    counting.digits(count)
    counting.sees(f"{count:,}", "#notice")
    counting.touch(counting.find("#left_points"))
    counting.digits(30)
    counting.finish()
    expect(counting.find("#ruling")).to_be_visible()
    counting.sees("Ann & Cal", "h1")


def test_too_many_red_threes_show_at_once(counting):
    for _ in range(11):
        counting.tap("Red threes: one more")
    counting.sees("red threes", "#notice")
    counting.tap("Red threes: one less")
    expect(counting.find("#notice")).to_be_hidden()


def test_books_tapped_by_their_top_cards_alone_are_questioned(phone):
    phone.at_the_keypad().keys("K", "5", "J", "A", "9")
    phone.sees("wild", "#notice")
    phone.keys("2")
    expect(phone.find("#notice")).to_be_hidden()


def test_switching_loses_nothing_and_the_phone_remembers_its_way(phone):
    phone.at_the_keypad().enter_cards(FULL_SIZE.entries[0])
    phone.use_way("Count")
    expect(phone.find("[data-counter]")).to_have_text(["3", "2", "0", "2"])
    expect(phone.find("#meld_points")).to_have_value("580")
    phone.use_way("Cards")
    expect(phone.find("#meld-0-8")).to_be_visible()
    phone.has_total("2,960")
    phone.use_way("Count")
    phone.at_the_keypad()
    expect(phone.find("#number-pad")).to_be_visible()


def test_a_correction_of_both_teams_is_one_save_with_the_old_scores_and_undo(phone):
    phone.start_match()
    phone.play_deal(FULL_SIZE)
    phone.tap("Change")
    phone.keys("R3")
    phone.show_team(2)
    phone.keys("R3")
    phone.tap("Save")
    expect(phone.find(".sides h2 .number")).to_have_text(["was 2,960 3,060", "was 2,040 2,140"])
    phone.tap("Undo")
    expect(phone.find(".sides h2 b")).to_have_text(["2,960", "2,040"])


def test_a_total_from_paper_is_corrected_by_counting_its_books(phone):
    phone.start_match()
    phone.totals_from_paper((1500, -200))
    phone.touch(phone.find("#score-1-1"))
    phone.tap("Change")
    phone.enter_count(FULL_SIZE.entries[0])
    phone.tap("Save")
    expect(phone.find(".sides h2 b")).to_have_text(["2,960", "−200"])


def test_digits_replace_the_number_in_a_box_that_was_just_chosen_and_signs_go_on_from_it(phone):
    phone.start_match()
    phone.play_deal(FULL_SIZE, phone.enter_count)
    phone.tap("Change")
    phone.digits(600)
    phone.has_total("2,980")
    phone.touch(phone.find("#left_points"))
    phone.digits(285)
    phone.has_total("2,715")
    phone.touch(phone.find("#meld_points"))
    phone.digits("+15")
    phone.has_total("2,730")
