"""The referee's four questions. They share what was tapped, and store nothing."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, render_template, request

from companion.keypad.checker_input import SAY, CheckerInput
from companion.keypad.interview import FROZEN, Question, about_going_out, about_the_pile
from companion.scoring.cards import Card, Cards
from companion.scoring.opening import Verdict, check_top_card, meld_with_top
from companion.scoring.pad import score_match
from companion.scoring.search import advise, arrange, cards_that_would_open
from companion.scoring.terms import Terms
from companion.scoring.wording import points
from companion.services.history import matches_in_play
from companion.storage.models import MatchRecord
from companion.web.access import Access, open_to
from companion.web.context import group_id, is_member, number_arg, requested_rules

blueprint = Blueprint("referee", __name__, url_prefix="/check")

MOST_STEPS = 500


@dataclass(frozen=True)
class Situation:
    """What the referee was told, and whose terms apply. Where those differ, the player picks."""

    steps: list[str]
    entered: CheckerInput
    record: MatchRecord | None
    rules_name: str
    param: str  # "deal" or "team"
    options: dict[int, tuple[str, Terms]]

    @property
    def chosen(self) -> int | None:
        """None until the player has said which team, since none is likelier than another."""
        if self.entered.situation in self.options:
            return self.entered.situation
        return None if self.param == "team" and len(self.options) > 1 else 1

    @property
    def terms(self) -> Terms:
        terms = self.options[self.chosen or 1][1]
        is_frozen = terms.rules.wild_freezes_pile and self.entered.answers.get(FROZEN.name) == 1
        return replace(terms, pile_is_frozen=is_frozen)

    @property
    def args(self) -> dict[str, Any]:
        """What a request needs, besides the steps, to stay in this situation."""
        where = {"match": self.record.id} if self.record else {"rules": request.args.get("rules")}
        return {**where, self.param: number_arg(self.param)}

    @property
    def question_about_top(self) -> Question | None:
        """What must be known before the top card may count towards an opening."""
        top, rules = self.entered.top, self.terms.rules
        if not top or not rules.wild_freezes_pile or any(check_top_card(top, rules, opened=False)):
            return None
        return None if self.entered.answers.get(FROZEN.name) in FROZEN.options else FROZEN


@dataclass(frozen=True)
class Layout:
    """An opening as it is drawn."""

    verdict: Verdict
    melds: list[tuple[Cards, Card | None]]  # the player's own cards, and the top card if it is here
    kept: Cards


@blueprint.get("")
@open_to(Access.STRANGER)
def melds() -> str:
    situation = _situation()
    entered, terms = situation.entered, situation.terms
    verdict = arrange(entered.cards, terms, entered.top)
    only_short = entered.cards and verdict.shortfall and not verdict.broken_rules
    helpful = cards_that_would_open(verdict.melds, terms, entered.top) if only_short else ()
    layout = _layout(verdict, situation, entered.top)
    return _render("melds", situation, layout=layout, helpful=helpful)


@blueprint.get("/hand")
@open_to(Access.STRANGER)
def hand() -> str:
    situation = _situation()
    top = situation.entered.top
    advice = advise(situation.entered.cards, situation.terms, top)
    layout = _layout(advice.thriftiest, situation, top if advice.takes_pile else None)
    return _render("hand", situation, layout=layout, advice=advice)


@blueprint.get("/pile")
@open_to(Access.STRANGER)
def pile() -> str:
    situation = _situation()
    top, answers = situation.entered.top, situation.entered.answers
    interview = about_the_pile(situation.terms, top, answers) if top else None
    return _render("pile", situation, interview=interview)


@blueprint.get("/out")
@open_to(Access.STRANGER)
def out() -> str:
    situation = _situation()
    interview = about_going_out(situation.terms, situation.entered.answers)
    return _render("out", situation, interview=interview)


def _layout(verdict: Verdict, situation: Situation, top: Card | None) -> Layout:
    holding = (place for place, meld in enumerate(verdict.melds) if top in meld.cards)
    with_top = meld_with_top(verdict.melds, top, situation.terms)
    with_top = next(holding, None) if with_top is None else with_top
    melds: list[tuple[Cards, Card | None]] = [(meld.cards, None) for meld in verdict.melds]
    if top and with_top is not None:
        melds[with_top] = (_without(verdict.melds[with_top].cards, (top,)), top)
    laid = tuple(card for own, _ in melds for card in own)
    return Layout(verdict, melds, _without(situation.entered.cards, laid))


def _without(cards: Cards, others: Cards) -> Cards:
    return tuple((Counter(cards) - Counter(others)).elements())


def _steps() -> list[str]:
    steps = request.args.getlist("step")
    if said := request.args.get("said"):  # only without scripts, which make it a step
        steps.append(SAY + said)
    if len(steps) > MOST_STEPS:
        abort(414)
    return steps


def _situation() -> Situation:
    named, record = requested_rules()
    table = Terms(named.rules)
    param, options = "deal", None
    if record:
        pad = score_match(record.to_match())
        table = pad.next_terms[0]
        if not pad.finished:
            teams = list(zip(pad.match.labels, pad.next_terms, strict=True))
            alike = len({(terms.minimum, terms.team_size) for terms in pad.next_terms}) == 1
            param, options = "team", teams[:1] if alike else teams
    steps = _steps()
    entered = CheckerInput(situation=number_arg(param)).after(steps)
    numbered = dict(enumerate(options or _any_deal(table), 1))
    return Situation(steps, entered, record, named.name, param, numbered)


def _any_deal(table: Terms) -> list[tuple[str, Terms]]:
    rules = table.rules
    by_deal = (rules.books_to_go_out, rules.pile_sizes_by_deal, rules.pile_take_by_deal)
    steps = rules.minimums_by_score
    deals = range(1, (max(map(len, by_deal)) if steps else len(rules.minimums)) + 1)
    if not steps:
        return [(f"Deal {deal}", replace(table, deal=deal)) for deal in deals]
    return [
        (
            f"{f'Deal {deal}, from' if len(deals) > 1 else 'From'} {points(total)} points",
            replace(table, deal=deal, total=total),
        )
        for deal in deals
        for total, _ in steps
    ]


def _render(page: str, situation: Situation, **context: Any) -> str:
    return render_template(
        f"referee/{page}.html",
        situation=situation,
        entered=situation.entered,
        terms=situation.terms,
        record=situation.record,
        in_play=matches_in_play(group_id()) if is_member() else [],
        **context,
    )
