"""Which rules a page is about: a match's, those named in the address, or the group's default."""

from flask import abort, request

from companion.services.bookkeeping import find_match
from companion.services.errors import NotFoundError
from companion.services.house_rules import NamedRules, find_rules, preset
from companion.storage.models import MatchRecord
from companion.web.access import is_member
from companion.web.context import group_id, number_arg
from companion.web.remembered import last_match_id


def rules_in_view() -> tuple[NamedRules, MatchRecord | None]:
    if not is_member():
        return preset("standard"), None
    if record := _match_in_view():
        return NamedRules("", record.rules_name, record.rules), record
    return find_rules(group_id(), request.args.get("rules")), None


def _match_in_view() -> MatchRecord | None:
    """A bare address is about the match that this phone is playing, if any."""
    if "match" in request.args:
        return find_match(group_id(), number_arg("match") or abort(404))
    if request.args or not (match_id := last_match_id()):
        return None
    try:
        record = find_match(group_id(), match_id)
    except NotFoundError:
        return None
    return record if record.is_in_play else None
