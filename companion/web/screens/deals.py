"""A whole deal: its itemised scores, what holds it up, and its correction."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.scoring.pad import score_match
from companion.services import deals
from companion.services.bookkeeping import find_match, open_draft
from companion.services.drafts import Count, find_count
from companion.services.errors import RefusedError
from companion.web.context import group_id, number_arg
from companion.web.forms.matches import RulingForm
from companion.web.live import render_live, stop_if_unchanged

blueprint = Blueprint("deals", __name__)


@blueprint.get("/matches/<int:match_id>/deals/<int:number>")
def show(match_id: int, number: int) -> str:
    record = find_match(group_id(), match_id)
    stop_if_unchanged(record)
    pad = score_match(record.to_match())
    if not 1 <= number <= len(pad.deals):
        abort(404)
    return render_live(
        "deals/show.html",
        record,
        url_for(".show", match_id=match_id, number=number),
        pad=pad,
        scored=pad.deals[number - 1],
        correction=open_draft(match_id, number),
    )


@blueprint.get("/counts/<token:draft_id>")
def review(draft_id: str) -> ResponseReturnValue:
    count = find_count(group_id(), draft_id)
    return _render_review(count, RulingForm()) if count.draft.is_open else _to_deal(count)


@blueprint.post("/counts/<token:draft_id>/settle")
def settle(draft_id: str) -> ResponseReturnValue:
    """Save, on the answer to who went out, if anyone."""
    return _settle(draft_id, went_out=number_arg("went_out"))


@blueprint.post("/counts/<token:draft_id>/ruling")
def rule(draft_id: str) -> ResponseReturnValue:
    form = RulingForm()
    if not form.validate():
        return _render_review(find_count(group_id(), draft_id), form), 422
    return _settle(draft_id, ruling=form.ruling.data or "")


@blueprint.post("/matches/<int:match_id>/deals/<int:number>/correction")
def correct(match_id: int, number: int) -> ResponseReturnValue:
    draft = deals.begin_correction(group_id(), match_id, number)
    team = request.form.get("team", 0, type=int)
    return redirect(url_for("entry.show", draft_id=draft.id, team=max(team, 0)))


@blueprint.post("/counts/<token:draft_id>/cancel")
def cancel_correction(draft_id: str) -> ResponseReturnValue:
    return _to_deal(deals.cancel_correction(group_id(), draft_id))


def _settle(draft_id: str, went_out: int | None = None, ruling: str = "") -> ResponseReturnValue:
    try:
        count = deals.settle_deal(group_id(), draft_id, went_out=went_out, ruling=ruling)
    except RefusedError as error:
        flash(str(error))
        count = find_count(group_id(), draft_id)
    return _to_deal(count)


def _to_deal(count: Count) -> ResponseReturnValue:
    draft = count.draft
    if draft.is_open:
        return redirect(url_for(".review", draft_id=draft.id))
    return redirect(url_for(".show", match_id=draft.match_id, number=draft.number))


def _render_review(count: Count, form: RulingForm) -> str:
    return render_template(
        "deals/review.html",
        count=count,
        record=count.record,
        scored=count.scored(),
        obstacles=[count.obstacles(team) for team in range(len(count.sides))],
        form=form,
    )
