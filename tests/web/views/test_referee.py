import random
import re
from collections import Counter
from dataclasses import replace
from html import unescape
from itertools import product

import pytest

from companion.scoring.cards import Card
from companion.scoring.referee import may_go_out, may_take_pile
from companion.scoring.settings import preset_rules, read_rules
from companion.scoring.terms import Terms
from companion.services import house_rules
from tests.support.app import everything_stored, store, words
from tests.support.brute_force import brute_force
from tests.support.cards import paper
from tests.support.tables import random_rules

TABS = ("/check", "/check/hand", "/check/pile", "/check/out")
BY_NAME = {card.singular: card for card in Card}


class Screen:
    """One of the referee's pages, used and read as a browser without scripts would."""

    def __init__(self, client, path="/check", **args):
        self.client = client
        self.open(path, list(args.items()))

    def open(self, path, fields):
        self.path, self.response = path, self.client.get(path, query_string=_query(fields))
        assert self.response.status_code == 200
        self.html = self.response.text
        return self

    def tab(self, path):
        return self.open(path, self.fields)

    def tap(self, steps):
        for step in steps.split():
            assert step in self.buttons
            self.open(self.path, [*self.fields, ("step", step)])
        return self

    def all(self, pattern):
        return re.findall(pattern, self.html, re.DOTALL)

    def one(self, pattern):
        return next(iter(self.all(pattern)), None)

    @property
    def fields(self):
        form = self.one(r'<form id="question".*?</form>')
        return [(name, unescape(v)) for name, v in re.findall(r'name="(\w+)" value="(.*?)"', form)]

    @property
    def buttons(self):
        return self.all(r'<button form="question" name="step" value="(.*?)"')

    @property
    def verdict(self):
        return self.one(r'id="verdict">\s*<h2 data-spoken>(.*?)</h2>')

    @property
    def is_green(self):
        return 'class="verdict note good"' in self.html

    @property
    def question(self):
        return self.one(r'id="ask-(\w+)"')

    @property
    def minimum(self):
        return int(self.one(r'id="minimum"><b>(\d+)'))

    @property
    def cards(self):
        counts = self.all(r'value="less:(\w+)"[^>]*aria-label="(\d+)')
        return tuple(Card(card) for card, count in counts for _ in range(int(count)))

    @property
    def top(self):
        return BY_NAME.get(self.one(r'aria-label="(?:Top of pile|On top): ([a-z ]+)"'))

    @property
    def answers(self):
        """Each answer that is shown, as every value that its label could stand for."""
        named = {"Yes": [1], "No": [0], "None": [0]}
        return {
            name: named.get(label)
            or range(int(label[0]), int(label[0]) + 1 + 3 * ("more" in label))
            for name, label in self.all(r'value="ask:(\w+)" class.*?<b>(.*?)</b>')
        }


def _query(fields):
    query = {}
    for name, value in fields:
        query.setdefault(name, []).append(value)
    return query


def under(client, group_id, rules, path="/check"):
    saved = house_rules.save_rules(group_id, "Ours", rules, is_default=False)
    return Screen(client, path, rules=saved.key)


def test_the_checker_stores_nothing_and_asks_which_team_where_that_matters(client, group_id):
    (match_id,) = store(
        group_id, paper("Ann v Ben", (2500, 0), rules=preset_rules("race-to-10000"))
    )
    before = everything_stored()
    screen = Screen(client, match=match_id).tap("A A A")
    assert screen.verdict is None
    assert screen.tap("for:2").verdict == "Opens with 60"
    assert screen.tap("for:1").tab("/check/hand").verdict == "Not yet: 30 short"
    assert everything_stored() == before


def test_a_second_top_card_replaces_the_first_and_never_joins_the_hand(client):
    screen = Screen(client, "/check/hand").tap("for:3 A K K K Q Q Q 2 4 5 6 7 8 top 9 top A")
    assert (screen.top, len(screen.cards), screen.is_green) == ("A", 13, False)


def test_taking_a_card_back_leaves_the_top_card_and_the_other_way_round(client):
    screen = Screen(client).tap("A A top A less:A")
    assert (screen.cards, screen.top, screen.is_green) == (("A",), "A", False)
    assert screen.tap("A top top:none").cards == ("A", "A")


def test_the_deal_the_cards_and_the_top_card_survive_every_tab(client):
    screen = Screen(client).tap("for:3 A A top A")
    for path in reversed(TABS):
        assert screen.tab(path).minimum == 120
    assert (screen.cards, screen.top, screen.verdict) == (("A", "A"), "A", "Not yet: 60 short")


@pytest.mark.parametrize("steps", ["K K K 2 2 top Joker", "Joker K K Joker Q Q"])
def test_cards_open_in_whatever_order_they_are_tapped(client, steps):
    assert Screen(client).tap(steps).is_green


def test_a_hand_may_hold_a_red_three(client):
    assert Screen(client, "/check/hand", rules="red-threes-hurt").tap("R3").cards == ("R3",)


