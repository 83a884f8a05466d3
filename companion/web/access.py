"""Who may see what. One hook decides, and a route is for members unless it says otherwise."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response

from companion.services import groups
from companion.storage.models import Group
from companion.web.addresses import is_loopback
from companion.web.context import config, from_htmx, is_member
from companion.web.edition import current_edition

View = TypeVar("View", bound=Callable[..., object])

_FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


class Access(IntEnum):
    STRANGER = auto()
    WATCHER = auto()
    MEMBER = auto()


def init_app(app: Flask) -> None:
    app.before_request(_admit)


def open_to(access: Access) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.least_access = access  # type: ignore[attr-defined]
        return view

    return mark


def least_access(view: Callable[..., object]) -> Access:
    return getattr(view, "least_access", Access.MEMBER)


def let_in(group: Group) -> None:
    """The cookie holds the invitation itself, so a new invitation voids it."""
    session.permanent = True
    session.pop("watching", None)
    session["invitation"] = group.invitation


def let_watch(group: Group) -> None:
    if is_member() and g.group_id == group.id:
        return
    session.permanent = True
    session.pop("invitation", None)
    session["watching"] = group.watch_token


def _admit() -> Response | None:
    access, g.group_id = _identify()
    g.is_member = access is Access.MEMBER
    if request.endpoint is None:  # on its way to a 404 or 405
        return None
    if access >= least_access(current_app.view_functions[request.endpoint]):
        return None
    if request.method != "GET" or from_htmx():
        abort(403)
    if access is Access.WATCHER and request.endpoint == "home.index":
        return redirect(url_for("pad.watch"))
    return redirect(url_for(current_edition().entrance))


def _identify() -> tuple[Access, int | None]:
    if "invitation" in session and (group_id := groups.invited_group_id(session["invitation"])):
        return Access.MEMBER, group_id
    if _is_host_computer() and (group := groups.only_group()):
        return Access.MEMBER, group.id
    if "watching" in session and (group := groups.group_by_watch_token(session["watching"])):
        return Access.WATCHER, group.id
    return Access.STRANGER, None


def _is_host_computer() -> bool:
    """A proxy also connects from loopback, and a hostile site can point its name there."""
    try:
        host = urlsplit(f"//{request.host}").hostname
    except ValueError:
        return False
    return (
        not config().public_url
        and is_loopback(request.remote_addr)
        and is_loopback(host)
        and not any(name.lower().startswith(_FORWARDING_HEADERS) for name, _ in request.headers)
    )
