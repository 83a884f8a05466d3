"""Pyodide, from its package on npm."""

import hashlib
import tarfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.pocket.build.tools import BuildError, cache_folder, find_node_tool, put_in_cache, run

# Some releases have crashed on iOS, so try a new one on an iPhone before changing these.
VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="


def fetch_runtime() -> dict[str, bytes]:
    """The package's files, by name. It is downloaded once, and checked every time."""
    cached = cache_folder() / f"pyodide-{VERSION}.tgz"
    if not (cached.exists() and _is_genuine(package := cached.read_bytes())):
        package = _download()
        if not _is_genuine(package):
            raise BuildError(f"The download of Pyodide {VERSION} has the wrong checksum.")
        put_in_cache(cached.name, package)
    with tarfile.open(fileobj=BytesIO(package)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def _download() -> bytes:
    with TemporaryDirectory() as folder:
        run(
            [find_node_tool("npm"), "pack", f"pyodide@{VERSION}", "--pack-destination", folder],
            f"npm could not download Pyodide {VERSION}. Check the connection.",
        )
        return next(Path(folder).iterdir()).read_bytes()


def _is_genuine(package: bytes) -> bool:
    return b64encode(hashlib.sha512(package).digest()).decode() == SHA512
