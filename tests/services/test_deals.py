from dataclasses import replace
from functools import partial

import pytest

from companion.keypad.tap import Key, Tab, Tap
from companion.scoring.cards import Card
from companion.scoring.match import Match
from companion.scoring.pad import score_match
from companion.scoring.settings import preset_rules, read_rules
from companion.services import deals, history, matches
from companion.services.drafts import find_deal
from companion.services.errors import RefusedError
from companion.services.house_rules import NamedRules
from companion.services.match_editing import find_match, open_draft
from companion.services.taps import apply_taps
from companion.storage.database import db
from tests.support.app import at_once, draft_of, enter, play, settle, start, tap
from tests.support.cards import PAIRS, case, entry

(REFERENCE,) = case("reference-deal")[0].deals


@pytest.fixture
def match_id(group_id):
    return start(group_id)


@pytest.fixture
def draft(group_id, match_id):
    return draft_of(group_id, match_id)


@pytest.fixture
def pad(group_id, match_id):
    def current():
        db.session.expire_all()
        return score_match(find_match(group_id, match_id).to_match())

    return current


def test_a_tap_sent_again_is_applied_once_and_gets_the_same_receipt(group_id, draft):
    king, refused = Tap("a", draft, 0, Card.KING), Tap("b", draft, 0, Key.REMOVE)
    first, _ = apply_taps(group_id, [king, refused, king])
    again, count = apply_taps(group_id, [king, refused, king])
    assert [receipt.outcome for receipt in first] == ["kept", "refused", "kept"]
    assert [(r.id, r.outcome, r.message) for r in again] == [
        (r.id, r.outcome, r.message) for r in first
    ]
    assert count.running_total(0) == 570


def test_a_tap_can_name_a_meld_from_the_same_batch(group_id, draft):
    batch = [
        Tap("a", draft, 0, Card.ACE),
        Tap("b", draft, 0, Card.KING),
        Tap("c", draft, 0, Card.JOKER, target="a"),
        Tap("d", draft, 0, Key.UNDO, target="b"),
    ]
    _, count = apply_taps(group_id, batch)
    assert [str(meld) for meld in count.sides[0].melds] == ["A A A A A A Joker"]


def test_many_phones_tapping_at_once_lose_nothing(app, group_id, draft):
    def phone(team):
        return lambda: [tap(group_id, draft, team, Card.FOUR, tab=Tab.LEFT) for _ in range(25)]

    at_once(app, *map(phone, (0, 0, 1, 1)))
    assert [len(side.leftovers) for side in find_deal(group_id, draft).sides] == [50, 50]


def test_two_teams_going_out_at_once_yields_one(app, group_id, draft):
    receipts = at_once(app, *(lambda t=t: tap(group_id, draft, t, Key.WENT_OUT) for t in (0, 1)))
    assert sorted(receipt.outcome for receipt in receipts) == ["kept", "refused"]


def test_finishing_at_once_and_twice_over_closes_one_deal(app, group_id, draft, pad):
    for team, side in enumerate(REFERENCE.entries):
        enter(group_id, draft, team, side)
    at_once(app, *(lambda t=t: deals.finish_side(group_id, draft, t) for t in (0, 1, 0, 1)))
    assert (len(pad().deals), pad().totals) == (1, (1920, 1005))


def test_a_tap_reopens_a_finished_side(group_id, draft, pad):
    for team, side in enumerate(REFERENCE.entries):
        enter(group_id, draft, team, side)
    deals.finish_side(group_id, draft, 0)
    tap(group_id, draft, 0, Card.ACE, tab=Tab.LEFT)
    assert deals.finish_side(group_id, draft, 1).still_counting() == [0]
    deals.finish_side(group_id, draft, 0)
    assert pad().totals == (1900, 1005)


def test_an_empty_side_cannot_be_saved_even_by_a_ruling(group_id, draft):
    enter(group_id, draft, 0, REFERENCE.entries[0])
    with pytest.raises(RefusedError, match="No cards are entered for East & West"):
        settle(group_id, draft, ruling="Never mind")


