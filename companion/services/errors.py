"""The two ways in which a service says no."""


class NotFoundError(LookupError):
    """It does not exist, or belongs to another group."""


class RefusedError(Exception):
    """Nothing was changed, and the message says why."""
