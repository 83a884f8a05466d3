"""Entering one team's side: on the keypad, in words, or as typed points."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.side import read_side
from companion.keypad.fields import Part
from companion.keypad.side import Side
from companion.keypad.tap import Key, Tap, read_batch
from companion.keypad.typed import shown_fields
from companion.services import deals
from companion.services.drafts import DealInProgress, find_deal
from companion.services.errors import RefusedError
from companion.services.taps import apply_taps
from companion.storage.models import TapOutcome, TapRecord, new_token
from companion.web.context import from_htmx, group_id, number_arg
from companion.web.forms.fields import add_error
from companion.web.forms.typed import SEEN, TypedForm, typed_form
from companion.web.navigation import redirect_to_next_step
from companion.web.polling import render_live, side_revision, stop_if_shown
from companion.web.session import remember, way_of_entry
from companion.web.side_view import CARDS, POINTS, SideView

blueprint = Blueprint("entry", __name__)


@blueprint.get("/counts/<token:draft_id>/<int:team>")
def show(draft_id: str, team: int) -> ResponseReturnValue:
    deal = find_deal(group_id(), draft_id, team)
    stop_if_shown(side_revision(deal, team))
    if from_htmx():
        return _render(deal, team, _asked_way() or CARDS)
    if not deal.draft.is_open:
        return redirect_to_next_step(deal)
    if (way := _asked_way()) and "remember" in request.args:
        remember(entry=way)
    if not deal.draft.is_correction:
        remember(match=deal.record.id, draft=draft_id, team=team)
    return _render(deal, team, way or _way_so_far(deal.sides[team]) or way_of_entry() or CARDS)


@blueprint.post("/taps")
def take_taps() -> ResponseReturnValue:
    """Any page's outbox posts here. An entry screen also gets itself back, brought up to date."""
    try:
        taps, unreadable = read_batch(request.form["taps"])
    except ValueError:
        abort(400)
    records, deal = apply_taps(group_id(), taps)
    records += [
        TapRecord(
            uid=uid, outcome=TapOutcome.LATE, description="A tap", message="It could not be read."
        )
        for uid in unreadable
    ]
    receipts = [
        {
            "id": tap.uid,
            "outcome": tap.outcome,
            "description": tap.description,
            "message": tap.message,
        }
        for tap in records
    ]
    reply = render_template("entry/_receipts.html", receipts=receipts)
    draft_id, team = request.args.get("draft"), number_arg("team") or 0
    if deal and deal.draft.id == draft_id and team < len(deal.sides):
        reply += _render(deal, team, _asked_way() or CARDS)
    return reply


@blueprint.get("/counts/<token:draft_id>/<int:team>/heard")
def hear(draft_id: str, team: int) -> str:
    """Draw what was said, before it counts."""
    deal = find_deal(group_id(), draft_id, team)
    said = request.args.get("said", "")
    try:
        entry = read_side(said)
    except NotUnderstoodError as error:
        return render_template("entry/_heard.html", said=said, error=error)
    return render_template("entry/_heard.html", said=said, entry=entry, rules=deal.match.rules)


@blueprint.post("/counts/<token:draft_id>/<int:team>/finish")
def finish(draft_id: str, team: int) -> ResponseReturnValue:
    try:
        return redirect_to_next_step(deals.finish_side(group_id(), draft_id, team))
    except RefusedError:  # the screen works out the reasons, and drops each once it is mended
        return redirect(url_for(".show", draft_id=draft_id, team=team, by=_asked_way(), checked=1))


@blueprint.post("/counts/<token:draft_id>/<int:team>/points")
def finish_typed(draft_id: str, team: int) -> ResponseReturnValue:
    """With scripts, the fields have arrived as taps by now. Without, they arrive here."""
    deal = find_deal(group_id(), draft_id, team)
    form = typed_form(shown_fields(deal.sides[team], deal.match.rules))
    if form.validate() and _type_in(form, draft_id, team):
        return finish(draft_id, team)
    return _render(find_deal(group_id(), draft_id, team), team, POINTS, form), 422


def _type_in(form: TypedForm, draft_id: str, team: int) -> bool:
    taps = [
        Tap(new_token(), draft_id, team, Key.TYPE, target=name, text=text, seen=seen)
        for name, text, seen in form.changes()
    ]
    receipts, deal = apply_taps(group_id(), taps)
    if late := [receipt.description for receipt in receipts if receipt.outcome == TapOutcome.LATE]:
        flash(f"This deal was closed already, so these were not counted: {'; '.join(late)}.")
    if late or deal is None:
        return True
    shown = shown_fields(deal.sides[team], deal.match.rules)
    for tap, receipt in zip(taps, receipts, strict=True):
        form[SEEN + tap.target].data = shown.get(tap.target, "")  # sending again is a choice
        if receipt.outcome != TapOutcome.KEPT:
            add_error(form[tap.target], receipt.message)
    return not form.errors


def _way_so_far(side: Side) -> str | None:
    if any(part.is_typed(side) for part in Part):
        return POINTS
    return CARDS if side.laid or side.leftovers else None


def _asked_way() -> str | None:
    way = request.args.get("by")
    return way if way in (CARDS, POINTS) else None


def _render(deal: DealInProgress, team: int, way: str, form: TypedForm | None = None) -> str:
    view = SideView(deal, team, way, checked="checked" in request.args)
    if way == POINTS and form is None and not from_htmx():
        form = typed_form(view.shown_fields)
        for name, mistake in view.reading.mistakes.items() if view.checked else ():
            add_error(form[name], mistake)
    poll_url = url_for("entry.show", draft_id=deal.draft.id, team=team, **view.options)
    return render_live(
        f"entry/{way}.html",
        side_revision(deal, team),
        poll_url,
        record=deal.record,
        view=view,
        form=form,
    )
