import random
from dataclasses import replace

import pytest

from companion.scoring.cards import Card
from companion.scoring.referee import may_go_out, may_take_pile
from companion.scoring.terms import Terms
from tests.support.cards import terms
from tests.support.tables import random_rules

BOOKS = {"clean": 1, "dirty": 1}
KEEP_TWO = "keep two cards"


def take(deal_terms=None, top="K", matching=2, opened=True, **table):
    return may_take_pile(
        deal_terms or terms(), top=Card(top), matching=matching, opened=opened, **table
    )


def go_out(deal_terms=None, **changes):
    table = {"books": BOOKS, "partner_in_foot": True, "in_foot": True, "unplayable": 0}
    return may_go_out(deal_terms or terms(), **table | changes)


def said(answer):
    return " ".join((answer.headline, *answer.reasons))


def test_a_pair_takes_the_pile():
    assert said(take()) == (
        "Yes, you may take the pile. Meld the top king at once with two kings from your hand. "
        "You take the top 7 cards, or the whole pile if it has fewer."
    )


@pytest.mark.parametrize(("matching", "held"), [(0, "You hold none"), (1, "You hold only one")])
def test_the_pile_takes_two_naturals(matching, held):
    answer = take(matching=matching)
    assert not answer.yes
    assert held in said(answer)


@pytest.mark.parametrize("top", ["B3", "R3"])
def test_a_three_blocks_the_pile_and_no_pair_is_asked_for(top):
    answer = take(top=top, matching=0)
    assert not answer.yes
    assert answer.reasons == (f"The pile cannot be taken with {Card(top).with_article} on top.",)


def test_an_empty_pile_cannot_be_taken():
    assert not take(pile_size=0).yes


def test_opening_with_the_pile_counts_only_its_top_card():
    answer = take(terms(deal=2), opened=False)
    assert (answer.yes, answer.headline) == (True, "Yes, if you open with it.")
    assert "at least 90 points" in said(answer)
    assert "the cards beneath it do not" in said(answer)


def test_ruling_any_two_wild_cards_take_a_wild_top_card():
    answer = take(top="2")
    assert answer.yes
    assert "top deuce at once with two wild cards" in said(answer)


@pytest.mark.parametrize(
    ("unfinished", "matching", "yes"),
    [
        (3, 2, True),
        (4, 2, True),
        (4, 3, True),
        (5, 2, False),
        (5, 3, False),
        (5, 4, True),
        (6, 2, False),
        (6, 3, True),
        (6, 20, True),
    ],
)
@pytest.mark.parametrize("top", ["K", "Joker"])
def test_ruling_the_pile_is_taken_only_if_no_card_is_stranded(top, unfinished, matching, yes):
    answer = take(top=top, unfinished=unfinished, matching=matching)
    assert answer.yes == yes
    assert ("stranded" in said(answer)) != yes


def test_what_a_book_has_no_room_for_starts_a_new_meld():
    answer = take(unfinished=5, matching=4)
    assert "book with 2 kings, and start a new meld with 3 kings" in said(answer)


@pytest.mark.parametrize(
    ("unfinished", "unfinished_wilds", "matching", "headline"),
    [
        (6, 0, 2, "Only if you also play a wild card."),
        (6, 2, 2, "Only if you also play a wild card."),
        (5, 2, 3, "Only if you also play a wild card."),
        (5, 1, 2, "Only if you also play two wild cards."),
        (5, 2, 2, "No, you may not take the pile."),
    ],
)
def test_wild_cards_from_the_hand_can_save_a_stranded_card(
    unfinished, unfinished_wilds, matching, headline
):
    answer = take(unfinished=unfinished, unfinished_wilds=unfinished_wilds, matching=matching)
    assert (answer.yes, answer.headline) == (False, headline)


def test_ruling_no_second_unfinished_meld_of_wild_cards():
    assert take(top="2", unfinished=5).headline == "No, you may not take the pile."


