"""Past matches, and the bin."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.services import history
from companion.services.players import known_players
from companion.storage.models import Visibility
from companion.web.context import group_id, number_arg
from companion.web.forms.history import FilterForm

blueprint = Blueprint("history", __name__, url_prefix="/history")


@blueprint.get("")
def index() -> ResponseReturnValue:
    form = FilterForm(known_players(group_id()), history.rules_played(group_id()))
    if not form.validate():
        return render_template("history/index.html", form=form, filtered=True), 422
    filters = form.to_filters()
    return render_template(
        "history/index.html",
        form=form,
        filtered=filters != history.Filters(),
        page=history.find_matches(group_id(), filters, number_arg("page") or 1),
        query={field.name: str(field.data) for field in form if field.data},
    )


@blueprint.get("/bin")
def binned() -> str:
    filters = history.Filters(visibility=Visibility.BIN)
    page = history.find_matches(group_id(), filters, number_arg("page") or 1)
    return render_template("history/bin.html", page=page)