def test_a_fault_between_teams_holds_the_deal_until_the_table_rules(group_id, draft, pad):
    for team, side in enumerate(REFERENCE.entries):
        enter(group_id, draft, team, replace(side, red_threes=6))
        deals.finish_side(group_id, draft, team)
    assert settle(group_id, draft).draft.is_open
    settle(group_id, draft, ruling="A stray deck")
    assert (pad().totals, pad().deals[0].deal.ruling) == ((2320, 1505), "A stray deck")


def test_nobody_out_waits_for_an_answer(group_id, draft, pad):
    for team, side in enumerate(REFERENCE.entries):
        enter(group_id, draft, team, replace(side, went_out=False))
        assert deals.finish_side(group_id, draft, team).draft.is_open
    settle(group_id, draft, went_out=1)
    assert pad().totals == (1820, 1105)


def test_a_ruling_waits_for_a_team_that_is_still_counting(group_id, draft, pad):
    enter(group_id, draft, 0, entry("5 5 5", left="K"))
    tap(group_id, draft, 1, Card.KING)
    with pytest.raises(RefusedError, match="East & West must finish first"):
        settle(group_id, draft, ruling="Let it stand")
    deals.finish_side(group_id, draft, 1)
    settle(group_id, draft, ruling="Let it stand")
    assert pad().totals == (5, 570)


def test_an_answer_about_a_deal_that_has_changed_since_is_not_applied(group_id, draft):
    for team, side in enumerate(REFERENCE.entries):
        enter(group_id, draft, team, replace(side, went_out=False))
        seen = deals.finish_side(group_id, draft, team).version
    tap(group_id, draft, 1, Key.WENT_OUT)
    with pytest.raises(RefusedError, match="has just changed this deal"):
        deals.confirm_deal(group_id, draft, seen, went_out=0)


def test_saving_a_correction_does_not_save_another_phones_half_of_it(group_id, match_id, pad):
    play(group_id, match_id, REFERENCE)
    copy = deals.begin_correction(group_id, match_id, 1).id
    for team, phone in enumerate(("mine", "theirs")):
        tap(group_id, copy, team, Card.JACK, phone=phone)
    assert deals.finish_side(group_id, copy, 0, "mine").draft.is_open
    assert pad().totals == (1920, 1005)


def test_one_save_corrects_every_side_that_this_phone_changed(group_id, match_id, pad):
    play(group_id, match_id, REFERENCE)
    copy = deals.begin_correction(group_id, match_id, 1).id
    for team in (0, 1):
        tap(group_id, copy, team, Key.STEP_UP, target="red_threes", phone="mine")
    deals.finish_side(group_id, copy, 1, "mine")
    assert pad().totals == (2020, 1105)


def test_phones_that_begin_at_once_get_a_team_each(app, group_id, draft):
    teams = at_once(app, *(partial(deals.claim_team, group_id, draft, phone) for phone in "ab"))
    assert sorted(teams) == [0, 1]


def test_totals_from_paper_are_saved_all_or_none(group_id, draft, pad):
    seen = find_deal(group_id, draft).version
    with pytest.raises(RefusedError, match="over after deal 4"):
        deals.save_totals(group_id, draft, seen, [(100, -50)] * 5)
    assert pad().deals == ()
    deals.save_totals(group_id, draft, seen, [(100, -50)] * 2)
    assert pad().totals == (200, -100)
    with pytest.raises(RefusedError, match="no longer open"):
        deals.save_totals(group_id, draft, seen, [(100, -50)])


def test_totals_from_paper_do_not_replace_a_count_unseen(group_id, draft):
    seen = find_deal(group_id, draft).version
    tap(group_id, draft, 0, Card.KING)
    with pytest.raises(RefusedError, match="begun to count deal 1"):
        deals.save_totals(group_id, draft, seen, [(100, -50)])


def test_typing_on_after_a_collision_does_not_settle_it(group_id, draft):
    tap(group_id, draft, 0, Key.TYPE, target="meld_points", text="15")
    keystrokes = [
        Tap(
            text,
            draft,
            0,
            Key.TYPE,
            target="meld_points",
            text=text,
            seen=text[:-1],
            follows=text[:-1],
        )
        for text in ("1", "15", "150")
    ]
    receipts, count = apply_taps(group_id, keystrokes)
    assert (receipts[-1].outcome, count.running_total(0)) == ("collided", 15)


