"""Taking matches out as files, and bringing them in."""

from io import BytesIO
from typing import Any

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.formats.files import MEDIA_TYPES, read_file, write_file
from companion.formats.preview import Choices, Reading, Role
from companion.formats.reading import LARGEST_FILE, UnreadableError
from companion.scoring.pad import Pad
from companion.services import imports
from companion.services.groups import find_owned
from companion.services.history import every_match
from companion.services.import_plan import plan_import, refusals, score_for_import
from companion.storage.models import Import, ImportStage
from companion.web.background import run_in_background
from companion.web.context import group_id, local_today
from companion.web.polling import render_live, stop_if_shown

blueprint = Blueprint("files", __name__)

ROLE_PREFIX = "role-"
_FORM_AROUND_FILE = 2**16


@blueprint.url_value_preprocessor
def allow_large_upload(endpoint: str | None, _values: dict[str, Any] | None) -> None:
    # This runs before the CSRF check, which is the first to read the body.
    if endpoint == "files.upload":
        request.max_content_length = LARGEST_FILE + _FORM_AROUND_FILE


@blueprint.get("/files")
def index() -> str:
    imports.clean_up(group_id())
    return _render_index()


@blueprint.get("/export.<any(json, csv, xlsx):file_format>")
def export(file_format: str) -> ResponseReturnValue:
    return send_file(
        BytesIO(write_file(every_match(group_id()), file_format)),
        MEDIA_TYPES[file_format],
        as_attachment=True,
        download_name=f"hand-and-foot-{local_today()}.{file_format}",
    )


@blueprint.post("/imports")
def upload() -> ResponseReturnValue:
    file = request.files.get("file")
    if not file:
        return _render_index("Choose a file first."), 422
    content, filename = file.read(), file.filename or ""
    try:
        reading = read_file(content)
    except UnreadableError as error:
        return _render_index(f"{filename}: {error}"), 422
    can_be_corrected = reading.columns or reading.asks_day_first
    if not can_be_corrected and (reading.errors or refusals(_pads(reading))):
        return _render_preview(filename, reading, Choices()), 422
    record = imports.upload(group_id(), filename, content)
    return redirect(url_for(".show_import", import_id=record.id))


@blueprint.get("/imports/<int:import_id>")
def show_import(import_id: int) -> ResponseReturnValue:
    """An import's preview, then its progress, then its result."""
    imports.clean_up(group_id())
    record = find_owned(Import, group_id(), import_id)
    if record.stage != ImportStage.UPLOADED:
        poll_url = url_for(".show_import", import_id=import_id)
        revision = f"{record.stage}.{record.stored}"
        stop_if_shown(revision)
        return render_live("files/progress.html", revision, poll_url, upload=record)
    choices = _choices()
    try:
        return _render_preview(record.filename, read_file(record.content, choices), choices)
    except UnreadableError as error:
        return _render_index(f"{record.filename}: {error}"), 422


@blueprint.post("/imports/<int:import_id>")
def start_import(import_id: int) -> ResponseReturnValue:
    owner, choices = group_id(), _choices()
    if lock := imports.claim(owner, import_id):
        run_in_background(
            "An import", lambda: imports.import_upload(owner, import_id, choices, lock)
        )
    return redirect(url_for(".show_import", import_id=import_id))


@blueprint.post("/imports/<int:import_id>/undo")
def undo_import(import_id: int) -> ResponseReturnValue:
    imports.undo_import(group_id(), import_id)
    return redirect(url_for(".show_import", import_id=import_id))


def _choices() -> Choices:
    """The corrections in the address, so that what is imported is what was previewed."""
    roles = {
        name.removeprefix(ROLE_PREFIX): Role(value)
        for name, value in request.args.items()
        if name.startswith(ROLE_PREFIX) and value in list(Role)
    }
    return Choices({"day": True, "month": False}.get(request.args.get("first", "")), roles)


def _pads(reading: Reading) -> list[Pad]:
    return [score_for_import(match) for match in reading.matches]


def _render_preview(filename: str, reading: Reading, choices: Choices) -> str:
    pads = _pads(reading)
    return render_template(
        "files/preview.html",
        filename=filename,
        reading=reading,
        choices=choices,
        pads=pads,
        problems=[*reading.errors, *refusals(pads)],
        plan=plan_import(group_id(), pads),
        players=sorted({name for match in reading.matches for name in match.seating}),
        roles=list(Role),
        role_prefix=ROLE_PREFIX,
    )


def _render_index(problem: str = "") -> str:
    return render_template(
        "files/index.html", past=imports.past_imports(group_id()), problem=problem
    )
