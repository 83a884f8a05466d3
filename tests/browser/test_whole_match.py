from playwright.sync_api import expect

from tests.support.cards import case

(REFERENCE,) = case("reference-deal")[0].deals
BY_CARD, BY_POINTS = case("whole-match")


def test_a_whole_match_by_keypad_and_by_points_survives_a_restart(phone, server):
    def type_points(entry):
        if phone.find("#keys").count():
            phone.tap("Type points instead")
        phone.type_points(entry)

    for match, enter in ((BY_CARD, phone.enter_cards), (BY_POINTS, type_points)):
        phone.start_match()
        for deal in match.deals:
            phone.play_deal(deal, enter)
            phone.touch(phone.find("#onward"))
        expect(phone.find(".pad tfoot td")).to_have_text(["6,455", "10,880"])
        phone.sees("Ben & Dot win by 4,425")
        expect(phone.find("#score-deal")).to_have_count(0)

    server.stop()
    server.start()
    phone.tap("History")
    expect(phone.find(".matches .line")).to_have_text(
        ["Ann & Cal 6,455", "Ben & Dot won 10,880"] * 2
    )
    phone.touch(phone.find(".matches a").last)
    phone.unfold("Deal 2")
    expect(phone.page.get_by_role("img", name="5 deuces and 2 jokers")).to_be_visible()


def test_the_reference_deal_takes_at_most_42_taps_and_no_scrolling(phone):
    phone.start_match()
    phone.taps, phone.scrolled_to = 0, []
    phone.play_deal(REFERENCE)
    assert (phone.taps, phone.scrolled_to) == (39, [])
    expect(phone.find(".sides h2 b")).to_have_text(["1,920", "1,005"])
    phone.sees("Was a foot forgotten?")
