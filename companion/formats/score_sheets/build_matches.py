"""Completes partial matches: checks for gaps, compares the totals and chooses the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from companion.formats.dates import DateReader
from companion.formats.grid import CellError
from companion.formats.match_json import FINAL_TOTALS
from companion.formats.preview import Findings
from companion.formats.reading import LARGEST_SCORE
from companion.formats.score_sheets.group_rows import (
    PartialMatch,
    StatedTotal,
    TeamScores,
    team_key,
)
from companion.scoring.entry import Entry
from companion.scoring.match import LONGEST_NOTE, Deal, Match, check_seats
from companion.scoring.rules import STANDARD, Rules
from companion.scoring.settings import read_rules
from companion.scoring.wording import counted, points, quoted

_STANDARD_DEALS = len(STANDARD.minimums)
_SHORT_MATCH = 3
_TEAMS_AT_TWO_TABLES = 4


def build_matches(
    partials: Sequence[PartialMatch], date_reader: DateReader, findings: Findings
) -> list[Match]:
    read = []
    for partial in partials:
        try:
            if not partial.has_wrong_cell and (match := _match(partial, findings)):
                read.append((partial, replace(match, played=date_reader.resolve(partial.date))))
        except CellError as error:
            findings.errors.add(error)
    by_deal = [(partial, match) for partial, match in read if not partial.has_only_totals]
    usual = _usual_length(
        [len(m.deals) for _, m in by_deal], [_deals_with_room(p) for p, _ in by_deal]
    )
    matches = [_with_rules(match, partial, usual) for partial, match in read]
    _describe_lengths(matches, findings)
    return matches


def _match(partial: PartialMatch, findings: Findings) -> Match | None:
    _use_totals_without_deals(partial)
    playing = [scored for scored in partial.teams.values() if scored.scores]
    if not playing:
        findings.skipped.add(f"{partial.row.place()}: The match that starts here has no scores.")
        return None
    for scored in partial.teams.values():
        if not scored.scores:
            if len(playing) == 1 or any(stated.points for stated in scored.stated_totals):
                raise _blank_score(scored, min(playing[0].scores))
            if scored.row is not partial.row:
                findings.skip(scored.row, "has no scores, so that team sat the match out")
    _check_teams(partial, playing, findings)
    deals = range(1, max(max(scored.scores) for scored in playing) + 1)
    outs = _who_went_out(partial, playing)
    match = Match(
        tuple(scored.team for scored in playing),
        tuple(
            Deal(tuple(_entry(scored, deal, outs.get(deal) is scored) for scored in playing))
            for deal in deals
        ),
        note="; ".join(filter(None, partial.notes)),
    )
    if len(match.note) > LONGEST_NOTE:
        reason = f"The notes of this match are longer than {LONGEST_NOTE:,} letters."
        raise CellError(partial.row, None, reason)
    for scored in playing:
        if scored.blanks.keys() & scored.scores.keys():
            findings.notes.add("Where only a part of a score is blank, the other parts count.")
        for stated in scored.stated_totals:
            _compare(stated, scored, findings)
    return match


def _use_totals_without_deals(partial: PartialMatch) -> None:
    """Take the stated totals as the scores of a match that has no deals, among others that do."""
    playing = partial.teams.values()
    if any(scored.scores for scored in playing):
        return
    for scored in playing:
        if scored.stated_totals and scored.stated_totals[-1].points:
            scored.scores, scored.blanks, scored.stated_totals = (
                {1: scored.stated_totals[-1].points},
                {},
                [],
            )
            partial.has_only_totals = True


def _check_teams(partial: PartialMatch, playing: Sequence[TeamScores], findings: Findings) -> None:
    teams = [scored.team for scored in playing]
    if len(teams) == 1:
        reason = f"{teams[0].label} has no opponents. Check the names, dates and match numbers."
        raise CellError(partial.row, None, reason)
    try:
        check_seats(teams, STANDARD)
    except ValueError as error:
        raise CellError(partial.row, None, error) from None
    in_rows = playing[0].row is not playing[1].row
    if in_rows and len(teams) >= _TEAMS_AT_TWO_TABLES and not partial.number:
        findings.notes.add(
            "Four teams or more with nothing between them were read as one match. "
            "If they sat at two tables, add a column that numbers the matches."
        )


def _who_went_out(partial: PartialMatch, playing: Sequence[TeamScores]) -> dict[int, TeamScores]:
    outs: dict[int, TeamScores] = {}
    for (row, column), deal, players in partial.outs:
        named = (
            scored
            for scored in playing
            if players <= team_key(scored.team) or players == {scored.team.name.casefold()}
        )
        scored = next(named, None)
        if scored is None:
            reason = f"{quoted(row.cell(column))} does not say which team went out."
            raise CellError(row, column, reason)
        if outs.setdefault(deal, scored) is not scored:
            raise CellError(row, column, f"Two teams went out in deal {deal}. Only one can.")
    return outs


def _entry(scored: TeamScores, deal: int, went_out: bool) -> Entry:
    if deal not in scored.scores:
        raise _blank_score(scored, deal)
    if abs(scored.scores[deal]) > LARGEST_SCORE:
        raise CellError(scored.row, None, f"Deal {deal} comes to over {LARGEST_SCORE:,} points.")
    return Entry(total=scored.scores[deal], went_out=went_out)


def _blank_score(scored: TeamScores, deal: int) -> CellError:
    missing = f"{scored.team.label} has no score for deal {deal}."
    if deal in scored.blanks:
        return CellError(*scored.blanks[deal], f"{missing} A blank is not 0, so fill it in.")
    return CellError(scored.row, None, f"{missing} Is the deal left out, or a name misspelt?")


def _compare(stated: StatedTotal, scored: TeamScores, findings: Findings) -> None:
    scores, last = scored.scores, stated.deal
    sums = [sum(score for deal, score in scores.items() if last is None or deal <= last)]
    if stated.may_be_deal and last:
        sums.append(scores.get(last, 0))
    if stated.may_be_match:
        sums.append(sum(scores.values()))
    if stated.points not in sums:
        nearest = min(sums, key=lambda total: abs(total - stated.points))
        row, column = stated.cell
        findings.differences.add(
            f"{row.place(column)}: The sheet has {points(stated.points)} for {scored.team.label}, "
            f"but the scores add up to {points(nearest)}."
        )


def _deals_with_room(partial: PartialMatch) -> int:
    """How many deals the sheet has room for, played or not."""
    return max(scored.last_deal for scored in partial.teams.values())


def _usual_length(played: Sequence[int], laid_out: Sequence[int]) -> int:
    """How many deals make a match for these people."""
    room = max(laid_out, default=0)
    lengths = Counter(played)
    commonest = max(lengths, key=lambda length: (lengths[length], length), default=0)
    if lengths[commonest] < 2:  # no habit shows
        return max(room, _STANDARD_DEALS)
    return commonest if commonest == room == _SHORT_MATCH else max(commonest, _STANDARD_DEALS)


def _with_rules(match: Match, partial: PartialMatch, usual: int) -> Match:
    if partial.has_only_totals:
        return replace(match, rules=_rules_for(1), rules_name=FINAL_TOTALS, final_totals_only=True)
    if len(match.deals) == _deals_with_room(partial) == _STANDARD_DEALS:
        return match
    return replace(match, rules=_rules_for(max(len(match.deals), usual)))


@cache
def _rules_for(deals: int) -> Rules:
    """The standard rules for this many deals, with the last minimum for any further ones."""
    minimums = [*STANDARD.minimums, *STANDARD.minimums[-1:] * deals]
    return read_rules({"minimums": minimums[:deals]})


def _describe_lengths(matches: Sequence[Match], findings: Findings) -> None:
    lengths = Counter(len(match.rules.minimums) for match in matches)
    for deals, count in sorted(lengths.items()):
        these = counted(count, "match", "matches")
        if deals == 1:
            findings.notes.add(
                f"Only the final totals are known of {these}. Each is kept as a single deal, "
                f"under rules named “{FINAL_TOTALS}”."
            )
        elif deals != _STANDARD_DEALS:
            findings.notes.add(f"Rules with {deals} deals were given to {these}.")
    if count := sum(len(match.deals) < len(match.rules.minimums) for match in matches):
        these = counted(count, "match stops", "matches stop")
        findings.notes.add(f"{these} before the last deal, and will be kept as unfinished.")
