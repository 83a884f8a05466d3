"""Sides put into words, as a player would say them."""

import json
from itertools import groupby
from pathlib import Path

from companion.scoring.cards import Card, Cards, name_cards, parse_cards
from companion.scoring.entry import Entry
from companion.scoring.melds import Meld
from companion.scoring.rules import BOOK_SIZE, CLEAN, SMALLEST_MELD, STANDARD
from companion.scoring.wording import counted

LABELLED_FILES = sorted((Path(__file__).parents[1] / "dictation" / "sentences").glob("*.json"))


def labelled(files=LABELLED_FILES):
    """Cases of what was "said", and the "entry" that it means. A few are still "unread"."""
    return [case for file in files for case in json.loads(file.read_text(encoding="utf-8"))]


def comparable(entry):
    """Cards in any order. A base, with its count and leftovers, is kept as a total."""
    entry = dict(entry)
    if "base" in entry:
        cards = entry.pop("meld_points", 0) - entry.pop("leftover_points", 0)
        cards -= STANDARD.points(parse_cards(entry.pop("leftovers", "")))
        entry["total"] = entry.pop("base") + cards
    entry["melds"] = sorted(sorted(meld.split()) for meld in entry.get("melds", ()))
    entry["leftovers"] = sorted(entry.get("leftovers", "").split())
    return {key: value for key, value in entry.items() if value}


def describe_side(entry: Entry) -> str:
    """The inverse of `read_side`. An adjustment is no part of what is said."""
    parts = [_describe_meld(meld) for meld in entry.melds]
    if entry.red_threes:
        parts.append(name_cards([Card.RED_THREE] * entry.red_threes))
    if entry.went_out:
        parts.append("went out")
    if entry.perfect_cuts:
        parts.append(counted(entry.perfect_cuts, "perfect cut"))
    if entry.leftovers:
        parts.append(f"left over {', '.join(_name_runs(entry.leftovers))}")
    # After a mere comma, a card or two would join the meld before them.
    has_scraps = any(len(meld.cards) < SMALLEST_MELD for meld in entry.melds)
    return ("; " if has_scraps else ", ").join(parts)


def _describe_meld(meld: Meld) -> str:
    if meld.rank and meld.cards == (meld.rank,) * BOOK_SIZE:
        return f"{CLEAN} {meld.rank.plural}"
    first, *rest = _name_runs(meld.cards)
    # Before naturals, "and" would start a new meld.
    naturals_lead = meld.cards == tuple(sorted(meld.cards, key=lambda card: card.is_wild))
    joiner = " and " if naturals_lead and len(meld.ranks) < 2 and not meld.has_threes else " with "
    return f"{first} with {joiner.join(rest)}" if rest else first


def _name_runs(cards: Cards) -> list[str]:
    """Like `name_cards`, but in the order that the cards lie in."""
    return [name_cards(run) for _, run in groupby(cards)]
