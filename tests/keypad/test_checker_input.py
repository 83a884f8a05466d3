import pytest

from companion.keypad.checker_input import HandInput, MeldInput
from companion.scoring.cards import format_cards


@pytest.mark.parametrize(
    ("steps", "melds", "top"),
    [
        ("5 A 5 A 2 5", "5 5 5, A A 2", None),
        ("2 K K", "2 K K", None),
        ("K K K new 2 2 2 Q", "K K K, 2 2 2, Q", None),
        ("5 5 top 5", "5 5 5", "5"),
        ("top 5 top 5", "5 5", None),
        ("top 5 less K", "K", None),
        ("K K top 2", "K K, 2", "2"),
        ("K Q pick:0 2", "K 2, Q", None),
        ("K clear undo Q undo undo undo", "", None),
        ("say:KKK,QQQ 2 nonsense pick:9", "K K K, Q Q Q 2", None),
    ],
)
def test_steps_arrange_melds(steps, melds, top):
    trial = MeldInput().after(steps.split())
    assert (", ".join(map(str, trial.melds)), trial.top) == (melds, top)


def test_a_hand_keeps_the_top_of_the_pile_apart():
    trial = HandInput().after(["say:three kings", "4", "top", "A", "pick:K", "less"])
    assert (format_cards(trial.hand), trial.top) == ("K K 4", "A")


def test_words_that_are_not_understood_add_nothing_and_are_shown_once():
    trial = HandInput().after(["4", "say:two kings and a banana"])
    assert (format_cards(trial.hand), trial.unread[1].start) == ("4", 16)
    assert trial.after(["5"]).unread is None
