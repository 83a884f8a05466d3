"""The two ways in which a service says no."""

from collections.abc import Iterator
from contextlib import contextmanager


class NotFoundError(LookupError):
    """It does not exist, or belongs to another group."""


class RefusedError(Exception):
    """Nothing was changed, and the message says why."""


@contextmanager
def refusing() -> Iterator[None]:
    """Around a check from `scoring`, whose ValueError is a sentence for players."""
    try:
        yield
    except ValueError as error:
        raise RefusedError(str(error)) from None
