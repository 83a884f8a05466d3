"""Reading, printing, editing and sharing rules."""

import json
from io import BytesIO
from pathlib import PurePath

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.formats.reading import UnreadableError, read_json
from companion.scoring import rulebook
from companion.scoring.match import LONGEST_NAME, tidy_text
from companion.scoring.settings import RulesError, read_rules, write_rules
from companion.scoring.terms import Terms
from companion.services import house_rules
from companion.services.errors import RefusedError
from companion.web.access import Access, open_to
from companion.web.context import group_id, requested_rules
from companion.web.forms.fields import add_error
from companion.web.forms.rules import RulesForm

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


@blueprint.get("", defaults={"page": "show"})
@blueprint.get("/<any(card, sheet):page>")
@open_to(Access.STRANGER)
def show(page: str) -> str:
    """The rules in full, as a card for guests, or as a blank score sheet."""
    named, record = requested_rules()
    return render_template(
        f"rules/{page}.html",
        named=named,
        record=record,
        which={"match": record.id} if record else {"rules": named.key},
        chapters=rulebook.chapters(named.rules),
        differences=rulebook.differences(named.rules),
        rulings=rulebook.rulings(named.rules),
        advice=rulebook.ADVICE,
        deals=[Terms(named.rules, deal) for deal in range(1, (named.rules.deal_count or 6) + 1)],
    )


@blueprint.get("/all")
def index() -> str:
    return render_template("rules/index.html", available=house_rules.available_rules(group_id()))


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """Saved rules are edited in place. Any others are the start of a new set."""
    named, record = requested_rules()
    saved_id = named.saved_id
    has_own_default = house_rules.find_rules(group_id(), None).saved_id is not None
    is_default = named.is_default if saved_id else not has_own_default
    form = RulesForm(named.rules, named.name if saved_id else "", is_default=is_default)
    if form.validate_on_submit() and (rules := form.to_rules()):
        try:
            saved = house_rules.save_rules(
                group_id(),
                form.name.data or "",
                rules,
                is_default=form.is_default.data,
                saved_id=saved_id,
            )
            if record:
                flash("Saved. This is what they would do to this match.")
                preview = url_for(
                    "match_settings.preview_rules", match_id=record.id, rules=saved.key
                )
                return redirect(preview)
            flash("Saved. Matches already begun keep the rules that they began with.")
            return redirect(url_for(".show", rules=saved.key))
        except RefusedError as error:
            add_error(form.name, str(error))
    page = render_template("rules/edit.html", form=form, named=named)
    return page, 422 if form.is_submitted() else 200


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    named = house_rules.make_default(group_id(), request.form["rules"])
    flash(f"New matches now start with “{named.name}”.")
    return redirect(url_for(".show", rules=named.key))


@blueprint.post("/<int:saved_id>/remove")
def remove(saved_id: int) -> ResponseReturnValue:
    house_rules.remove_rules(group_id(), saved_id)
    flash("Removed. Matches played by these rules keep their own copy.")
    return redirect(url_for(".index"))


@blueprint.get("/file")
def download() -> ResponseReturnValue:
    named, _ = requested_rules()
    content = json.dumps(write_rules(named.rules), indent=2).encode()
    return send_file(BytesIO(content), as_attachment=True, download_name=f"{named.name}.json")


@blueprint.post("/file")
def load() -> ResponseReturnValue:
    """The file's name is the name of the rules."""
    upload = request.files.get("file")
    try:
        if not upload:
            raise RefusedError("Choose a rules file first.")
        name = tidy_text(PurePath(upload.filename or "").stem)[:LONGEST_NAME]
        rules = read_rules(read_json(upload.read()))
        saved = house_rules.save_rules(group_id(), name, rules, is_default=False)
    except (RefusedError, RulesError, UnreadableError) as error:
        available = house_rules.available_rules(group_id())
        return render_template("rules/index.html", available=available, problem=error), 422
    return redirect(url_for(".show", rules=saved.key))
