"""Random rules, and legal tables dealt out of a real pack.

Legality is worked out here from the rules' wording, not by the checker under test.
"""

import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

from companion.scoring.cards import NATURALS, WILDS, Card
from companion.scoring.entry import Adjustment, Entry
from companion.scoring.match import Deal, Match, Team
from companion.scoring.melds import Meld
from companion.scoring.pad import score_match
from companion.scoring.rules import STANDARD
from companion.scoring.settings import read_rules

NAMES = ["Ann", "Ben", "Cal", "Dot", "Éva", "Flo", "=1+1", "O’Neil"]
SEATINGS = [(2, 2), (2, 2), (1, 1), (1, 1, 1), (3, 3), (2, 2, 2), (2, 3), (1,) * 8]
CHOICES = {
    "wild_limit": ["two_to_one", "fewer_than_naturals", "up_to_half"],
    "max_wilds": [2, 3],
    "red_three_bonus": [0],
    "red_threes_need_meld": [False],
    "all_red_threes_bonus": [500],
    "books_grow": ["any", "naturals", "clean", "dirty"],
    "books_to_go_out": [{"clean": 2, "dirty": 2}, {"dirty": 0}, {"7": 1}],
    "decks": [8, 10],
    "jokers_per_deck": [0, 4],
    "pile_sizes": [[13, 13], [15, 13, 11]],
    "perfect_cut_bonus": [100],
    "minimums": [[60], [90, 120, 150, 180], [50, 70, 90, 120, 150, 200]],
    "minimums_by_score": [[[0, 50], [2500, 90], [5000, 120], [7500, 150]]],
    "target_score": [5000],
    "card_values": [{"8": 5, "9": 5}, {"B3": 0, "R3": 500}, {"B3": 300}],
    "going_out_bonus": [0, 600],
    "last_discard": ["required", "forbidden"],
    "partner_in_foot": [False],
    "pile_take": [1, 5, "all"],
    "pile_before_opening": [False],
    "pile_wild_top": [False],
    "wild_melds": [False],
    "book_bonus": [{"clean": 300, "dirty": 100}, {"7": 5000, "5": 3000, "wild": 2500}],
    "pile_match": ["one", "pair_or_wild"],
    "pile_wild_pair": ["like"],
    "wild_freezes_pile": [True],
    "permission_to_go_out": [True],
    "all_partners_go_out": [True],
    "red_three_set_bonus": [{"from": 2, "points": 300}],
    "red_threes_need_book": ["7", "clean"],
    "extras": [{"A book laid at once": 500, "Misdeal": -50}],
}


def random_rules(rng):
    settings = {name: rng.choice(values) for name, values in CHOICES.items() if rng.random() < 0.3}
    deals = range(len(settings.get("minimums", STANDARD.minimums)))
    for name in ("pile_sizes", "pile_take"):
        if name in settings and rng.random() < 0.3:
            settings[name] = [rng.choice(CHOICES[name]) for _ in deals]
    return read_rules(settings)


def wilds_are_legal(naturals, wilds, rules):
    if rules.max_wilds is not None and wilds > rules.max_wilds:
        return False
    return {
        "standard": wilds <= (1 if naturals + wilds <= 4 else 2),
        "two_to_one": 2 * wilds <= naturals,
        "fewer_than_naturals": wilds < naturals,
        "up_to_half": wilds <= naturals,
    }[rules.wild_limit]


def random_match(seed, rules=None, seating=None):
    """A legal match, played to its end."""
    rng = random.Random(seed)
    names = iter(rng.sample(NAMES, len(NAMES)))
    teams = tuple(
        Team(tuple(next(names) for _ in range(size))) for size in seating or rng.choice(SEATINGS)
    )
    played = date(2026, 1, 1) + timedelta(rng.randrange(300))
    match = Match(teams, rules=rules or random_rules(rng), played=played)
    while not (pad := score_match(match)).finished and len(match.deals) < 30:
        match = replace(match, deals=(*match.deals, legal_deal(rng, pad.next_terms)))
    return match


def legal_deal(rng, all_terms):
    stock = Counter(all_terms[0].pack)
    entries = []
    for terms in all_terms:
        may_go_out = not any(entry.went_out for entry in entries)
        entries.append(_legal_entry(rng, terms, stock, may_go_out))
    return Deal(tuple(entries))


def _legal_entry(rng, terms, stock, may_go_out):
    rules = terms.rules
    melds = []
    for _ in range(rng.randrange(14)):
        meld = _draw_meld(rng, rules, stock)
        unfinished = {other.rank for other in melds if len(other.cards) < 7}
        if meld and (len(meld.cards) >= 7 or meld.rank not in unfinished):
            melds.append(meld)
            stock.subtract(meld.cards)
    if sum(rules.card_values[card] for meld in melds for card in meld.cards) < terms.minimum:
        melds = []
    went_out = may_go_out and _has_books(melds, terms.books_to_go_out) and rng.random() < 0.8
    red_threes = rng.randint(0, stock[Card.RED_THREE]) // 2 if rules.red_three_bonus else 0
    stock[Card.RED_THREE] -= red_threes
    held = 0 if went_out and terms.team_size == 1 else min(rng.randint(1, 12), stock.total())
    left = rng.sample(list(stock.elements()), held)
    stock.subtract(left)
    return Entry(
        tuple(melds),
        tuple(left),
        red_threes,
        went_out,
        perfect_cuts=rng.randint(0, terms.team_size) if rules.perfect_cut_bonus else 0,
        adjustment=Adjustment(-50, "Drew three") if rng.random() < 0.05 else None,
    )


def _draw_meld(rng, rules, stock):
    size = rng.choice([3, 4, 5, 6, 7, 7, 7])
    rank = rng.choice(NATURALS)
    if rules.wild_melds and rng.random() < 0.05:
        wilds = size
    else:
        wilds = rng.choice([w for w in (0, 0, 1, 2, 3) if wilds_are_legal(size - w, w, rules)])
        grows = rules.books_grow in ("any", "naturals", "dirty" if wilds else "clean")
        size += rng.randrange(3) if size == 7 and grows else 0
    wild_stock = [card for card in WILDS for _ in range(stock[card])]
    if stock[rank] < size - wilds or len(wild_stock) < wilds:
        return None
    return Meld((rank,) * (size - wilds) + tuple(sorted(rng.sample(wild_stock, wilds))))


def _has_books(melds, needed):
    books = [meld for meld in melds if len(meld.cards) >= 7]
    for kind, count in sorted(needed.items(), key=lambda need: need[0] == "clean"):
        fitting = [b for b in books if b.kind == kind or (b.kind == "clean" and b.rank == kind)]
        if len(fitting) < count:
            return False
        for book in fitting[:count]:
            books.remove(book)
    return bool(melds)
