"""Static files, gzipped and cached for good under an address that changes when they do."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request

from companion.web.access import Access, open_to

FOLDER = Path(__file__).parent.parent / "static"
# Not `mimetypes`, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<token:version>/<path:filename>", "static", _serve)

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["version"] = _version()


@open_to(Access.STRANGER)
def _serve(version: str, filename: str) -> Response:
    if filename not in _files():
        abort(404)
    response = Response(_files()[filename], mimetype=_MEDIA_TYPES[Path(filename).suffix])
    if request.accept_encodings["gzip"]:
        response.set_data(_gzipped(filename))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    if version == _version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def _gzipped(filename: str) -> bytes:
    return gzip.compress(_files()[filename])


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]
