"""What importing a file would do: which matches are new, known already, or refused."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select

from companion.scoring.match import Match, name_key
from companion.scoring.pad import Pad, score_match
from companion.scoring.problems import errors
from companion.storage.database import db
from companion.storage.models import PUBLISHED, MatchRecord, Player, Seat, TeamRecord


@dataclass(frozen=True)
class ImportPlan:
    new: list[Pad]
    known: int


def score_for_import(match: Match) -> Pad:
    """The match's pad, on which a deal stands if it breaks only checks added since it was saved."""
    pad = score_match(match)
    deals = tuple(
        replace(scored.deal, stands=True)
        if not scored.counts and all(error.once_allowed for error in errors(scored.problems))
        else scored.deal
        for scored in pad.deals
    )
    return pad if deals == match.deals else score_for_import(replace(match, deals=deals))


def refusals(pads: Sequence[Pad]) -> list[str]:
    """The errors of deals that the rules refuse. Any one stops the whole import."""
    return [
        f"Match {number}, deal {deal.number}: {error.message}"
        for number, pad in enumerate(pads, 1)
        for deal in pad.deals
        if not deal.counts
        for error in errors(deal.problems)
    ]


def plan_import(group_id: int, pads: Sequence[Pad]) -> ImportPlan:
    # Counted, because a file may rightly hold two matches that look alike.
    unclaimed = _stored_fingerprints(group_id)
    new = []
    for pad in pads:
        mark = fingerprint(pad)
        unclaimed[mark] -= 1
        if unclaimed[mark] < 0:
            new.append(pad)
    return ImportPlan(new, len(pads) - len(new))


def fingerprint(pad: Pad) -> str:
    """Two matches are one if their date, players and every deal's scores agree."""
    return _fingerprint(
        pad.match.played,
        (
            (list(map(name_key, team.everyone)), [deal.scores[index].total for deal in pad.deals])
            for index, team in enumerate(pad.match.teams)
        ),
    )


def _fingerprint(played: date | None, teams: Iterable[tuple[list[str], list[int]]]) -> str:
    facts = [str(played), sorted((sorted(set(players)), scores) for players, scores in teams)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def _stored_fingerprints(group_id: int) -> Counter[str]:
    """Each match as it is now, and as it was when it was imported."""
    ours = (MatchRecord.group_id == group_id, MatchRecord.visibility.in_(PUBLISHED))
    players = defaultdict(list)
    seats = select(Seat.team_id, Player.key).join(Player).where(Player.group_id == group_id)
    for team_id, key in db.session.execute(seats):
        players[team_id].append(key)
    teams = defaultdict(list)
    scores = select(TeamRecord.match_id, TeamRecord.id, TeamRecord.scores).join(MatchRecord)
    for match_id, team_id, team_scores in db.session.execute(scores.where(*ours)):
        teams[match_id].append((players[team_id], team_scores))
    marks: Counter[str] = Counter()
    matches = select(MatchRecord.id, MatchRecord.played, MatchRecord.imported_as).where(*ours)
    for match_id, played, imported_as in db.session.execute(matches):
        marks.update({_fingerprint(played, teams[match_id]), imported_as or ""})
    return marks
