"""Adds up each team's deals, and holds them against the sheet's own totals."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import pstdev

from companion.formats.cells import as_number, is_blank, read_integer
from companion.formats.grid import CellError
from companion.formats.preview import TOTALS, Findings, Role, Topic
from companion.formats.score_sheets.group_rows import Figure, PartialMatch, TeamScores, team_key
from companion.formats.score_sheets.parts import ADDED, Parts, is_whole, possible_totals, signed
from companion.formats.score_sheets.reshape import USUAL_MATCH
from companion.scoring.match import Team
from companion.scoring.wording import points

_LOWEST_FINAL = 1200
BYE = re.compile(r"\W*bye\W*", re.IGNORECASE)


@dataclass(eq=False)
class TeamResult:
    """One team's figures, read and added up."""

    source: TeamScores
    team: Team
    scores: dict[int, int] = field(default_factory=dict)
    totals: list[tuple[int, int, Figure]] = field(default_factory=list)  # deal, points, place
    outs: list[tuple[int, Figure]] = field(default_factory=list)
    has_parts: bool = False


Results = dict[PartialMatch, list[TeamResult]]


def add_up(partials: Sequence[PartialMatch], parts: Parts, findings: Findings) -> Results:
    """The teams that played in each match, with a score for each deal."""
    results: Results = {}
    for partial in partials:
        try:
            if partial.error:
                raise partial.error
            teams = [
                _add_up(s, parts.roles, findings) for s in dict.fromkeys(partial.teams.values())
            ]
        except CellError as error:
            findings.errors.add(error)
        else:
            results[partial] = teams
    roles = set(parts.roles.values())
    has_only_running = Role.RUNNING_TOTAL in roles and roles.isdisjoint(ADDED)
    if has_only_running:
        _use_totals(results)
    is_confirmed = has_only_running or parts.is_proved
    answer = (
        findings.choices.answers.get(Topic.SCORES)
        if is_confirmed
        else _ask_if_running(results, findings)
    )
    if has_only_running or answer == "running":
        _take_differences(results)
    _take_season_differences(results, findings)
    if _compare_totals(results, findings) == "totals":
        _use_totals(results)
        if _ask_if_running(results, findings) == "running":
            _take_differences(results)
    return results


def _add_up(source: TeamScores, roles: Mapping[str, Role | None], findings: Findings) -> TeamResult:
    result = TeamResult(source, source.team)
    for deal, figures in source.deals.items():
        seen = set()
        for figure in figures:
            role = (
                Role.TOTAL
                if figure.part in seen and is_whole(figure.part)
                else roles.get(figure.part)
            )
            if is_blank(text := figure.text) or BYE.fullmatch(text):
                continue
            if role in ADDED:
                result.has_parts |= deal in result.scores
                score = signed(figure.row.read(figure.column, read_integer), role)
                result.scores[deal] = result.scores.get(deal, 0) + score
                seen.add(figure.part)
            elif role is Role.WENT_OUT:
                result.outs.append((deal, figure))
            elif role in TOTALS and (total := as_number(text)) is not None:
                result.totals.append((deal, total, figure))
            elif role in TOTALS:
                findings.skipped.add(
                    f"{figure.row.place(figure.column)}: This total was not compared."
                )
    result.totals.sort(key=lambda total: total[0])
    return result


def _use_totals(results: Results) -> None:
    """Take the stated totals for the scores: each deal's, or else the last as the final total."""
    for partial, teams in results.items():
        stating = [team for team in teams if team.totals]
        by_deal = all({d for d, _, _ in t.totals} >= t.scores.keys() for t in stating)
        partial.is_final_totals |= not by_deal
        for team in stating:
            totals = {deal: total for deal, total, _ in reversed(team.totals)}
            team.scores, team.totals = totals if by_deal else {1: team.totals[-1][1]}, []


def _ask_if_running(results: Results, findings: Findings) -> str | None:
    teams = [team for teams in results.values() for team in teams]
    longest = max((len(team.scores) for team in teams), default=0)
    if longest < 2 or not _may_be_running([t for t in teams if len(t.scores) == longest]):
        return findings.choices.answers.get(Topic.SCORES)
    text = f"{teams[0].source.row.place()}: The figures keep rising. What does each one stand for?"
    return findings.ask(Topic.SCORES, text, deal="Each deal’s score", running="The total so far")


def _may_be_running(teams: Sequence[TeamResult]) -> bool:
    """Whether scores climb as running totals do, or end on the sheet's own total."""
    series = {t: [t.scores[deal] for deal in sorted(t.scores)] for t in teams if t.scores}
    if all(t.totals and t.totals[-1][1] == s[-1] != sum(s) for t, s in series.items()):
        return True
    figures = [figure for scores in series.values() for figure in scores]
    steps = [b - a for scores in series.values() for a, b in pairwise([0, *scores])]
    if len(figures) < 3 * len(series) or sum(steps) < _LOWEST_FINAL * len(series):
        return False
    # Deals vary less than the steps between them. For running totals it is the other way round.
    return pstdev(steps) < (1 if sum(steps) > USUAL_MATCH * len(series) else 0.8) * pstdev(figures)


def _take_differences(results: Results) -> None:
    for team in (team for teams in results.values() for team in teams):
        team.scores = {deal: n - team.scores.get(deal - 1, 0) for deal, n in team.scores.items()}


def _take_season_differences(results: Results, findings: Findings) -> None:
    """Final totals that only ever grow may be running on from match to match."""
    by_team: dict[object, list[TeamResult]] = defaultdict(list)
    for team in (team for p, teams in results.items() if p.is_final_totals for team in teams):
        by_team[team_key(team.team)] += [team] if team.scores else []
    series = [[team.scores[1] for team in teams] for teams in by_team.values()]
    if series and all(len(s) > 2 and s == sorted(s) and s[-1] > 2 * s[0] > 0 for s in series):
        text = "The totals keep rising from match to match. What does each one stand for?"
        if findings.ask(Topic.SCORES, text, deal="One match", running="All so far") == "running":
            for teams in by_team.values():
                for earlier, later in reversed(list(pairwise(teams))):
                    later.scores[1] -= earlier.scores[1]


def _compare_totals(results: Results, findings: Findings) -> str | None:
    """Point out totals that differ. Where most do, the sheet may be misread, so ask."""
    compared, differing = 0, []
    season: Counter[frozenset[str]] = Counter()  # a total may run on from match to match
    for team in (team for teams in results.values() for team in teams if team.scores):
        scores = [team.scores.get(deal, 0) for deal in range(1, max(team.source.deals) + 1)]
        stated = [(deal - 1, total) for deal, total, _ in team.totals]
        earlier, wrong = season[team_key(team.team)], []
        season[team_key(team.team)] += sum(scores)
        sums = possible_totals(scores, stated, team.has_parts)
        for (total, possible), (_, _, figure) in zip(sums, team.totals, strict=True):
            if total not in possible and total - earlier not in accumulate(scores):
                nearest = min(possible, key=lambda each: abs(each - total))
                wrong.append(
                    f"{figure.row.place(figure.column)}: The sheet has {points(total)} for "
                    f"{team.team.label}, but the scores add up to {points(nearest)}."
                )
                findings.differences.add(wrong[-1])
        compared += bool(stated)
        differing += wrong[:1]
    if 2 * len(differing) <= compared:
        return None
    text = f"{differing[0]} Most totals differ so. Which should count?"
    return findings.ask(Topic.TOTALS, text, scores="The scores", totals="The sheet’s totals")
