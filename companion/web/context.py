"""What the request in hand is about."""

from datetime import date, datetime

from flask import current_app, g, request

from companion.config import Config
from companion.storage.models import LARGEST_ID


def config() -> Config:
    settings: Config = current_app.config["COMPANION"]
    return settings


def group_id() -> int:
    """The visitor's group. `access` has made sure of one, except on routes open to anyone."""
    admitted: int = g.group_id
    return admitted


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def number_arg(name: str) -> int | None:
    number = request.args.get(name, type=int)
    return number if number is not None and 0 <= number <= LARGEST_ID else None


def local_today() -> date:
    """At the computer that runs the app. A phone's own date is better where there is one."""
    return datetime.now().astimezone().date()
