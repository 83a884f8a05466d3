import pytest

from companion.keypad.checker_input import CheckerInput
from companion.scoring.cards import format_cards


@pytest.mark.parametrize(
    ("steps", "cards", "top"),
    [
        ("A 5 2 5", "5 5 A 2", None),
        ("5 5 top 5", "5 5", "5"),
        ("top 9 top A", "", "A"),
        ("top top 5", "5", None),
        ("top:K K less:K less:K", "", "K"),
        ("top 5 top top:none K", "K", None),
        ("K clear undo Q undo undo undo", "", None),
        ("say:KKK,QQQ 2 nonsense less:9 for:x answer:a:b", "Q Q Q K K K 2", None),
    ],
)
def test_steps_give_cards_and_a_top_card_apart(steps, cards, top):
    entered = CheckerInput().after(steps.split())
    assert (format_cards(entered.cards), entered.top) == (cards, top)


@pytest.mark.parametrize(
    ("step", "kept"),
    [("ask:b", "a"), ("answer:a:0", "a"), ("ask", ""), ("top:K", ""), ("for:2", ""), ("K", "abc")],
)
def test_an_answer_goes_with_whatever_it_rested_on(step, kept):
    entered = CheckerInput().after(["answer:a:1", "answer:b:1", "answer:c:1", step])
    assert "".join(entered.answers) == kept


def test_words_that_are_not_understood_add_nothing_and_are_shown_once():
    entered = CheckerInput().after(["4", "say:two kings and a banana"])
    assert (format_cards(entered.cards), entered.unread[1].start) == ("4", 16)
    assert entered.after(["5"]).unread is None
