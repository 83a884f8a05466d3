"""The checker and the three questions beside it. They store nothing."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, render_template, request

from companion.keypad.checker_input import SAY, HandInput, MeldInput
from companion.scoring.opening import check_opening
from companion.scoring.pad import score_match
from companion.scoring.referee import may_go_out, may_take_pile
from companion.scoring.search import advise, cards_that_would_open
from companion.scoring.terms import Terms
from companion.scoring.wording import points
from companion.services.history import matches_in_play
from companion.storage.models import MatchRecord
from companion.web.access import Access, open_to
from companion.web.context import from_htmx, group_id, is_member, number_arg, requested_rules
from companion.web.forms.questions import PileForm, going_out_form

blueprint = Blueprint("referee", __name__, url_prefix="/check")

MOST_STEPS = 500


@dataclass(frozen=True)
class Situation:
    """Whose terms the question is asked under. Where they differ, the player picks."""

    record: MatchRecord | None
    rules_name: str
    param: str
    options: dict[int, tuple[str, Terms]]

    @property
    def chosen(self) -> int:
        asked = number_arg(self.param)
        return asked if asked in self.options else next(iter(self.options))

    @property
    def terms(self) -> Terms:
        return self.options[self.chosen][1]

    @property
    def args(self) -> dict[str, Any]:
        """What a link needs to stay in this situation."""
        where = {"match": self.record.id} if self.record else {"rules": request.args.get("rules")}
        return {**where, self.param: self.chosen}


@blueprint.get("")
@open_to(Access.STRANGER)
def melds() -> str:
    situation, entered = _situation(), MeldInput().after(_steps())
    terms = situation.terms
    verdict = check_opening(entered.melds, terms, entered.top)
    only_short = entered.melds and verdict.shortfall and not verdict.broken_rules
    helpful = cards_that_would_open(entered.melds, terms, entered.top) if only_short else ()
    return _render("melds", situation, entered=entered, verdict=verdict, helpful=helpful)


@blueprint.get("/hand")
@open_to(Access.STRANGER)
def hand() -> str:
    situation, entered = _situation(), HandInput().after(_steps())
    advice = advise(entered.hand, situation.terms, entered.top) if entered.hand else None
    return _render("hand", situation, entered=entered, advice=advice)


@blueprint.get("/pile")
@open_to(Access.STRANGER)
def pile() -> str:
    situation, form = _situation(), PileForm(request.args)
    answer = may_take_pile(situation.terms, **form.facts) if form.validate() else None
    return _render("pile", situation, form=form, answer=answer)


@blueprint.get("/out")
@open_to(Access.STRANGER)
def out() -> str:
    situation = _situation()
    form = going_out_form(situation.terms, request.args)
    answer = may_go_out(situation.terms, **form.facts) if form.validate() else None
    return _render("out", situation, form=form, answer=answer)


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
    if record:
        pad = score_match(record.to_match())
        table = pad.next_terms[0]
        if not pad.finished:
            teams = dict(enumerate(zip(pad.match.labels, pad.next_terms, strict=True), 1))
            alike = len({(terms.minimum, terms.team_size) for terms in pad.next_terms}) == 1
            return Situation(record, named.name, "team", {1: teams[1]} if alike else teams)
    return Situation(record, named.name, "deal", dict(enumerate(_any_deal(table), 1)))


def _any_deal(table: Terms) -> list[tuple[str, Terms]]:
    if steps := table.rules.minimums_by_score:
        return [(f"From {points(total)}", replace(table, total=total)) for total, _ in steps]
    deals = range(1, len(table.rules.minimums) + 1)
    return [(f"Deal {deal}", replace(table, deal=deal)) for deal in deals]


def _render(question: str, situation: Situation, **context: Any) -> str:
    return render_template(
        f"referee/{question}.html",
        situation=situation,
        terms=situation.terms,
        record=situation.record,
        steps=_steps(),
        in_play=matches_in_play(group_id()) if is_member() and not from_htmx() else [],
        **context,
    )
