"""Properties of legal tables, dealt out of a real pack under random rules."""

from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from companion.scoring.entry import Tally
from companion.scoring.match import Deal
from companion.scoring.pad import score_match
from companion.scoring.problems import errors
from companion.scoring.rules import STANDARD
from companion.scoring.settings import all_settings, read_rules, write_rules
from tests.support.tables import random_match

matches = st.builds(random_match, st.integers(0, 10**9), st.sampled_from([None, None, STANDARD]))


def counted_at_the_table(entry, rules):
    """The numbers that a player would type for these cards."""
    books = Counter()
    for cards in (meld.cards for meld in entry.melds if len(meld.cards) >= 7):
        wilds = sum(card in ("2", "Joker") for card in cards)
        clean = cards[0].value if cards[0] in rules.special_ranks else "clean"
        books["wild" if wilds == len(cards) else "dirty" if wilds else clean] += 1
    melded = sum(rules.card_values[card] for meld in entry.melds for card in meld.cards)
    left = sum(rules.card_values[card] for card in entry.leftovers)
    return replace(entry, melded=Tally(dict(books), melded), left=left)


@given(matches)
def test_a_legal_table_is_never_refused(match):
    assert [errors(deal.problems) for deal in score_match(match).deals] == [[]] * len(match.deals)


@given(matches)
def test_entry_by_card_and_by_points_agree(match):
    typed = tuple(
        Deal(tuple(counted_at_the_table(entry, match.rules) for entry in deal.entries))
        for deal in match.deals
    )
    by_card, by_points = score_match(match), score_match(replace(match, deals=typed))
    assert [deal.scores for deal in by_points.deals] == [deal.scores for deal in by_card.deals]
    assert by_points.totals == by_card.totals


@given(matches)
def test_rules_read_back_as_they_were_written(match):
    assert (
        read_rules(write_rules(match.rules)) == read_rules(all_settings(match.rules)) == match.rules
    )
