"""The rules for a club's round that is shorter than a match."""

from collections.abc import Sequence
from dataclasses import replace

from companion.scoring.rules import Rules
from companion.scoring.settings import all_settings, read_rules


def deals_in_a_match(rules: Rules) -> int:
    """In a race to a target, each of its minimums stands for one deal."""
    return len(_minimums(rules))


def rules_for_round(rules: Rules, number: int, deals: int | None) -> Rules:
    """Rounds go on through the deals of a match, and begin again after the last.

    So four rounds of one deal open with 50, 90, 120 and 150. Without `deals`, a round is a match.
    """
    if deals is None:
        return rules
    places = [
        deal % deals_in_a_match(rules) for deal in range((number - 1) * deals, number * deals)
    ]
    fixed_length = replace(rules, target_score=None, minimums_by_score=None)
    by_deal: dict[str, Sequence[object]] = {
        "minimums": _minimums(rules),
        "books_to_go_out": [{"clean": 0, "dirty": 0, **books} for books in rules.books_to_go_out],
        "going_out_bonus": rules.going_out_bonus,
        "pile_sizes": [list(sizes) for sizes in rules.pile_sizes_by_deal],
        "pile_take": [take or "all" for take in rules.pile_take_by_deal],
    }
    chosen = {
        name: [values[min(place, len(values) - 1)] for place in places]
        for name, values in by_deal.items()
    }
    return read_rules(all_settings(fixed_length) | chosen)


def _minimums(rules: Rules) -> list[int]:
    return [minimum for _, minimum in rules.minimums_by_score or ()] or list(rules.minimums)
