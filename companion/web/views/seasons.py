"""A club's seasons and their league tables."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.club.league import MEASURES
from companion.formats.files import MEDIA_TYPES
from companion.services.club import seasons
from companion.services.errors import RefusedError
from companion.web.context import group_id, local_today
from companion.web.forms.club import SeasonForm

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")


@blueprint.get("/<int:season_id>")
def show(season_id: int) -> str:
    season = seasons.find_season(group_id(), season_id)
    return render_template(
        "seasons/show.html",
        season_id=season_id,
        season=season,
        league=seasons.load_league(group_id(), season),
        measures=MEASURES[season.rank_by],
    )


@blueprint.get("/<int:season_id>.<any(csv, xlsx):file_format>")
def export(season_id: int, file_format: str) -> ResponseReturnValue:
    from companion.formats.league_table import write_league_table

    league = seasons.load_league(group_id(), seasons.find_season(group_id(), season_id))
    nights = [(so_far.night.played, so_far.standings) for so_far in league.nights]
    return send_file(
        BytesIO(write_league_table(league.rows, nights, file_format)),
        MEDIA_TYPES[file_format],
        as_attachment=True,
        download_name=f"league-table-{local_today()}.{file_format}",
    )


@blueprint.route("/new", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    return _edit(SeasonForm.for_year(local_today()), None)


@blueprint.route("/<int:season_id>/edit", methods=["GET", "POST"])
def edit(season_id: int) -> ResponseReturnValue:
    return _edit(SeasonForm(obj=seasons.find_season(group_id(), season_id)), season_id)


@blueprint.post("/<int:season_id>/remove")
def remove(season_id: int) -> ResponseReturnValue:
    seasons.remove_season(group_id(), season_id)
    flash("The season is removed. Its nights are kept.")
    return redirect(url_for("club.index"))


def _edit(form: SeasonForm, season_id: int | None) -> ResponseReturnValue:
    if form.validate_on_submit():
        try:
            saved_id = seasons.save_season(group_id(), form.to_season(), season_id)
            return redirect(url_for(".show", season_id=saved_id))
        except RefusedError as error:
            form.form_errors.append(str(error))
    page = render_template("seasons/edit.html", form=form, season_id=season_id)
    return page, 422 if form.is_submitted() else 200
