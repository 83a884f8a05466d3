"""Writing a file so that it appears whole or not at all, even after a power cut."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

UNFINISHED = ".unfinished-"


@contextmanager
def temporary_file(folder: Path, mode: int) -> Iterator[Path]:
    with TemporaryDirectory(dir=folder, prefix=UNFINISHED) as own_folder:
        path = Path(own_folder, "file")
        path.touch(mode)
        yield path


@contextmanager
def replacing(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """A path to write to, which takes the name `target` once the block has ended well."""
    with temporary_file(target.parent, mode) as successor:
        yield successor
        _sync(successor, os.O_RDWR)
        successor.replace(target)
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # not every drive offers it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
