"""Where a phone goes once it has done its part of a deal."""

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.services.drafts import DealInProgress
from companion.services.errors import NotFoundError
from companion.services.house_rules import NamedRules, find_rules, preset
from companion.services.match_editing import find_match
from companion.storage.models import MatchRecord
from companion.web.access import is_member
from companion.web.context import from_htmx, group_id, number_arg
from companion.web.session import last_match_id, wants_ruling


def redirect_to_next_step(deal: DealInProgress) -> ResponseReturnValue:
    if deal.was_discarded:
        flash("That correction was cancelled on another phone, and was not saved.")
    url = _next_url(deal)
    return ("", {"HX-Redirect": url}) if from_htmx() else redirect(url)


def saved_deal_url(deal: DealInProgress) -> str:
    return url_for("deals.show", match_id=deal.draft.match_id, number=deal.draft.number)


def _next_url(deal: DealInProgress) -> str:
    draft = deal.draft
    if not draft.is_open:
        return saved_deal_url(deal)
    if (team := deal.next_team()) is not None:
        return url_for("entry.show", draft_id=draft.id, team=team)
    if deal.still_counting() and not (draft.is_correction or wants_ruling(draft.id)):
        return url_for("pad.show", match_id=draft.match_id)
    return url_for("deals.review", draft_id=draft.id)


def requested_rules() -> tuple[NamedRules, MatchRecord | None]:
    if not is_member():
        return preset("standard"), None
    if record := _requested_match():
        return NamedRules("", record.rules_name, record.rules), record
    return find_rules(group_id(), request.args.get("rules")), None


def _requested_match() -> MatchRecord | None:
    """A bare address is about the match that this phone is playing, if any."""
    if "match" in request.args:
        return find_match(group_id(), number_arg("match") or abort(404))
    if request.args or not (match_id := last_match_id()):
        return None
    try:
        record = find_match(group_id(), match_id)
    except NotFoundError:
        return None
    return record if record.is_in_play else None
