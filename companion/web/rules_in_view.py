"""Which rules a page is about: a match's, those named in the address, or the group's default."""

from flask import abort, request

from companion.services.bookkeeping import find_match
from companion.services.house_rules import NamedRules, find_rules, preset
from companion.storage.models import MatchRecord
from companion.web.access import is_member
from companion.web.context import group_id, number_arg


def rules_in_view() -> tuple[NamedRules, MatchRecord | None]:
    if not is_member():
        return preset("standard"), None
    if "match" in request.args:
        record = find_match(group_id(), number_arg("match") or abort(404))
        return NamedRules("", record.rules_name, record.rules), record
    return find_rules(group_id(), request.args.get("rules")), None
