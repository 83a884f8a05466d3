"""Where a phone goes once it has done its part of a deal."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.services.drafts import DealInProgress
from companion.web.context import from_htmx
from companion.web.session import phone_id, wants_ruling


def redirect_to_next_step(deal: DealInProgress) -> ResponseReturnValue:
    if deal.was_discarded:
        flash("That correction was cancelled on another phone, and was not saved.")
    return redirect_page(next_step_url(deal))


def redirect_page(url: str) -> ResponseReturnValue:
    """Move the whole page, also where htmx asked for a part of it."""
    return ("", {"HX-Redirect": url}) if from_htmx() else redirect(url)


def saved_deal_url(deal: DealInProgress) -> str:
    return url_for("deals.show", match_id=deal.draft.match_id, number=deal.draft.number)


def next_step_url(deal: DealInProgress) -> str:
    draft = deal.draft
    if not draft.is_open:
        return saved_deal_url(deal)
    if teams := deal.teams_left_for(phone_id()):
        return url_for("entry.show", draft_id=draft.id, team=teams[0])
    others_count = any(deal.is_taken(team, phone_id()) for team in deal.still_counting())
    if others_count and not (draft.is_correction or wants_ruling(draft.id)):
        return url_for("pad.show", match_id=draft.match_id)
    return url_for("deals.review", draft_id=draft.id)
