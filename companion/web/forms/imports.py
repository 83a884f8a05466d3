"""What the preview's form puts in the address, so that what is imported is what was previewed."""

from flask import request

from companion.formats.preview import Choices, Role, Topic
from companion.services.import_plan import Decisions, OnChange

_LONGEST_ANSWER = 40


def requested_choices() -> Choices:
    answers = {t.value: text[:_LONGEST_ANSWER] for t in Topic if (text := _first_filled(t))}
    roles = {
        name.removeprefix("role-"): Role(value)
        for name in request.args
        if name.startswith("role-") and (value := _first_filled(name)) in list(Role)
    }
    return Choices(answers, roles, frozenset(request.args.getlist("out")))


def requested_decisions() -> Decisions:
    by_match = {
        int(match_id): OnChange(value)
        for name, value in request.args.items()
        if (match_id := name.removeprefix("changed-")[:10]).isdecimal() and value in list(OnChange)
    }
    for_all = request.args.get("changed", "")
    on_change = OnChange(for_all) if for_all in list(OnChange) else None
    return Decisions(on_change, by_match, leave_binned="leave-binned" in request.args)


def _first_filled(name: str) -> str:
    """A question and the sheet may each have a control of this name."""
    return next(filter(None, map(str.strip, request.args.getlist(name))), "")
