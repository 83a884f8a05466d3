"""The programs that a build runs, and the folder where it keeps what they made."""

import shutil
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_cache_path


class BuildError(Exception):
    """The message is one line, and says what is missing or went wrong."""


def find_node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(f"The pocket edition is built with {name}. Install Node.js 18 or newer.")


def run(command: list[str | Path], failure: str) -> None:
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        lines = result.stderr.strip().splitlines() or [f"status {result.returncode}"]
        raise BuildError(f"{failure} ({lines[-1].strip()})")


def cache_folder() -> Path:
    return user_cache_path("hand-and-foot-companion", appauthor=False, ensure_exists=True)


def put_in_cache(name: str, content: bytes) -> None:
    """The file appears whole, also to another build that runs at the same time."""
    with NamedTemporaryFile(dir=cache_folder(), delete=False) as file:
        file.write(content)
    Path(file.name).replace(cache_folder() / name)
