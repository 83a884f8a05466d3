"""Static files, served by WhiteNoise under an address that changes whenever they do."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, abort, redirect, url_for
from flask.typing import ResponseReturnValue
from whitenoise import WhiteNoise

from companion.web.access import Access, open_to

FOLDER = Path(__file__).parent.parent / "static"


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<token:version>/<path:filename>", "static", _redirect_to_current)

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["version"] = _version()

    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app,
        root=FOLDER,
        prefix=f"static/{_version()}",
        autorefresh=app.debug,
        max_age=0,
        immutable_file_test=lambda _path, _url: not app.debug,
        allow_all_origins=False,
        mimetypes={".webmanifest": "application/manifest+json"},
    )


@open_to(Access.STRANGER)
def _redirect_to_current(version: str, filename: str) -> ResponseReturnValue:
    """For a page that was opened before an update. WhiteNoise answers all other requests."""
    if version == _version():
        abort(404)
    return redirect(url_for("static", filename=filename))


@cache
def _version() -> str:
    files = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
