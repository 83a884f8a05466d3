from dataclasses import replace

import pytest

from companion.keypad.side import Side, TapRefusedError
from companion.keypad.spoken import say
from companion.keypad.typed import read_fields
from companion.scoring.melds import check_melds
from companion.scoring.rules import STANDARD
from companion.scoring.score import score_entry
from companion.scoring.terms import Terms


def after(*sentences):
    side = Side()
    for sentence in sentences:
        side = side.edited(say(side, sentence, Terms()))
    return side


def total(side):
    return score_entry(read_fields(side, STANDARD).entry, Terms()).total


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (("clean kings, two red threes", "one red three"), 870),
        (("three clean", "two dirty, count 580", "minus 20", "we went out"), 2760),
        (("clean kings", "a dirty book, count 300"), 1100),
        (("two clean, count 300", "four nines", "count 100"), 1440),
        (("left over a king", "minus 20", "left over an ace"), -50),
        (("base 1900", "count 465", "minus 20, we went out"), 2345),
        (("count 465", "base 1900"), 2365),
    ],
)
def test_a_second_sentence_adds_to_the_first(sentences, expected):
    assert total(after(*sentences)) == expected


@pytest.mark.parametrize(
    "sentences",
    [("two clean", "base 1000"), ("base 1000", "a red three"), ("count 300", "total 900")],
)
def test_nothing_is_counted_twice_beside_a_lump_sum(sentences):
    with pytest.raises(TapRefusedError, match="cannot be added"):
        after(*sentences)


def test_a_sentence_is_undone_whole():
    before = after("clean kings, left over a five")
    edit = say(before, "two dirty, count 400, minus 20, a red three", Terms())
    undone = before.edited(edit).edited(edit.inverse())
    assert replace(undone, revision=before.revision) == before


def test_a_refusal_names_cards_as_players_do():
    side = after("melded two black threes")
    messages = [problem.message for problem in check_melds(side.melds, STANDARD)]
    assert messages
    assert not any("B3" in message for message in messages)
