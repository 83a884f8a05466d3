"""The group's statistics and records, and each player's."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template, request

from companion.services import statistics
from companion.services.groups import find_owned
from companion.services.history import rules_played
from companion.services.records import records
from companion.services.statistics import TeamResult, load_results, player_names
from companion.storage.models import Player
from companion.web.context import group_id

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def index() -> str:
    history = load_results(group_id())
    context = _context(history)
    return render_template(
        "stats/index.html",
        figures=statistics.figures_by_player(history, context["rules_key"]),
        partnerships=statistics.partnerships(history),
        records=records(history, context["rules_key"]),
        **context,
    )


@blueprint.get("/players/<int:player_id>")
def player(player_id: int) -> str:
    person = find_owned(Player, group_id(), player_id)
    history = load_results(group_id())
    theirs = [team for team in history if player_id in (team.by_player or team.players)]
    context = _context(theirs)
    return render_template(
        "stats/player.html",
        player=person,
        figures=statistics.figures_by_player(theirs, context["rules_key"]).get(player_id),
        partners=statistics.partners_of(theirs, player_id),
        opponents=statistics.head_to_head(history, player_id),
        **context,
    )


def _context(history: Sequence[TeamResult]) -> dict[str, Any]:
    """Points are shown under one set of rules: the one asked for, or else the most played."""
    played = statistics.matches_by_rules(history)
    asked = request.args.get("rules", "")
    return {
        "played": played,
        "rules_key": asked if asked in played else next(iter(played), ""),
        "rules_names": rules_played(group_id()),
        "names": player_names(group_id()),
    }
