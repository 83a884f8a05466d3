"""Where a phone goes once it has done its part of a deal."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.services.drafts import Count
from companion.web.context import from_htmx
from companion.web.remembered import wants_ruling


def onward(count: Count) -> ResponseReturnValue:
    if count.was_discarded:
        flash("That correction was cancelled on another phone, and was not saved.")
    url = _next_url(count)
    return ("", {"HX-Redirect": url}) if from_htmx() else redirect(url)


def saved_deal_url(count: Count) -> str:
    return url_for("deals.show", match_id=count.draft.match_id, number=count.draft.number)


def _next_url(count: Count) -> str:
    draft = count.draft
    if not draft.is_open:
        return saved_deal_url(count)
    if (team := count.next_team()) is not None:
        return url_for("entry.show", draft_id=draft.id, team=team)
    if count.still_counting() and not (draft.is_correction or wants_ruling(draft.id)):
        return url_for("pad.show", match_id=draft.match_id)
    return url_for("deals.review", draft_id=draft.id)
