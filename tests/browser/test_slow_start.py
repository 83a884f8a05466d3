"""On a slow phone a page can be seen, and touched, before its scripts have run."""

from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def before_the_scripts(phone, path):
    held = []
    phone.page.route("**/js/dom.js*", lambda route: held.append(route), times=1)
    phone.page.goto(phone.base + path, wait_until="commit")
    phone.page.wait_for_function("() => document.readyState === 'interactive'")
    yield
    while not held:
        phone.page.wait_for_timeout(10)
    held[0].continue_()
    phone.page.wait_for_load_state()


def test_keys_and_words_wait_until_they_can_be_kept(phone):
    controls = [phone.find("#said"), phone.find(".say button"), phone.find("[data-key=K]")]
    with before_the_scripts(phone, phone.at_the_keypad().path):
        for control in controls:
            expect(control).to_be_disabled()
    for control in controls:
        expect(control).to_be_enabled()


def test_points_typed_early_are_counted_and_kept(phone):
    with before_the_scripts(phone, phone.at_the_keypad().path + "?by=points"):
        phone.fill("Points of all melded cards", 350)
        phone.page.get_by_label("Went out").check()
    phone.has_total("450")
    phone.page.reload()
    expect(phone.find("#meld_points")).to_have_value("350")


def test_going_back_does_not_pass_an_old_tick_off_as_an_early_one(phone):
    keypad = phone.at_the_keypad().path
    phone.tap("Type points instead")
    phone.page.get_by_label("Went out").check()
    phone.has_total("100")
    phone.go(keypad + "?by=cards").tap("Went out")
    phone.has_total("0")
    phone.page.go_back()
    expect(phone.page.get_by_label("Went out")).not_to_be_checked()
    phone.has_total("0")


def test_early_typing_follows_on_from_keystrokes_that_still_wait(phone):
    typed = phone.at_the_keypad().path + "?by=points"
    phone.go(typed).page.route("**/taps*", lambda route: route.abort())
    phone.fill("Points of all melded cards", 35)
    with before_the_scripts(phone, typed):
        phone.fill("Points of all melded cards", 350)
    phone.page.unroute("**/taps*")
    phone.has_total("350")


def test_going_back_to_a_question_shows_the_choices_that_were_answered(phone):
    phone.go("/check").page.get_by_label("Deal 3").check()
    phone.sees("120", "#bar")
    phone.tap("Rules")
    phone.page.go_back()
    phone.sees("Deal 1", "#bar")
    expect(phone.page.get_by_label("Deal 1")).to_be_checked()


def test_cards_said_early_to_the_checker_stay_in_their_field(phone):
    with before_the_scripts(phone, "/check"):
        phone.find("#said").fill("three aces")
    phone.tap("Show")
    phone.sees("Opens with 60")


def test_a_question_asked_early_is_answered(phone):
    with before_the_scripts(phone, "/check/pile"):
        phone.page.get_by_label("black three").check()
        phone.find("[name=matching][value='2']").check()
    phone.sees("cannot be taken with a black three on top")


def test_seats_chosen_early_are_laid_out(phone):
    with before_the_scripts(phone, "/matches/new"):
        phone.find("summary").first.click()
        phone.page.get_by_label("Who plays").select_option("1-1-1")
    expect(phone.find("[data-seat]")).to_have_count(3)