@pytest.mark.parametrize(
    ("steps", "asked", "verdict"),
    [
        ("top:B3", "", "No, you may not take the pile."),
        ("top:K 1", "matching", "No, you may not take the pile."),
        ("top:K 2 0", "matching opened", "Yes, if you open with it."),
        ("top:K 4 1", "matching opened", "Yes, you may take the pile."),
        ("top:K 2 1 4", "matching opened unfinished", "Yes, you may take the pile."),
        (
            "top:K 2 1 6 0",
            "matching opened unfinished spare_wilds",
            "No, you may not take the pile.",
        ),
    ],
)
def test_the_pile_asks_only_what_matters(client, steps, asked, verdict):
    top, *values = steps.split()
    screen = Screen(client, "/check/pile").tap(top)
    for name, value in zip(asked.split(), values, strict=True):
        assert screen.verdict is None
        screen.tap(f"answer:{name}:{value}")
    assert screen.verdict == verdict


def test_a_meld_counted_earlier_does_not_outweigh_not_having_opened(client, group_id):
    screen = under(client, group_id, read_rules({"pile_before_opening": False}), "/check/pile")
    assert screen.tap("top:K answer:matching:2 answer:opened:1 answer:unfinished:3").is_green
    assert screen.tap("ask:opened answer:opened:0").verdict.startswith("No")


def test_going_out_stops_at_the_first_no(client):
    screen = Screen(client, "/check/out").tap("answer:books_clean:1 answer:books_dirty:0")
    assert (screen.question, screen.verdict) == (None, "No, you may not go out yet.")


def test_someone_playing_alone_is_not_asked_about_a_partner(client, group_id):
    (match_id,) = store(group_id, paper("Ann v Ben", (100, 0)))
    screen = Screen(client, "/check/out", match=match_id)
    screen.tap("answer:books_clean:1 answer:books_dirty:1 answer:in_foot:1 answer:unplayable:0")
    assert screen.is_green
    assert "partner" not in words(screen.response)


def opens_as_shown(screen, terms):
    cards, top = screen.cards, screen.top
    terms = replace(terms, pile_is_frozen="<span>Frozen</span>" in screen.html)
    if Counter((*cards, top) if top else cards) - Counter(terms.pack):
        return {False}
    if screen.path == "/check/hand":
        return {any(v.opens for taken in {None, top} for v in brute_force(cards, terms, taken))}
    laid = len(cards) + bool(top)
    verdicts = brute_force(cards, terms, top)
    return {any(v.opens and sum(len(meld.cards) for meld in v.melds) == laid for v in verdicts)}


def every_case(screen, **possible):
    """Every state of the table that fits the answers on the screen."""
    values = possible | screen.answers
    return (dict(zip(values, case, strict=True)) for case in product(*values.values()))


def pile_as_shown(screen, terms):
    rules, top = terms.rules, screen.top
    cases = every_case(
        screen,
        frozen=range(1 + rules.wild_freezes_pile),
        matching=range(6),
        opened=(0, 1),
        unfinished=(0, 3, 4, 5, 6),
        unfinished_wilds=range(1 if top.is_wild else 4),
        spare_wilds=range(3),
    )
    rulings = (
        may_take_pile(replace(terms, pile_is_frozen=case.pop("frozen")), top=top, **case)
        for case in cases
        if (case["opened"] or not case["unfinished"])
        and case["unfinished_wilds"] <= max(rules.most_wilds(case["unfinished"]), 0)
        and (case["unfinished"] or not case["unfinished_wilds"])
    )
    return {ruling.yes and not ruling.is_conditional for ruling in rulings}


def going_out_as_shown(screen, terms):
    books = {f"books_{kind}": (0, count) for kind, count in terms.books_to_go_out.items()}
    facts = dict.fromkeys(("in_foot", "partner_in_foot", "partner_agreed"), (0, 1))
    facts["partner_is_out"] = range(1 + terms.rules.all_partners_go_out)
    outcomes = set()
    for case in every_case(screen, **books, **facts, unplayable=range(3)):
        held = {name.removeprefix("books_"): case.pop(name) for name in books}
        # A spare book of a rank is asked for among the clean ones.
        held = {kind: min(count, terms.books_to_go_out[kind]) for kind, count in held.items()}
        ruling = may_go_out(terms, books=held, **case)
        outcomes.add(ruling.yes and not ruling.is_conditional)
    return outcomes


@pytest.mark.parametrize("seed", range(12))
def test_random_taps_get_the_engines_verdict_on_what_the_screen_shows(client, group_id, seed):
    rng = random.Random(seed)
    rules = replace(random_rules(rng), minimums_by_score=None)
    screen = under(client, group_id, rules)
    favourites = {"K", "A", "2", "Joker", "top", "top:K", "top:2"}
    oracles = dict(
        zip(TABS, (opens_as_shown,) * 2 + (pile_as_shown, going_out_as_shown), strict=True)
    )
    judged = Counter()
    for turn in range(120):
        buttons = screen.buttons
        weights = [
            12
            if step in favourites or re.match(r"answer:.*:[12]", step)
            else 3
            if "answer" in step
            else 1
            for step in buttons
        ]
        if turn % 15 == 14:
            screen.tab(TABS[(turn // 15 + 1) % 4])
        else:
            is_full = len(screen.cards) > 9
            screen.tap("clear" if is_full else rng.choices(buttons, weights)[0])
        deal = int(screen.one(r'id="situation">\s*Deal (\d+)'))
        terms = Terms(rules, deal)
        assert screen.minimum == terms.minimum
        assert screen.is_green <= bool(screen.verdict)
        if screen.verdict:
            assert oracles[screen.path](screen, terms) == {screen.is_green}, screen.fields
            judged[screen.path] += 1
    assert set(judged) == set(TABS)
