"""The first page, and starting a match."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.services import history, matches
from companion.services.club import nights
from companion.services.errors import RefusedError
from companion.services.groups import all_groups
from companion.services.house_rules import available_rules
from companion.services.players import known_players
from companion.storage.database import check_files_are_in_place
from companion.web.access import Access, open_to
from companion.web.context import from_htmx, group_id, local_today
from companion.web.forms.matches import RematchForm, StartForm
from companion.web.polling import match_revision, render_live, stop_if_shown

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    latest = history.latest_match(group_id())
    night = nights.night_in_play(group_id(), local_today())
    stop_if_shown(
        revision := match_revision(latest) + (nights.night_revision(night) if night else "")
    )
    in_play = [record for record in history.matches_in_play(group_id()) if not record.is_old]
    if night and not in_play and not from_htmx():
        return redirect(url_for("nights.show", night_id=night.id))
    if len(in_play) == 1 and not night and not from_htmx():
        return redirect(url_for("pad.show", match_id=in_play[0].id))
    return render_live(
        "home.html",
        revision,
        url_for(".index"),
        in_play=in_play,
        night=night and nights.load_night(night),
        latest=not in_play and latest,
    )


@blueprint.route("/matches/new", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    last = history.latest_match(group_id())
    form = StartForm(available_rules(group_id()), last.to_match() if last else None)
    starting = form.is_submitted() and "arrange" not in request.form
    if starting and form.validate():
        try:
            record = matches.start_match(group_id(), form.to_match(), form.start_token.data or None)
            return redirect(url_for("pad.show", match_id=record.id))
        except RefusedError as error:
            form.form_errors.append(str(error))
    page = render_template("start.html", form=form, players=known_players(group_id()))
    return page, 422 if starting else 200


@blueprint.post("/matches/<int:match_id>/rematch")
def rematch(match_id: int) -> ResponseReturnValue:
    today = RematchForm().today.date
    record = matches.start_rematch(group_id(), match_id, swap="swap" in request.form, today=today)
    return redirect(url_for("pad.show", match_id=record.id))


@blueprint.get("/healthz")
@open_to(Access.STRANGER)
def health() -> ResponseReturnValue:
    all_groups()  # fails unless the database answers
    check_files_are_in_place()
    return "ok\n", {"Content-Type": "text/plain"}