@pytest.mark.parametrize(
    ("books_grow", "clean", "dirty", "wild"),
    [
        ("no", False, False, False),
        ("any", True, True, True),
        ("naturals", True, True, False),
        ("clean", True, False, False),
        ("dirty", False, True, False),
    ],
)
def test_a_book_that_may_grow_strands_nothing(books_grow, clean, dirty, wild):
    rules = terms(books_grow=books_grow)
    assert take(rules, unfinished=6).yes == clean
    assert take(rules, unfinished=6, unfinished_wilds=1).yes == dirty
    assert take(rules, top="2", unfinished=6).yes == wild


def test_a_meld_that_cannot_exist_is_not_built_on():
    assert take(unfinished=3, unfinished_wilds=2).headline == "Count your team’s meld again."
    with pytest.raises(ValueError, match="cannot have 7 cards"):
        take(unfinished=7)


@pytest.mark.parametrize(
    ("pile_take", "pile_size", "taken"),
    [
        (7, 10, "the top 7 cards and leave 3"),
        (5, 10, "the top 5 cards and leave 5"),
        (1, 10, "the top card only"),
        ("all", 10, "the whole pile, all 10 cards"),
        ("all", None, "the whole pile"),
        (7, 7, "the whole pile, all 7 cards"),
        (7, 1, "the top card only"),
    ],
)
def test_pile_take_alone_changes_how_many_cards_are_taken(pile_take, pile_size, taken):
    assert take(terms(pile_take=pile_take), pile_size=pile_size).reasons[-1] == f"You take {taken}."


def test_pile_before_opening_alone_changes_the_answer():
    assert take(opened=False).yes
    assert not take(terms(pile_before_opening=False), opened=False).yes
    assert take(terms(pile_before_opening=False), opened=True).yes


@pytest.mark.parametrize("setting", ["pile_wild_top", "wild_melds"])
def test_pile_wild_top_or_wild_melds_alone_changes_the_answer(setting):
    assert take(top="Joker").yes
    assert not take(terms(**{setting: False}), top="Joker").yes
    assert take(terms(**{setting: False})).yes


def test_one_more_matching_card_never_loses_the_pile_under_random_rules():
    rng = random.Random(1)
    for _ in range(100):
        rules, top = Terms(random_rules(rng)), rng.choice(["K", "2"])
        table = {"unfinished": rng.choice([0, 3, 4, 5, 6]), "unfinished_wilds": rng.randrange(2)}
        answers = [take(rules, top, matching, **table).yes for matching in range(6)]
        assert answers == sorted(answers)
        assert not answers[0 if rules.pile_match == "one" else 1]
        assert answers[4] == take(rules, top).yes


@pytest.mark.parametrize(
    ("pile_match", "table", "yes"),
    [
        ("pair", {"spare_wilds": 2}, False),
        ("pair_or_wild", {"spare_wilds": 1}, True),
        ("pair_or_wild", {"spare_wilds": 0, "unfinished": 3}, False),
        ("pair_or_wild", {"spare_wilds": 1, "unfinished": 4, "unfinished_wilds": 1}, True),
        ("one", {"spare_wilds": 0}, False),
        ("one", {"spare_wilds": 1}, True),
        ("one", {"spare_wilds": 0, "unfinished": 5}, True),
        ("one", {"spare_wilds": 0, "unfinished": 6}, False),
    ],
)
def test_one_matching_card_takes_the_pile_where_the_rules_let_it_be_melded(pile_match, table, yes):
    assert take(terms(pile_match=pile_match), matching=1, **table).yes == yes


def test_wild_cards_that_are_known_settle_the_answer():
    assert [take(unfinished=6, spare_wilds=count).yes for count in (0, 1)] == [False, True]


def test_a_frozen_pile_takes_a_pair_or_else_cannot_be_taken():
    loose = replace(terms(wild_freezes_pile=True, pile_match="one"), pile_is_frozen=True)
    assert [take(loose, matching=count, unfinished=3).yes for count in (1, 2)] == [False, True]
    assert "frozen" in said(take(replace(terms(wild_freezes_pile=True), pile_is_frozen=True)))


