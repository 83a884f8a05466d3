"""Pages that keep up with other phones by polling with the revision that they show."""

from typing import Any

from flask import Response, abort, render_template, request

from companion.storage.models import MatchRecord
from companion.web.context import from_htmx


def revision_of(record: MatchRecord | None) -> str:
    return f"{record.id}.{record.revision}" if record else "none"


def stop_if_unchanged(record: MatchRecord | None) -> None:
    """Most polls end here, before any scoring is done."""
    _stop_if_shown(revision_of(record))


def render_live(template: str, record: MatchRecord | None, poll_url: str, **context: Any) -> str:
    return render_polled(template, revision_of(record), poll_url, record=record, **context)


def render_polled(template: str, revision: str, poll_url: str, **context: Any) -> str:
    """The whole page, or for htmx only its `bar` and `live` blocks."""
    _stop_if_shown(revision)
    return render_template(template, revision=revision, poll_url=poll_url, **context)


def _stop_if_shown(revision: str) -> None:
    if from_htmx() and request.method == "GET" and request.args.get("revision") == revision:
        abort(Response(status=204))