def test_a_match_ended_by_new_rules_takes_no_further_deal(group_id, match_id):
    play(group_id, match_id, REFERENCE)
    waiting = draft_of(group_id, match_id)
    matches.change_rules(
        group_id, match_id, NamedRules("", "Short", read_rules({"minimums": [50]}))
    )
    with pytest.raises(RefusedError, match="This match is over"):
        settle(group_id, waiting, ruling="One more")


def test_late_taps_change_no_score(group_id, match_id, pad):
    closed = play(group_id, match_id, REFERENCE)
    assert tap(group_id, closed, 0, Card.KING).outcome == "late"
    assert tap(group_id, "unknown", 0, Card.KING).outcome == "late"
    assert pad().totals == (1920, 1005)


def test_there_is_no_fifth_deal_but_a_finished_match_can_be_corrected(group_id, match_id, pad):
    for deal in case("whole-match")[0].deals:
        play(group_id, match_id, deal)
    assert open_draft(match_id, 5) is None
    copy = deals.begin_correction(group_id, match_id, 1)
    assert deals.begin_correction(group_id, match_id, 1).id == copy.id
    tap(group_id, copy.id, 0, Card.JOKER, tab=Tab.LEFT)
    assert pad().totals == (6455, 10880)
    deals.finish_side(group_id, copy.id, 0)
    assert (pad().totals, find_match(group_id, match_id).teams[0].total) == ((6405, 10880), 6405)


def correct(group_id, match_id, number, **typed):
    copy = deals.begin_correction(group_id, match_id, number).id
    for name, text in typed.items():
        tap(group_id, copy, 0, Key.TYPE, target=name, text=text)
    settle(group_id, copy)
    return history.changes_of(match_id)[0]


def test_only_the_latest_correction_of_a_deal_can_be_undone(group_id, match_id, pad):
    play(group_id, match_id, REFERENCE)
    first = correct(group_id, match_id, 1, adjustment="-20", reason="Peeked")
    second = correct(group_id, match_id, 1, total="500")
    with pytest.raises(RefusedError, match="has changed since"):
        deals.undo_correction(group_id, match_id, first.id)
    for change, total in ((second, 1900), (first, 1920)):
        deals.undo_correction(group_id, match_id, change.id)
        assert pad().totals[0] == total


def test_a_cancelled_correction_changes_nothing(group_id, match_id, pad):
    play(group_id, match_id, REFERENCE)
    copy = deals.begin_correction(group_id, match_id, 1).id
    tap(group_id, copy, 0, Card.QUEEN)
    deals.cancel_correction(group_id, copy)
    assert deals.finish_side(group_id, copy, 0).was_discarded
    assert pad().totals == (1920, 1005)


def test_correcting_an_early_deal_flags_later_ones_and_drops_none(group_id):
    match_id = start(group_id, Match(PAIRS, rules=preset_rules("race-to-10000")))
    play(group_id, match_id, REFERENCE)
    play(group_id, match_id, replace(REFERENCE, entries=(entry("A A A", left="4"),) * 2))
    correct(group_id, match_id, 1, total="2500")
    pad = score_match(find_match(group_id, match_id).to_match())
    assert [deal.is_flagged for deal in pad.deals] == [False, True]
    assert (pad.totals, [terms.minimum for terms in pad.next_terms]) == ((2555, 1060), [90, 50])


def test_an_abandoned_match_keeps_its_taps_and_saves_no_deal(group_id, match_id, draft):
    enter(group_id, draft, 0, REFERENCE.entries[0])
    matches.set_abandoned(group_id, match_id, abandoned=True)
    with pytest.raises(RefusedError, match="abandoned"):
        deals.finish_side(group_id, draft, 0)
    matches.set_abandoned(group_id, match_id, abandoned=False)
    assert deals.finish_side(group_id, draft, 0).running_total(0) == 1920