def test_like_wild_cards_are_named():
    assert "with two jokers" in said(take(terms(pile_wild_pair="like"), top="Joker"))


def test_the_cards_taken_follow_the_deal():
    assert "top 6 cards" in said(take(terms(deal=2, pile_take=[5, 6, 7, 8])))


@pytest.mark.parametrize(
    ("setting", "fact"),
    [("permission_to_go_out", "partner_agreed"), ("all_partners_go_out", "partner_is_out")],
)
def test_going_out_waits_for_the_partner_where_the_rules_say_so(setting, fact):
    assert not go_out(terms(**{setting: True})).yes
    assert go_out(terms(**{setting: True}), **{fact: True}).yes
    assert go_out(terms(team_size=1, **{setting: True})).yes


def test_going_out_names_everything_that_is_missing():
    answer = go_out(books={"clean": 2}, partner_in_foot=False, unplayable=2)
    assert not answer.yes
    assert answer.reasons == (
        "You still need a dirty book. Going out takes a clean book and a dirty book.",
        "Your partner must pick up their foot first.",
        "Until then, keep two cards after melding: one to discard and one to hold.",
        "You hold 2 cards that you cannot meld, and you may discard only one.",
    )


@pytest.mark.parametrize(("held", "missing"), [("clean", "dirty"), ("dirty", "clean")])
def test_ruling_a_wild_book_serves_as_neither_dirty_nor_clean(held, missing):
    answer = go_out(books={held: 1, "wild": 1})
    assert not answer.yes
    assert f"You still need a {missing} book." in said(answer)


def test_ruling_two_cards_are_kept_only_in_the_foot():
    assert KEEP_TWO in said(go_out(books={}))
    assert KEEP_TWO not in said(go_out(books={}, in_foot=False))


def test_two_cards_need_not_be_kept_once_the_team_has_everything():
    assert KEEP_TWO not in said(go_out(unplayable=3))


def test_nobody_goes_out_from_the_hand():
    answer = go_out(in_foot=False)
    assert not answer.yes
    assert "You must pick up your foot first." in said(answer)


def test_a_book_of_sevens_may_fill_a_clean_place():
    assert go_out(terms(book_bonus={"7": 1000}), books={"7": 1, "dirty": 1}).yes


def test_the_books_needed_follow_the_deal():
    answer = go_out(terms(deal=2, preset="progressive"))
    assert "You still need 3 clean books and 3 dirty books." in said(answer)


@pytest.mark.parametrize(
    ("last_discard", "with_none", "with_one"),
    [
        ("optional", "Yes, you may go out.", "Yes, you may go out."),
        ("required", "Yes, if you keep a card to discard.", "Yes, you may go out."),
        ("forbidden", "Yes, you may go out.", "No, you may not go out yet."),
    ],
)
def test_last_discard_alone_changes_the_answer(last_discard, with_none, with_one):
    rules = terms(last_discard=last_discard)
    assert go_out(rules, unplayable=0).headline == with_none
    assert go_out(rules, unplayable=1).headline == with_one
    assert not go_out(rules, unplayable=2).yes


def test_partner_in_foot_alone_changes_the_answer():
    assert not go_out(partner_in_foot=False).yes
    assert go_out(terms(partner_in_foot=False), partner_in_foot=False).yes


def test_someone_playing_alone_waits_for_nobody():
    assert go_out(terms(team_size=1), partner_in_foot=False).yes


def test_a_team_of_three_waits_for_both_partners():
    answer = go_out(terms(team_size=3, players=6), partner_in_foot=False)
    assert "Each of your partners must pick up their foot" in said(answer)


def test_with_three_piles_it_is_the_last_that_counts():
    answer = go_out(terms(pile_sizes=[15, 13, 11]), partner_in_foot=False, in_foot=False)
    assert said(answer).count("last pile") == 2
    assert "foot" not in said(answer)


def test_with_one_pile_there_is_no_foot_to_reach():
    assert go_out(terms(pile_sizes=[15]), partner_in_foot=False, in_foot=False).yes
